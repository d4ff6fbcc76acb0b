#pragma once

#include <flipsheet/scene/scene.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace flipsheet {

struct SceneLink;

/// Dresses and poses the sprites of a scene that show skeletons. To play their clips needs only the scene.
///
/// All that it sets is kept in the sprite, by name: it lasts through clips and new art, and is in snapshots. A call
/// that names what the sprite's skeleton lacks changes nothing and returns false, and `SceneOptions::on_misuse` is
/// told. It follows its scene when that is moved, and does nothing once that is gone.
class FLIPSHEET_API Poser {
public:
    /// It holds nothing but its way to the scene, so one can be made wherever it is needed.
    explicit Poser(Scene& scene);

    /// Makes the sprite wear these skins, or Spriter's character maps, and no others. A later one goes over an earlier.
    bool set_skins(SpriteId id, const std::vector<std::string>& skins);
    /// Has a slot show a frame of any sheet whenever it shows anything. The frame's pivot goes where that of the slot's
    /// own image is. On a mesh, it is the picture that is stretched.
    bool set_image(SpriteId id, std::string_view slot, SheetId sheet, int frame);
    /// Has a slot draw nothing.
    bool hide_slot(SpriteId id, std::string_view slot);
    /// Undoes `set_image` and `hide_slot`.
    bool reset_slot(SpriteId id, std::string_view slot);

    /// Turns a bone to point at a place in the world, by a share `weight` of the way from where its clips have it.
    /// The place is kept relative to the sprite, as are the next call's.
    bool aim_bone(SpriteId id, std::string_view bone, Vec2 point, float weight = 1);
    /// Moves a bone to a place in the world. If it is the target of an IK constraint, the limb reaches for that.
    bool move_bone(SpriteId id, std::string_view bone, Vec2 point, float weight = 1);
    /// Undoes `aim_bone` and `move_bone`.
    bool reset_bone(SpriteId id, std::string_view bone);

    /// Plays a second clip of the sprite's sheet on one bone and all that hangs on it, or with no name on all.
    ///
    /// It returns the *track*, or null: a hidden child sprite, which plays, queues, runs machines and gives events as
    /// any other does. Its opacity is its weight, and a later track goes over an earlier. It fades in by `how.fade`
    /// and, with `despawn_at_end`, out again. To end it at once, despawn it.
    SpriteId add_track(SpriteId id, std::string_view bone, ClipId clip, const Play& how = {});

    /// Has all the sprites of a sheet share poses that are sampled `rate` times in a second of each animation, up to
    /// 1,000; or, with 0, each have its exact pose again. Their boxes and sockets follow. While one fades, aims or has
    /// a track, it has its exact pose. Like the sheet itself, this is not in snapshots.
    bool sample_poses(SheetId sheet, double rate);

private:
    std::shared_ptr<const SceneLink> link_;
};

} // namespace flipsheet
