#include "sprites/instances/mesh_records.hpp"
#include "sprites/instances/streams.hpp"

namespace flipsheet {
namespace {

VertexRecord* write_mesh(const QuadTable& table, const SheetLookup& sheet, const Part& part, VertexRecord* out) {
    const MeshLayout& layout = *part.mesh->layout;
    const std::uint32_t number = sheet.first + std::min(part.frame, sheet.frames);
    const FrameWindow& window = table.windows[number];
    const std::uint32_t extent = table.quads[number].extent;
    *out++ = std::bit_cast<VertexRecord>(
        std::array{times(layout.uv_step(), window.size), times(layout.uvs.low, window.size) - window.first});
    *out++ = {part.additive ? stream::as_additive(extent) : extent};
    const MeshLayout::Look* look = layout.looks.data();
    for (const Vec2 shift = part.shift; const Vec2 vertex : part.mesh->all_vertices()) {
        *out++ = std::bit_cast<VertexRecord>(
            std::array{std::bit_cast<std::uint64_t>(vertex + shift), std::bit_cast<std::uint64_t>(*look++)});
    }
    return out;
}

void write_meshes(const SpriteStore& store, const Section& section, const QuadTable& table, VertexRecord* all) {
    const std::span<const MeshSpan> meshes = section.meshes();
    VertexRecord* out = all + section.first_vertex_record();
    for (std::size_t place = 0; place < meshes.size(); ++place) {
        if (!section.shares_parts() && place + 4 < meshes.size()) {
            prefetch_all(meshes[place + 4].first, 2);
            if (const MeshSpan& soon = meshes[place + 2]; soon.first != nullptr) {
                section.parts()[place + 2].prefetch();
                prefetch_all(soon.first->vertices, std::min(soon.records, 64U));
            }
        }
        const PartSpan& span = section.parts()[place];
        const SheetIndex sheet = store.cell(column::sheet, section.sprites()[place]);
        const VertexRecord* const end = out + (out == all + span.first_record ? meshes[place].records : 0);
        for (const Part* part = span.first; out < end; ++part) {
            out = part->mesh != nullptr ? write_mesh(table, table.sheets[part->sheet_or(sheet)], *part, out) : out;
        }
    }
}

} // namespace

void write_vertex_records(const SpriteStore& store, const Batch& batch, const QuadTable& table, VertexRecord* out) {
    store.jobs().share(store.jobs().count_for(batch.vertex_records), batch.sections.size(),
                       [&](std::size_t, Range own) {
                           for (const Section* section : std::span(batch.sections).subspan(own.first, own.size())) {
                               write_meshes(store, *section, table, out);
                           }
                       });
}

} // namespace flipsheet
