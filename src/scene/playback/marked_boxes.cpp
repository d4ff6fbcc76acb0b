#include "scene/playback/marked_boxes.hpp"

namespace flipsheet {
namespace {

struct MarkedFrame {
    SheetIndex sheet;
    int frame;
};

/// Markers may share a name, so an event's is known by the address of that. A clip that was replaced has only the name.
std::optional<MarkedFrame> frame_of(const ContentRegistry& content, const Event& event, const Heading& heading) {
    std::optional<MarkedFrame> found;
    const auto search = [&](const ClipEntry& entry, bool by_name) {
        const ClipDesc& desc = entry.clip->desc();
        for (const Marker& marker : desc.markers) {
            if (!found && (by_name ? marker.name == event.marker : marker.name.data() == event.marker.data())) {
                found = {entry.sheet, desc.frames[static_cast<std::size_t>(marker.index)]};
            }
        }
    };
    const ClipEntry& shown = content.resolve(event.clip.index, heading).entry;
    search(shown, false);
    if (const std::optional<Directions>& set = content.clips()[event.clip.index].facings) {
        for (const Directions::Facing& facing : set->facings()) {
            search(content.clips()[facing.clip.index], false);
        }
    }
    search(shown, true);
    return found;
}

/// In pixels from the frame's top left.
std::optional<Box> box_on_frame(const Sheet& sheet, int frame, std::string_view name) {
    if (const PoseFrame* posed = sheet.pose_frame(frame)) {
        const PoseLayer layer = posed->at(0);
        Pose pose;
        pose.set(*sheet.skeleton(), {.layers = {&layer, 1}});
        if (const std::optional<Box> own = pose.box(name)) {
            return Affine{.origin = posed->origin}.apply(*own);
        }
    }
    const std::optional<Rect> rect = sheet.box(name, frame);
    return rect ? std::optional(Affine{}.apply(to_bounds(*rect))) : std::nullopt;
}

} // namespace

MarkedBoxes::Footing MarkedBoxes::footing_of(const Sprites& sprites, Location at) noexcept {
    const SpriteStore& store = sprites.store();
    return {store.id(at), placement_of(store, sprites.world(at, Shakes::added)),
            store.get(own_column<property::Pivot>, at)};
}

void MarkedBoxes::note_departures(Sprites& sprites, std::span<const SpriteId> ids) {
    for (const SpriteId id : ids) {
        for (const Slot slot : sprites.subtree(sprites.store().find(id))) {
            if (const Location at = sprites.store().location(slot);
                sprites.store().has(at, flag::fluid) || !sprites.store().art(at).sheet->boxes().empty()) {
                departed_.push_back(footing_of(sprites, at));
            }
        }
    }
    std::ranges::sort(departed_, {}, &Footing::sprite);
}

std::optional<Box> MarkedBoxes::box(const AnimationSystem& animation, const Event& event, Name name) const noexcept {
    const ContentRegistry& content = animation.content;
    const Location at = animation.store().find(event.sprite);
    const auto gone = std::ranges::lower_bound(departed_, event.sprite, {}, &Footing::sprite);
    if (event.kind != EventKind::marker || !content.clips().contains(event.clip) ||
        !(at || (gone != departed_.end() && gone->sprite == event.sprite))) {
        return std::nullopt;
    }
    const std::optional<MarkedFrame> marked = frame_of(content, event, at ? animation.heading(at) : Heading{});
    if (!marked) {
        return std::nullopt;
    }
    const SpriteStore& store = animation.store();
    const Footing footing = at ? footing_of(animation.state.sprites, at) : *gone;
    const auto frame = static_cast<std::uint32_t>(marked->frame);
    // A skeleton that is still there may have a skin, an aim or a track.
    if (const std::optional<Box> own =
            at && store.cell(column::sheet, at) == marked->sheet
                ? shape_box_of(store, at, store.cell(column::frame, at), content.names().text(name), {at, frame})
                : std::nullopt) {
        return footing.placement.apply(*own);
    }
    const Sheet& sheet = content.sheets()[marked->sheet].sheet;
    const std::optional<Box> own = box_on_frame(sheet, marked->frame, content.names().text(name));
    const Affine to_pivot{.origin = -pivot_of(sheet.atlas().frames()[frame], footing.pivot)};
    return own ? std::optional(footing.placement.apply(to_pivot.apply(*own))) : std::nullopt;
}

} // namespace flipsheet
