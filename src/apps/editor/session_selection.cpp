// What is selected, and the edits that act on it.

#include "apps/editor/session.hpp"

#include "core/concat.hpp"

#include <numeric>

namespace flipsheet::tool {
namespace {

/// Says which markers and windows lie wholly within some frames of a clip; empty if none does.
std::string loss_within(const ClipDesc& clip, IndexRange range) {
    std::string names;
    const auto note = [&](const char* kind, const std::string& name, IndexRange own) {
        names += own.first >= range.first && own.last <= range.last
                     ? concat(names.empty() ? "" : ", ", kind, " '", name, "'")
                     : "";
    };
    std::ranges::for_each(clip.markers, [&](const Marker& each) {
        note("the marker", each.name, {each.index, each.index});
    });
    std::ranges::for_each(clip.windows, [&](const Window& each) { note("the window", each.name, each.range); });
    return names.empty() ? "" : concat("This also deletes ", names, ".");
}

} // namespace

const ClipDesc* Session::clip() const {
    const Clip* shown = preview_->clip();
    return shown != nullptr ? &sheet().clip(shown->name()).desc() : nullptr;
}

void Session::select_next_clip(int distance) {
    const std::span<const Clip> clips = sheet().clips();
    if (!clips.empty()) {
        const auto place = clip() != nullptr ? sheet().find_clip(clip()->name) - clips.data() : -1;
        preview_->select_clip(
            clips[(std::max<std::ptrdiff_t>(place + distance, -1) + std::ssize(clips)) % std::ssize(clips)].name());
    }
}

IndexRange Session::selection() const {
    const int index = preview_->index();
    const bool holds = clip() != nullptr && clip()->name == anchor_.clip && index == anchor_.current &&
                       !preview_->playing() && anchor_.index < std::ssize(clip()->frames);
    return holds ? IndexRange{std::min(anchor_.index, index), std::max(anchor_.index, index)}
                 : IndexRange{index, index};
}

void Session::select(int anchor, int index) {
    preview_->scrub(index);
    anchor_ = {clip() != nullptr ? clip()->name : "", anchor, index};
}

FrameList Session::frames_in(Scope scope) const {
    if (scope == Scope::all) {
        FrameList all(sheet().frame_names().size());
        std::iota(all.begin(), all.end(), 0);
        return all;
    }
    if (scope == Scope::next) {
        return {preview_->neighbour(1) >= 0 ? preview_->neighbour(1) : preview_->frame()};
    }
    if (scope == Scope::frame || clip() == nullptr) {
        return {preview_->frame()};
    }
    const FrameList& frames = clip()->frames;
    return scope == Scope::clip ? frames
                                : FrameList(frames.begin() + selection().first, frames.begin() + selection().last + 1);
}

void Session::toggle_picked(int frame) {
    if (std::erase(picked, frame) == 0) {
        picked.push_back(frame);
    }
}

bool Session::make_clip() {
    std::string name;
    if (picked.empty() || !edit([&](Document& document) { name = add_clip(document, picked); })) {
        return false;
    }
    picked.clear();
    preview_->select_clip(name);
    return true;
}

bool Session::make_clip_per_row() {
    std::vector<std::string> names;
    if (!edit([&](Document& document) { names = add_clip_per_row(document); }) || names.empty()) {
        return false;
    }
    preview_->select_clip(names.front());
    return true;
}

bool Session::change_current_clip(const std::string& label, const std::function<void(ClipDesc&)>& change) {
    return clip() != nullptr &&
           edit([&, name = clip()->name](Document& document) { change_clip(document, label, name, change); });
}

bool Session::insert_picked() {
    const int index = selection().last + 1;
    if (picked.empty() ||
        !change_current_clip("Add frames", [&](ClipDesc& desc) { insert_frames(desc, index, picked); })) {
        return false;
    }
    select(index, index + static_cast<int>(std::exchange(picked, {}).size()) - 1);
    return true;
}

bool Session::rename_current_clip(const std::string& name) {
    if (clip() == nullptr || !edit([&, old = clip()->name](Document& document) { rename_clip(document, old, name); })) {
        return false;
    }
    preview_->select_clip(name);
    return true;
}

bool Session::duplicate_current_clip() {
    std::string copy;
    if (clip() == nullptr ||
        !edit([&, name = clip()->name](Document& document) { copy = duplicate_clip(document, name); })) {
        return false;
    }
    preview_->select_clip(copy);
    return true;
}

bool Session::remove_current_clip() {
    return clip() != nullptr &&
           unless_declined(
               loss_within(*clip(), {0, static_cast<int>(clip()->frames.size()) - 1}),
               [this, name = clip()->name] { return edit([&](Document& document) { remove_clip(document, name); }); });
}

bool Session::repeat_selection() {
    const IndexRange range = selection();
    if (!change_current_clip("Repeat frames", [&](ClipDesc& desc) { repeat_frames(desc, range); })) {
        return false;
    }
    select(range.last + 1, 2 * range.last + 1 - range.first);
    return true;
}

bool Session::remove_selection() {
    const IndexRange range = selection();
    if (clip() == nullptr) {
        return false;
    }
    const bool is_all = range.last - range.first + 1 == std::ssize(clip()->frames); // That is refused.
    return unless_declined(is_all ? "" : loss_within(*clip(), range), [this, range, name = clip()->name] {
        if (!edit([&](Document& document) {
                change_clip(document, "Remove frames", name, [&](ClipDesc& desc) { remove_frames(desc, range); });
            })) {
            return false;
        }
        const int index = std::min(range.first, static_cast<int>(sheet().clip(name).desc().frames.size()) - 1);
        select(index, index);
        return true;
    });
}

bool Session::move_selection(int to) {
    const IndexRange range = selection();
    if (!change_current_clip("Move frames", [&](ClipDesc& desc) { move_frames(desc, range, to); })) {
        return false;
    }
    select(to, to + range.last - range.first);
    return true;
}

bool Session::add_marker() {
    const int index = preview_->index();
    return change_current_clip("New marker", [&](ClipDesc& desc) { desc.markers.push_back({"marker", index}); });
}

bool Session::add_window() {
    const IndexRange range = selection();
    return change_current_clip("New window", [&](ClipDesc& desc) { desc.windows.push_back({"window", range}); });
}

bool Session::toggle_loop() {
    const IndexRange range = selection();
    return change_current_clip(
        "Set loop", [&](ClipDesc& desc) { desc.loop = desc.loop == range ? std::nullopt : std::optional(range); });
}

bool Session::add_shape(ShapeName::Kind kind, Scope scope) {
    const bool is_box = kind == ShapeName::Kind::box;
    const std::string name = free_name(is_box ? "box" : "socket", [&](const std::string& tried) {
        return is_box ? sheet().boxes().contains(tried) : sheet().sockets().contains(tried);
    });
    const Rect drawn = drawn_part(sheet().atlas(), preview_->frame());
    const Point middle{drawn.x + drawn.width / 2, drawn.y + drawn.height / 2};
    const FrameList frames = frames_in(scope);
    preview_->scrub(preview_->index());
    shape = {kind, name};
    return edit([&](Document& document) {
        is_box ? set_box(document, name, frames, drawn) : set_socket(document, name, frames, Vec2{middle.x, middle.y});
    });
}

} // namespace flipsheet::tool
