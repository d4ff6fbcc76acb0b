#include "import/aseprite/metadata.hpp"

#include <algorithm>
#include <set>

namespace flipsheet::formats::aseprite {
namespace {

void add_tag(Importer& importer, const Metadata& metadata, const Tag& tag) {
    const auto [first, last] = tag.frames;
    ClipDesc clip{.name = tag.name, .frames = frames_in(tag.frames), .direction = tag.direction, .repeat = tag.repeat};
    clip.durations.assign(metadata.durations.begin() + first, metadata.durations.begin() + last + 1);
    if (!tag.text.empty()) {
        const bool backwards = tag.direction == Direction::reverse || tag.direction == Direction::pingpong_reverse;
        clip.markers.push_back({to_utf8(tag.text), backwards ? last - first : 0});
    }
    std::set<std::pair<int, std::string_view>> seen;
    for (auto text = metadata.texts.lower_bound(first); text != metadata.texts.end() && text->first <= last; ++text) {
        importer.spend_entries(1, text->second);
        if (seen.emplace(text->first, text->second).second) {
            clip.markers.push_back({to_utf8(text->second), text->first - first});
        }
    }
    importer.add_clip(std::move(clip));
}

/// Calls `visit(frames, key)` for each key that shows the slice. The keys are in order.
template <class Visit> void each_key(const Slice& slice, const Metadata& metadata, Visit visit) {
    const auto count = static_cast<int>(metadata.durations.size());
    for (auto key = slice.keys.begin(); key != slice.keys.end(); ++key) {
        const int first = std::max(key->frame, 0);
        const int end = key + 1 == slice.keys.end() ? count : std::min(key[1].frame, count);
        if (first < end && !key->bounds.empty()) {
            visit(IndexRange{first, end - 1}, *key);
        }
    }
}

/// The key's pivot or, if it has none, its centre.
Vec2 point_of(const SliceKey& key) {
    const Rect& bounds = key.bounds;
    return Vec2{bounds.x, bounds.y} +
           (key.pivot ? Vec2{key.pivot->x, key.pivot->y} : Vec2{bounds.width, bounds.height} * 0.5F);
}

bool has_pivot(const Slice& slice) {
    return std::ranges::any_of(slice.keys, [](const SliceKey& key) { return key.pivot.has_value(); });
}

/// In Aseprite, such a tag repeats within the one around it.
void warn_of_inner_repeats(Importer& importer, std::vector<Tag> tags) {
    std::ranges::stable_sort(tags, {}, [](const Tag& tag) { return std::pair(tag.frames.first, -tag.frames.last); });
    const Tag* outer = nullptr;
    for (const Tag& tag : tags) {
        if (outer == nullptr || tag.frames.last > outer->frames.last) {
            outer = &tag;
        } else if (tag.frames != outer->frames &&
                   (tag.repeat > 1 || (tag.repeat == 1 && tag.direction != Direction::forward))) {
            importer.warn(concat("the repeat of tag ", cite(tag.name), " does not apply within ", cite(outer->name),
                                 ", which shows those frames once"));
        }
    }
}

void add_nine_slice(Importer& importer, const std::string& name, IndexRange frames, const Rect& bounds,
                    const Rect& center) {
    const auto within = [](int start, int offset) {
        return static_cast<int>(std::clamp<std::int64_t>(std::int64_t{start} + offset, -(1 << 24), 1 << 24));
    };
    importer.add_shape(
        name, frames,
        NineSlice{bounds, {within(bounds.x, center.x), within(bounds.y, center.y), center.width, center.height}});
    importer.warn(std::string(nine_slice_warning));
}

} // namespace

void add_clips_and_shapes(Importer& importer, Metadata& metadata) {
    if (metadata.tags.empty()) {
        metadata.tags.push_back({.name = "default", .frames = {0, static_cast<int>(metadata.durations.size()) - 1}});
    }
    for (const Tag& tag : metadata.tags) {
        add_tag(importer, metadata, tag);
    }
    warn_of_inner_repeats(importer, metadata.tags);
    UniqueNames names;
    for (Slice& slice : metadata.slices) {
        const std::string name = names.claim(slice.name);
        if (name != slice.name) {
            importer.warn(concat("several slices are called ", cite(slice.name), ", so one became ", cite(name)));
        }
        // Through a map, in which a frame's last key wins.
        std::map<int, SliceKey> keys;
        for (const SliceKey& key : std::exchange(slice.keys, {})) {
            keys[key.frame] = key;
        }
        for (const auto& entry : keys) {
            slice.keys.push_back(entry.second);
        }
        each_key(slice, metadata, [&](IndexRange frames, const SliceKey& key) {
            importer.add_shape(name, frames, key.bounds);
            if (key.center) {
                add_nine_slice(importer, name, frames, key.bounds, *key.center);
            }
            if (key.pivot) {
                importer.add_shape(name, frames, point_of(key));
            }
        });
    }
}

void set_pivots(Importer& importer, const Metadata& metadata) {
    auto chosen = std::ranges::find_if(metadata.slices, [](const Slice& slice) {
        return lower_case(slice.name) == "pivot" || lower_case(slice.name) == "origin";
    });
    if (chosen == metadata.slices.end()) {
        if (std::ranges::count_if(metadata.slices, has_pivot) != 1) {
            return;
        }
        chosen = std::ranges::find_if(metadata.slices, has_pivot);
        importer.warn(concat("no slice is called 'pivot', so the frames took the pivot of ", cite(chosen->name),
                             ", the only one that has one"));
    }
    each_key(*chosen, metadata, [&](IndexRange frames, const SliceKey& key) {
        for (int frame = frames.first; frame <= frames.last; ++frame) {
            importer.set_pivot(frame, point_of(key));
        }
    });
}

} // namespace flipsheet::formats::aseprite
