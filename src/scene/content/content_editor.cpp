#include "scene/content/content_editor.hpp"
#include "scene/playback/transitions.hpp"

namespace flipsheet {
namespace {

void build_user_index(const AnimationSystem& animation) {
    const SpriteStore& store = animation.store();
    UserIndex& users = animation.state.users;
    users.start_building();
    store.for_each_row(flag::gap, 0, [&](Location at) {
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
    animation.store().for_each_row(flag::animated, flag::animated,
                                   [&](Location at) { all.emplace_back(at, animation.read(at)); });
    content.clear_steps();
    for (const auto& [at, playback] : all) {
        animation.schedule(at, playback, animation.resolve(at, playback.clip).entry);
    }
}

/// A sprite that shares a clock may now find another clip or frame.
void review_shared_frames(Sprites& sprites) {
    const SpriteStore& store = sprites.store();
    for (ChunkIndex index = 0; index < store.chunks().size(); ++index) {
        if (store.chunk(index).may_have(flag::leads_frames)) {
            rows_with(store.chunk(index), flag::leads_frames).for_each([&](std::size_t row) {
                sprites.note(Location::of(index, row), change::family);
            });
        }
    }
}

/// For a sprite whose sheet's frames have other measurements.
void touch_picture(Sprites& sprites, Location at) {
    sprites.store().mark(at.chunk(), change::all);
    sprites.note(at, change::shape | change::reach | change::family);
}

/// Tells the sprites' store of a sheet, or of its new art.
void set_art(const AnimationSystem& animation, SheetId id) {
    SheetTable& table = animation.store().sheets();
    const auto index = static_cast<SheetIndex>(id.index);
    const Sheet& sheet = animation.content.sheet(id).sheet;
    const auto found = std::ranges::find_if(shape_kinds(), [&sheet](const ShapeKind* kind) {
        return kind->make_content != nullptr && kind->is_for(sheet);
    });
    const ShapeKind* const kind = found != shape_kinds().end() ? *found : nullptr;
    table.set(index, sheet);
    if (kind != table[index].shape) {
        table.set_content(index, kind != nullptr ? kind->make_content(animation) : nullptr, kind);
        table.set(index, sheet); // Its frames reach as far as the new content says.
    }
}

/// A sprite that is fading from a clip which has gone makes a cut instead.
void end_fades_of_lost_clips(const AnimationSystem& animation) {
    const auto is_lost = [&](const Fade& fade) { return fade.clip && !animation.content.clips().contains(fade.clip); };
    for (Fades& fades : animation.state.fades.all()) {
        if (std::ranges::any_of(fades.all(), is_lost)) {
            fades.clear();
        }
    }
}

/// Those of some slots that are not missing.
ContentSet present_among(const ContentRegistry& content, ContentSet slots) {
    std::erase_if(slots.clips, [&](ClipId id) { return !content.clips().contains(id); });
    std::erase_if(slots.machines, [&](MachineId id) { return !content.machines().contains(id); });
    return slots;
}

Unmatched missing_among(const ContentRegistry& content, const ContentSet& slots) {
    Unmatched missing;
    for (const ClipId id : slots.clips) {
        if (content.clips().is_suspended(id)) {
            missing.clips.push_back(content.clips()[id.index].name);
        }
    }
    for (const MachineId id : slots.machines) {
        if (content.machines().is_suspended(id)) {
            missing.machines.push_back(content.machines()[id.index].machine.desc().name);
        }
    }
    return missing;
}

} // namespace

/// At least the sprites that use any of those slots, or that sheet unless it is null. They are in order of slot.
std::vector<SpriteId> ContentEditor::users_of(const ContentSet& slots, SheetId sheet) {
    UserIndex& index = animation_.state.users;
    if (!index.is_built() && (sheet || !slots.clips.empty() || !slots.machines.empty())) {
        build_user_index(animation_);
    }
    std::vector<Slot> found;
    std::ranges::for_each(slots.clips, [&](ClipId id) { index.find(UserIndex::clip, id.index, found); });
    std::ranges::for_each(slots.machines, [&](MachineId id) { index.find(UserIndex::machine, id.index, found); });
    if (sheet) {
        index.find(UserIndex::sheet, sheet.index, found);
    }
    index.spend(found.size());
    std::ranges::sort(found);
    std::vector<SpriteId> users;
    for (const Slot slot : std::span(found.begin(), std::unique(found.begin(), found.end()))) {
        if (const HandleEntry entry = animation_.store().handles()[slot]; entry.alive()) {
            users.push_back({slot, entry.generation});
        }
    }
    return users;
}

/// Calls `edit(users)`, which changes at most those slots and that sheet, or throws and changes nothing.
/// Then it carries their sprites across. Returns what has gone missing.
template <class Edit> Unmatched ContentEditor::change(const ContentSet& slots, SheetId sheet, Edit edit) {
    const ContentSet before = present_among(content_, slots);
    const std::vector<SpriteId> users = users_of(before, sheet);
    std::vector<std::pair<SpriteId, Plan>> plans;
    for (const SpriteId id : users) {
        if (const Location at = animation_.find_animated(id)) {
            plans.emplace_back(id, plan_of(animation_, at));
        }
    }
    waiting_.forget_the_redirected();
    edit(users);
    end_fades_of_lost_clips(animation_);
    for (auto& [id, plan] : plans) {
        if (const Location at = animation_.store().find(id)) {
            carry(animation_, at, plan);
            waiting_.wait_for(id, std::move(plan));
        }
    }
    waiting_.resume_what_has_returned();
    if (content_.has_many_dead_steps(animation_.store().size())) {
        rebuild_steps(content_, animation_);
    }
    review_shared_frames(animation_.state.sprites);
    decorator_.follow_content();
    return missing_among(content_, before);
}

SheetId ContentEditor::add_sheet(Sheet sheet) {
    const SheetId id = content_.add_sheet(std::move(sheet));
    set_art(animation_, id);
    return id;
}

Unmatched ContentEditor::replace_sheet(SheetId id, Sheet sheet) {
    const SheetEntry& entry = content_.sheet(id);
    std::vector<FrameKey> old;
    while (std::ssize(old) < entry.sheet.frame_count()) {
        old.push_back(entry.keys.key_of(entry.sheet, static_cast<std::uint32_t>(old.size())));
    }
    std::vector<std::string> lost_frames;
    Unmatched unmatched = change(content_.content_of(id), id, [&](std::span<const SpriteId> users) {
        const FrameMap frames = content_.replace_sheet(id, std::move(sheet));
        set_art(animation_, id);
        lost_frames = carry_frames(id, users, old, frames);
        const ContentMap moved{.frame = [&](SheetId of, std::uint32_t frame) {
            return of != id ? frame : (frame < frames.size() ? frames[frame] : no_frame);
        }};
        animation_.state.sprites.touch_borrowers(&moved);
    });
    unmatched.frames = std::move(lost_frames);
    return unmatched;
}

/// Gives sprites the new numbers of their frames. Returns the names of those that still sprites have lost.
std::vector<std::string> ContentEditor::carry_frames(SheetId id, std::span<const SpriteId> users,
                                                     const std::vector<FrameKey>& old, const FrameMap& frames) {
    SpriteStore& store = animation_.store();
    const SheetEntry& entry = content_.sheet(id);
    std::vector<bool> is_same(old.size());
    for (std::size_t frame = 0; frame < old.size(); ++frame) {
        is_same[frame] = frames[frame] != no_frame && old[frame].matches(entry.keys.key_of(entry.sheet, frames[frame]));
    }
    std::set<std::uint32_t> lost;
    for (const SpriteId user : users) {
        const Location at = store.find(user);
        AnimationState* const playing = store.has(at, flag::animated) ? &store.cell(column::animation, at) : nullptr;
        if (playing != nullptr && playing->still_sheet == id.index) {
            playing->still_frame = carried(frames, playing->still_frame);
        }
        if (store.cell(column::sheet, at) != id.index) {
            continue;
        }
        std::uint32_t& frame = store.cell(column::frame, at);
        if (playing == nullptr && !is_same[frame] && !shares_clock(store, at)) {
            waiting_.wait_for(user, old[frame]);
            lost.insert(frame);
        }
        frame = carried(frames, frame);
        animation_.state.sprites.fit_shape(at);
        if (store.has(at, flag::shaped)) {
            store.shapes()[store.cell(column::shape, at)].shape->follow_frames(frames);
        }
        touch_picture(animation_.state.sprites, at);
    }
    std::erase_if(lost, [&frames](std::uint32_t frame) { return frames[frame] != no_frame; });
    std::vector<std::string> names;
    std::ranges::transform(lost, std::back_inserter(names), [&old](std::uint32_t frame) { return old[frame].name; });
    return names;
}

void ContentEditor::touch_sprites(SheetId sheet) {
    for (const SpriteId user : users_of({}, sheet)) {
        touch_picture(animation_.state.sprites, animation_.store().find(user));
    }
}

void ContentEditor::remove_sheet(SheetId id) {
    if (!content_.sheets().contains(id)) {
        return;
    }
    SpriteStore& store = animation_.store();
    change(content_.content_of(id), id, [&](std::span<const SpriteId> users) {
        for (const SpriteId user : users) {
            const Location at = store.find(user);
            if (at && store.cell(column::sheet, at) == id.index) {
                despawn(animation_, user);
            } else if (at && store.has(at, flag::animated) &&
                       store.cell(column::animation, at).still_sheet == id.index) {
                store.cell(column::animation, at).still_sheet = store.cell(column::sheet, at);
                store.cell(column::animation, at).still_frame = store.cell(column::frame, at);
            }
        }
        content_.remove_sheet(id);
        store.sheets().remove(static_cast<SheetIndex>(id.index));
        const ContentMap unmoved;
        animation_.state.sprites.touch_borrowers(&unmoved);
    });
}

ClipId ContentEditor::add_clip(SheetId sheet, ClipDesc desc) {
    static_cast<void>(content_.sheet(sheet));
    ClipId id = content_.find_slot(static_cast<SheetIndex>(sheet.index), desc.name);
    change(id ? content_.with_dependants({id}) : ContentSet{}, {},
           [&](auto&) { id = content_.add_clip(sheet, std::move(desc)); });
    return id;
}

std::vector<int> ContentEditor::add_strips(SheetId sheet, const std::vector<Strip>& strips) {
    const int before = content_.sheet(sheet).sheet.frame_count();
    std::vector<int> frames = content_.add_strips(sheet, strips);
    if (content_.sheet(sheet).sheet.frame_count() != before) {
        if (animation_.store().sheets().extend(static_cast<SheetIndex>(sheet.index))) {
            touch_sprites(sheet);
        }
        if (animation_.store().sheets()[static_cast<SheetIndex>(sheet.index)].content) {
            animation_.state.sprites.touch_borrowers(); // The frames that it had added have other numbers.
        }
        review_shared_frames(animation_.state.sprites);
    }
    return frames;
}

ClipId ContentEditor::add_facings(const std::string& name, const std::vector<ClipId>& facings) {
    ClipId id;
    change({}, {}, [&](auto&) { id = content_.add_facings(name, facings); });
    return id;
}

void ContentEditor::remove_clip(ClipId id, bool keep_for_restores) {
    if (content_.clips().holds(id)) {
        change(content_.with_dependants({id}), {},
               [&](auto&) { keep_for_restores ? content_.keep_for_restores(id) : content_.remove_clip(id); });
    }
}

void ContentEditor::remove_machine(MachineId id) {
    if (content_.machines().holds(id)) {
        change({.machines = {id}}, {}, [&](auto&) { content_.remove_machine(id); });
    }
}

} // namespace flipsheet
