#include "gl/buffers.hpp"

#include <algorithm>
#include <cstddef>

namespace flipsheet::gl {
namespace {

constexpr GLenum usage = GL_DYNAMIC_DRAW;

struct Attribute {
    const RawBuffer* buffer;
    GLsizei stride;
    std::size_t offset;
    GLint components;
    GLenum type;
    Variant read_by = 0; ///< The switch with which a program has it.
};

/// A call to copy or send part of a buffer costs about as much as writing this many records.
constexpr std::size_t records_per_call = 512;
/// Up to this size, mapping a buffer costs more than the copy that it saves.
constexpr std::size_t most_staged_bytes = std::size_t{96} << 10U;

/// As in shaders/sprite.vert. Every driver has textures of this side.
constexpr std::size_t vertices_in_a_row = 2048;

void send(const Upload& upload, Range range, const auto& filler) {
    const std::size_t bytes = (range.end - range.first) * filler.record_size;
    filler.fill(filler.context, range, upload.staging.room_for(bytes));
    upload.gl.BufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(range.first * filler.record_size),
                            static_cast<GLsizeiptr>(bytes), upload.staging.data());
}

} // namespace

void RawBuffer::write(const Upload& upload, std::size_t count, std::span<const Source> sources, const Filler& filler) {
    std::size_t kept = 0;
    for (const Source& each : sources.first(in_use() ? sources.size() : 0)) {
        kept += each.kept_from != Piece::nowhere ? each.range.end - each.range.first : 0;
    }
    if (kept == count && sources.size() == 1 && sources[0].kept_from == 0) {
        size_ = count * filler.record_size;
        return;
    }
    if (name() == 0) {
        object_ = Object(upload.gl, Object::buffer);
    }
    // Patching copies twice, so unless it keeps enough it is cheaper to start afresh.
    if (kept <= count / 4 || kept < sources.size() * records_per_call) {
        replace(upload, count, filler);
        upload.bytes += size_;
        return;
    }
    patch(upload, count, sources, filler);
    upload.bytes += (count - kept) * filler.record_size;
}

void RawBuffer::patch(const Upload& upload, std::size_t count, std::span<const Source> sources, const Filler& filler) {
    std::swap(object_, previous_);
    if (name() == 0) {
        object_ = Object(upload.gl, Object::buffer);
    }
    size_ = count * filler.record_size;
    capacity_ = size_ > capacity_ ? size_ + size_ / 8 : capacity_;
    upload.state.bind_array_buffer(name());
    upload.state.bind_copy_source(previous_.name());
    upload.gl.BufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(capacity_), nullptr, usage);
    const auto bytes = [&filler](std::size_t records) { return static_cast<GLintptr>(records * filler.record_size); };
    for (const auto& [range, kept_from] : sources) {
        if (kept_from == Piece::nowhere) {
            send(upload, range, filler);
        }
    }
    for (const auto& [range, kept_from] : sources) {
        if (kept_from != Piece::nowhere) {
            upload.gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_ARRAY_BUFFER, bytes(kept_from), bytes(range.first),
                                        bytes(range.end - range.first));
        }
    }
}

/// Each way lets the driver hand out new memory, rather than wait for draws that read the old.
void RawBuffer::replace(const Upload& upload, std::size_t count, const Filler& filler) {
    const Gl& gl = upload.gl;
    size_ = count * filler.record_size;
    upload.state.bind_array_buffer(name());
    if (size_ <= most_staged_bytes) {
        capacity_ = size_;
        filler.fill(filler.context, {0, count}, upload.staging.room_for(size_));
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
            filler.fill(filler.context, {0, count}, mapped);
            if (gl.UnmapBuffer(GL_ARRAY_BUFFER) != GL_FALSE) {
                return;
            }
        }
    }
    send(upload, {0, count}, filler);
}

VertexRecord* VertexTexture::room_for(const Upload& upload, std::size_t count) {
    const std::size_t padding = count > vertices_in_a_row ? (0 - count) % vertices_in_a_row : 0;
    auto* const records =
        reinterpret_cast<VertexRecord*>(upload.staging.room_for((count + padding) * sizeof(VertexRecord)));
    std::fill_n(records + count, padding, VertexRecord{});
    return records;
}

/// It is specified anew each time, so that the driver need not wait for draws that read the old vertices.
bool VertexTexture::send(const Upload& upload, std::size_t count) {
    const Gl& gl = upload.gl;
    const bool is_new = object_.name() == 0;
    if (is_new) {
        object_ = Object(gl, Object::texture);
    }
    in_use_ = true;
    upload.state.plain_unpacking();
    upload.state.bind_texture(vertex_unit, GL_TEXTURE_2D, object_.name());
    if (is_new) {
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    const auto rows = static_cast<GLsizei>((count + vertices_in_a_row - 1) / vertices_in_a_row);
    const GLsizei sent = rows > GLsizei{vertices_in_a_row} ? std::min(rows, gl.integer(GL_MAX_TEXTURE_SIZE)) : rows;
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, static_cast<GLsizei>(std::min(count, vertices_in_a_row)), sent, 0,
                  GL_RGBA_INTEGER, GL_UNSIGNED_INT, upload.staging.data());
    upload.bytes += count * sizeof(VertexRecord);
    return sent == rows;
}

void VertexTexture::bind(StateGuard& state) const {
    state.bind_texture(vertex_unit, GL_TEXTURE_2D, in_use_ ? object_.name() : 0);
    state.bind_sampler(vertex_unit, 0);
}

void InstanceBuffers::bind(const Gl& gl, StateGuard& state, std::size_t first, Variant program) {
    static_assert(sizeof(Cut) == 5 * sizeof(Mat2));
    const auto of_cut = [this](std::size_t part) {
        return Attribute{&cuts, sizeof(Cut), part * sizeof(Mat2), 4, GL_FLOAT, variant::masks};
    };
    // In the order of the locations in shaders/sprite.vert.
    const std::array<Attribute, 15> attributes{{
        {&positions, sizeof(Vec2), 0, 2, GL_FLOAT},
        narrow_quads.in_use() ? Attribute{&narrow_quads, sizeof(NarrowQuad), 0, 2, GL_UNSIGNED_INT}
                              : Attribute{&quads, sizeof(Quad), 0, 4, GL_UNSIGNED_INT},
        {&matrices, sizeof(Mat2), 0, 4, GL_FLOAT, variant::matrices},
        {&tints, sizeof(Color), 0, 4, GL_UNSIGNED_BYTE, variant::tints},
        {&effects, sizeof(EffectsRecord), offsetof(EffectsRecord, flash), 4, GL_UNSIGNED_BYTE, variant::effects},
        {&effects, sizeof(EffectsRecord), offsetof(EffectsRecord, custom), 4, GL_FLOAT, variant::effects},
        {&effects, sizeof(EffectsRecord), offsetof(EffectsRecord, outline), 4, GL_UNSIGNED_BYTE, variant::outlines},
        {&keys, sizeof(float), 0, 1, GL_FLOAT, variant::keyed},
        {&windows, sizeof(FrameWindow), 0, 4, GL_FLOAT},
        {&effects, sizeof(EffectsRecord), offsetof(EffectsRecord, palette), 4, GL_UNSIGNED_INT,
         variant::palettes | variant::outlines | variant::additive},
        of_cut(0),
        of_cut(1),
        of_cut(2),
        of_cut(3),
        of_cut(4),
    }};

    if (vertex_array_.name() == 0) {
        vertex_array_ = Object(gl, Object::vertex_array);
    }
    state.bind_vertex_array(vertex_array_.name());
    for (GLuint location = 0; location < attributes.size(); ++location) {
        Attribute attribute = attributes[location];
        // A general program ignores what is switched off, but WebGL insists on a buffer of the right type for it.
        if (!attribute.buffer->in_use() && (program & attribute.read_by) != 0) {
            attribute = {&positions, sizeof(Vec2), 0, 2, attribute.type};
        }
        const auto& [source, stride, offset, components, type, read_by] = attribute;
        const RawBuffer& buffer = *source;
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
    if ((program & variant::meshes) != 0) {
        vertices.bind(state);
    }
}

} // namespace flipsheet::gl
