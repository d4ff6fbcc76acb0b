#pragma once

#include "apps/editor/file_watch.hpp"
#include "import/sheet_file/sheet_file.hpp"

#include <functional>

namespace flipsheet::tool {

/// A sheet file that is being edited, with the sheet that it gives and its history. It needs no window.
/// It is always valid: a call that throws `Error` has changed nothing.
class Document {
public:
    /// Opens a sheet file, or the one that belongs to the art, or else starts one. `options` say how to read the art;
    /// if they give no grid, plain images get the one that `suggest_grid` finds. Throws `Error`.
    Document(const std::vector<std::filesystem::path>& inputs, const LoadOptions& options);

    [[nodiscard]] const formats::SheetFile& desc() const { return now_.desc; }
    [[nodiscard]] const Sheet& sheet() const { return now_.sheet; }
    /// The art, cut into frames, without what the file adds.
    [[nodiscard]] const Sheet& source() const { return now_.source; }
    /// The same for another description.
    [[nodiscard]] Sheet source_for(const formats::SheetFile& desc) const;
    /// Whether the source is plain images, which a grid can cut.
    [[nodiscard]] bool can_slice() const;
    /// A grid for those images, if their gaps show one.
    [[nodiscard]] std::optional<Grid> suggested_grid() const;
    /// Grows whenever `sheet` changes.
    [[nodiscard]] int revision() const { return revision_; }

    /// Changes the description, as a step that can be undone. `label` names the step.
    void edit(const std::string& label, const std::function<void(formats::SheetFile&)>& change);
    /// The same, but while it is repeated with one label, each takes the place of the last.
    void try_out(const std::string& label, const std::function<void(formats::SheetFile&)>& change);
    /// During a gesture, such as a drag, edits with the same label make one step.
    void begin_gesture() { in_gesture_ = true; }
    void end_gesture();
    /// Does nothing if there is no step to undo.
    void undo() { move_step(undone_from_, redone_from_); }
    /// Does nothing if there is no step to redo.
    void redo() { move_step(redone_from_, undone_from_); }
    /// Empty if there is no step to undo.
    [[nodiscard]] std::string undo_label() const { return undone_from_.empty() ? "" : undone_from_.back().label; }
    /// Empty if there is no step to redo.
    [[nodiscard]] std::string redo_label() const { return redone_from_.empty() ? "" : redone_from_.back().label; }

    /// Where it is saved, or will be.
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] bool is_on_disk() const { return disk_content_.has_value(); }
    /// Whether it differs from when it was opened or saved.
    [[nodiscard]] bool modified() const { return now_.text != saved_text_; }
    /// Whether saving there would lose something: a file that it has not read, another's change, or comments.
    [[nodiscard]] std::optional<std::string> loss_by_saving(const std::filesystem::path& target) const;
    /// Writes the whole file or nothing, and never replaces a file that is not a sheet file.
    void save(const std::filesystem::path& target);
    /// Takes the file as it is on disk, as a step that can be undone.
    void revert();

    /// Follows changes to the art and, unless it is modified, to its own file. Returns whether anything was reloaded.
    bool follow_files();
    /// Why the files as they are now cannot be loaded, if they cannot.
    [[nodiscard]] const std::string& reload_error() const { return reload_error_; }
    /// Whether another program has changed the file, and that change has not been taken.
    [[nodiscard]] bool changed_on_disk() const { return changed_on_disk_; }

private:
    struct Version {
        formats::SheetFile desc;
        std::string text;
        Sheet uncut;
        Sheet source;
        Sheet sheet;
    };
    struct Step {
        std::string label;
        formats::SheetFile desc;
    };
    enum class LastStep { closed, open_in_gesture, trial };

    Version open(const std::vector<std::filesystem::path>& inputs);
    [[nodiscard]] Version build(formats::SheetFile desc, const Version* earlier) const;
    [[nodiscard]] Version build_edited(const formats::SheetFile& desc) const;
    [[nodiscard]] Version read_from_disk() const;
    void show(Version version);
    void add_step(const std::string& label, Version version, LastStep kind);
    void move_step(std::vector<Step>& from, std::vector<Step>& to);
    void note_saved(std::optional<std::string> content);

    LoadOptions options_;
    std::filesystem::path file_;
    std::optional<std::string> disk_content_; ///< The file's bytes, when it was last read or written.
    Version now_;                             ///< Comes after all that `open` uses.
    std::string saved_text_;
    bool disk_has_comments_ = false;
    int revision_ = 0;
    std::vector<Step> undone_from_;
    std::vector<Step> redone_from_;
    LastStep last_step_ = LastStep::closed;
    bool in_gesture_ = false;
    FileWatch art_watch_;
    FileWatch file_watch_;
    bool art_is_stale_ = false;
    bool changed_on_disk_ = false;
    std::string reload_error_;
};

/// The path with ".sheet.json" added, unless it ends in ".json".
std::filesystem::path with_sheet_extension(std::filesystem::path file);

} // namespace flipsheet::tool
