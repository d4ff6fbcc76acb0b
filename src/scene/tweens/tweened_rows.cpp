#include "scene/tweens/tweened_rows.hpp"
#include "scene/tweens/tween_loops.hpp"

namespace flipsheet {
namespace {

/// For a column whose values have four bytes.
template <class Value> CommonBits common_bits_of(const Value* column, const RowList& rows) noexcept {
    static_assert(sizeof(Value) == sizeof(std::uint32_t));
    alignas(Value) std::array<std::byte, chunk_rows * sizeof(Value)> room; // NOLINT: written before it is read.
    return tween_loops().common_bits(rows.packed(column, reinterpret_cast<Value*>(room.data())), rows.size());
}

} // namespace

void TweenedRows::update(const SpriteStore& store, const Chunk& chunk) {
    if ((chunk.changed.since(seen_) & (change::order | change::motion)) == 0) {
        return;
    }
    seen_ = store.version();
    all_ = rows_with(chunk, flag::tweened, flag::tweened);
    moved_.clear();
    const RowList tweened(all_, chunk.count);
    const std::uint32_t* const moving = chunk.values(column::moving);
    const CommonBits properties = common_bits_of(moving, tweened);
    for (std::uint32_t rest = properties.any; rest != 0; rest &= rest - 1) {
        Moved& moved = moved_.emplace_back(Moved{static_cast<TweenTag>(std::countr_zero(rest)), all_, false});
        if (const std::uint32_t bit = 1U << moved.property; (properties.all & bit) == 0) {
            moved.rows = {};
            tweened.for_each([&](std::size_t, std::size_t row) { moved.rows.set(row, (moving[row] & bit) != 0); });
        }
        with_property(moved.property, [&]<class P>(P) {
            constexpr auto ease_bits = std::bit_cast<std::uint32_t>(Gait{.ease = static_cast<Ease>(0xFF)});
            const auto [any, all] = common_bits_of(chunk.values(column::gait<P>), RowList(moved.rows, chunk.count));
            moved.has_mixed_eases = ((any ^ all) & ease_bits) != 0;
        });
    }
}

} // namespace flipsheet
