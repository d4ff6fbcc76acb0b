#include "apps/editor/preview.hpp"

#include <flipsheet/core/error.hpp>

#include <algorithm>
#include <chrono>
#include <cmath>

namespace flipsheet::tool {
namespace {

constexpr std::chrono::milliseconds replay_delay{500};

} // namespace

Preview::Preview(Sheet sheet) : sheet_(scene_.add_sheet(std::move(sheet))) {
    start_afresh();
    select_first_clip();
}

/// A new sprite has no machine, heading or mirroring left over.
void Preview::start_afresh() {
    scene_.despawn(sprite_);
    sprite_ = scene_.spawn({.sheet = sheet_});
    machine_.clear();
}

void Preview::replace(Sheet sheet) {
    const std::string name = clip() != nullptr ? clip()->name() : "";
    const int place = index();
    const std::string running = sheet.machines().contains(machine_) ? machine_ : "";
    if (!machine_.empty()) {
        select_clip(name);
    }
    scene_.replace_sheet(sheet_, std::move(sheet));
    if (!running.empty()) {
        run_machine(running);
    } else if (name.empty()) {
        select_frame(std::min(place, this->sheet().frame_count() - 1));
    } else if (this->sheet().find_clip(name) == nullptr) {
        start_afresh();
        select_first_clip();
    } else if (paused_) {
        scrub(place);
    }
}

void Preview::select_first_clip() {
    if (!sheet().clips().empty()) {
        select_clip(sheet().clips().front().name());
    }
}

void Preview::update(AnyTime elapsed) {
    if (paused_) {
        return;
    }
    // A machine's states have speeds of their own, so there it is time that is scaled.
    if (!machine_.empty()) {
        return scene_.update(std::chrono::duration<double>(elapsed) * std::abs(speed));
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

void Preview::select_clip(std::string_view name) {
    start_afresh();
    scene_.play(sprite_, name, {.speed = speed});
}

void Preview::select_frame(int frame) {
    start_afresh();
    scene_.set_frame(sprite_, std::clamp(frame, 0, sheet().frame_count() - 1));
}

void Preview::run_machine(const std::string& name) {
    const MachineId id = scene_.machine(sheet_, name);
    start_afresh();
    scene_.run(sprite_, id);
    machine_ = name;
    paused_ = false;
}

void Preview::toggle_pause() {
    paused_ = playing();
    if (!paused_ && clip() == nullptr) {
        select_first_clip();
    } else if (!paused_ && machine_.empty() && scene_.finished(sprite_)) {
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
        scene_.seek_index(sprite_, std::clamp(index, 0, static_cast<int>(clip()->desc().frames.size()) - 1));
    } else {
        select_frame(index);
    }
}

const Clip* Preview::clip() const {
    const ClipId id = scene_.clip_of(sprite_);
    if (const int facing = scene_.facing(sprite_); facing >= 0) {
        const std::vector<SheetState>& states = sheet().machines().at(machine_).states;
        const SheetState& state = *std::ranges::find(states, scene_.state(sprite_), &SheetState::name);
        const std::vector<std::string>& clips = sheet().facing_sets().at(state.clip).clips;
        const std::string& mirrored = clips[(clips.size() + clips.size() / 2 - facing) % clips.size()];
        return sheet().find_clip(clips[facing].empty() ? mirrored : clips[facing]);
    }
    return id ? &scene_.clip(id) : nullptr;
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
