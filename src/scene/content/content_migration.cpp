#include "scene/content/content_migration.hpp"

namespace flipsheet {
namespace {

template <class Visit> void for_each_row(const SpriteStore& store, Flags mask, Flags wanted, Visit visit) {
    for (ChunkIndex index = 0; index < store.chunks().size(); ++index) {
        store.rows_with(store.chunk(index), mask, wanted).for_each([&](std::size_t row) {
            visit(Location::of(index, row));
        });
    }
}

void build_user_index(const AnimationSystem& animation) {
    const SpriteStore& store = animation.store();
    UserIndex& users = animation.state.users;
    users.start_building();
    for_each_row(store, flag::gap, 0, [&](Location at) {
        const Slot slot = store.slot(at);
        users.add(UserIndex::sheet, store.cell(column::sheet, at), slot);
        if (!store.has(at, flag::animated)) {
            return;
        }
        const AnimationState& own = store.cell(column::animation, at);
        users.add(UserIndex::clip, own.clip, slot);
        if (own.still_sheet != store.cell(column::sheet, at)) {
            users.add(UserIndex::sheet, own.still_sheet, slot);
        }
        if (animation.machine(at) != nullptr) {
            users.add(UserIndex::machine, store.cell(column::machine, at), slot);
        }
        for (const Cue& cue : animation.queue(at)) {
            users.add(UserIndex::clip, cue.clip.index, slot);
        }
    });
    users.finish_building();
}

/// Makes the step table afresh, without the steps of clips that have gone.
void rebuild_steps(ContentRegistry& content, const AnimationSystem& animation) {
    std::vector<std::pair<Location, Playback>> all;
    for_each_row(animation.store(), flag::animated, flag::animated,
                 [&](Location at) { all.emplace_back(at, animation.read(at)); });
    content.clear_steps();
    for (const auto& [at, playback] : all) {
        animation.schedule(at, playback, animation.resolve(at, playback.clip).entry);
    }
}

} // namespace

void invalidate_shared_frames(Sprites& sprites) {
    SpriteStore& store = sprites.store();
    for (ChunkIndex index = 0; sprites.hierarchy().size() > 0 && index < store.chunks().size(); ++index) {
        if (store.chunk(index).count > 0 && store.chunk(index).may_have(flag::has_children)) {
            store.mark(index, change::frame);
        }
    }
}

ContentMigration::ContentMigration(ContentRegistry& content, const AnimationSystem& animation)
    : content_(content), animation_(animation) {
    if (!animation.state.users.is_built()) {
        build_user_index(animation);
    }
}

void ContentMigration::include(ClipId clip) {
    if (content_.clips().contains(clip)) {
        animation_.state.users.find(UserIndex::clip, clip.index, slots_);
        const ClipEntry& entry = content_.clips()[clip.index];
        std::ranges::for_each(entry.sets, [this](ClipId set) { include(set); });
        std::ranges::for_each(entry.machines, [this](MachineId machine) { include(machine); });
    }
}

void ContentMigration::include(SheetId sheet) {
    for (const auto& [name, clip] : content_.sheet(sheet).clips) {
        include(clip);
    }
    animation_.state.users.find(UserIndex::sheet, sheet.index, slots_);
}

void ContentMigration::include(MachineId machine) {
    if (content_.machines().contains(machine) && machines_.insert(machine).second) {
        animation_.state.users.find(UserIndex::machine, machine.index, slots_);
    }
}

std::span<const Slot> ContentMigration::prepare() {
    const SpriteStore& store = animation_.store();
    animation_.state.users.spend(slots_.size());
    std::ranges::sort(slots_);
    slots_.erase(std::unique(slots_.begin(), slots_.end()), slots_.end());
    std::erase_if(slots_, [&](Slot slot) { return !store.handles()[slot].alive(); });
    for (const Slot slot : slots_) {
        if (const Location at = store.location(slot); store.has(at, flag::animated)) {
            const std::uint32_t clip = store.cell(column::animation, at).clip;
            const std::uint32_t machine = store.get(column::machine, at);
            before_.push_back({slot, content_.clips().id(clip), animation_.resolve(at, clip).clip(),
                               machine != no_machine ? content_.machines().id(machine) : MachineId{},
                               machine != no_machine ? std::optional(animation_.machine(at)->machine) : std::nullopt});
        }
    }
    prepared_ = true;
    return slots_;
}

void ContentMigration::finish() {
    FLIPSHEET_ASSERT(prepared_);
    for (const Before& before : before_) {
        if (animation_.store().handles()[before.slot].alive()) {
            carry(before);
        }
    }
    if (content_.has_many_dead_steps(animation_.store().size())) {
        rebuild_steps(content_, animation_);
    }
    invalidate_shared_frames(animation_.state.sprites);
}

/// For a machine that has changed in place. Triggers that had a lifetime are forgotten.
void ContentMigration::carry_to_new_machine(Location at, const Before& before) const {
    const MachineEntry& entry = content_.machines()[before.machine.index];
    MachineState state = animation_.machine_state(at, *before.rules);
    for (const TriggerTimer& timer : animation_.signals(at).timers) {
        state.triggers &= ~(1U << timer.trigger);
    }
    state = carried(*before.rules, entry.machine, state);
    Playback playback = animation_.read(at);
    playback.clip = entry.clip_of(state).index;
    playback.playhead = rephase(before.shown, animation_.resolve(at, playback.clip).clip(), playback.playhead);
    playback.playhead.speed = entry.machine.desc().states[static_cast<std::size_t>(state.state)].speed;
    animation_.end_machine(at);
    animation_.set_machine(at, before.machine.index, state);
    at = animation_.show(at, playback);
    if (animation_.machine(at) != nullptr) {
        animation_.review_release(at);
    }
}

void ContentMigration::carry(const Before& before) const {
    Location at = animation_.store().location(before.slot);
    if (HeadingState* headings = animation_.store().chunk(at.chunk()).values(column::heading)) {
        headings[at.row()].is_current = false; // Its set of directions may have other facings now.
    }
    if (content_.machines().contains(before.machine) &&
        &animation_.machine(at)->machine.desc() != &before.rules->desc()) {
        return carry_to_new_machine(at, before);
    }
    if (!content_.clips().contains(before.played)) {
        return animation_.make_still(at);
    }
    bool plans_changed = before.machine && !content_.machines().contains(before.machine);
    if (plans_changed) {
        animation_.end_machine(at);
    }
    animation_.change_queue(at, [&](std::vector<Cue>& cues) {
        plans_changed |=
            std::erase_if(cues, [this](const Cue& cue) { return !content_.clips().contains(cue.clip); }) > 0;
    });
    if (const Clip& clip = animation_.resolve(at, before.played.index).clip(); &clip.desc() != &before.shown.desc()) {
        Playback playback = animation_.read(at);
        playback.playhead = rephase(before.shown, clip, playback.playhead);
        at = animation_.show(at, playback);
        plans_changed |= animation_.machine(at) != nullptr || !animation_.queue(at).empty();
    } else if (animation_.store().has(at, flag::flip_x_locked)) {
        at = animation_.show(at, animation_.read(at)); // Its facing may be mirrored now.
    }
    if (plans_changed) {
        animation_.review_release(at);
    }
}

} // namespace flipsheet
