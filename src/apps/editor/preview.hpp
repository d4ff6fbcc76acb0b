#pragma once

#include <flipsheet/scene/scene.hpp>

#include <string>
#include <vector>

namespace flipsheet::tool {

/// One sprite that plays a sheet, in a scene like a game's. It needs no window.
class Preview {
public:
    /// Plays the first clip.
    explicit Preview(Sheet sheet);

    float speed = 1;
    bool replay = true; ///< Starts a clip again a moment after it has finished.

    /// Goes on in the same clip and phase or, if that clip has gone, in the first. A machine starts again.
    void replace(Sheet sheet);
    void update(AnyTime elapsed);

    /// Plays a clip, and stops any machine.
    void select_clip(std::string_view name);
    /// Shows a frame of the sheet, outside any clip, and stops any machine.
    void select_frame(int frame);
    void toggle_pause();
    /// Pauses, and moves by so many frames of the clip or, outside one, of the sheet.
    void step(int frames);
    /// Pauses at a frame of the clip or, outside one, of the sheet.
    void scrub(int index);

    /// Hands the sprite to a machine of the sheet, and plays.
    void run_machine(const std::string& name);
    void trigger(std::string_view name) { scene_.trigger(sprite_, name); }
    void set_parameter(std::string_view name, float value) { scene_.set_parameter(sprite_, name, value); }
    void face(Vec2 heading) { scene_.face(sprite_, heading); }
    /// The name of the machine that runs; empty if none does.
    [[nodiscard]] const std::string& machine() const { return machine_; }

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Sheet& sheet() const { return scene_.sheet(sheet_); }
    [[nodiscard]] SpriteId sprite() const { return sprite_; }
    /// Null outside a clip. In a set of facings, it is that of the facing that shows.
    [[nodiscard]] const Clip* clip() const;
    /// The place in the clip's frames; outside a clip, the frame.
    [[nodiscard]] int index() const;
    [[nodiscard]] int frame() const { return scene_.frame(sprite_); }
    /// The frame that is `distance` after this one as it plays, or before if negative; -1 if there is none.
    [[nodiscard]] int neighbour(int distance) const;
    [[nodiscard]] bool playing() const {
        return !paused_ && clip() != nullptr && (replay || !machine_.empty() || !scene_.finished(sprite_));
    }

private:
    void select_first_clip();
    void start_afresh();

    Scene scene_;
    SheetId sheet_;
    SpriteId sprite_;
    std::string machine_;
    bool paused_ = false;
    Time since_finish_{};
};

} // namespace flipsheet::tool
