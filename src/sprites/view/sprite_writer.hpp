#pragma once

#include "sprites/view/instance_records.hpp"
#include "sprites/view/view.hpp"

namespace flipsheet {

/// The least and the greatest of the finite keys.
struct KeyRange {
    float low = std::numeric_limits<float>::max();
    float high = std::numeric_limits<float>::lowest();
};

/// The quads and windows of all the sheets that a batch shows.
struct QuadTable {
    const Quad* quads = nullptr;
    const FrameWindow* windows = nullptr;
    std::span<const SheetLookup> sheets{}; ///< By sheet index.
};

/// Makes one record for each sprite of a batch, one kind of record at a time, as if none were drawn in parts.
///
/// Each call writes the records of a range of sprites. `out` may be mapped memory: it is written in order, and never
/// read. For a reordered batch, the first call for a kind collects its values in the order of the rows, so that the
/// leaps of the drawing order then stay within one small array.
class SpriteWriter {
public:
    /// Both stay as they are until the next call of this.
    void begin(const SpriteStore& store, const Batch& batch) noexcept;

    void write(Range range, Vec2* out);
    void write(Range range, const QuadTable& table, Quad* out);
    void write(Range range, const QuadTable& table, FrameWindow* out);
    void write(Range range, StyleRecord* out);
    /// Adds to `costly` what any of them has.
    void write(Range range, const QuadTable& table, CostlyEffects& costly, EffectsRecord* out);
    /// The keys by which the layer is ordered. Widens `keys` to take them in.
    void write(Range range, KeyRange& keys, float* out);
    void write(Range range, SheetIndex* out);
    void write(Range range, Location* out);

private:
    template <class Value, class Collect> const Value* collected(Collect collect);
    template <class Value, class Out, class Convert>
    void write_in_order(Range range, const Value* values, Out* out, Convert convert) const noexcept;
    template <class Value, class Out, class Reader, class Convert = std::identity>
    void gather(Range range, Out* out, Reader reader, Convert convert = {});
    template <class Out, class Convert>
    void gather_codes(Range range, const QuadTable& table, Out* out, Convert convert);

    const SpriteStore* store_ = nullptr;
    const Batch* batch_ = nullptr;
    WorkArray<std::byte> values_;
    const void* values_kind_ = nullptr; ///< Stands for the type that `values_` holds; null for none.
    WorkArray<float> root_keys_;
};

} // namespace flipsheet
