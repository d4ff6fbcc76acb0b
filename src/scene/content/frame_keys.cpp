#include "scene/content/frame_keys.hpp"

#include <flipsheet/core/error.hpp>

namespace flipsheet {

void FrameKeys::note_cells(const Strip& strip, std::span<const int> frames) {
    Strip cell{strip.start, strip.cell, 1, strip.page};
    for (const int frame : frames) {
        cells_.emplace(frame, cell);
        frames_.emplace(cell, frame);
        cell.start.x += cell.cell.width;
    }
}

std::vector<int> FrameKeys::add_strips(Sheet& sheet, const std::vector<Strip>& strips) {
    std::vector<int> frames = sheet.add_strips(strips);
    std::size_t first = 0;
    for (const Strip& strip : strips) {
        const auto count = static_cast<std::size_t>(strip.count);
        if (strip_set_.insert(strip).second) {
            strips_.push_back(strip);
            note_cells(strip, std::span(frames).subspan(first, count));
        }
        first += count;
    }
    return frames;
}

FrameKeys FrameKeys::carry_to(Sheet& art, FrameMap& frames) const {
    FrameKeys keys(art);
    keys.strip_set_ = strip_set_;
    keys.strips_ = strips_;
    for (const Strip& strip : strips_) {
        try {
            keys.note_cells(strip, art.add_strips({strip}));
        } catch (const Error&) { // It does not fit, so its clips are reported as missing.
        }
    }
    for (const auto& [frame, cell] : cells_) {
        frames[frame] = keys.find(art, {.cell = cell});
    }
    return keys;
}

FrameKey FrameKeys::key_of(const Sheet& sheet, std::uint32_t frame) const {
    const auto cell = cells_.find(frame);
    return {sheet.frame_names()[frame], frame, cell != cells_.end() ? std::optional(cell->second) : std::nullopt};
}

std::uint32_t FrameKeys::find(const Sheet& sheet, const FrameKey& key) const noexcept {
    if (key.cell) {
        const auto found = frames_.find(*key.cell);
        return found != frames_.end() ? found->second : no_frame;
    }
    const auto number = static_cast<int>(key.number);
    const int frame = number < art_frames_ && sheet.frame_names()[key.number] == key.name
                          ? number
                          : sheet.find_frame(key.name).value_or(art_frames_);
    return frame < art_frames_ ? static_cast<std::uint32_t>(frame) : no_frame;
}

} // namespace flipsheet
