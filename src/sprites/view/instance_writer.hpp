#pragma once

#include "sprites/view/sprite_writer.hpp"

namespace flipsheet {

/// Turns a batch into what the vertex shader reads. It knows nothing of GL.
/// Its calls are those of `SpriteWriter`, but for a range of instances: a sprite that is drawn in parts has several.
class InstanceWriter {
public:
    /// Both stay as they are until the next call of this.
    void begin(const SpriteStore& store, const Batch& batch) noexcept;

    void write(Range range, Vec2* out);
    void write(Range range, const QuadTable& table, Quad* out);
    void write(Range range, const QuadTable& table, FrameWindow* out);
    void write(Range range, StyleRecord* out);
    void write(Range range, const QuadTable& table, CostlyEffects& costly, EffectsRecord* out);
    void write(Range range, KeyRange& keys, float* out);
    void write(Range range, SheetIndex* out);

private:
    template <class Record, class OfPart, class... Extra>
    void expand(Range range, Record* out, OfPart of_part, Extra&... extra);

    const SpriteStore* store_ = nullptr;
    const Batch* batch_ = nullptr;
    SpriteWriter sprites_;
};

} // namespace flipsheet
