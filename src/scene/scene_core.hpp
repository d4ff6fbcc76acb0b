#pragma once

#include "scene/content/content_editor.hpp"
#include "scene/name_checks.hpp"
#include "scene/owners.hpp"
#include "scene/playback/shared_frames.hpp"
#include "scene/playback/updater.hpp"
#include "sprites/queries/picker.hpp"

#include <flipsheet/scene/scene.hpp>

namespace flipsheet {

/// How an object that refers to a scene finds it, however the two are moved or destroyed.
struct SceneLink {
    Scene* scene = nullptr;                       ///< Null once the scene is gone.
    std::shared_ptr<const SceneLink> successor{}; ///< That of the scene which was assigned in its place, if any was.

    [[nodiscard]] SceneCore* core() const noexcept { return scene != nullptr ? &scene->core() : nullptr; }
};

constexpr std::string_view unless(bool valid, std::string_view fault) noexcept { return valid ? "" : fault; }

/// All that a scene consists of. `Scene`, `Typesetter`, `MapView` and the like are ways to work on it.
/// Its parts point to one another, so it never moves.
class SceneCore {
public:
    explicit SceneCore(const SceneOptions& options)
        : diagnostics(options.on_misuse, options.repeat_misuse), surroundings{SheetTable(content.names()),
                                                                              options.y_axis,
                                                                              Jobs(options.parallel_for)} {
        surroundings.animation = &animation;
    }
    SceneCore(const SceneCore&) = delete;
    SceneCore& operator=(const SceneCore&) = delete;
    ~SceneCore() { link->scene = nullptr; }

    std::shared_ptr<SceneLink> link = std::make_shared<SceneLink>();
    Diagnostics diagnostics;
    ContentRegistry content;
    Surroundings surroundings;
    SharedFrames shared_frames{animation};
    SceneState state{Sprites(surroundings, shared_frames)};
    AnimationSystem animation{content, state};
    Updater updater;
    Snapshots snapshots{SceneState{Sprites(surroundings, shared_frames)}};
    Picker picker;
    WaitingSprites waiting{animation};
    Decorator decorator{animation, surroundings.decorations};
    ContentEditor editor{content, animation, waiting, decorator};
    Owners owners{content, animation, editor};
    NameChecks name_checks{animation, diagnostics};
    TweenList new_tween;        ///< Working memory.
    std::uint64_t restores = 0; ///< How many there have been.

    Unmatched restore(std::span<const std::byte> snapshot, Matching matching);

    Sprites& sprites() noexcept { return state.sprites; }
    SpriteStore& store() noexcept { return state.sprites.store(); }
    /// The initial value for a stale handle.
    template <class Value> Value get(const Column<Value>& column, SpriteId id) noexcept {
        const Location at = store().find(id);
        return at ? store().get(column, at) : column.initial;
    }

    // Each of these returns whether `call` may go on, and otherwise tells the host why not.

    bool expect(bool condition, std::string_view call, const auto&... fault) {
        if (!condition) [[unlikely]] {
            diagnostics.tell(call, fault...);
        }
        return condition;
    }
    template <class P> bool check(std::string_view call, const typename P::Value& value) {
        return expect(P::is_valid(value), call, "the ", P::name, " ", P::fault);
    }
    /// For each property that a struct has a member for.
    bool check_fields(std::string_view call, const auto& values) {
        bool valid = true;
        for_each_field(values, [&]<class P>(P, const auto& value) { valid = valid && check<P>(call, value); });
        return valid;
    }
    bool check(std::string_view call, Speed speed) {
        return expect(speed.valid(), call, "the speed is not a number, or is out of range");
    }
    bool check(std::string_view call, ClipId id) {
        return content.clips().is_suspended(id) ? expect(false, call, "the clip '", content.clips()[id.index].name,
                                                         "' is missing from the art that was last loaded")
                                                : expect(content.clips().contains(id), call,
                                                         "the clip's id is null, or its clip or sheet was removed");
    }
    bool check(std::string_view call, MachineId id) {
        return content.machines().is_suspended(id)
                   ? expect(false, call, "the machine '", content.machines()[id.index].machine.desc().name,
                            "', or one of its clips, is missing from the art that was last loaded")
                   : expect(content.machines().contains(id), call,
                            "the machine's id is null, or it or one of its clips was removed");
    }
    bool check_time(std::string_view call, Time time) {
        return expect(time >= Time::zero(), call, "the time is negative or not a number");
    }
    bool check_frame(std::string_view call, const Sheet& sheet, int frame) {
        return expect(frame >= 0 && frame < sheet.frame_count(), call, "no frame ", frame, " in sheet '", sheet.name,
                      "'; it has ", sheet.frame_count(), ", numbered from 0");
    }
    bool check_group(std::string_view call, int group) {
        return expect(is_time_group(group), call, "no time group ", group, "; they run from 0 to ",
                      time_group_count - 1);
    }
    bool check_own_clock(std::string_view call, Location at) {
        return expect(!shares_clock(store(), at), call,
                      "the sprite shares its parent's clock; give that to the parent");
    }
    bool check_room(std::string_view call, bool has_room) {
        return expect(
            has_room, call,
            "the scene is at its limit of layers or of sprites; to order many sprites, use one layer and their depths");
    }
    /// The row of a sprite that a call may change. None if there is a `fault`, or if it is stale. Most calls pass over
    /// a stale sprite in silence, since a game often learns late that one has gone; this is for the others.
    Location accept(std::string_view call, SpriteId id, std::string_view fault = {}) {
        const Location at = store().find(id);
        return expect(bool{at}, call, "the sprite's id is null, or it has despawned") &&
                       expect(fault.empty(), call, fault)
                   ? at
                   : Location{};
    }
};

} // namespace flipsheet
