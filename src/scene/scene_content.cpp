#include "scene/scene_impl.hpp"

#include <iterator>
#include <utility>

namespace flipsheet {
namespace {

/// Carries sprites across a change to one sheet's clips, or to none. Make it before the change. After it, call
/// `drop_the_stale` and then `finish`.
class ContentMigration {
public:
    explicit ContentMigration(Scene::Impl& world) : library_(world.library), stage_(world.stage) {}
    ContentMigration(Scene::Impl& world, SheetId sheet) : ContentMigration(world) {
        for_each_player([&](Slot slot, const Player&) {
            const std::uint32_t clip = stage_.players.clip(slot);
            const ClipEntry& played = library_.clips()[clip];
            if (played.sheet == sheet.index || played.directions) {
                stage_.edit(slot);
                affected_.push_back({slot, library_.clips().id(clip), stage_.players.shown(slot).clip()});
            }
        });
    }

    template <class Visit> void for_each_player(Visit visit) {
        stage_.players.close_gaps();
        for (TimeGroup& group : stage_.players.groups) {
            for (std::size_t place = 0; place < group.players.size(); ++place) {
                visit(group.cursors[place].slot, group.players[place]);
            }
        }
    }

    /// Leaves no sprite with a clip, cue or machine that has gone.
    void drop_the_stale() {
        Players& players = stage_.players;
        for (const Affected& each : affected_) {
            if (!library_.clips().contains(each.played)) {
                stage_.make_still(each.slot);
            } else if (const Clip& clip = players.shown(each.slot).clip(); &clip.desc() != &each.shown.desc()) {
                Playhead& playhead = players.seat(each.slot).player().playhead;
                playhead = rephase(each.shown, clip, playhead);
                if (players.has_queue_or_machine(each.slot)) {
                    to_review_.push_back(each.slot);
                }
            }
        }
        players.queues.for_each([&](Slot slot, const std::vector<Cue>&) {
            const auto gone = [&](const Cue& cue) { return !library_.clips().contains(cue.clip); };
            if (std::erase_if(players.queues.edit(slot), gone) > 0) {
                to_review_.push_back(slot);
            }
        });
        players.machines.for_each([&](Slot slot, const MachineUse& use) {
            if (!library_.machines().contains(use.id)) {
                players.machines.set(slot, {});
                to_review_.push_back(slot);
            }
        });
    }

    void finish() {
        for (const Slot slot : to_review_) {
            stage_.review_release(library_, slot);
        }
        std::vector<Slot> slots = to_review_;
        if (library_.tidy_steps()) {
            for_each_player([&](Slot slot, const Player&) { slots.push_back(slot); });
        } else {
            std::ranges::transform(affected_, std::back_inserter(slots), &Affected::slot);
        }
        for (const Slot slot : slots) {
            stage_.reschedule(slot);
        }
        stage_.attachments.propagate_all(stage_.sprites, stage_.players);
    }

private:
    struct Affected {
        Slot slot;
        ClipId played;
        Clip shown;
    };

    ContentRegistry& library_;
    Stage& stage_;
    std::vector<Affected> affected_;
    std::vector<Slot> to_review_;
};

std::vector<SpriteId> sprites_of(const Sprites& sprites, SheetId sheet) {
    std::vector<SpriteId> ids;
    for (const GroupIndex index : sprites.groups().bottom_up()) {
        const Group& group = sprites.groups()[index];
        if (std::ranges::find(group.sheets, sheet.index, &Group::Share::sheet) == group.sheets.end()) {
            continue;
        }
        for (const Slot slot : group.members) {
            if (slot != no_slot && sprites.table().tags[slot].sheet == sheet.index) {
                ids.push_back(sprites.id(slot));
            }
        }
    }
    return ids;
}

void hand_over_atlas(Scene::Impl& world, SheetId id) {
    world.stage.sprites.set_atlas(static_cast<SheetIndex>(id.index), world.library.sheet(id).sheet.atlas());
}

} // namespace

SheetId Scene::add_sheet(Sheet sheet) {
    const SheetId id = impl_->library.add_sheet(std::move(sheet));
    hand_over_atlas(*impl_, id);
    return id;
}

Unmatched Scene::replace_sheet(SheetId id, Sheet sheet) {
    Unmatched unmatched;
    ContentMigration revision(*impl_, id);
    const FrameMap frames = impl_->library.replace_sheet(id, std::move(sheet), unmatched);
    revision.drop_the_stale();

    Sprites& sprites = impl_->stage.sprites;
    for (const SpriteId sprite : sprites_of(sprites, id)) {
        sprites.set_frame(sprite.index, carried(frames, sprites.table().frames[sprite.index]));
    }
    revision.for_each_player([&](Slot, Player& player) {
        player.still_frame = player.still_sheet == id.index ? carried(frames, player.still_frame) : player.still_frame;
    });
    hand_over_atlas(*impl_, id);
    revision.finish();
    return unmatched;
}

void Scene::remove_sheet(SheetId id) {
    if (!contains(id)) {
        return;
    }
    for (const SpriteId sprite : sprites_of(sprites(), id)) {
        despawn(sprite);
    }
    ContentMigration revision(*impl_, id);
    impl_->library.remove_sheet(static_cast<SheetIndex>(id.index));
    impl_->stage.sprites.remove_atlas(static_cast<SheetIndex>(id.index));
    revision.drop_the_stale();
    revision.for_each_player([&, &table = sprites().table()](Slot slot, Player& player) {
        if (player.still_sheet == id.index) {
            player.still_sheet = table.tags[slot].sheet;
            player.still_frame = table.frames[slot];
        }
    });
    revision.finish();
}

const Sheet& Scene::sheet(SheetId id) const { return impl_->library.sheet(id).sheet; }

ClipId Scene::add_clip(SheetId sheet, ClipDesc desc) {
    const bool replaces = this->sheet(sheet).find_clip(desc.name) != nullptr;
    if (!replaces && impl_->stage.attachments.empty()) {
        return impl_->library.add_clip(sheet, std::move(desc));
    }
    ContentMigration revision(*impl_, sheet);
    const ClipId id = impl_->library.add_clip(sheet, std::move(desc));
    revision.drop_the_stale();
    revision.finish();
    return id;
}

std::vector<int> Scene::add_strips(SheetId sheet, const std::vector<Strip>& strips) {
    const int before = this->sheet(sheet).frame_count();
    std::vector<int> frames = impl_->library.add_strips(sheet, strips);
    if (this->sheet(sheet).frame_count() != before) {
        hand_over_atlas(*impl_, sheet);
        impl_->stage.attachments.propagate_all(impl_->stage.sprites, impl_->stage.players);
    }
    return frames;
}

ClipId Scene::add_directions(std::string name, const std::vector<ClipId>& facings) {
    return impl_->library.add_directions(std::move(name), facings);
}

void Scene::remove_clip(ClipId id) {
    if (contains(id)) {
        ContentMigration revision(*impl_, impl_->library.sheets().id(impl_->library.clip(id).sheet));
        impl_->library.remove_clip(id.index);
        revision.drop_the_stale();
        revision.finish();
    }
}

ClipId Scene::clip(SheetId sheet, std::string_view name) const {
    const Sheet& art = this->sheet(sheet);
    const ClipId id = impl_->library.find_clip(static_cast<SheetIndex>(sheet.index), name);
    if (!id) {
        static_cast<void>(art.clip(name)); // Throws, listing the names that there are.
    }
    return id;
}

const Clip& Scene::clip(ClipId id) const {
    static_cast<void>(impl_->library.clip(id));
    return impl_->library.show(id.index, {}).clip();
}

MachineId Scene::add_machine(MachineDesc desc) { return impl_->library.add_machine(std::move(desc)); }

void Scene::remove_machine(MachineId id) {
    if (impl_->library.machines().contains(id)) {
        ContentMigration revision(*impl_);
        impl_->library.remove_machine(id.index);
        revision.drop_the_stale();
        revision.finish();
    }
}

bool Scene::contains(SheetId id) const noexcept { return impl_->library.sheets().contains(id); }
bool Scene::contains(ClipId id) const noexcept { return impl_->library.clips().contains(id); }

} // namespace flipsheet
