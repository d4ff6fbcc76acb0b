#include "scene/attachments.hpp"

#include <cmath>

namespace flipsheet {
namespace {

/// Each level of attachment takes a digit of base 256, from the top, so a sprite's followers stay beside it.
/// Past four levels the order of joining decides.
Leader leader_for(Slot owner, Leader of_owner, int order) {
    std::int32_t unit = std::int32_t{1} << 24;
    if (of_owner.slot == no_slot) {
        return {owner, order * unit};
    }
    while (unit > 0 && of_owner.order % unit != 0) {
        unit /= 256;
    }
    return {of_owner.slot, of_owner.order + order * (unit / 256)};
}

} // namespace

bool is_valid(const Attachment& how) noexcept {
    return how.order >= -100 && how.order <= 100 && std::isfinite(how.offset.x) && std::isfinite(how.offset.y);
}

bool Attachments::descends(Slot slot, Slot ancestor) const noexcept {
    while (slot != ancestor && slot != no_slot) {
        slot = families_[slot].owner;
    }
    return slot == ancestor;
}

std::span<const Slot> Attachments::tree(Slot root) {
    tree_.assign(1, root);
    for (std::size_t i = 0; i < tree_.size(); ++i) {
        const std::vector<Slot>& children = families_[tree_[i]].children;
        tree_.insert(tree_.end(), children.begin(), children.end());
    }
    return tree_;
}

void Attachments::link(Players& players, Slot slot, Slot owner, const Attachment& how) {
    families_.edit(slot).how = std::make_shared<const Attachment>(how);
    families_.edit(slot).owner = owner;
    std::vector<Slot>& children = families_.edit(owner).children;
    children.insert(std::ranges::upper_bound(children, slot), slot);
    players.traits.edit(slot).attached = true;
    players.traits.edit(owner).owner = true;
    ++count_;
}

void Attachments::unlink(Players& players, Slot slot) {
    Family& family = families_.edit(slot);
    std::vector<Slot>& siblings = families_.edit(family.owner).children;
    siblings.erase(std::ranges::lower_bound(siblings, slot));
    players.traits.edit(slot).attached = false;
    players.traits.edit(family.owner).owner = !siblings.empty();
    family.owner = no_slot;
    family.how.reset();
    --count_;
}

void Attachments::clear() {
    families_.clear();
    count_ = 0;
}

void Attachments::propagate(Sprites& sprites, const Players& players, Slot slot) {
    for (const Slot member : tree(slot)) {
        if (families_[member].owner != no_slot) {
            follow(sprites, players, member);
        }
    }
}

std::size_t Attachments::propagate_all(Sprites& sprites, const Players& players) {
    std::size_t reached = 0;
    families_.for_each([&](Slot slot, const Family& family) {
        if (family.owner == no_slot) {
            propagate(sprites, players, slot);
            reached += tree_.size() - 1;
        }
    });
    return reached;
}

void Attachments::follow(Sprites& sprites, const Players& players, Slot slot) {
    const Table& table = sprites.table();
    const Slot owner = families_[slot].owner;
    const Attachment& how = *families_[slot].how;
    const Frame& frame = sprites.frame(owner);
    const Transform transform = table.transform(owner);
    const Sheet& sheet = library_->sheets()[table.tags[owner].sheet].sheet;
    const std::optional<Vec2> socket =
        how.socket.empty() ? frame.pivot : sheet.socket(how.socket, static_cast<int>(table.frames[owner]));
    const bool stranded = !socket || sprites.has(owner, feature::unseen);

    sprites.set_position(slot, to_world(frame, transform, socket.value_or(frame.pivot) + how.offset, sprites.y_axis()));
    sprites.set_style(slot, {transform.scale, transform.rotation, table.styles[slot].tint});
    sprites.set_features(slot, feature::flips | feature::stranded,
                         flip_features(transform.flip_x, transform.flip_y) | feature_if(stranded, feature::stranded));
    sprites.set_layer(slot, sprites.layer(owner));
    sprites.set_leader(slot, leader_for(owner, table.leaders[owner], how.order == 0 ? 1 : how.order));
    if (how.share_clock) {
        sprites.set_frame(slot, shared_frame(sprites, players, slot));
    }
}

std::uint32_t Attachments::shared_frame(const Sprites& sprites, const Players& players, Slot slot) {
    Slot source = families_[slot].owner;
    while (shares_clock(source)) {
        source = families_[source].owner;
    }
    const SheetIndex sheet = sprites.table().tags[slot].sheet;
    if (players.has(source)) {
        const Clip& lead = players.shown(source).clip();
        name_.assign(families_[slot].how->clip_prefix).append(lead.name());
        if (const Clip* own = library_->sheets()[sheet].sheet.find_clip(name_)) {
            const auto index = static_cast<std::uint64_t>(index_at(lead, players.playhead(source)));
            const std::vector<int>& frames = own->desc().frames;
            return static_cast<std::uint32_t>(
                frames[static_cast<std::size_t>(index * frames.size() / lead.desc().frames.size())]);
        }
    }
    const std::uint32_t number = sprites.table().frames[source];
    return number < sprites.atlas(sheet).frames().size() ? number : 0;
}

} // namespace flipsheet
