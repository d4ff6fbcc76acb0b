#pragma once

#include "sprites/instances/instance_records.hpp"
#include "sprites/order/view.hpp"

#include <variant>

namespace flipsheet {

/// The sprites of a host that keeps its own entities.
using HostSprites = std::variant<InstanceArrays, std::span<const Instance>>;

/// Writes the streams of a host's sprites, as `InstanceWriter` does for a scene's. It copies their values into a chunk,
/// a chunkful at a time, so that the records are made just as a scene's are.
class HostInstances {
public:
    HostInstances();

    /// They stay as they are until the next call of this.
    void begin(const HostSprites& sprites);

    [[nodiscard]] std::size_t size() const noexcept { return frames_.size(); }
    /// As in `Chunk`.
    [[nodiscard]] Changes needs() const noexcept { return needs_; }

    // Each writes all the records. The table has one sheet, and a frame which that lacks is blank.
    void write(Vec2* out);
    void write(const QuadTable& table, Quad* out);
    void write(const QuadTable& table, NarrowQuad* out);
    void write(const QuadTable& table, FrameWindow* out);
    void write(YAxis y_axis, Mat2* out);
    void write(Color* out);
    void write(const QuadTable& table, CostlyEffects& costly, EffectsRecord* out);

private:
    template <class P> void take(Strided<const typename P::Value> values);
    template <class Stream, class Record>
    void write_stream(const Stream& stream, Changes kind, std::uint32_t frames, Record* out);
    void copy_frames(std::size_t first, std::uint32_t frames);

    /// By column: where the host has a property's values. They are empty if it has none.
    std::array<Strided<const std::byte>, property::All::size> arrays_{};
    Strided<const int> frames_;
    std::array<Strided<const bool>, 2> flips_{};
    Changes needs_ = 0;
    ColumnPool pool_;
    Chunk chunk_;
};

} // namespace flipsheet
