#include "sprites/hierarchy/masks.hpp"

namespace flipsheet {
namespace {

/// A rectangle of some sprite's own pixels.
struct MaskWindow {
    Affine placement;
    Bounds area;

    [[nodiscard]] bool is_parallel_to(const MaskWindow& other) const noexcept {
        const auto is_along_an_axis = [this](Vec2 side) {
            const Vec2 own = placement.matrix.solve(side);
            return std::min(std::abs(own.x), std::abs(own.y)) <= 1e-5F * std::max(std::abs(own.x), std::abs(own.y));
        };
        return is_along_an_axis(other.placement.matrix.x) && is_along_an_axis(other.placement.matrix.y);
    }
    /// To the rectangle around another.
    void narrow_to(const MaskWindow& other) noexcept {
        const Affine into_own{
            {placement.matrix.solve(other.placement.matrix.x), placement.matrix.solve(other.placement.matrix.y)},
            placement.undo(other.placement.origin)};
        area = is_empty(other.area) ? Bounds{} : overlap_of(area, into_own.apply(other.area).bounds());
    }
};

/// One that leaves nothing.
constexpr Cut closed_cut{.offsets = {Vec2{-1, -1}}};

Cut cut_from(std::span<const MaskWindow> windows, Vec2 origin) noexcept {
    Cut cut{.origin = origin};
    for (std::size_t i = 0; i < windows.size(); ++i) {
        const auto& [placement, area] = windows[i];
        const Vec2 size = area.high - area.low;
        const Mat2 sides{placement.matrix.x * size.x, placement.matrix.y * size.y};
        cut.matrices[i] = {sides.solve({1, 0}), sides.solve({0, 1})};
        cut.offsets[i] = sides.solve(origin - placement.origin - placement.matrix * area.low);
        if (is_empty(area) || !is_finite(cut.matrices[i].x + cut.matrices[i].y + cut.offsets[i])) {
            return closed_cut;
        }
    }
    return cut;
}

/// Nothing for a window that is not in use.
std::optional<Box> box_of_window(const Cut& cut, std::size_t i) noexcept {
    const Mat2& matrix = cut.matrices[i];
    const Affine from_unit{{matrix.solve({1, 0}), matrix.solve({0, 1})}, cut.origin - matrix.solve(cut.offsets[i])};
    return matrix != Mat2{{}, {}} ? std::optional(from_unit.apply(Bounds{{}, {1, 1}})) : std::nullopt;
}

} // namespace

bool Cut::leaves(Vec2 point) const noexcept {
    for (std::size_t i = 0; i < most_windows; ++i) {
        if (const Vec2 at = matrices[i] * (point - origin) + offsets[i];
            !(at.x >= 0 && at.x < 1 && at.y >= 0 && at.y < 1)) {
            return false;
        }
    }
    return true;
}

bool Cut::leaves_some_of(const Box& box) const noexcept {
    bool some = *this != closed_cut;
    for (std::size_t i = 0; i < most_windows; ++i) {
        const std::optional<Box> window = box_of_window(*this, i);
        some = some && (!window || window->overlaps(box));
    }
    return some;
}

Bounds Cut::narrowed(Bounds area) const noexcept {
    for (std::size_t i = 0; i < most_windows; ++i) {
        const std::optional<Box> window = box_of_window(*this, i);
        area = window ? overlap_of(area, window->bounds()) : area;
    }
    return *this == closed_cut || is_empty(area) ? Bounds{area.low, area.low} : area;
}

Cut cut_of(const SpriteStore& store, const Chunk& chunk, std::size_t row) noexcept {
    const auto above = [](const Chunk& own, std::size_t own_row) {
        return (own.flags(own_row) & flag::attached) != 0 ? own.get(column::masked_by, own_row) : Location{};
    };
    std::array<MaskWindow, Cut::most_windows + 1> windows{}; // From the inside out.
    std::size_t count = 0;
    Vec2 origin;
    for (Location at = has_mask(chunk, row) ? store.find(chunk.cell(column::id, row)) : above(chunk, row); at;
         at = above(store.chunk(at.chunk()), at.row())) {
        const MaskWindow& added =
            windows[count] = {drawn_placement(store, at), store.cell(own_column<property::Mask>, at)};
        origin = added.placement.origin;
        const std::span known(windows.data(), count);
        const auto parallel =
            std::ranges::find_if(known, [&](const MaskWindow& each) { return each.is_parallel_to(added); });
        if (parallel != known.end()) {
            parallel->narrow_to(added);
        } else if (++count > Cut::most_windows) {
            windows[1].narrow_to(windows[0]);
            std::shift_left(windows.begin(), windows.end(), 1);
            --count;
        }
    }
    return cut_from(std::span(windows).first(count), origin);
}

} // namespace flipsheet
