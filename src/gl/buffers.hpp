#pragma once

#include "gl/programs.hpp"
#include "sprites/instances/instance_records.hpp"
#include "sprites/order/view.hpp"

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
    struct Filler {
        std::size_t record_size;
        void (*fill)(void* context, Range range, void* out);
        void* context;
    };

    void write(const Upload& upload, std::size_t count, std::span<const Source> sources, const Filler& filler);

private:
    void replace(const Upload& upload, std::size_t count, const Filler& filler);
    void patch(const Upload& upload, std::size_t count, std::span<const Source> sources, const Filler& filler);

    Object object_;
    Object previous_; ///< What `patch` last copied from, and will next write to.
    std::size_t size_ = 0;
    std::size_t capacity_ = 0;
};

template <class Record> class Buffer : public RawBuffer {
public:
    /// Makes it hold `count` records, from their `sources`. Those that are not kept come from calls of
    /// `fill(range, out)`. So do all, if there are no sources or it is not in use.
    template <class Fill>
    void write(const Upload& upload, std::size_t count, std::span<const Source> sources, Fill fill) {
        const auto call = [](void* context, Range range, void* out) {
            (*static_cast<Fill*>(context))(range, static_cast<Record*>(out));
        };
        RawBuffer::write(upload, count, sources, {sizeof(Record), call, &fill});
    }
};

/// The vertex records of a batch's meshes. They are in a texture, so that other instances pay nothing for them.
class VertexTexture {
public:
    [[nodiscard]] bool in_use() const noexcept { return in_use_; }
    void drop() noexcept { in_use_ = false; }
    /// Memory for that many records, which `send` then uploads.
    static VertexRecord* room_for(const Upload& upload, std::size_t count);
    /// Returns false if the driver's textures are too small for all of them.
    bool send(const Upload& upload, std::size_t count);
    /// For a program that has `variant::meshes`.
    void bind(StateGuard& state) const;

private:
    Object object_;
    bool in_use_ = false;
};

/// The inputs of the vertex shader. Each has its own buffer, since they change apart and most are seldom needed.
class InstanceBuffers {
public:
    Buffer<Vec2> positions;
    Buffer<Quad> quads; ///< Either this or the next is in use.
    Buffer<NarrowQuad> narrow_quads;
    Buffer<Mat2> matrices;
    Buffer<Color> tints;
    Buffer<EffectsRecord> effects;
    Buffer<Cut> cuts;
    Buffer<float> keys;
    Buffer<FrameWindow> windows;
    VertexTexture vertices;

    /// Readies those in use for a draw that starts at instance `first`, with a program of that variant.
    void bind(const Gl& gl, StateGuard& state, std::size_t first, Variant program);

private:
    Object vertex_array_;
    std::array<GLuint, 15> pointed_to_{}; ///< The buffer of each attribute; 0 if it is disabled.
    std::size_t first_ = 0;
};

} // namespace flipsheet::gl
