#include "gl/buffers.hpp"

#include <algorithm>
#include <cstddef>

namespace flipsheet::gl {
namespace {

constexpr GLenum usage = GL_DYNAMIC_DRAW;

struct Attribute {
    const RawBuffer& buffer;
    GLsizei stride;
    std::size_t offset;
    GLint components;
    GLenum type;
};

/// Sends a range through the staging memory. The driver then keeps draws that still read the old values from waiting.
template <class Source> void patch(const Upload& upload, Range range, const Source& source) {
    auto& staging = upload.staging.bytes;
    const std::size_t most = staging.size() / source.record_size;
    for (std::size_t first = range.first; first < range.end; first += most) {
        const std::size_t count = std::min(most, range.end - first);
        source.fill(source.context, {first, first + count}, staging.data());
        upload.gl.BufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(first * source.record_size),
                                static_cast<GLsizeiptr>(count * source.record_size), staging.data());
    }
}

} // namespace

void RawBuffer::write(const Upload& upload, std::size_t count, std::span<const Range> changed, const Source& source) {
    const bool resized = size_ != count * source.record_size;
    if (!resized && changed.empty()) {
        return;
    }
    if (name() == 0) {
        object_ = Object(upload.gl, Object::buffer);
    }
    upload.state.bind_array_buffer(name());

    std::size_t stale = 0;
    for (const Range& range : changed) {
        stale += range.end - range.first;
    }
    // Patching copies twice, so beyond this share it is cheaper to start afresh.
    if (resized || stale > count - count / 4) {
        replace(upload, count, source);
        upload.bytes += size_;
        return;
    }
    for (const Range& range : changed) {
        patch(upload, range, source);
    }
    upload.bytes += stale * source.record_size;
}

/// Each way lets the driver hand out new memory, rather than wait for draws that read the old.
void RawBuffer::replace(const Upload& upload, std::size_t count, const Source& source) {
    const Gl& gl = upload.gl;
    size_ = count * source.record_size;
    if (size_ <= upload.staging.bytes.size()) {
        capacity_ = size_;
        source.fill(source.context, {0, count}, upload.staging.bytes.data());
        gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(size_), upload.staging.bytes.data(), usage);
        return;
    }

    const bool ill_fitting = size_ > capacity_ || size_ < capacity_ / 4;
    if (ill_fitting) {
        capacity_ = size_ + size_ / 8;
    }
    if (ill_fitting || gl.MapBufferRange == nullptr) {
        gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(capacity_), nullptr, usage);
    }
    if (gl.MapBufferRange != nullptr) {
        if (void* mapped = gl.MapBufferRange(GL_ARRAY_BUFFER, 0, static_cast<GLsizeiptr>(size_),
                                             GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT)) {
            source.fill(source.context, {0, count}, mapped);
            if (gl.UnmapBuffer(GL_ARRAY_BUFFER) != GL_FALSE) {
                return;
            }
        }
    }
    patch(upload, {0, count}, source);
}

void InstanceBuffers::bind(const Gl& gl, StateGuard& state, std::size_t first) {
    // In the order of the locations in shaders/sprite.vert.
    const std::array<Attribute, 9> attributes{{
        {positions, sizeof(Vec2), 0, 2, GL_FLOAT},
        {quads, sizeof(Quad), 0, 4, GL_UNSIGNED_INT},
        {styles, sizeof(StyleRecord), offsetof(StyleRecord, scale), 3, GL_FLOAT},
        {styles, sizeof(StyleRecord), offsetof(StyleRecord, tint), 4, GL_UNSIGNED_BYTE},
        {effects, sizeof(EffectsRecord), offsetof(EffectsRecord, flash), 4, GL_UNSIGNED_BYTE},
        {effects, sizeof(EffectsRecord), offsetof(EffectsRecord, custom), 4, GL_FLOAT},
        {effects, sizeof(EffectsRecord), offsetof(EffectsRecord, outline), 4, GL_UNSIGNED_BYTE},
        {keys, sizeof(float), 0, 1, GL_FLOAT},
        {windows, sizeof(FrameWindow), 0, 4, GL_FLOAT},
    }};
    static_assert(offsetof(StyleRecord, rotation) == offsetof(StyleRecord, scale) + sizeof(Vec2));

    if (vertex_array_.name() == 0) {
        vertex_array_ = Object(gl, Object::vertex_array);
    }
    state.bind_vertex_array(vertex_array_.name());
    for (GLuint location = 0; location < attributes.size(); ++location) {
        const auto& [buffer, stride, offset, components, type] = attributes[location];
        const bool was_enabled = (enabled_ >> location & 1U) != 0;
        if (buffer.in_use() != was_enabled) {
            enabled_ ^= 1U << location;
            (was_enabled ? gl.DisableVertexAttribArray : gl.EnableVertexAttribArray)(location);
            gl.VertexAttribDivisor(location, 1);
        }
        // Neither GL 3.3 nor ES has a base instance, so the attributes are pointed further on instead.
        if (buffer.in_use() && (!was_enabled || first != first_)) {
            state.bind_array_buffer(buffer.name());
            const auto* start = reinterpret_cast<const void*>(first * stride + offset);
            if (type == GL_UNSIGNED_INT) {
                gl.VertexAttribIPointer(location, components, type, stride, start);
            } else {
                gl.VertexAttribPointer(location, components, type, type == GL_UNSIGNED_BYTE, stride, start);
            }
        }
    }
    first_ = first;
}

} // namespace flipsheet::gl
