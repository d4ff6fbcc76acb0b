#pragma once

#include "gl/state_guard.hpp"
#include "sprites/view/instance_records.hpp"
#include "sprites/view/row_list.hpp"

namespace flipsheet::gl {

/// What it takes to write to a buffer.
struct Upload {
    const Gl& gl;
    StateGuard& state;
    WorkArray<std::byte>& staging; ///< Where records are made when they cannot be written straight to a buffer.
    std::size_t& bytes;            ///< Counts what is written.
};

/// One vertex buffer, with a record for each instance. Draws may still be reading it, and writing to it then would make
/// some GPUs wait. So every write goes to fresh memory, to which the GPU copies the records that have not changed.
class RawBuffer {
public:
    /// False if it has not been written since it was last dropped.
    [[nodiscard]] bool in_use() const noexcept { return size_ > 0; }
    /// Leaves it out of draws, and keeps its memory.
    void drop() noexcept { size_ = 0; }
    [[nodiscard]] GLuint name() const noexcept { return object_.name(); }

protected:
    /// Writes the records of a range, from the first, to the memory given.
    struct Source {
        std::size_t record_size;
        void (*fill)(void* context, Range range, void* out);
        void* context;
    };

    void write(const Upload& upload, std::size_t count, std::span<const Range> changed, const Source& source);

private:
    void replace(const Upload& upload, std::size_t count, const Source& source);
    void patch(const Upload& upload, std::span<const Range> changed, const Source& source);

    Object object_;
    Object previous_; ///< What `patch` last copied from, and will next write to.
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

template <class Record> class Buffer : public RawBuffer {
public:
    /// Brings the `changed` records up to date, or all `count` if it does not hold that many, through calls of
    /// `fill(range, out)`.
    template <class Fill>
    void write(const Upload& upload, std::size_t count, std::span<const Range> changed, Fill fill) {
        const auto call = [](void* context, Range range, void* out) {
            (*static_cast<Fill*>(context))(range, static_cast<Record*>(out));
        };
        RawBuffer::write(upload, count, changed, {sizeof(Record), call, &fill});
    }
};

/// The inputs of the vertex shader. Each has its own buffer, since they change apart and most are seldom needed.
class InstanceBuffers {
public:
    Buffer<Vec2> positions;
    Buffer<Quad> quads;
    Buffer<StyleRecord> styles;
    Buffer<EffectsRecord> effects;
    Buffer<float> keys;
    Buffer<FrameWindow> windows;

    /// Readies those in use for a draw that starts at instance `first`.
    void bind(const Gl& gl, StateGuard& state, std::size_t first);

private:
    Object vertex_array_;
    std::array<GLuint, 10> pointed_to_{}; ///< The buffer of each attribute; 0 if it is disabled.
    std::size_t first_ = 0;
};

} // namespace flipsheet::gl
