#pragma once

#include "scene/content/content_editor.hpp"
#include "scene/misuse_checks.hpp"
#include "scene/owners.hpp"
#include "scene/playback/machine_controls.hpp"
#include "scene/playback/shared_frames.hpp"
#include "scene/playback/updater.hpp"
#include "scene/snapshot/snapshots.hpp"
#include "scene/tweens/tween_controls.hpp"
#include "sprites/view/picker.hpp"

#include <flipsheet/scene/scene.hpp>

namespace flipsheet {

/// The parts behind a `Scene`. They point to one another, so it never moves.
struct Scene::Impl {
    explicit Impl(const SceneOptions& options)
        : state{Sprites(sheet_table, shared_frames, options.y_axis, options.vectorised)}, updater(options),
          snapshots(SceneState{Sprites(sheet_table, shared_frames, options.y_axis, options.vectorised)}),
          checks(options.on_misuse ? std::make_unique<MisuseChecks>(animation, options.on_misuse, options.repeat_misuse)
                                   : nullptr) {}

    ContentRegistry content;
    SheetTable sheet_table{content.names()};
    SharedFrames shared_frames{animation};
    SceneState state;
    AnimationSystem animation{content, state};
    Updater updater;
    Snapshots snapshots;
    Picker picker;
    WaitingSprites waiting{animation};
    Owners owners;
    TweenList new_tween;                  ///< Working memory.
    std::unique_ptr<MisuseChecks> checks; ///< Null unless the host listens.

    Sprites& sprites() noexcept { return state.sprites; }
    SpriteStore& store() noexcept { return state.sprites.store(); }
    [[nodiscard]] ContentEditor editor() noexcept { return {content, animation, waiting}; }
    [[nodiscard]] PlaybackControls playback() noexcept { return PlaybackControls(animation, store()); }
    [[nodiscard]] MachineControls machines() noexcept { return MachineControls(animation, store()); }

    /// Calls a method of `checks`, if there are any. A `NameId` is passed as its text.
    template <class Method, class... Arguments> void check(Method method, const Arguments&... arguments) {
        if (checks) [[unlikely]] {
            ((*checks).*method)(as_checked(arguments)...);
        }
    }
    /// The same, only if `result` is a failure. Returns that.
    template <class Result, class... Arguments> Result check_failure(Result result, const Arguments&... arguments) {
        if (!result) [[unlikely]] {
            check(arguments...);
        }
        return result;
    }
    /// The row of a sprite that a call may change. None, with a diagnostic, if it is stale or there is a `fault`.
    Location accept(std::string_view call, SpriteId id, std::string_view fault = {}) {
        const Location at = fault.empty() ? store().find(id) : Location{};
        return check_failure(at, &MisuseChecks::refused, call, id, fault);
    }
    Location accept(std::string_view call, TweenId id) {
        return check_failure(find_tween(state, id), &MisuseChecks::refused, call, id.sprite,
                             "the tween has finished or was cancelled; ask `tweening` first");
    }
    TweenId start_tween(std::string_view call, SpriteId id, std::span<const Tween> steps, int repeat, bool yoyo) {
        const Location at = accept(call, id, make_tracks(steps, repeat, yoyo, new_tween));
        if (!at) {
            return {};
        }
        const NameId name = steps.back().name.empty() ? NameId{} : content.names().add(steps.back().name);
        const std::uint32_t number = flipsheet::start_tween(state, at, new_tween, name, steps.back().despawn_at_end);
        return check_failure(number != 0 ? TweenId{id, number} : TweenId{}, &MisuseChecks::refused, call, id,
                             "the sprite would have over 256 tweens, or over 65,536 targets in all");
    }
    Unmatched restore(std::span<const std::byte> snapshot, Matching matching) {
        Unmatched unmatched = owners.restore(snapshot, content, animation,
                                             [&] { return snapshots.restore(animation, snapshot, matching); });
        updater.clear_events();
        return unmatched;
    }

private:
    template <class Value> const Value& as_checked(const Value& value) const noexcept { return value; }
    [[nodiscard]] std::string_view as_checked(NameId name) const noexcept { return content.names().text(name); }
};

inline Scene::Impl& Scene::impl() const noexcept {
    FLIPSHEET_ASSERT(impl_ != nullptr && "this Scene was moved from");
    return *impl_;
}

} // namespace flipsheet
