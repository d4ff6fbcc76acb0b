#pragma once

// What can be done to a `Document`. Each is one step of its history, or throws `Error` and changes nothing.

#include "apps/editor/document/sheet_document.hpp"

namespace flipsheet::tool {

using FrameList = std::vector<int>;

/// `stem`, or else the first of `stem2`, `stem3` and so on that is not taken.
std::string free_name(const std::string& stem, const std::function<bool(const std::string&)>& is_taken);
/// How the file refers to frames: by name where the source gives one, since that survives a new export.
std::vector<formats::FrameRef> refer_to(const Sheet& source, const FrameList& frames);

/// \name The art, and its frames
/// Clips and shapes follow their frames. What is left without any becomes a misfit, and nothing is dropped.
/// \{
/// With no grid, images are left whole. Grids that are set one after another make one step, and each starts from what
/// there was before the first.
void set_grid(Document& document, const std::optional<Grid>& grid);
/// The same for the own grid of one strip in the list of sources.
void set_strip_grid(Document& document, int strip, const std::optional<Grid>& grid);
/// Has the frames found, in this art and in any later. Unless the sheet has a pivot, they stand on their feet.
void set_found_frames(Document& document);
/// Makes a rectangle of the image a frame, in place of those whose middles it holds. The others stay as they are now.
void draw_frame(Document& document, const Rect& rect);
void remove_drawn_frames(Document& document, const FrameList& frames);
/// Gives a source another file; or, past the last, adds a strip.
void set_source(Document& document, int place, const std::filesystem::path& file);
/// \}

/// \name Mending a misfit
/// Those for frames act wherever the file lists them.
/// \{
/// Puts these frames in the place of the misfit's, one for one.
void replace_frames(Document& document, const formats::Misfit& misfit, const FrameList& frames);
/// Takes the frames that were guessed to be right.
void accept_frames(Document& document, const formats::Misfit& misfit);
/// A clip or a shape that is left with no frames goes too.
void leave_out_frames(Document& document, const formats::Misfit& misfit);
void remove_entry(Document& document, const formats::Misfit& misfit);
/// \}

/// \name Clips
/// \{
/// Makes a clip of those frames, and returns its name.
std::string add_clip(Document& document, const FrameList& frames);
/// Returns the copy's name.
std::string duplicate_clip(Document& document, const std::string& name);
/// Makes a clip of each row of the grid, or each column if it runs down them, without its blank cells.
std::vector<std::string> add_clip_per_row(Document& document);
/// Makes the sets of facings, machines and emitters that use a clip use its new name.
void follow_rename(formats::SheetFile& desc, const std::string& name, const std::string& new_name);
void rename_clip(Document& document, const std::string& name, const std::string& new_name);
void remove_clip(Document& document, const std::string& name);
/// Swaps it with the next clip, or for -1 with the one before.
void move_clip(Document& document, const std::string& name, int direction);

/// `change` gets the clip with a duration for each frame, and with `fps` too if that is how it is timed, which then
/// counts.
void change_clip(Document& document, const std::string& label, const std::string& name,
                 const std::function<void(ClipDesc&)>& change);
/// The clip's rate, if all its frames last equally long; otherwise zero.
double even_fps(const ClipDesc& clip);
/// Changes the clip that `change_clip` gives.
void set_durations(ClipDesc& clip, IndexRange range, double ms);
/// Puts frames before an index. Markers stay with their frames.
void insert_frames(ClipDesc& clip, int index, const FrameList& frames);
/// Puts a copy of a range after it.
void repeat_frames(ClipDesc& clip, IndexRange range);
/// Takes a range out. The other markers stay with their frames.
void remove_frames(ClipDesc& clip, IndexRange range);
/// The first of them ends up at the index `to`. Windows and the loop stay where they are.
void move_frames(ClipDesc& clip, IndexRange range, int to);
/// \}

/// \name Pivots, boxes, sockets and borders
/// \{
struct ShapeName {
    enum class Kind { pivot, box, socket, borders };
    Kind kind = Kind::pivot;
    std::string name{}; ///< Of a box or a socket.
    friend bool operator==(const ShapeName&, const ShapeName&) = default;
};

/// The bounds of a frame's drawn pixels, or all of it if there are none.
Rect drawn_part(const Atlas& atlas, int frame);
/// Gives every frame its pivot at a fraction of its size, in place of any other.
void set_all_pivots(Document& document, Vec2 fraction);
void set_pivot(Document& document, const FrameList& frames, Vec2 pivot);
/// Moves the pivot of each frame after the first, so that its picture covers the one before as well as it can.
void line_up(Document& document, const FrameList& frames);
/// Moves one frame's own pivot, boxes and sockets, within a larger edit.
void shift_shapes(const Document& document, formats::SheetFile& desc, int frame, Point by);
/// For these three, nothing takes the shape away.
void set_box(Document& document, const std::string& name, const FrameList& frames, std::optional<Rect> box);
void set_socket(Document& document, const std::string& name, const FrameList& frames, std::optional<Vec2> point);
void set_borders(Document& document, const FrameList& frames, std::optional<formats::Borders> borders);
std::optional<formats::Borders> borders_of(const Sheet& sheet, int frame);
/// Makes the frames the same as `from` in that shape, even if that means not having it.
void copy_shape(Document& document, const ShapeName& shape, int from, const FrameList& frames);
/// For a box or a socket, on every frame.
void rename_shape(Document& document, const ShapeName& shape, const std::string& new_name);
/// \}

/// \name Emitters, by their places in the file
/// \{
/// Adds one whose particles play `clip`, to the effect of that name or, with no name, to a new one. Returns the name.
std::string add_emitter(Document& document, const std::string& clip, const std::string& effect = {});
void rename_effect(Document& document, const std::string& name, const std::string& new_name);
/// \}

/// \name Sets of facings and machines, by their places in the file
/// \{
/// Each starts with this clip alone.
void add_facing_set(Document& document, const std::string& clip);
void add_machine(Document& document, const std::string& clip);
/// States follow.
void rename_facing_set(Document& document, int set, const std::string& new_name);
/// The state is named after what it plays.
void add_state(Document& document, int machine, const std::string& clip);
/// Transitions follow, or go with it.
void rename_state(Document& document, int machine, int state, const std::string& new_name);
void remove_state(Document& document, int machine, int state);
/// From any state, on a trigger that is named after the state that it leads to.
void add_transition(Document& document, int machine, const std::string& to);
/// Reads conditions that are separated by commas.
std::vector<Condition> parse_conditions(std::string_view text);
/// \}

} // namespace flipsheet::tool
