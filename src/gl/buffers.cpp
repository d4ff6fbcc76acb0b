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

/// With more changed ranges than this, all records are written.
constexpr std::size_t most_patches = 8;
/// Up to this size, mapping a buffer costs more than the copy that it saves.
constexpr std::size_t most_staged_bytes = std::size_t{96} << 10U;

template <class Source> void send(const Upload& upload, Range range, const Source& source) {
    const std::size_t bytes = (range.end - range.first) * source.record_size;
    source.fill(source.context, range, upload.staging.room_for(bytes));
    upload.gl.BufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(range.first * source.record_size),
                            static_cast<GLsizeiptr>(bytes), upload.staging.data());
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

    std::size_t stale = 0;
    for (const Range& range : changed) {
        stale += range.end - range.first;
    }
    // Patching copies twice, so beyond this share it is cheaper to start afresh.
    if (resized || changed.size() > most_patches || stale > count - count / 4) {
        replace(upload, count, source);
        upload.bytes += size_;
        return;
    }
    patch(upload, changed, source);
    upload.bytes += stale * source.record_size;
}

void RawBuffer::patch(const Upload& upload, std::span<const Range> changed, const Source& source) {
    std::swap(object_, previous_);
    if (name() == 0) {
        object_ = Object(upload.gl, Object::buffer);
    }
    upload.state.bind_array_buffer(name());
    upload.state.bind_copy_source(previous_.name());
    upload.gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(capacity_), nullptr, usage);
    for (const Range& range : changed) {
        send(upload, range, source);
    }
    for (std::size_t i = 0; i <= changed.size(); ++i) {
        const auto first = static_cast<GLintptr>(i == 0 ? 0 : changed[i - 1].end * source.record_size);
        const auto end = static_cast<GLintptr>(i == changed.size() ? size_ : changed[i].first * source.record_size);
        if (first < end) {
            upload.gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, first, first, end - first);
        }
    }
}

/// Each way lets the driver hand out new memory, rather than wait for draws that read the old.
void RawBuffer::replace(const Upload& upload, std::size_t count, const Source& source) {
    const Gl& gl = upload.gl;
    size_ = count * source.record_size;
    upload.state.bind_array_buffer(name());
    if (size_ <= most_staged_bytes) {
        capacity_ = size_;
        source.fill(source.context, {0, count}, upload.staging.room_for(size_));
        gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(size_), upload.staging.data(), usage);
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
    send(upload, {0, count}, source);
}

void InstanceBuffers::bind(const Gl& gl, StateGuard& state, std::size_t first) {
    // In the order of the locations in shaders/sprite.vert.
    const std::array<Attribute, 10> attributes{{
        {positions, sizeof(Vec2), 0, 2, GL_FLOAT},
        {quads, sizeof(Quad), 0, 4, GL_UNSIGNED_INT},
        {styles, sizeof(StyleRecord), offsetof(StyleRecord, scale), 3, GL_FLOAT},
        {styles, sizeof(StyleRecord), offsetof(StyleRecord, tint), 4, GL_UNSIGNED_BYTE},
        {effects, sizeof(EffectsRecord), offsetof(EffectsRecord, flash), 4, GL_UNSIGNED_BYTE},
        {effects, sizeof(EffectsRecord), offsetof(EffectsRecord, custom), 4, GL_FLOAT},
        {effects, sizeof(EffectsRecord), offsetof(EffectsRecord, outline), 4, GL_UNSIGNED_BYTE},
        {keys, sizeof(float), 0, 1, GL_FLOAT},
        {windows, sizeof(FrameWindow), 0, 4, GL_FLOAT},
        {effects, sizeof(EffectsRecord), offsetof(EffectsRecord, palette), 2, GL_UNSIGNED_INT},
    }};
    static_assert(offsetof(StyleRecord, rotation) == offsetof(StyleRecord, scale) + sizeof(Vec2));

    if (vertex_array_.name() == 0) {
        vertex_array_ = Object(gl, Object::vertex_array);
    }
    state.bind_vertex_array(vertex_array_.name());
    for (GLuint location = 0; location < attributes.size(); ++location) {
        const auto& [buffer, stride, offset, components, type] = attributes[location];
        const GLuint before = std::exchange(pointed_to_[location], buffer.in_use() ? buffer.name() : 0);
        const bool was_enabled = before != 0;
        if (buffer.in_use() != was_enabled) {
            (was_enabled ? gl.DisableVertexAttribArray : gl.EnableVertexAttribArray)(location);
            gl.VertexAttribDivisor(location, 1);
        }
        // Neither GL 3.3 nor ES has a base instance, so the attributes are pointed further on instead.
        if (buffer.in_use() && (before != buffer.name() || first != first_)) {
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
