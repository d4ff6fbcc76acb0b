#pragma once

// A sheet file as plain data, and the steps of loading one: read it, load and cut its source, follow the frames, and
// build the sheet. The editor keeps the results of each, so the steps are exported. They are no part of the public API.

#include "sheet/frame_prints.hpp"

#include <flipsheet/core/error.hpp>
#include <flipsheet/import/load.hpp>
#include <flipsheet/sheet/grid.hpp>

#include <algorithm>
#include <array>
#include <variant>

namespace flipsheet::formats {

inline constexpr int sheet_file_version = 1;
/// In the order of `Compare`.
inline constexpr std::array<std::string_view, 6> compare_spellings{"<", "<=", "==", "!=", ">=", ">"};

/// In the order of `BirthArea`.
inline constexpr std::array<std::string_view, 4> area_spellings{"point", "line", "circle", "box"};
/// A sheet file gives angles in degrees.
inline constexpr double radians_per_degree = std::numbers::pi / 180;

/// A value and the line of the file that gives it, for messages.
template <class T> struct Lined : T { int line = 0; };

struct FrameRef {
    std::variant<int, std::string> frame{}; ///< Its number or its name.
    int line = 0;

    /// Nothing if the source has no such frame.
    [[nodiscard]] std::optional<int> number_in(const Sheet& source) const {
        const auto* name = std::get_if<std::string>(&frame);
        const int number = name != nullptr ? source.find_frame(*name).value_or(-1) : std::get<int>(frame);
        return number >= 0 && number < source.frame_count() ? std::optional(number) : std::nullopt;
    }
    [[nodiscard]] std::string text() const {
        const auto* name = std::get_if<std::string>(&frame);
        return name != nullptr ? "'" + *name + "'" : std::to_string(std::get<int>(frame));
    }
};

struct SourceEntry {
    std::string path{};         ///< From the sheet file's folder.
    std::optional<Grid> grid{}; ///< A strip's own.
    int line = 0;
};

/// Without `frames` it starts as a clip of the source, and changes what it gives.
struct ClipEntry {
    std::string name{};
    std::string from{}; ///< The source's name for it, if that is another.
    std::optional<std::vector<FrameRef>> frames{};
    double fps = 0;
    std::vector<double> durations_ms{}; ///< One for all frames, or one apiece.
    std::optional<Direction> direction{};
    std::optional<int> repeat{};
    std::optional<IndexRange> loop{};
    std::optional<std::vector<Marker>> markers{};
    std::optional<std::vector<Window>> windows{};
    int line = 0;

    /// The clip of the source that it replaces, if the source has one of that name.
    [[nodiscard]] const std::string& source_name() const { return from.empty() ? name : from; }
};

/// Gives frames a pivot, a box, a socket or borders. A later entry counts over an earlier one.
template <class Shape> struct ShapeEntry {
    std::string name{};                            ///< Of a box or a socket.
    std::optional<std::vector<FrameRef>> frames{}; ///< By default, all.
    std::optional<Shape> shape{};                  ///< None takes it away.
    int line = 0;
};

/// Pixels in from a frame's left, top, right and bottom.
using Borders = std::array<int, 4>;

struct MachineEntry {
    std::string name{};
    std::vector<Lined<SheetState>> states{};
    std::vector<Lined<Transition>> transitions{};
    int line = 0;

    [[nodiscard]] SheetMachine machine() const {
        return {name, {states.begin(), states.end()}, {transitions.begin(), transitions.end()}};
    }
};

/// Those that share a name are one effect.
struct EmitterEntry {
    std::string name{};
    Emitter emitter{};
    int line = 0;
};

/// What the source was like when the file was saved. The file's numbers and names of frames are those of then.
struct ArtRecord {
    std::shared_ptr<const ArtPrints> prints{};
    std::set<int> in_doubt{}; ///< The frames that were only guessed to be those that the file meant.
    /// Frames that the source had lost by then, under the names by which the file refers to them.
    std::map<std::string, FramePrint> lost{};
    /// The frames of those of the source's clips to whose indices the file refers.
    std::map<std::string, std::vector<int>> clips{};
};

struct SheetFile {
    std::string schema{};
    std::vector<SourceEntry> sources{};
    bool source_is_list = false;
    /// Only what the key `import` takes counts.
    LoadOptions import{};
    double frame_ms = 0; ///< Where neither the source nor a clip gives a timing; 0 leaves it to the host.
    std::optional<Lined<Grid>> grid{};
    std::optional<Lined<std::vector<Rect>>> rects{}; ///< In place of a grid. If it has none, they are found.
    std::optional<Filter> filter{};
    std::optional<bool> soft_edges{};
    std::optional<SourceEntry> palette{};
    std::optional<Vec2> pivot{}; ///< Of every frame, as a fraction of its size.
    std::vector<ClipEntry> clips{};
    std::vector<Lined<std::string>> removed_clips{};
    std::vector<ShapeEntry<Vec2>> pivots{};
    std::vector<ShapeEntry<Rect>> boxes{};
    std::vector<ShapeEntry<Vec2>> sockets{};
    std::vector<ShapeEntry<Borders>> nine_slices{};
    std::vector<EmitterEntry> emitters{};
    std::vector<Lined<FacingSet>> facings{};
    std::vector<MachineEntry> machines{};
    std::optional<ArtRecord> art{};

    bool has_lines = false;    ///< Whether the lines are still those of a text.
    bool has_comments = false; ///< Whether that text has any, which are not kept here.

    /// Whether the source is images that are to be cut into cells.
    [[nodiscard]] bool is_cut() const {
        return grid || rects ||
               std::ranges::any_of(sources, [](const SourceEntry& source) { return source.grid.has_value(); });
    }
    /// Of a frame to which neither the source nor a clip gives one.
    [[nodiscard]] Time frame_duration(const LoadOptions& host) const {
        return frame_ms > 0 ? to_time(std::chrono::duration<double, std::milli>(frame_ms)) : Time{host.frame_duration};
    }
    /// "line 3: ", or nothing once the lines mean nothing.
    [[nodiscard]] std::string place(int line) const {
        return has_lines && line > 0 ? "line " + std::to_string(line) + ": " : "";
    }
    /// Runs `work`, and puts the line before the message of any `Error` that it throws.
    template <class Work> auto at_line(int line, Work work) const -> decltype(work()) {
        try {
            return work();
        } catch (const Error& error) {
            throw has_lines && line > 0 ? error.at("line " + std::to_string(line)) : error;
        }
    }
};

/// The lists of a sheet file whose entries may not fit its source.
enum class EntryList { none, clips, pivots, boxes, sockets, nine_slices, emitters, facings, machines };

/// Calls `visit(which, entries)` for each.
void for_each_list(auto& desc, auto visit) {
    visit(EntryList::clips, desc.clips);
    visit(EntryList::pivots, desc.pivots);
    visit(EntryList::boxes, desc.boxes);
    visit(EntryList::sockets, desc.sockets);
    visit(EntryList::nine_slices, desc.nine_slices);
    visit(EntryList::emitters, desc.emitters);
    visit(EntryList::facings, desc.facings);
    visit(EntryList::machines, desc.machines);
}

/// What a message calls an entry, as in "box 'hit'".
inline std::string title_of(EntryList list, const std::string& name) {
    constexpr std::array titles{"the source",   "clip",   "a pivot",        "box",    "socket",
                                "a nine-slice", "effect", "set of facings", "machine"};
    return titles[static_cast<std::size_t>(list)] + (name.empty() ? "" : " '" + name + "'");
}

/// Calls `visit(which list, entry)` for each entry that lists frames.
void for_each_with_frames(auto& desc, auto visit) {
    for_each_list(desc, [&](EntryList list, auto& entries) {
        for (auto& entry : entries) {
            if constexpr (requires { entry.frames; }) {
                if (entry.frames) {
                    visit(list, entry);
                }
            }
        }
    });
}

/// Something that a sheet file says, and that does not fit its source.
struct Misfit {
    enum class Kind {
        source,          ///< The source cannot be loaded, or cut.
        missing_frames,  ///< The entry is used without those.
        doubtful_frames, ///< The entry is used with those, which are guesses.
        entry,           ///< The entry is not used.
    };
    Kind kind;
    Error error;
    EntryList list = EntryList::none;
    std::size_t place = 0; ///< Of the entry in its list.
    std::vector<FrameRef> frames{};
};

// What follows is no part of the public API. A shared library exports it for the editor alone.

/// Nothing if the file is a folder or of another format. Throws `Error`, which leaves it to the caller to name the
/// file.
FLIPSHEET_API std::optional<SheetFile> read_sheet_file(const std::filesystem::path& file, const Limits& limits);

/// The same from a UTF-8 text, which must be that of a sheet file.
FLIPSHEET_API SheetFile parse_sheet_file(std::string text, const Limits& limits);

/// Reads "speed > 0.5", or "grounded" for a parameter that is not zero. Each may follow "not" or "!", and several may
/// be joined by "and" or "&&". Throws `Error`.
FLIPSHEET_API std::vector<Condition> parse_condition(std::string_view text);
/// Whether a condition seems to say "or", which none can.
bool has_alternatives(std::string_view text);
inline constexpr std::string_view alternatives_advice = "for 'or', write one transition for each case";

/// Loads the source and the palette of a sheet file that lies at `file`. Images that are to be cut are left whole, as
/// one frame each, and `info.format` is then "grid" or "strips". Of `host`, what is not about one format counts.
FLIPSHEET_API Sheet load_source(const SheetFile& desc, const std::filesystem::path& file, const LoadOptions& host,
                                const std::vector<std::filesystem::path>& referrers = {});

/// The result of `load_source`, cut into cells if the file has a grid. It shares the pixels.
FLIPSHEET_API Sheet cut_source(const SheetFile& desc, const Sheet& source, const LoadOptions& host);

/// Has a file refer to the same pictures in the result of `cut_source` as it did in the art of its record, if it has
/// one, and gives it a record of this art. Returns a sentence for each entry that this has changed.
FLIPSHEET_API std::vector<std::string> follow_art(SheetFile& desc, const Sheet& source,
                                                  std::shared_ptr<const ArtPrints> prints);

/// Takes the frames for which `goes` is true out of a clip that lists its frames. What was on one moves to the next.
FLIPSHEET_API void leave_out(ClipEntry& clip, const std::function<bool(const FrameRef&)>& goes);

/// The result of `cut_source`, with all else that the file says. It shares the pixels. What does not fit is added to
/// `misfits`. Without that list, it throws `Error` instead, or warns of frames that the art has lost or left in doubt.
FLIPSHEET_API Sheet build_sheet(const SheetFile& desc, const Sheet& source, const LoadOptions& host,
                                std::vector<Misfit>* misfits = nullptr);

/// Joins the first few of some texts by commas, and says how many more there are.
std::string listed_briefly(std::span<const std::string> texts);

} // namespace flipsheet::formats
