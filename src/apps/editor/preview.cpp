#include "apps/editor/preview.hpp"

#include "core/concat.hpp"

#include <chrono>

namespace flipsheet::tool {
namespace {

constexpr std::chrono::milliseconds reload_interval{250};
constexpr std::chrono::milliseconds replay_delay{500};

} // namespace

Preview::Preview(const std::filesystem::path& file, const SheetLoader& loader) { show(file, loader); }

void Preview::open(const std::filesystem::path& file, const SheetLoader& loader) {
    try {
        show(file, loader);
    } catch (const Error& failure) {
        error_ = failure.what();
    }
}

void Preview::show(const std::filesystem::path& file, const SheetLoader& loader) {
    const SheetId opened = assets_.load(file, loader);
    if (opened != sheet_) {
        scene_.remove_sheet(sheet_);
        sheet_ = opened;
        sprite_ = scene_.spawn({.sheet = sheet_});
    }
    file_ = file;
    paused_ = false;
    reloads_ = 0;
    error_.clear();
    notice_.clear();
    select_first_clip();
}

void Preview::select_first_clip() {
    if (!sheet().clips().empty()) {
        select_clip(sheet().clips().front().name());
    }
}

void Preview::update(AnyTime elapsed) {
    if ((since_reload_ += elapsed) >= reload_interval) {
        since_reload_ = {};
        reload();
    }
    if (paused_) {
        return;
    }
    since_finish_ = scene_.finished(sprite_) ? since_finish_ + elapsed : Time{};
    scene_.set_speed(sprite_, speed);
    if (replay && since_finish_ >= replay_delay) {
        since_finish_ = {};
        scene_.restart(sprite_);
    } else {
        scene_.update(elapsed);
    }
}

void Preview::reload() {
    const bool had_clip = clip() != nullptr;
    for (const Reload& result : assets_.reload()) {
        error_ = result.error ? result.error->what() : "";
        if (result.error) {
            notice_ = "Showing the last version that loaded.";
            continue;
        }
        notice_ = concat("Reloaded (", ++reloads_, ").");
        for (const std::string& name : result.unmatched.clips) {
            notice_ += concat(" The clip \"", name, "\" has gone.");
        }
        if (!scene_.contains(sprite_)) {
            sprite_ = scene_.spawn({.sheet = sheet_});
        }
        if (had_clip && clip() == nullptr) {
            select_first_clip();
        }
    }
}

void Preview::select_clip(std::string_view name) {
    scene_.stop(sprite_);
    scene_.play(sprite_, name, {.speed = speed});
}

void Preview::select_frame(int frame) { scene_.set_frame(sprite_, frame); }

void Preview::toggle_pause() {
    paused_ = playing();
    if (!paused_ && clip() == nullptr) {
        select_first_clip();
    } else if (!paused_ && scene_.finished(sprite_)) {
        scene_.restart(sprite_);
    }
}

void Preview::step(int frames) {
    paused_ = true;
    if (clip() != nullptr) {
        scene_.step_frames(sprite_, frames);
    } else {
        select_frame(frame() + frames);
    }
}

void Preview::scrub(int index) {
    paused_ = true;
    if (clip() != nullptr) {
        scene_.seek_index(sprite_, index);
    } else {
        select_frame(index);
    }
}

const Clip* Preview::clip() const {
    const ClipId id = scene_.clip_of(sprite_);
    return id ? &scene_.clip(id) : nullptr;
}

int Preview::clip_number() const {
    return clip() != nullptr ? static_cast<int>(&sheet().clip(clip()->name()) - sheet().clips().data()) : -1;
}

int Preview::index() const {
    const std::optional<Playhead> playhead = scene_.playhead(sprite_);
    return playhead ? index_at(*clip(), *playhead) : frame();
}

int Preview::neighbour(int distance) const {
    int other = frame() + distance;
    if (std::optional<Playhead> playhead = scene_.playhead(sprite_)) {
        step_frames(*clip(), *playhead, distance);
        other = frame_at(*clip(), *playhead);
    }
    return other != frame() && other >= 0 && other < sheet().frame_count() ? other : -1;
}

} // namespace flipsheet::tool
