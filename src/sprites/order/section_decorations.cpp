#include "sprites/order/section_decorations.hpp"

namespace flipsheet {

Changes SectionDecorations::update(const Chunk& chunk, const RowMask& tops, std::span<const DrawnDecoration> wanted,
                                   Changes changes) {
    if ((changes & change::order) == 0 && std::ranges::equal(all_, wanted)) {
        const bool turned =
            (changes & change::matrix) != 0 || ((changes & change::frame) != 0 && chunk.may_have(flag::flips));
        return (changes & change::streams) | (turned ? change::position : 0);
    }
    all_.assign(wanted.begin(), wanted.end());
    shown_.clear();
    below_ = size_ = needs_ = 0;
    const RowMask roots = tops - rows_with(chunk, flag::attached | flag::hidden);
    for (const DrawnDecoration& decoration : all_) {
        below_ += decoration.order < 0 ? 1 : 0;
        size_ += shown_.emplace_back(find_shown(chunk, roots, decoration)).count();
        needs_ |= (decoration.scale != Vec2{1, 1} ? change::matrix : 0) | (decoration.tint != white ? change::tint : 0);
    }
    return change::streams;
}

/// It also notes the streams that the members' own values need.
RowMask SectionDecorations::find_shown(const Chunk& chunk, const RowMask& roots, const DrawnDecoration& decoration) {
    const DecorationValues* const values = chunk.values(column::decorations[decoration.number]);
    if (values == nullptr) {
        return decoration.shown ? roots : RowMask{};
    }
    RowMask shown;
    bool tinted = false;
    bool filled = false;
    roots.for_each([&](std::size_t row) {
        const DecorationValues own = values[row];
        shown.set(row,
                  own.shown == DecorationValues::yes || (own.shown == DecorationValues::as_usual && decoration.shown));
        tinted |= own.tint != white;
        filled |= own.fill != DecorationValues::full;
    });
    const Changes for_fills = decoration.stretches ? change::matrix : change::shape;
    needs_ |= (tinted ? change::tint : 0) | (filled ? for_fills : 0);
    return shown;
}

} // namespace flipsheet
