#include "scene/bulk_calls.hpp"
#include "skeleton/skeleton_shape.hpp"

#include <flipsheet/skeleton/poser.hpp>

namespace flipsheet {
namespace {

/// One call on one sprite. Unless it is true, that sprite shows no skeleton, or the call has a fault.
class PosingCall {
public:
    PosingCall(const SceneLink& link, std::string_view call, SpriteId id) : core_(link.core()), call_(call) {
        at_ = core_ != nullptr ? core_->accept(call, id) : Location{};
        shape_ = at_ ? find_shape<SkeletonShape>(core_->store(), at_) : nullptr;
        if (at_) {
            core_->expect(shape_ != nullptr, call, "the sprite shows no skeleton");
        }
    }

    explicit operator bool() const noexcept { return shape_ != nullptr; }
    [[nodiscard]] SceneCore& core() const noexcept { return *core_; }
    [[nodiscard]] Location at() const noexcept { return at_; }
    [[nodiscard]] const Posing& posing() const noexcept { return shape_->posing(); }
    [[nodiscard]] Posing& edit() const { return core_->sprites().edit_shape<SkeletonShape>(at_).edit(); }

    PosingCall& need(NameChecks::Kind kind, std::string_view name) {
        const auto find = kind == NameChecks::bone   ? &Skeleton::find_bone
                          : kind == NameChecks::slot ? &Skeleton::find_slot
                                                     : &Skeleton::find_skin;
        if (*this && !(core_->store().art(at_).sheet->skeleton()->*find)(name)) {
            core_->name_checks.check_own(call_, at_, kind, name);
            core_->expect(!name.empty(), call_, "the name is empty");
            shape_ = nullptr;
        }
        return *this;
    }

    bool put_image(const Posing::Image& image) const {
        if (*this) {
            put(&Posing::images, image, [](const Posing::Image& each) { return std::string_view(each.slot); });
        }
        return bool{*this};
    }

    /// `aim.point` is in the world.
    bool put_aim(Posing::Aim aim) const {
        if (!*this) {
            return false;
        }
        const SpriteStore& store = core_->store();
        const World world = core_->sprites().world(at_);
        const Vec2 shift = laid_out_shape(store, at_, world.frame).pivot_shift + shape_->origin();
        aim.point = placement_of(store, world).undo(aim.point) - shift;
        if (!core_->expect(is_valid(aim), call_,
                           "the weight is not from 0 to 1, the point is not finite or is over a million pixels away, "
                           "or the sprite has a scale of 0")) {
            return false;
        }
        put(&Posing::aims, aim,
            [](const Posing::Aim& each) { return std::pair(std::string_view(each.bone), !each.moves); });
        return true;
    }

private:
    /// Keeps the list in order of key, so that the order of calls does not show in a snapshot.
    template <class Value> void put(std::vector<Value> Posing::*list, const Value& value, auto key_of) const {
        const std::vector<Value>& all = posing().*list;
        const auto place = std::ranges::lower_bound(all, key_of(value), {}, key_of) - all.begin();
        if (place == std::ssize(all) || key_of(all[place]) != key_of(value)) {
            (edit().*list).insert(all.begin() + place, value);
        } else if (all[place] != value) {
            (edit().*list)[place] = value;
        }
    }

    SceneCore* core_;
    std::string_view call_;
    Location at_;
    const SkeletonShape* shape_;
};

} // namespace

Poser::Poser(Scene& scene) : link_(scene.core().link) {}

bool Poser::set_skins(SpriteId id, const std::vector<std::string>& skins) {
    PosingCall call(*link_, "set_skins", id);
    std::ranges::for_each(skins, [&call](const std::string& skin) { call.need(NameChecks::skin, skin); });
    if (call && call.posing().skins != skins) {
        call.edit().skins = skins;
    }
    return bool{call};
}

bool Poser::set_image(SpriteId id, std::string_view slot, SheetId sheet, int frame) {
    PosingCall call(*link_, "set_image", id);
    return call.need(NameChecks::slot, slot) &&
           call.core().expect(call.core().content.sheets().contains(sheet), "set_image",
                              "the sheet's id is null or stale") &&
           call.core().check_frame("set_image", call.core().content.sheet(sheet).sheet, frame) &&
           call.put_image({std::string(slot), false, sheet, static_cast<std::uint32_t>(frame)});
}

bool Poser::hide_slot(SpriteId id, std::string_view slot) {
    return PosingCall(*link_, "hide_slot", id).need(NameChecks::slot, slot).put_image({std::string(slot), true});
}

bool Poser::reset_slot(SpriteId id, std::string_view slot) {
    PosingCall call(*link_, "reset_slot", id);
    if (call.need(NameChecks::slot, slot) && std::ranges::count(call.posing().images, slot, &Posing::Image::slot) > 0) {
        std::erase_if(call.edit().images, [slot](const Posing::Image& image) { return image.slot == slot; });
    }
    return bool{call};
}

bool Poser::aim_bone(SpriteId id, std::string_view bone, Vec2 point, float weight) {
    return PosingCall(*link_, "aim_bone", id)
        .need(NameChecks::bone, bone)
        .put_aim({std::string(bone), point, weight, false});
}

bool Poser::move_bone(SpriteId id, std::string_view bone, Vec2 point, float weight) {
    return PosingCall(*link_, "move_bone", id)
        .need(NameChecks::bone, bone)
        .put_aim({std::string(bone), point, weight, true});
}

bool Poser::reset_bone(SpriteId id, std::string_view bone) {
    PosingCall call(*link_, "reset_bone", id);
    if (call.need(NameChecks::bone, bone) && std::ranges::count(call.posing().aims, bone, &Posing::Aim::bone) > 0) {
        std::erase_if(call.edit().aims, [bone](const Posing::Aim& aim) { return aim.bone == bone; });
    }
    return bool{call};
}

SpriteId Poser::add_track(SpriteId id, std::string_view bone, ClipId clip, const Play& how) {
    constexpr std::string_view name = "add_track";
    PosingCall call(*link_, name, id);
    if (!(bone.empty() ? call : call.need(NameChecks::bone, bone))) {
        return {};
    }
    SceneCore& core = call.core();
    Scene& scene = *link_->scene;
    const SheetId sheet = scene.sheet_of(id);
    if (!core.check(name, clip) || !core.check(name, how.speed) || !core.check_time(name, how.fade) ||
        !core.expect(core.content.resolve(clip.index, {}).entry.sheet == sheet.index, name,
                     "the clip is of another sheet than the sprite")) {
        return {};
    }
    TrackRole role{std::string(bone), how.fade};
    for_each_child(core.store(), call.at(), [&](Location child) {
        const TrackRole* const other = track_role_of(core.store(), child);
        role.order = std::max(role.order, other != nullptr ? other->order + 1 : 0);
    });
    const SpriteId track =
        spawn(core, name, {.sheet = sheet, .visible = false, .layer = scene.layer(id), .user = scene.user(id)});
    if (track) {
        core.sprites().edit_shape<SkeletonShape>(core.store().find(track)).edit().track = std::move(role);
        scene.attach(track, id);
        scene.play(track, clip, how);
    }
    return track;
}

bool Poser::sample_poses(SheetId sheet, double rate) {
    SceneCore* const core = link_->core();
    const auto index = static_cast<SheetIndex>(sheet.index);
    if (core == nullptr ||
        !core->expect(core->content.sheets().contains(sheet) &&
                          core->store().sheets()[index].shape == &SkeletonShape::kind,
                      "sample_poses", "the sheet's id is null or stale, or it has no skeleton") ||
        !core->expect(rate == 0 || (rate >= 0.001 && rate <= 1000), "sample_poses",
                      "the rate is not from 0 to 1,000")) {
        return false;
    }
    SheetTable& sheets = core->store().sheets();
    static_cast<SheetSkeleton&>(*sheets[index].content)
        .set_period(rate > 0 ? to_time(std::chrono::duration<double>(1 / rate)) : Time{});
    sheets.draw_from(index, *sheets[index].atlas); // Its sprites look for their samples when its version changes.
    core->editor.touch_sprites(sheet);
    return true;
}

} // namespace flipsheet
