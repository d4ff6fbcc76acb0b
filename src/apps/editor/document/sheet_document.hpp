#pragma once

#include "apps/editor/document/document_files.hpp"
#include "apps/editor/document/file_watch.hpp"
#include "apps/editor/document/version.hpp"

#include <functional>

namespace flipsheet::tool {

/// A sheet file that is being edited, with the sheet that it gives and its history. It needs no window.
/// It may say things that do not fit its art, and keeps those until they are mended. A call that throws `Error` has
/// changed nothing.
class Document {
public:
    /// Opens a sheet file, or the one that belongs to the art, or else starts one. `options` say how to read the art;
    /// if they give no frames, plain images get those that `suggest_slicing` finds. Any work that was not saved when
    /// the editor last ended is brought back, as a step that can be undone. Throws `Error`.
    Document(const std::vector<std::filesystem::path>& inputs, const LoadOptions& options)
        : Document(options.limits, find_sheet_file(inputs, options)) {}

    [[nodiscard]] const formats::SheetFile& desc() const { return now_.desc; }
    [[nodiscard]] const Sheet& sheet() const { return now_.sheet; }
    /// The art, cut into frames, without what the file adds.
    [[nodiscard]] const Sheet& source() const { return now_.source; }
    /// If not, the sheet is one blank frame, and a misfit says why.
    [[nodiscard]] bool has_art() const { return now_.is_loaded; }
    /// What the file says that does not fit the art.
    [[nodiscard]] std::span<const formats::Misfit> misfits() const { return now_.misfits; }
    /// What has followed its frames to changed art, since the last save or the last `forget_followed`.
    [[nodiscard]] const std::vector<std::string>& followed() const { return followed_; }
    void forget_followed() { followed_.clear(); }
    /// Whether the source is plain images, which a grid can cut.
    [[nodiscard]] bool can_slice() const;
    /// A grid for those images, if their gaps show one.
    [[nodiscard]] std::optional<Grid> suggested_grid() const;
    /// Grows whenever `sheet` changes.
    [[nodiscard]] int revision() const { return revision_; }

    /// Changes the description, as a step that can be undone. `label` names the step. It is refused if that
    /// would add a misfit, unless it changes the frames of the source and those can still be loaded.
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
    [[nodiscard]] bool modified() const { return now_.work != saved_work_; }
    /// Whether saving there would lose something: a file that it has not read, another's change, or comments.
    [[nodiscard]] std::optional<std::string> loss_by_saving(const std::filesystem::path& target) const;
    /// Writes the whole file or nothing, and never replaces a file that is not a sheet file.
    void save(const std::filesystem::path& target);
    /// Takes the file as it is on disk, as a step that can be undone.
    void revert();
    /// Keeps a copy of any unsaved changes beside the file, so that they outlive a crash; or else removes that copy.
    void keep_unsaved_copy();
    void drop_unsaved_copy();
    /// Whether it was opened with the changes in such a copy.
    [[nodiscard]] bool was_recovered() const { return was_recovered_; }

    /// Follows changes to the art and, unless it is modified, to its own file. Returns whether anything was reloaded.
    bool follow_files();
    /// Why the files as they are now cannot be loaded, if they cannot.
    [[nodiscard]] const std::string& reload_error() const { return reload_error_; }
    /// Whether another program has changed the file, and that change has not been taken.
    [[nodiscard]] bool changed_on_disk() const { return changed_on_disk_; }

private:
    struct Step {
        std::string label;
        formats::SheetFile desc;
    };
    enum class LastStep { closed, open_in_gesture, trial };

    Document(const Limits& limits, const Opening& opening);
    [[nodiscard]] Version start_afresh(formats::SheetFile desc) const;
    void recover();
    void add_strips_of(const formats::SheetFile& wanted);
    [[nodiscard]] Version build_edited(const formats::SheetFile& desc) const;
    [[nodiscard]] formats::SheetFile read_from_disk() const;
    void take_from_disk(bool needs_art);
    bool reload_art();
    void show(Version version);
    void add_step(const std::string& label, Version version, LastStep kind);
    void move_step(std::vector<Step>& from, std::vector<Step>& to);
    void note_saved(const formats::SheetFile& desc, std::optional<std::string> content);

    Limits limits_;
    std::filesystem::path file_;
    Version now_;
    std::optional<std::string> disk_content_; ///< The file's bytes, when it was last read or written.
    std::string saved_work_;
    bool disk_has_comments_ = false;
    int revision_ = 0;
    int copied_revision_ = -1; ///< That of the unsaved copy.
    bool was_recovered_ = false;
    std::vector<Step> undone_from_;
    std::vector<Step> redone_from_;
    LastStep last_step_ = LastStep::closed;
    bool in_gesture_ = false;
    std::vector<std::string> followed_;
    FileWatch art_watch_;
    FileWatch file_watch_;
    bool art_is_stale_ = false;
    bool changed_on_disk_ = false;
    std::string reload_error_;
};

} // namespace flipsheet::tool
