#include "scene/content/content_editor.hpp"
#include "scene/content/content_migration.hpp"
#include "scene/playback/transitions.hpp"
#include "sprites/parts/edit_parts.hpp"

namespace flipsheet {

namespace {

/// A part whose frame has gone is no longer drawn.
void carry_parts(SpriteStore& store, Location at, const FrameMap& frames) {
    if (find_composite<FixedParts>(store, at) != nullptr) {
        for (Part& part : edit_composite<FixedParts>(store, at).parts) {
            part.frame = part.frame < frames.size() ? frames[part.frame] : no_frame;
        }
    }
}

} // namespace

SheetId ContentEditor::add_sheet(Sheet sheet) const {
    const SheetId id = content_.add_sheet(std::move(sheet));
    animation_.store().sheets().set(static_cast<SheetIndex>(id.index), content_.sheet(id).sheet);
    return id;
}

Unmatched ContentEditor::replace_sheet(SheetId id, Sheet sheet) const {
    ContentMigration migration(content_, animation_);
    migration.include(id);
    const std::span<const Slot> slots = migration.prepare();
    std::vector<WaitingSprites::Plan> plans = waiting_.begin_change(slots);
    std::vector<FrameKey> old;
    for (const SheetEntry& entry = content_.sheet(id); std::ssize(old) < entry.sheet.frame_count();) {
        old.push_back(entry.keys.key_of(entry.sheet, static_cast<std::uint32_t>(old.size())));
    }
    Unmatched unmatched;
    const FrameMap frames = content_.replace_sheet(id, std::move(sheet), unmatched);
    animation_.store().sheets().set(static_cast<SheetIndex>(id.index), content_.sheet(id).sheet);
    carry_frames(id, slots, old, frames, unmatched);
    migration.finish();
    waiting_.end_change(std::move(plans));
    return unmatched;
}

void ContentEditor::carry_frames(SheetId id, std::span<const Slot> slots, const std::vector<FrameKey>& old,
                                 const FrameMap& frames, Unmatched& unmatched) const {
    SpriteStore& store = animation_.store();
    const SheetEntry& entry = content_.sheet(id);
    std::vector<bool> same(old.size());
    for (std::size_t frame = 0; frame < old.size(); ++frame) {
        same[frame] = frames[frame] != no_frame && old[frame].matches(entry.keys.key_of(entry.sheet, frames[frame]));
    }
    std::set<std::uint32_t> lost;
    for (const Slot slot : slots) {
        const Location at = store.location(slot);
        const bool animated = store.has(at, flag::animated);
        if (store.cell(column::sheet, at) == id.index) {
            std::uint32_t& frame = store.cell(column::frame, at);
            if (!animated && !same[frame] && !shares_clock(store, at)) {
                waiting_.wait_for_frame(store.id(at), old[frame]);
                if (frames[frame] == no_frame) {
                    lost.insert(frame);
                }
            }
            frame = carried(frames, frame);
            store.mark(at.chunk(), change::all);
            carry_parts(store, at, frames);
        }
        if (animated && store.cell(column::animation, at).still_sheet == id.index) {
            std::uint32_t& frame = store.cell(column::animation, at).still_frame;
            frame = carried(frames, frame);
        }
    }
    std::ranges::transform(lost, std::back_inserter(unmatched.frames),
                           [&](std::uint32_t frame) { return old[frame].name; });
}

void ContentEditor::remove_sheet(SheetId id) const {
    if (!content_.sheets().contains(id)) {
        return;
    }
    SpriteStore& store = animation_.store();
    ContentMigration migration(content_, animation_);
    migration.include(id);
    for (const Slot slot : migration.prepare()) {
        if (!store.handles()[slot].alive()) {
            continue; // It went with its parent.
        }
        const Location at = store.location(slot);
        if (store.cell(column::sheet, at) == id.index) {
            despawn(animation_, store.id(at));
        } else if (store.has(at, flag::animated) && store.cell(column::animation, at).still_sheet == id.index) {
            store.cell(column::animation, at).still_sheet = store.cell(column::sheet, at);
            store.cell(column::animation, at).still_frame = store.cell(column::frame, at);
        }
    }
    content_.remove_sheet(static_cast<SheetIndex>(id.index));
    store.sheets().remove(static_cast<SheetIndex>(id.index));
    migration.finish();
}

ClipId ContentEditor::add_clip(SheetId sheet, ClipDesc desc) const {
    if (content_.sheet(sheet).sheet.find_clip(desc.name) == nullptr) {
        invalidate_shared_frames(animation_.state.sprites);
        if (!content_.find_missing(static_cast<SheetIndex>(sheet.index), desc.name)) {
            return content_.add_clip(sheet, std::move(desc));
        }
        std::vector<WaitingSprites::Plan> none = waiting_.begin_change({});
        const ClipId returned = content_.add_clip(sheet, std::move(desc));
        waiting_.end_change(std::move(none));
        return returned;
    }
    ContentMigration migration(content_, animation_);
    migration.include(content_.find_clip(static_cast<SheetIndex>(sheet.index), desc.name));
    migration.prepare();
    const ClipId id = content_.add_clip(sheet, std::move(desc));
    migration.finish();
    return id;
}

std::vector<int> ContentEditor::add_strips(SheetId sheet, const std::vector<Strip>& strips) const {
    const int before = content_.sheet(sheet).sheet.frame_count();
    std::vector<int> frames = content_.add_strips(sheet, strips);
    if (content_.sheet(sheet).sheet.frame_count() != before) {
        animation_.store().sheets().extend(static_cast<SheetIndex>(sheet.index));
        invalidate_shared_frames(animation_.state.sprites);
    }
    return frames;
}

void ContentEditor::remove_clip(ClipId id, bool set_aside) const {
    if (content_.clips().holds(id)) {
        ContentMigration migration(content_, animation_);
        migration.include(id);
        migration.prepare();
        set_aside ? content_.set_aside(id.index) : content_.remove_clip(id.index);
        migration.finish();
    }
}

void ContentEditor::remove_machine(MachineId id) const {
    if (content_.machines().holds(id)) {
        ContentMigration migration(content_, animation_);
        migration.include(id);
        migration.prepare();
        content_.remove_machine(id.index);
        migration.finish();
    }
}

} // namespace flipsheet
