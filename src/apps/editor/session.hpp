#pragma once

#include "apps/editor/document/edits.hpp"
#include "apps/editor/preview.hpp"

namespace flipsheet::tool {

/// All that the editor does, apart from its window: the open document and its preview, what is selected, and the
/// questions that guard unsaved work. Nothing here throws `Error`; a failure changes nothing, and sets `error`.
class Session {
public:
    struct Question {
        enum class Kind {
            unsaved,   ///< Yes saves first, and no drops the changes.
            overwrite, ///< Only yes saves.
            discard,   ///< Only yes makes an edit that takes other work with it.
        };
        Kind kind;
        std::string text;
    };
    enum class Answer { yes, no, cancel };
    /// Which frames a change to a shape goes to.
    enum class Scope { frame, next, selection, clip, all };

    FrameList picked; ///< Frames for a clip, in the order in which they were picked.
    ShapeName shape;  ///< The selected one.

    /// Opens art or a sheet file, after asking about unsaved changes.
    void open(const std::vector<std::filesystem::path>& inputs, const LoadOptions& options = {});
    /// Quits, after asking about unsaved changes.
    void quit();
    /// Saves, after asking if something on disk would be lost.
    void save();
    /// Saves under another name, after asking if something there would be lost.
    void save_as(const std::filesystem::path& file);
    [[nodiscard]] const std::optional<Question>& question() const { return question_; }
    void answer(Answer answer);
    [[nodiscard]] bool has_quit() const { return has_quit_; }

    /// Plays, and follows changes to the files.
    void update(AnyTime elapsed);
    /// Returns whether it worked.
    bool edit(const std::function<void(Document&)>& change);
    /// The same, but unless `loss` is empty, it first asks whether that is to be lost.
    void edit_or_ask(const std::string& loss, const std::function<void(Document&)>& change);
    /// Takes the file as it is on disk, after asking about unsaved changes.
    void revert();
    /// While this is set, edits of one kind make one step.
    void set_gesture(bool is_held);

    [[nodiscard]] bool is_open() const { return document_.has_value(); }

    // All that follows needs a document to be open.

    [[nodiscard]] const Document& document() const { return *document_; }
    [[nodiscard]] const Sheet& sheet() const { return document_->sheet(); }
    [[nodiscard]] Preview& preview() { return *preview_; }
    [[nodiscard]] const Preview& preview() const { return *preview_; }
    /// Counts the documents that have been opened.
    [[nodiscard]] int openings() const { return openings_; }
    /// Why the last action, or else the last reload, failed.
    [[nodiscard]] std::string error() const;
    /// What was last done, if that is not plain to see. It lasts a few seconds.
    [[nodiscard]] const std::string& notice() const { return notice_; }

    /// The clip that shows, in `sheet`; null outside a clip.
    [[nodiscard]] const ClipDesc* clip() const;
    void select_next_clip(int distance);
    /// The selected indices of the clip. The current frame is at one end.
    [[nodiscard]] IndexRange selection() const;
    /// Pauses at `index`, with the selection reaching back to `anchor`.
    void select(int anchor, int index);
    [[nodiscard]] FrameList frames_in(Scope scope) const;
    void toggle_picked(int frame);

    // Edits of the picked frames, the current clip and the selection. Each selects what it makes.

    bool make_clip();
    bool make_clip_per_row();
    bool insert_picked();
    bool change_current_clip(const std::string& label, const std::function<void(ClipDesc&)>& change);
    bool rename_current_clip(const std::string& name);
    bool duplicate_current_clip();
    /// This and `remove_selection` ask first, if markers or windows would go too. They then return false.
    bool remove_current_clip();
    bool repeat_selection();
    bool remove_selection();
    bool move_selection(int to);
    bool add_marker();
    bool add_window();
    /// Makes the selection the part that repeats or, if it is that already, the whole clip.
    bool toggle_loop();
    /// Adds a box around what is drawn in the current frame, or a socket in the middle of that.
    bool add_shape(ShapeName::Kind kind, Scope scope);

private:
    bool attempt(const std::function<void()>& action);
    /// Returns whether `action` has run and worked, which it does at once if `loss` is empty.
    bool unless_declined(const std::string& loss, std::function<bool()> action);
    void unless_unsaved(std::function<void()> action);
    void write(const std::filesystem::path& file);
    void follow_document();
    void follow_files();
    void tell(std::string notice);

    std::optional<Document> document_;
    std::optional<Preview> preview_;
    int shown_revision_ = 0;
    int openings_ = 0;
    struct Anchor {
        std::string clip;
        int index = 0;
        int current = 0; ///< The anchor holds while the preview stays there.
    } anchor_;
    std::optional<Question> question_;
    std::function<void()> waiting_; ///< What is to be done once the question is answered.
    std::filesystem::path save_target_;
    bool has_quit_ = false;
    Time since_reload_{};
    Time notice_age_{};
    int reloads_ = 0;
    std::string error_;
    std::string notice_;
};

} // namespace flipsheet::tool
