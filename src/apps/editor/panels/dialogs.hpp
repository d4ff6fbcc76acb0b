#pragma once

#include "apps/editor/panels/workspace.hpp"

namespace flipsheet::tool {

/// Puts the session's question, if it has one, and passes on the answer.
void question_dialog(Workspace& workspace);

/// Chooses files to open, or one to save as, from a list of a folder or by a typed path.
class FileDialog {
public:
    enum class Purpose { open, save, source };

    /// `start` is the file to offer; when opening, only its folder counts. A source is for `place` in the sheet's list.
    void ask(Purpose purpose, const std::filesystem::path& start, int place = 0);
    void show(Workspace& workspace);
    [[nodiscard]] bool is_open() const { return purpose_.has_value(); }

private:
    struct Entry {
        std::string name;
        bool is_folder = false;
        bool is_chosen = false;
    };
    void enter(const std::filesystem::path& folder);
    /// Returns whether a file was double-clicked.
    bool entry_list();
    /// Returns whether the dialog is done.
    bool accept(Workspace& workspace, bool enters_folder);

    std::optional<Purpose> purpose_;
    int place_ = 0;
    std::filesystem::path folder_;
    std::vector<Entry> entries_;
    std::string typed_;
    bool wants_focus_ = false;
};

} // namespace flipsheet::tool
