#include "scene/snapshot/manifest.hpp"

#include "core/files.hpp"
#include "scene/snapshot/hash.hpp"
#include "scene/snapshot/records.hpp"

namespace flipsheet {
namespace {

struct SheetRecord {
    SheetId id{};
    std::string name{};
    std::vector<std::uint32_t> frames{}; ///< A hash of each one's name.
    std::string file{};                  ///< This is not stored.
    std::string place{}; ///< The shortest end of `file` that tells sheets with the same name apart. Stored separately.
    std::uint64_t sizes = 0; ///< A hash of its frames' sizes, if it has a namesake. Stored separately.
};

struct ClipRecord {
    ClipId id{};
    std::string name{};
    std::uint64_t fingerprint = 0;
    SheetIndex sheet = 0;
    std::array<Time, 3> parts{}; ///< Lead, cycle and tail. All zero for a set of facings.
    std::int32_t cycles = 0;     ///< 0 is endless.
};

struct MachineRecord {
    MachineId id{};
    std::string name{};
    std::uint64_t fingerprint = 0;
    std::vector<std::string> states{};
    std::vector<std::string> parameters{};
    std::vector<std::string> triggers{};
};

struct Manifest {
    std::vector<SheetRecord> sheets;
    std::vector<ClipRecord> clips;
    std::vector<MachineRecord> machines;
};

} // namespace

FLIPSHEET_FIELDS(SheetRecord, it.id, it.name, it.frames);
FLIPSHEET_FIELDS(ClipRecord, it.id, it.name, it.fingerprint, it.sheet, it.parts, it.cycles);
FLIPSHEET_FIELDS(MachineRecord, it.id, it.name, it.fingerprint, it.states, it.parameters, it.triggers);
FLIPSHEET_FIELDS(Manifest, it.sheets, it.clips, it.machines);

// What fingerprints are taken of.
FLIPSHEET_FIELDS(IndexRange, it.first, it.last);
FLIPSHEET_FIELDS(Marker, it.name, it.index);
FLIPSHEET_FIELDS(Window, it.name, it.range);
FLIPSHEET_FIELDS(ClipDesc, it.frames, it.durations, it.direction, it.repeat, it.loop.value_or(IndexRange{-1, -1}),
                 it.markers, it.windows);
FLIPSHEET_FIELDS(Directions::Facing, it.clip, it.mirrored);
FLIPSHEET_FIELDS(Condition, it.parameter, it.compare, it.value);
FLIPSHEET_FIELDS(State, it.name, it.clip, it.speed);
FLIPSHEET_FIELDS(Transition, it.from, it.to, it.when, it.trigger, it.at_end);
FLIPSHEET_FIELDS(MachineDesc, it.states, it.transitions);

namespace {

template <class Value> std::uint64_t fingerprint(const Value& value) {
    std::vector<std::byte> buffer;
    Writer out(buffer);
    out(value);
    return hash_bytes(out.written());
}

ClipRecord describe(ClipId id, const ClipEntry& entry) {
    if (entry.facings) {
        const std::span<const Directions::Facing> facings = entry.facings->facings();
        return {id, entry.name, fingerprint(std::vector(facings.begin(), facings.end())), entry.sheet};
    }
    const ClipTimeline& timeline = ClipTimeline::of(*entry.clip);
    return {id,
            entry.name,
            fingerprint(timeline.desc),
            entry.sheet,
            {Time{timeline.lead}, Time{timeline.cycle}, Time{timeline.tail}},
            entry.clip->endless() ? 0 : static_cast<std::int32_t>(timeline.cycles)};
}

/// The last `parts` names of a path.
std::string_view end_of(std::string_view path, std::size_t parts) {
    std::size_t start = path.size();
    for (; parts > 0 && start > 0; --parts) {
        start = start < 2 ? 0 : path.rfind('/', start - 2) + 1;
    }
    return path.substr(start);
}

/// Sets the `place` of each sheet.
void find_places(std::vector<SheetRecord>& sheets) {
    std::map<std::string_view, std::set<std::string_view>> files;
    for (const SheetRecord& sheet : sheets) {
        files[sheet.name].insert(sheet.file);
    }
    std::map<std::string_view, std::size_t> parts;
    for (const auto& [name, all] : files) {
        for (std::set<std::string_view> ends{""}; ends.size() < all.size();) {
            const std::size_t count = ++parts[name];
            ends.clear();
            std::ranges::transform(all, std::inserter(ends, ends.end()),
                                   [count](std::string_view file) { return end_of(file, count); });
        }
    }
    for (SheetRecord& sheet : sheets) {
        sheet.place = end_of(sheet.file, parts[sheet.name]);
    }
}

/// That of the description's fields, among which `keep_phase`, `window` and `fade` count only where they are set.
std::uint64_t machine_fingerprint(const MachineDesc& desc) {
    std::vector<std::uint32_t> keeping;
    std::vector<std::string> windows;
    std::vector<std::int64_t> fades;
    for (std::uint32_t place = 0; place < desc.transitions.size(); ++place) {
        if (desc.transitions[place].keep_phase) {
            keeping.push_back(place);
        }
        if (!desc.transitions[place].window.empty()) {
            windows.push_back(concat(place, ":", desc.transitions[place].window));
        }
        if (const Time fade = desc.transitions[place].fade; fade > Time::zero()) {
            fades.insert(fades.end(), {place, fade.count()});
        }
    }
    return fingerprint(desc) ^ (keeping.empty() ? 0 : fingerprint(keeping)) ^
           (windows.empty() ? 0 : fingerprint(windows)) ^ (fades.empty() ? 0 : fingerprint(fades));
}

Manifest read_manifest(Reader& in) {
    auto all = in.read<Manifest>();
    for (std::size_t i = 0; i < all.sheets.size() && !in.done(); ++i) {
        in(all.sheets[i].place);
    }
    for (std::size_t i = 0; i < all.sheets.size() && !in.done(); ++i) {
        in(all.sheets[i].sizes);
    }
    return all;
}

std::uint64_t sizes_fingerprint(const Sheet& sheet) {
    std::vector<Point> sizes;
    for (const Frame& frame : sheet.atlas().frames()) {
        sizes.push_back({frame.size.width, frame.size.height});
    }
    return fingerprint(sizes);
}

Manifest describe(const ContentRegistry& content) {
    Manifest all;
    std::map<std::string, int> namesakes;
    for (const SheetId id : content.sheets().ids()) {
        const Sheet& sheet = content.sheets()[id.index].sheet;
        all.sheets.push_back(
            {id, sheet.name, {}, sheet.info.files.empty() ? "" : path_text(sheet.info.files[0].lexically_normal())});
        namesakes[sheet.name] += sheet.name.empty() ? 0 : 1;
        for (const std::string& name : sheet.frame_names()) {
            all.sheets.back().frames.push_back(static_cast<std::uint32_t>(hash_bytes(std::as_bytes(std::span(name)))));
        }
    }
    find_places(all.sheets);
    for (SheetRecord& sheet : all.sheets) {
        sheet.sizes = namesakes[sheet.name] > 1 ? sizes_fingerprint(content.sheets()[sheet.id.index].sheet) : 0;
    }
    for (const ClipId id : content.clips().ids()) {
        all.clips.push_back(describe(id, content.clips()[id.index]));
    }
    for (const MachineId id : content.machines().ids()) {
        const StateMachine& machine = content.machines()[id.index].machine;
        all.machines.push_back({id,
                                machine.desc().name,
                                machine_fingerprint(machine.desc()),
                                {},
                                machine.parameters(),
                                machine.triggers()});
        for (const State& state : machine.desc().states) {
            all.machines.back().states.push_back(state.name);
        }
    }
    return all;
}

class IdMatcher {
public:
    IdMatcher(Reader in, const ContentRegistry& content, Matching matching)
        : in_(in), content_(content), exact_(matching == Matching::exact), now_(describe(content)) {}

    IdRemap run() {
        const Manifest old = read_manifest(in_);
        const std::vector<const SheetRecord*> sheets = sheets_for(old.sheets);
        for (std::size_t i = 0; i < sheets.size(); ++i) {
            place(result_.sheets, old.sheets[i].id.index).emplace(match(old.sheets[i], sheets[i])).was =
                old.sheets[i].id;
        }
        for (const ClipRecord& clip : old.clips) {
            place(result_.clips, clip.id.index).emplace(match(clip)).was = clip.id;
        }
        for (const MachineRecord& machine : old.machines) {
            place(result_.machines, machine.id.index) =
                match(machine, counterpart(machine, old.machines, now_.machines));
        }
        result_.is_exact = exact_;
        return std::move(result_);
    }

private:
    template <class Match>
    std::optional<Match>& place(std::vector<std::optional<Match>>& matches, std::uint32_t index) {
        in_.require(index >= matches.size() && index < max_content, "its content is out of order");
        matches.resize(index + 1);
        return matches.back();
    }

    template <class Record> static const Record* with_id(const std::vector<Record>& records, decltype(Record::id) id) {
        const auto found = std::ranges::lower_bound(records, id, {}, &Record::id);
        return found != records.end() && found->id == id ? &*found : nullptr;
    }

    /// By name, the nth of that name matches the nth, so content with no names matches by its order.
    template <class Record>
    const Record* counterpart(const Record& record, const std::vector<Record>& old,
                              const std::vector<Record>& now) const {
        if (exact_) {
            return with_id(now, record.id);
        }
        const auto namesake = [&](const Record& other) { return other.name == record.name; };
        auto skip = std::count_if(old.data(), &record, namesake);
        const auto found =
            std::ranges::find_if(now, [&](const Record& other) { return namesake(other) && skip-- == 0; });
        return found == now.end() ? nullptr : &*found;
    }

    /// Among sheets with the same name, the nth from that place. If none is where it was, they match by their order.
    [[nodiscard]] const SheetRecord* sheet_for(const SheetRecord& sheet, const std::vector<SheetRecord>& old) const {
        const auto is_at = [](const SheetRecord& now, const SheetRecord& then) {
            const auto parts = static_cast<std::size_t>(std::ranges::count(then.place, '/')) + 1;
            return now.name == then.name && !then.place.empty() &&
                   (now.place == then.place || (parts > 1 && end_of(now.file, parts) == then.place));
        };
        const auto is_found = [&](const SheetRecord& then) {
            return then.name == sheet.name &&
                   std::ranges::any_of(now_.sheets, [&](const SheetRecord& now) { return is_at(now, then); });
        };
        if (exact_ || sheet.place.empty() || std::ranges::none_of(old, is_found)) {
            return counterpart(sheet, old, now_.sheets);
        }
        auto skip = std::count_if(old.data(), &sheet, [&](const SheetRecord& other) {
            return other.name == sheet.name && other.place == sheet.place;
        });
        const auto found =
            std::ranges::find_if(now_.sheets, [&](const SheetRecord& now) { return is_at(now, sheet) && skip-- == 0; });
        return found == now_.sheets.end() ? nullptr : &*found;
    }

    /// Namesakes from one place, such as two sizes of a font, change partners where their frames' sizes then agree.
    [[nodiscard]] std::vector<const SheetRecord*> sheets_for(const std::vector<SheetRecord>& old) const {
        std::vector<const SheetRecord*> found(old.size());
        std::ranges::transform(old, found.begin(), [&](const SheetRecord& sheet) { return sheet_for(sheet, old); });
        const auto agrees = [&](std::size_t i) { return found[i] != nullptr && found[i]->sizes == old[i].sizes; };
        for (std::size_t i = 0; i < old.size() && !exact_; ++i) {
            for (auto now = now_.sheets.begin(); old[i].sizes != 0 && !agrees(i) && now != now_.sheets.end(); ++now) {
                if (now->name != old[i].name || now->place != old[i].place || now->sizes != old[i].sizes) {
                    continue;
                }
                if (const auto holder = std::ranges::find(found, &*now); holder == found.end()) {
                    found[i] = &*now;
                } else if (!agrees(static_cast<std::size_t>(holder - found.begin()))) {
                    std::swap(found[i], *holder);
                }
            }
        }
        return found;
    }

    /// Whether another id has the sheet that `now` should be.
    [[nodiscard]] bool has_moved(const SheetRecord& old, const SheetRecord& now) const {
        const auto is_it = [&old](const SheetRecord& other) {
            return other.name == old.name && (old.sizes == 0 || other.sizes == old.sizes);
        };
        return exact_ && !old.name.empty() && !is_it(now) && std::ranges::any_of(now_.sheets, is_it);
    }

    void check(bool same, std::string_view kind, const std::string& name) const {
        if (exact_ && !same) {
            throw Error(ErrorCode::mismatch, concat("snapshot: it was made with a ", kind, " '", name,
                                                    "' that the scene lacks, or has in another form or order"));
        }
    }

    IdRemap::SheetMatch match(const SheetRecord& old, const SheetRecord* now) {
        check(now != nullptr && now->frames.size() >= old.frames.size() && !has_moved(old, *now), "sheet", old.name);
        if (now == nullptr || (now->frames.empty() && !old.frames.empty())) {
            result_.unmatched.sheets.push_back(old.name);
            return {};
        }
        using Names = std::span<const std::uint32_t>;
        return {now->id, match_frames(exact_ ? Names(now->frames).first(old.frames.size()) : Names(old.frames),
                                      Names(now->frames))};
    }

    IdRemap::ClipMatch match(const ClipRecord& old) {
        in_.require(old.sheet < result_.sheets.size() && result_.sheets[old.sheet], "a clip's sheet is not listed");
        const SheetId sheet = result_.sheets[old.sheet]->id;
        const ClipId id = sheet ? content_.find_clip(static_cast<SheetIndex>(sheet.index), old.name) : ClipId{};
        const ClipRecord* now = with_id(now_.clips, id);
        const bool same = now != nullptr && now->fingerprint == old.fingerprint;
        check(same && id == old.id, "clip", old.name);
        if (now == nullptr) {
            result_.unmatched.clips.push_back(old.name);
        }
        if (same || old.parts[1] == Time::zero()) {
            return {id, same ? content_.clips()[id.index].clip : std::nullopt, same};
        }
        try {
            return {id, Clip({.frames = {0, 0, 0},
                              .durations = {old.parts[0], old.parts[1], old.parts[2]},
                              .repeat = old.cycles,
                              .loop = {{1, 1}}})};
        } catch (const Error&) {
            in_.refuse(ErrorCode::corrupt, "a clip's timing is out of range");
        }
    }

    IdRemap::MachineMatch match(const MachineRecord& old, const MachineRecord* now) {
        check(now != nullptr && now->fingerprint == old.fingerprint, "machine", old.name);
        in_.require(old.parameters.size() <= MachineState::max_parameters &&
                        old.triggers.size() <= MachineState::max_triggers,
                    "a machine has too many inputs");
        const auto is_kept = [now](const std::string& state) { return std::ranges::count(now->states, state) > 0; };
        if (now == nullptr || !std::ranges::all_of(old.states, is_kept)) {
            result_.unmatched.machines.push_back(old.name);
        }
        return {now != nullptr ? now->id : MachineId{},
                now != nullptr && now->fingerprint == old.fingerprint
                    ? content_.machines()[now->id.index].names
                    : std::make_shared<const MachineNames>(MachineNames{old.states, old.parameters, old.triggers})};
    }

    Reader in_;
    const ContentRegistry& content_;
    bool exact_;
    Manifest now_;
    IdRemap result_;
};

} // namespace

ContentMap IdRemap::for_shapes() const {
    static constexpr auto find = [](const auto& matches, auto id) {
        return id.index < matches.size() && matches[id.index] && matches[id.index]->was == id ? &*matches[id.index]
                                                                                              : nullptr;
    };
    const auto sheet = [this](SheetId id) { return find(sheets, id) != nullptr ? find(sheets, id)->id : SheetId{}; };
    const auto frame = [this](SheetId id, std::uint32_t number) {
        const SheetMatch* match = find(sheets, id);
        return match != nullptr && number < match->frames.size() ? match->frames[number] : no_frame;
    };
    const auto clip = [this](ClipId id) { return find(clips, id) != nullptr ? find(clips, id)->id : ClipId{}; };
    return is_exact ? ContentMap{} : ContentMap{sheet, frame, clip};
}

void write_manifest(Writer& out, const ContentRegistry& content) {
    const Manifest all = describe(content);
    out(all);
    if (std::ranges::any_of(all.sheets,
                            [](const SheetRecord& sheet) { return sheet.sizes != 0 || !sheet.place.empty(); })) {
        std::ranges::for_each(all.sheets, [&out](const SheetRecord& sheet) { out(sheet.place); });
        std::ranges::for_each(all.sheets, [&out](const SheetRecord& sheet) { out(sheet.sizes); });
    }
}

std::vector<ClipId> listed_clips(Reader manifest) {
    const std::vector<ClipRecord> clips = read_manifest(manifest).clips;
    std::vector<ClipId> ids(clips.size());
    std::ranges::transform(clips, ids.begin(), &ClipRecord::id);
    std::ranges::sort(ids);
    return ids;
}

IdRemap match_ids(Reader manifest, const ContentRegistry& content, Matching matching) {
    return IdMatcher(manifest, content, matching).run();
}

} // namespace flipsheet
