#pragma once

#include <flipsheet/assets/assets.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace flipsheet::tool {

/// What the viewer shows: one file, and one sprite that plays it. It needs no window.
class Preview {
public:
    /// Plays the first clip. Throws `Error`.
    Preview(const std::filesystem::path& file, const SheetLoader& loader);
    Preview(const Preview&) = delete;
    Preview& operator=(const Preview&) = delete;

    float speed = 1;
    bool replay = true; ///< Starts a clip again a moment after it has finished.

    /// Changes to another file. If that fails, it keeps this one and sets `error`.
    void open(const std::filesystem::path& file, const SheetLoader& loader = {});
    /// Plays, and follows changes to the files.
    void update(AnyTime elapsed);

    void select_clip(std::string_view name);
    /// Shows a frame of the sheet, outside any clip.
    void select_frame(int frame);
    void toggle_pause();
    /// These two pause. Outside a clip, they move through the sheet's frames.
    void step(int frames);
    void scrub(int index);

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] const Sheet& sheet() const { return scene_.sheet(sheet_); }
    [[nodiscard]] SpriteId sprite() const { return sprite_; }
    /// Null outside a clip.
    [[nodiscard]] const Clip* clip() const;
    /// Its place among the sheet's clips; -1 outside a clip.
    [[nodiscard]] int clip_number() const;
    /// The place in the clip's frames; outside a clip, the frame.
    [[nodiscard]] int index() const;
    [[nodiscard]] int frame() const { return scene_.frame(sprite_); }
    /// The frame that is `distance` after this one as it plays, or before if negative; -1 if there is none.
    [[nodiscard]] int neighbour(int distance) const;
    [[nodiscard]] bool playing() const {
        return !paused_ && clip() != nullptr && (replay || !scene_.finished(sprite_));
    }
    /// Why the last reload or `open` failed, if it did.
    [[nodiscard]] const std::string& error() const { return error_; }
    /// What the last reload did.
    [[nodiscard]] const std::string& notice() const { return notice_; }

private:
    void show(const std::filesystem::path& file, const SheetLoader& loader);
    void select_first_clip();
    void reload();

    Scene scene_;
    Assets assets_{scene_};
    std::filesystem::path file_;
    SheetId sheet_;
    SpriteId sprite_;
    bool paused_ = false;
    Time since_finish_{};
    Time since_reload_{};
    int reloads_ = 0;
    std::string error_;
    std::string notice_;
};

} // namespace flipsheet::tool
