#include "apps/editor/document/edits.hpp"

#include "core/assert.hpp"
#include "core/concat.hpp"

#include <cmath>
#include <numeric>
#include <set>

namespace flipsheet::tool {

using formats::ClipEntry;
using formats::SheetFile;

namespace {

double to_ms(Time time) { return std::chrono::duration<double, std::milli>(time).count(); }

/// Puts the file's clips in the order of these names.
void sort_entries(SheetFile& desc, const std::vector<std::string>& names) {
    std::map<std::string_view, std::size_t> places;
    std::ranges::for_each(names, [&](const std::string& name) { places.emplace(name, places.size()); });
    std::ranges::stable_sort(desc.clips, {}, [&](const ClipEntry& entry) {
        return places.contains(entry.name) ? places.at(entry.name) : places.size(); // A misfit is in no sheet.
    });
}

std::vector<std::string> names_of_clips(const Sheet& sheet) {
    std::vector<std::string> names;
    std::ranges::transform(sheet.clips(), std::back_inserter(names), &Clip::name);
    return names;
}

/// The file's entry for a clip of `sheet`. One that only the source has so far gets an entry that changes nothing.
ClipEntry& entry_for(SheetFile& desc, const Sheet& sheet, const std::string& name) {
    if (std::ranges::count(desc.emitters, name, &formats::EmitterEntry::name) > 0) {
        throw Error(ErrorCode::invalid_argument,
                    concat("'", name, "' is a particle effect; change it under Particles"));
    }
    if (std::ranges::count(desc.clips, name, &ClipEntry::name) == 0) {
        desc.clips.push_back({.name = sheet.clip(name).name()});
        sort_entries(desc, names_of_clips(sheet));
    }
    return *std::ranges::find(desc.clips, name, &ClipEntry::name);
}

bool is_playable(const Sheet& sheet, const std::string& name) {
    return sheet.find_clip(name) != nullptr || sheet.facing_sets().contains(name);
}

std::string append_clip(const Document& document, SheetFile& desc, const std::string& stem, const FrameList& frames) {
    const std::string name = free_name(stem, [&](const std::string& tried) {
        return is_playable(document.sheet(), tried) || is_playable(document.source(), tried) ||
               std::ranges::count(desc.clips, tried, &ClipEntry::name) > 0;
    });
    desc.clips.push_back(
        {.name = name, .frames = refer_to(document.source(), frames), .fps = desc.frame_ms > 0 ? 0. : 10.});
    return desc.clips.back().name;
}

bool is_blank(const Atlas& atlas, int number) {
    const Frame& frame = atlas.frames()[number];
    const Image& page = atlas.pages()[frame.page];
    const Rect& rect = frame.rect;
    const bool has_ground = page.at(0, 0).a == 255; // Then a cell of nothing but that colour is blank too.
    for (int y = rect.y; y < rect.y + rect.height; ++y) {
        for (int x = rect.x; x < rect.x + rect.width; ++x) {
            if (page.at(x, y).a > 0 && !(has_ground && page.at(x, y) == page.at(0, 0))) {
                return false;
            }
        }
    }
    return true;
}

/// Makes the entry give `clip`, saying only how that differs from the source's clip, so that the rest follows new art.
void store(ClipEntry& entry, const ClipDesc& clip, const Sheet& source) {
    const bool is_even = std::ranges::count(clip.durations, clip.durations.at(0)) == std::ssize(clip.durations);
    ClipDesc base = entry.frames ? ClipDesc{} : source.clip(entry.source_name()).desc();
    if (clip.frames != base.frames || (base.loop && !clip.loop)) {
        entry.frames = refer_to(source, clip.frames);
        base = {};
    }
    entry.fps = clip.fps;
    entry.durations_ms.clear();
    if (clip.fps == 0 && clip.durations != base.durations) {
        for (const Time duration : std::span(clip.durations).first(is_even ? 1 : clip.durations.size())) {
            entry.durations_ms.push_back(std::round(to_ms(duration) * 1000) / 1000);
        }
    }
    const auto if_changed = [](const auto& value, const auto& own) {
        return value != own ? std::optional(value) : std::nullopt;
    };
    entry.direction = if_changed(clip.direction, base.direction);
    entry.repeat = if_changed(clip.repeat, base.repeat);
    entry.loop = clip.loop != base.loop ? clip.loop : std::nullopt;
    entry.markers = if_changed(clip.markers, base.markers);
    entry.windows = if_changed(clip.windows, base.windows);
}

std::vector<int> indices_of(const ClipDesc& clip) {
    std::vector<int> indices(clip.frames.size());
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
}

/// Makes the clip of these old indices. A marker follows the first copy of its frame, and a range covers what is left
/// of it.
void rearrange(ClipDesc& clip, const std::vector<int>& order) {
    if (order.empty()) {
        throw Error(ErrorCode::invalid_argument, "a clip needs at least one frame; delete the clip instead");
    }
    const auto follow = [&](IndexRange range) -> std::optional<IndexRange> {
        const auto within = [&](int index) { return index >= range.first && index <= range.last; };
        const auto first = static_cast<int>(std::ranges::find_if(order, within) - order.begin());
        const auto end = static_cast<int>(order.rend() - std::find_if(order.rbegin(), order.rend(), within));
        return first < end ? std::optional(IndexRange{first, end - 1}) : std::nullopt;
    };
    const ClipDesc old =
        std::exchange(clip, {.name = clip.name, .fps = clip.fps, .direction = clip.direction, .repeat = clip.repeat});
    for (const int index : order) {
        clip.frames.push_back(old.frames.at(index));
        clip.durations.push_back(old.durations.at(index));
    }
    clip.loop = old.loop ? follow(*old.loop) : std::nullopt;
    for (const Marker& marker : old.markers) {
        if (const std::optional<IndexRange> now = follow({marker.index, marker.index})) {
            clip.markers.push_back({marker.name, now->first});
        }
    }
    for (const Window& window : old.windows) {
        if (const std::optional<IndexRange> now = follow(window.range)) {
            clip.windows.push_back({window.name, *now});
        }
    }
}

void check_within(const ClipDesc& clip, IndexRange range) {
    if (range.first < 0 || range.last < range.first || range.last >= std::ssize(clip.frames)) {
        throw Error(ErrorCode::invalid_argument, concat("clip '", clip.name, "' has no such frames"));
    }
}

} // namespace

std::string free_name(const std::string& stem, const std::function<bool(const std::string&)>& is_taken) {
    std::string name = stem;
    for (int number = 2; is_taken(name); ++number) {
        name = concat(stem, number);
    }
    return name;
}

std::vector<formats::FrameRef> refer_to(const Sheet& source, const FrameList& frames) {
    std::vector<formats::FrameRef> refs;
    for (const int frame : frames) {
        FLIPSHEET_ASSERT(frame >= 0);
        if (frame >= source.frame_count()) {
            throw Error(ErrorCode::invalid_argument, "the frames of a particle effect are only for that effect");
        }
        const std::string& name = source.frame_names()[frame];
        const bool by_name = source.frame_count() > 1 && name != concat(frame) && source.find_frame(name) == frame;
        refs.push_back(by_name ? formats::FrameRef{name} : formats::FrameRef{frame});
    }
    return refs;
}

std::string add_clip(Document& document, const FrameList& frames) {
    std::string name;
    document.edit("New clip", [&](SheetFile& desc) { name = append_clip(document, desc, "clip", frames); });
    return name;
}

std::string duplicate_clip(Document& document, const std::string& name) {
    std::string copy;
    document.edit("Duplicate clip", [&](SheetFile& desc) {
        ClipDesc clip = document.sheet().clip(name).desc();
        clip.fps = entry_for(desc, document.sheet(), name).fps;
        copy = append_clip(document, desc, name, clip.frames);
        store(desc.clips.back(), clip, document.source());
    });
    return copy;
}

std::vector<std::string> add_clip_per_row(Document& document) {
    const Atlas& atlas = document.source().atlas();
    const bool by_columns = document.desc().grid && document.desc().grid->order == GridOrder::columns;
    std::vector<FrameList> rows;
    for (int number = 0; number < document.source().frame_count(); ++number) {
        const Frame& frame = atlas.frames()[number];
        const Frame& before = atlas.frames()[std::max(number - 1, 0)];
        const bool goes_on = by_columns
                                 ? frame.rect.y > before.rect.y
                                 : frame.rect.x > before.rect.x && frame.rect.y < before.rect.y + before.rect.height;
        if (!goes_on || frame.page != before.page) {
            rows.emplace_back();
        }
        if (!is_blank(atlas, number)) {
            rows.back().push_back(number);
        }
    }
    std::erase(rows, FrameList());
    std::vector<std::string> names;
    document.edit("Clip for each row", [&](SheetFile& desc) {
        for (const FrameList& frames : rows) {
            names.push_back(
                append_clip(document, desc, concat(by_columns ? "column" : "row", names.size() + 1), frames));
        }
    });
    return names;
}

void follow_rename(SheetFile& desc, const std::string& name, const std::string& new_name) {
    const auto follow = [&](std::string& clip) { clip = clip == name ? new_name : clip; };
    for (FacingSet& set : desc.facings) {
        std::ranges::for_each(set.clips, follow);
    }
    for (formats::MachineEntry& machine : desc.machines) {
        std::ranges::for_each(machine.states, follow, &SheetState::clip);
    }
    for (formats::EmitterEntry& entry : desc.emitters) {
        follow(entry.emitter.clip);
    }
}

void rename_clip(Document& document, const std::string& name, const std::string& new_name) {
    if (new_name != name && is_playable(document.sheet(), new_name)) {
        throw Error(ErrorCode::invalid_argument, concat("the name '", new_name, "' is taken"));
    }
    document.edit("Rename clip", [&](SheetFile& desc) {
        ClipEntry& entry = entry_for(desc, document.sheet(), name);
        const std::string own = entry.source_name();
        entry.from = own != new_name && document.source().find_clip(own) != nullptr ? own : "";
        entry.name = new_name;
        follow_rename(desc, name, new_name);
    });
}

void remove_clip(Document& document, const std::string& name) {
    if (std::ranges::any_of(document.desc().emitters, [&](const auto& entry) { return entry.emitter.clip == name; })) {
        throw Error(ErrorCode::invalid_argument,
                    concat("'", name, "' is played by particles; give them another clip first"));
    }
    Sheet without = document.sheet();
    without.remove_clip(name);
    if (without.facing_sets().size() + without.machines().size() <
        document.sheet().facing_sets().size() + document.sheet().machines().size()) {
        throw Error(ErrorCode::invalid_argument,
                    concat("'", name, "' is used by a set of facings or a machine; take it out of that first"));
    }
    document.edit("Delete clip", [&](SheetFile& desc) {
        const std::string own = entry_for(desc, document.sheet(), name).source_name();
        std::erase_if(desc.clips, [&](const ClipEntry& entry) { return entry.name == name; });
        for (const std::string& hidden : std::set{own, name}) {
            if (document.source().find_clip(hidden) != nullptr &&
                std::ranges::count(desc.removed_clips, hidden, [](const std::string& each) { return each; }) == 0) {
                desc.removed_clips.push_back({hidden});
            }
        }
    });
}

void move_clip(Document& document, const std::string& name, int direction) {
    std::vector<std::string> names = names_of_clips(document.sheet());
    const auto place = std::ranges::find(names, document.sheet().clip(name).name()) - names.begin();
    if (place + direction < 0 || place + direction >= std::ssize(names)) {
        return;
    }
    document.edit("Move clip", [&](SheetFile& desc) {
        entry_for(desc, document.sheet(), name);
        entry_for(desc, document.sheet(), names[place + direction]);
        std::swap(names[place], names[place + direction]);
        sort_entries(desc, names);
    });
}

void change_clip(Document& document, const std::string& label, const std::string& name,
                 const std::function<void(ClipDesc&)>& change) {
    document.edit(label, [&](SheetFile& desc) {
        ClipEntry& entry = entry_for(desc, document.sheet(), name);
        ClipDesc clip = document.sheet().clip(name).desc();
        if (entry.frames && entry.frames->size() != clip.frames.size()) {
            throw Error(ErrorCode::invalid_argument,
                        concat("'", name, "' has frames that the art lacks; replace them or leave them out first"));
        }
        clip.fps = entry.fps;
        change(clip);
        store(entry, clip, document.source());
    });
}

double even_fps(const ClipDesc& clip) {
    const auto [least, most] = std::ranges::minmax(clip.durations);
    return most - least <= Time{1} ? 1000 / to_ms(most) : 0; // A rate shares out its ticks unevenly.
}

void set_durations(ClipDesc& clip, IndexRange range, double ms) {
    check_within(clip, range);
    clip.fps = 0;
    std::fill(clip.durations.begin() + range.first, clip.durations.begin() + range.last + 1,
              to_time(std::chrono::duration<double, std::milli>(ms)));
}

void insert_frames(ClipDesc& clip, int index, const FrameList& frames) {
    std::vector<int> order = indices_of(clip);
    index = std::clamp(index, 0, static_cast<int>(order.size()));
    const Time duration = clip.durations[std::max(index - 1, 0)];
    for (const int frame : frames) {
        order.insert(order.begin() + index++, static_cast<int>(clip.frames.size()));
        clip.frames.push_back(frame);
        clip.durations.push_back(duration);
    }
    rearrange(clip, order);
}

void repeat_frames(ClipDesc& clip, IndexRange range) {
    check_within(clip, range);
    const std::vector<int> all = indices_of(clip);
    std::vector<int> order = all;
    order.insert(order.begin() + range.last + 1, all.begin() + range.first, all.begin() + range.last + 1);
    rearrange(clip, order);
}

void remove_frames(ClipDesc& clip, IndexRange range) {
    check_within(clip, range);
    std::vector<int> order = indices_of(clip);
    order.erase(order.begin() + range.first, order.begin() + range.last + 1);
    rearrange(clip, order);
}

void move_frames(ClipDesc& clip, IndexRange range, int to) {
    check_within(clip, range);
    check_within(clip, {to, to + range.last - range.first});
    std::vector<int> order = indices_of(clip);
    const auto at = [&](int index) { return order.begin() + index; };
    if (to < range.first) {
        std::rotate(at(to), at(range.first), at(range.last + 1));
    } else {
        std::rotate(at(range.first), at(range.last + 1), at(range.last + 1 + to - range.first));
    }
    const ClipDesc old = clip;
    rearrange(clip, order);
    clip.loop = old.loop;
    clip.windows = old.windows;
}

} // namespace flipsheet::tool
