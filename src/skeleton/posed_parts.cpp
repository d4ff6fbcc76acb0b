#include "skeleton/posed_parts.hpp"
#include "pose/rig.hpp"

namespace flipsheet {
namespace {

/// Null unless one takes the place of that slot's items.
const Outfit::Image* image_for(std::span<const Outfit::Image> images, const PosedItem& posed) noexcept {
    const auto slot = static_cast<int>(posed.slot - Rig::of(*posed.skeleton).desc.bone_slots.data());
    const auto found = std::ranges::find(images, slot, &Outfit::Image::slot);
    return found != images.end() ? &*found : nullptr;
}

/// Gives a part a placement of the point that is at `from_pivot` of its frame. False if that leaves it no area.
bool place_part(const Affine& placement, Vec2 from_pivot, Part& part) noexcept {
    const Mat2& matrix = placement.matrix;
    const float area = cross(matrix.x, matrix.y);
    if (!(std::abs(area) > 1e-5F * (dot(matrix.x, matrix.x) + dot(matrix.y, matrix.y)) && std::abs(area) > 1e-12F)) {
        return false;
    }
    part.matrix = matrix;
    part.shift = Vec2{cross(placement.origin, matrix.y), cross(matrix.x, placement.origin)} * (1 / area) - from_pivot;
    return true;
}

} // namespace

void PosedParts::list(const Pose& pose, const Sheet& sheet, std::span<const Outfit::Image> images, Vec2 origin,
                      std::vector<Part>& parts) {
    const std::span<const Frame> frames = sheet.atlas().frames();
    vertices_.assign(pose.vertices().begin(), pose.vertices().end());
    meshes_.clear();
    meshes_.reserve(std::min(pose.items().size(), vertices_.size())); // Parts point to them.
    const Outfit::Image* image = nullptr;
    for (const PosedItem& posed : pose.items()) {
        const ItemDesc& item = *posed.item;
        image = posed.outer < 0 && !images.empty() ? image_for(images, posed) : image;
        const bool has_picture = item.kind == ItemDesc::Kind::image || item.kind == ItemDesc::Kind::mesh;
        if (posed.color.a == 0 || (image != nullptr ? posed.outer >= 0 || image->sheet == no_sheet : !has_picture)) {
            continue;
        }
        Part& part = parts.emplace_back();
        part.frame = image != nullptr ? image->frame : static_cast<std::uint32_t>(item.frame);
        part.sheet = image != nullptr ? image->sheet : no_sheet;
        part.tint = posed.color;
        part.additive = posed.additive;
        bool is_drawn = false;
        if (item.kind != ItemDesc::Kind::mesh) {
            is_drawn = place_part({posed.placement.matrix, posed.placement.origin + origin},
                                  image != nullptr ? Vec2{} : item.pivot - frames[part.frame].pivot, part);
        } else if (const Rig& rig = Rig::of(*posed.skeleton); !item.mesh.triangles.empty()) {
            part.shift = origin;
            part.mesh = &meshes_.emplace_back(
                PartMesh{&rig.layouts[&item - rig.desc.items.data()], &vertices_[posed.first_vertex]});
            is_drawn = true;
        }
        if (!is_drawn) {
            parts.pop_back();
        }
    }
}

} // namespace flipsheet
