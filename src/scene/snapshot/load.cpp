#include "scene/snapshot/load.hpp"
#include "scene/playback/transitions.hpp"

namespace flipsheet {

void Loader::load(const Container& snapshot, const IdRemap& remap, const AnimationSystem& target,
                  const SceneState& current) {
    snapshot_ = &snapshot;
    remap_ = &remap;
    animation_ = &target;
    SceneState& state = target.state;
    state.sprites.restart_after(current.sprites);
    state.clocks.assign(1, Clock{});
    state.shared_times.clear();
    state.queues.clear();
    state.signals.clear();
    state.fades.clear();
    state.to_report.clear();
    state.tweens.clear();
    state.last_tween = 0;
    state.users.drop();
    orphans_.clear();

    read_handles();
    read_layers();
    read_order();
    read_properties();
    read_decorations();
    read_records<StoredLink>("CHLD",
                             [this](const Reader& in, Location at, const StoredLink& stored) { link(in, at, stored); });
    if (snapshot.version() == 1) {
        read_version1_looks();
        read_version1_attachments();
        read_version1_texts();
    }
    check_for_cycles();
    for (const ShapeKind* kind : shape_kinds()) {
        read_shapes(kind->tag, *kind);
    }
    if (store().sheets().any_gives_shapes() || std::ranges::any_of(shape_kinds(), [this](const ShapeKind* kind) {
            return kind->is_for != nullptr && store().shapes().has_any(*kind);
        })) {
        store().for_each_row(flag::gap, 0, [&](Location at) { state.sprites.fit_shape(at); });
    }
    read_time_groups();
    read_tweens();
    read_sprite_times();
    read_reports();
    read_fades();
    read_paths();
    read_playbacks();
    snapshot.check_all_were_read();
    for (const SpriteId orphan : orphans_) {
        despawn(target, orphan);
    }
    release_if_oversized(members_, store().size());
}

Location Loader::find(const Reader& in, Slot slot) const {
    static_cast<void>(place_of(in, slot));
    return store().handles()[slot].alive() ? store().location(slot) : Location{};
}

} // namespace flipsheet
