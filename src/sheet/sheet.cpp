#include "atlas/atlas_data.hpp"
#include "core/concat.hpp"
#include "core/files.hpp"
#include "math/rect.hpp"
#include "pose/rig.hpp"
#include "sheet/baked_effect.hpp"
#include "sheet/pose_frames.hpp"

#include <flipsheet/anim/directions.hpp>
#include <flipsheet/core/error.hpp>
#include <flipsheet/sheet/sheet.hpp>

#include <algorithm>
#include <array>
#include <mutex>
#include <numeric>
#include <utility>

namespace flipsheet {
namespace {

/// How a message names the sheet.
std::string title(const Sheet& sheet) { return sheet.name.empty() ? "the sheet" : concat("sheet '", sheet.name, "'"); }

void check_frame(const Sheet& sheet, int frame, std::string_view kind, std::string_view user) {
    if (frame < 0 || frame >= sheet.frame_count()) {
        throw Error(ErrorCode::invalid_argument, concat(kind, " '", user, "': there is no frame ", frame, " in ",
                                                        title(sheet), ", which has ", sheet.frame_count()));
    }
}

void check_strip(const Sheet& sheet, const Strip& strip) {
    const std::string subject = concat("the strip of ", strip.count, " cells of ", strip.cell.width, "x",
                                       strip.cell.height, " at (", strip.start.x, ", ", strip.start.y, ")");
    const std::span<const Image> pages = sheet.atlas().pages();
    if (std::min({strip.count, strip.cell.width, strip.cell.height}) <= 0) {
        throw Error(ErrorCode::invalid_argument, concat(subject, " is empty"));
    }
    if (strip.page < 0 || static_cast<std::size_t>(strip.page) >= pages.size()) {
        throw Error(ErrorCode::invalid_argument, concat(subject, ": ", title(sheet), " has no page ", strip.page));
    }
    const Image& page = pages[static_cast<std::size_t>(strip.page)];
    if (std::min(strip.start.x, strip.start.y) < 0 || strip.cell.height > page.height - strip.start.y ||
        strip.count > (page.width - strip.start.x) / strip.cell.width) {
        throw Error(ErrorCode::invalid_argument,
                    concat(subject, " lies outside the image of ", title(sheet), ", ", page.width, "x", page.height));
    }
}

/// Only a scene gives ids to clips. To check a set of facings or a machine, any that is not null will do.
ClipId placeholder_id(const Clip& /*clip*/) { return ClipId{1}; }

template <class Shape> std::optional<Shape> find_shape(const Shapes<Shape>& shapes, std::string_view name, int frame) {
    const auto named = shapes.find(name);
    if (named == shapes.end()) {
        return std::nullopt;
    }
    const auto found = named->second.find(frame);
    return found == named->second.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

/// The frames in order of name. The first search sorts them, and copies of the sheet share the result.
struct Sheet::FrameIndex {
    std::once_flag sorted;
    std::vector<int> frames;
};

Sheet::Sheet(Atlas atlas, std::vector<std::string> frame_names)
    : atlas_(std::move(atlas)), frame_names_(std::move(frame_names)), frame_index_(std::make_shared<FrameIndex>()) {
    const std::size_t count = atlas_.frames().size();
    if (!frame_names_.empty() && frame_names_.size() != count) {
        throw Error(ErrorCode::invalid_argument, concat(frame_names_.size(), " names for ", count, " frames"));
    }
    while (frame_names_.size() < count) {
        frame_names_.push_back(std::to_string(frame_names_.size()));
    }
}

std::optional<int> Sheet::find_frame(std::string_view frame_name) const noexcept {
    if (frame_names_.empty()) {
        return std::nullopt;
    }
    const auto name_of = [this](int frame) { return std::string_view(frame_names_[static_cast<std::size_t>(frame)]); };
    std::vector<int>& frames = frame_index_->frames;
    std::call_once(frame_index_->sorted, [&] {
        frames.resize(frame_names_.size());
        std::iota(frames.begin(), frames.end(), 0);
        std::ranges::stable_sort(frames, {}, name_of);
    });
    const auto found = std::ranges::lower_bound(frames, frame_name, {}, name_of);
    return found != frames.end() && name_of(*found) == frame_name ? std::optional(*found) : std::nullopt;
}

std::vector<int> Sheet::add_strips(const std::vector<Strip>& strips) {
    const auto key = [](const Frame& frame) {
        return std::array{frame.page, frame.rect.x, frame.rect.y, frame.rect.width, frame.rect.height};
    };
    for (const Strip& strip : strips) {
        check_strip(*this, strip);
    }
    for (; cells_known_ < atlas_.frames().size(); ++cells_known_) {
        const Frame& frame = atlas_.frames()[cells_known_];
        if (frame.rotation == Rotation::none && frame.trimmed() == Rect{0, 0, frame.size.width, frame.size.height}) {
            cells_.try_emplace(key(frame), static_cast<int>(cells_known_));
        }
    }
    std::vector<Frame> added;
    std::vector<int> numbers;
    for (const Strip& strip : strips) {
        for (int i = 0; i < strip.count; ++i) {
            const Frame frame = whole_frame(
                strip.page, {strip.start.x + i * strip.cell.width, strip.start.y, strip.cell.width, strip.cell.height});
            const auto [cell, is_new] = cells_.try_emplace(key(frame), frame_count() + static_cast<int>(added.size()));
            if (is_new) {
                added.push_back(frame);
            }
            numbers.push_back(cell->second);
        }
    }
    if (!added.empty()) {
        atlas_ = AtlasData::with_more_frames(atlas_, added);
        frame_index_ = std::make_shared<FrameIndex>();
    }
    while (frame_names_.size() < atlas_.frames().size()) {
        frame_names_.push_back(std::to_string(frame_names_.size()));
    }
    return numbers;
}

Sheet Sheet::bare(Atlas atlas) const {
    Sheet result(std::move(atlas), frame_names_);
    result.name = name;
    result.info = info;
    result.poses_ = poses_;
    result.effects_ = effects_;
    return result;
}

void Sheet::add_blank_frames(const Frame& blank, std::span<const std::string> names) {
    atlas_ = AtlasData::with_more_frames(atlas_, std::vector(names.size(), blank));
    frame_names_.insert(frame_names_.end(), names.begin(), names.end());
    frame_index_ = std::make_shared<FrameIndex>();
}

void Sheet::add_effect(ParticleEffect effect) {
    const auto baked = at_place(concat("effect '", effect.name, "'"), [&] {
        if (effect.name.empty() || find_clip(effect.name) != nullptr) {
            throw Error(ErrorCode::invalid_argument, "its name is empty, or is that of a clip");
        }
        return std::make_shared<const BakedEffect>(effect, *this);
    });
    const auto [frames, loop] = baked->frames(static_cast<int>(effects_.all.size()));
    ClipDesc clip{.name = effect.name, .repeat = loop ? 0 : 1, .loop = loop};
    std::vector<std::string> names;
    for (const EffectFrame& frame : frames) {
        clip.frames.push_back(frame_count() + static_cast<int>(names.size()));
        clip.durations.push_back(frame.end - frame.start);
        names.push_back(concat(effect.name, "@", names.size()));
    }
    effects_.first_frame = effects_.all.empty() ? frame_names_.size() : effects_.first_frame;
    effects_.frames.resize(frame_names_.size() - effects_.first_frame);
    effects_.frames.insert(effects_.frames.end(), frames.begin(), frames.end());
    effects_.baked.push_back(baked);
    effects_.all.push_back(std::move(effect));
    add_blank_frames(blank_frame_around(baked->bounds), names);
    add_clip(std::move(clip));
}

void Sheet::set_skeleton(Skeleton skeleton) {
    if (poses_) {
        throw Error(ErrorCode::invalid_argument, concat(title(*this), " has a skeleton already"));
    }
    if (const int frames = Rig::of(skeleton).frames; frames > 0) {
        check_frame(*this, frames - 1, "skeleton", skeleton.desc().name);
    }
    PoseClips made = pose_clips_of(skeleton, frame_count());
    Sheet result = *this;
    result.add_blank_frames(made.blank, made.names);
    result.poses_ = std::make_shared<const Poses>(Poses{std::move(skeleton), frame_count(), std::move(made.frames)});
    std::ranges::for_each(made.clips, [&result](ClipDesc& desc) { result.add_clip(std::move(desc)); });
    *this = std::move(result);
}

void Sheet::set_pivot(Vec2 fraction) {
    std::vector<Frame> frames(atlas_.frames().begin(), atlas_.frames().end());
    for (Frame& frame : frames) {
        const Vec2 size{frame.size.width, frame.size.height};
        frame.pivot = {size.x * fraction.x, size.y * fraction.y};
    }
    atlas_ = atlas_.with_frames(std::move(frames));
}

void Sheet::set_sampling(Sampling sampling) { atlas_ = atlas_.with_sampling(sampling); }
void Sheet::set_normals(std::vector<Image> maps) { atlas_ = atlas_.with_normals(std::move(maps)); }
void Sheet::set_palette(Image palette) { atlas_ = atlas_.with_palette(std::move(palette)); }

std::span<const Clip> Sheet::clips() const noexcept {
    return std::span(clips_).subspan(std::min(first_clip_, clips_.size()));
}

std::size_t Sheet::place_of(std::size_t serial) const noexcept {
    const auto serials = std::span(clip_serials_).subspan(first_clip_);
    return first_clip_ + static_cast<std::size_t>(std::ranges::lower_bound(serials, serial) - serials.begin());
}

const Clip* Sheet::find_clip(std::string_view clip_name) const noexcept {
    const auto found = serials_by_name_.find(clip_name);
    return found == serials_by_name_.end() ? nullptr : &clips_[place_of(found->second)];
}

const Clip& Sheet::clip(std::string_view clip_name) const {
    if (const Clip* found = find_clip(clip_name)) {
        return *found;
    }
    constexpr std::size_t most_listed = 20;
    std::string names;
    for (std::size_t i = 0; i < std::min(clips().size(), most_listed); ++i) {
        names += concat(i == 0 ? "" : ", ", clips()[i].name());
    }
    throw Error(ErrorCode::unknown_name,
                concat("there is no clip '", clip_name, "' in ", title(*this), ", which has ",
                       clips().empty() ? "none" : names, clips().size() > most_listed ? " and more" : ""));
}

void Sheet::add_clip(ClipDesc desc) {
    for (const int frame : desc.frames) {
        check_frame(*this, frame, "clip", desc.name);
        if ((effect_frame(frame) == nullptr) != (effect_frame(desc.frames.front()) == nullptr)) {
            throw Error(ErrorCode::invalid_argument,
                        concat("clip '", desc.name, "': it mixes the frames of an effect with others"));
        }
    }
    Clip added(std::move(desc));
    facing_sets_.erase(added.name());
    const auto [entry, is_new] =
        serials_by_name_.try_emplace(added.name(), clip_serials_.empty() ? 0 : clip_serials_.back() + 1);
    if (is_new) {
        clips_.push_back(std::move(added));
        clip_serials_.push_back(entry->second);
    } else {
        clips_[place_of(entry->second)] = std::move(added);
    }
}

bool Sheet::remove_clip(std::string_view clip_name) {
    const auto found = serials_by_name_.find(clip_name);
    if (found == serials_by_name_.end()) {
        return false;
    }
    const auto place = static_cast<std::ptrdiff_t>(place_of(found->second));
    const auto first = static_cast<std::ptrdiff_t>(first_clip_);
    remove_users_of(found->first);
    serials_by_name_.erase(found);
    // The shorter side moves, so removing the oldest or the newest costs little. Freed places are dropped in bulk.
    const bool front_moves = place - first < std::ssize(clips_) - place - 1;
    const bool drops_front = 2 * first >= std::ssize(clips_);
    const auto remove_from = [&](auto& list) {
        const auto removed = std::move(list[static_cast<std::size_t>(place)]);
        static_cast<void>(removed);
        if (front_moves) {
            std::move_backward(list.begin() + first, list.begin() + place, list.begin() + place + 1);
        } else {
            list.erase(list.begin() + place);
        }
        list.erase(list.begin(), list.begin() + (drops_front ? first : 0));
    };
    remove_from(clips_);
    remove_from(clip_serials_);
    first_clip_ = (drops_front ? 0 : first_clip_) + (front_moves ? 1 : 0);
    return true;
}

void Sheet::remove_users_of(std::string_view clip_name) {
    std::erase_if(facing_sets_, [&](const auto& set) { return std::ranges::count(set.second.clips, clip_name) > 0; });
    const auto is_gone = [&](const SheetState& state) {
        return state.clip == clip_name || (find_clip(state.clip) == nullptr && !facing_sets_.contains(state.clip));
    };
    std::erase_if(machines_, [&](const auto& machine) { return std::ranges::any_of(machine.second.states, is_gone); });
}

void Sheet::add_facing_set(FacingSet set) {
    at_place(concat("set of facings '", set.name, "'"), [&] {
        if (set.name.empty() || find_clip(set.name) != nullptr) {
            throw Error(ErrorCode::invalid_argument, "its name is empty, or is that of a clip");
        }
        std::vector<ClipId> ids;
        for (const std::string& clip_name : set.clips) {
            ids.push_back(clip_name.empty() ? ClipId{} : placeholder_id(clip(clip_name)));
        }
        static_cast<void>(Directions(ids));
    });
    FacingSet& stored = facing_sets_[set.name];
    stored = std::move(set);
}

void Sheet::add_machine(SheetMachine machine) {
    if (machine.name.empty()) {
        throw Error(ErrorCode::invalid_argument, "a machine of a sheet needs a name");
    }
    const std::string subject = concat("machine '", machine.name, "'");
    static_cast<void>(StateMachine(machine.desc([&](const std::string& played) {
        return at_place(subject,
                        [&] { return facing_sets_.contains(played) ? ClipId{} : placeholder_id(clip(played)); });
    })));
    SheetMachine& stored = machines_[machine.name];
    stored = std::move(machine);
}

Clip& Sheet::edit_clip(std::string_view clip_name) {
    return clips_[static_cast<std::size_t>(&clip(clip_name) - clips_.data())];
}

void Sheet::add_marker(std::string_view clip_name, Marker marker) {
    edit_clip(clip_name).add_marker(std::move(marker));
}
void Sheet::add_window(std::string_view clip_name, Window window) {
    edit_clip(clip_name).add_window(std::move(window));
}

void Sheet::snap_clips(int hz) {
    std::vector<Clip> snapped = clips_;
    for (Clip& each : std::span(snapped).subspan(first_clip_)) {
        each = each.snapped(hz);
    }
    clips_ = std::move(snapped);
}

void Sheet::set_box(std::string_view box_name, int frame, Rect box) {
    check_frame(*this, frame, "box", box_name);
    boxes_[std::string(box_name)][frame] = box;
}

void Sheet::set_socket(std::string_view socket_name, int frame, Vec2 point) {
    check_frame(*this, frame, "socket", socket_name);
    sockets_[std::string(socket_name)][frame] = point;
}

void Sheet::set_nine_slice(std::string_view slice_name, int frame, const NineSlice& slice) {
    check_frame(*this, frame, "nine-slice", slice_name);
    nine_slices_[std::string(slice_name)][frame] = slice;
}

std::optional<Rect> Sheet::box(std::string_view box_name, int frame) const noexcept {
    return find_shape(boxes_, box_name, frame);
}

std::optional<Vec2> Sheet::socket(std::string_view socket_name, int frame) const noexcept {
    return find_shape(sockets_, socket_name, frame);
}

} // namespace flipsheet
