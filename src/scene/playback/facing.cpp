#include "scene/playback/facing.hpp"
#include "scene/scene_core.hpp"

namespace flipsheet {
namespace {

Vec2 with_y_down(Vec2 heading, YAxis y_axis) noexcept {
    return {heading.x, y_axis == YAxis::up ? -heading.y : heading.y};
}

bool faces(const Chunk& chunk, std::size_t row, Vec2 towards) noexcept {
    const HeadingState* all = chunk.values(column::heading);
    return all != nullptr && all[row].is_current && same_bits(all[row].towards, towards);
}

/// `towards` has y down.
FLIPSHEET_NOINLINE void turn(const AnimationSystem& animation, Location at, Vec2 towards) {
    if (towards == Vec2{} || !is_finite(towards)) {
        return;
    }
    const ContentRegistry& content = animation.content;
    SpriteStore& store = animation.store();
    HeadingState& own = store.edit(column::heading, at);
    const Directions* set = nullptr;
    if (own.is_current) {
        set = own.facings > 0 ? &content.facings_of_size(own.facings) : nullptr;
    } else if (store.has(at, flag::flip_x_locked)) {
        set = &*content.clips()[store.cell(column::animation, at).clip].facings;
    }
    if (set == nullptr) {
        own = {towards, 0, 0, true};
        return;
    }
    const Heading old = own.heading();
    const auto before = static_cast<int>(old.choose(*set));
    const int facing = set->choose(towards.x, towards.y, old == Heading{} ? -1 : before);
    own = {towards, static_cast<std::uint8_t>(facing), static_cast<std::uint8_t>(set->facings().size()), true};
    if (facing != before) {
        Playback playback = animation.read(at);
        playback.playhead = rephase(content.resolve(playback.clip, old).clip(),
                                    animation.resolve(at, playback.clip).clip(), playback.playhead);
        animation.show(at, playback);
    }
}

} // namespace

void face_many(const AnimationSystem& animation, const Targets& targets, const Strided<const Vec2>& headings) {
    const SpriteStore& store = animation.store();
    set_where_changed(
        store, targets, headings.size(),
        [](const Chunk& chunk, std::size_t row) { chunk.prefetch(column::heading, row); },
        [headings, y_axis = store.y_axis()](const Chunk& chunk, std::size_t row, std::size_t i) {
            return faces(chunk, row, with_y_down(headings[i], y_axis));
        },
        [&](Location at, std::size_t i) { turn(animation, at, with_y_down(headings[i], store.y_axis())); });
}

void Scene::face(SpriteId id, Vec2 heading) {
    const SpriteStore& store = core().store();
    heading = with_y_down(heading, store.y_axis());
    if (const Location at = store.find(id); at && !faces(store.chunk(at.chunk()), at.row(), heading) &&
                                            core().expect(is_finite(heading), "face", "the heading is not finite")) {
        turn(core().animation, at, heading);
    }
}

Vec2 Scene::heading(SpriteId id) const noexcept {
    return with_y_down(core().get(column::heading, id).towards, core().store().y_axis());
}

int Scene::facing(SpriteId id) const noexcept {
    const Location at = core().animation.find_animated(id);
    const ClipEntry* played = at ? &core().content.clips()[clip_of(id).index] : nullptr;
    return played != nullptr && played->facings
               ? static_cast<int>(core().animation.heading(at).choose(*played->facings))
               : -1;
}

} // namespace flipsheet
