#include "apps/editor/panels/dialogs.hpp"

#include "apps/editor/gui/fonts.hpp"
#include "core/files.hpp"

namespace flipsheet::tool {

namespace fs = std::filesystem;
using namespace widgets;

namespace {

bool key_pressed(ImGuiKey key) {
#if IMGUI_VERSION_NUM < 18700
    key = ImGui::GetKeyIndex(key);
#endif
    return ImGui::IsKeyPressed(key, false);
}

/// If it returns true, call `ImGui::EndPopup` after the content. A height of zero fits that.
bool begin_dialog(const char* title, Vec2 size) {
    const Vec2 window = vec(ImGui::GetIO().DisplaySize);
    if (!ImGui::IsPopupOpen(title)) {
        ImGui::OpenPopup(title);
    }
    ImGui::SetNextWindowPos(im(window * 0.5F), ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(size.x, window.x - 40), std::min(size.y, window.y - 40)});
    return ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

} // namespace

void question_dialog(Workspace& workspace) {
    using Answer = Session::Answer;
    const std::optional<Session::Question>& question = workspace.session.question();
    using Kind = Session::Question::Kind;
    constexpr std::array titles{"Unsaved changes###question", "Overwrite###question", "Are you sure?###question"};
    constexpr std::array agreements{"Save", "Overwrite", "Go ahead"};
    if (!question || !begin_dialog(titles[static_cast<std::size_t>(question->kind)], {420, 0})) {
        return;
    }
    const bool is_unsaved = question->kind == Kind::unsaved;
    const bool takes_enter = question->kind != Kind::overwrite; // Only that cannot be undone.
    paragraph(question->text, bright);
    ImGui::Spacing();
    std::optional<Answer> answer;
    const bool takes_keys = !ImGui::IsWindowAppearing(); // The key that brought it up is not an answer.
    if (toggle(agreements[static_cast<std::size_t>(question->kind)], takes_enter ? "Enter" : "", takes_enter, true) ||
        (takes_enter && takes_keys && key_pressed(ImGuiKey_Enter))) {
        answer = Answer::yes;
    }
    if (is_unsaved && button("Don't save", "")) {
        answer = Answer::no;
    }
    if (button("Cancel", "Escape") || (takes_keys && key_pressed(ImGuiKey_Escape))) {
        answer = Answer::cancel;
    }
    if (answer) {
        workspace.later([&session = workspace.session, answer] { session.answer(*answer); });
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void FileDialog::ask(Purpose purpose, const fs::path& start, int place) {
    purpose_ = purpose;
    place_ = place;
    enter(start.parent_path());
    typed_ = purpose == Purpose::save ? path_text(start.filename()) : "";
}

void FileDialog::enter(const fs::path& folder) {
    std::error_code failure;
    folder_ = fs::absolute(folder / ".", failure).lexically_normal();
    entries_.clear();
    for (fs::directory_iterator entry(folder_, failure), end; !failure && entry != end; entry.increment(failure)) {
        std::error_code ignored;
        if (const std::string name = path_text(entry->path().filename()); !name.starts_with('.')) {
            entries_.push_back({name, entry->is_directory(ignored)});
        }
    }
    std::ranges::sort(entries_, {}, [](const Entry& entry) {
        return std::pair<bool, std::string_view>(!entry.is_folder, entry.name);
    });
    entries_.insert(entries_.begin(), {"..", true});
    wants_focus_ = true;
}

bool FileDialog::entry_list() {
    const auto text = [&](int row) {
        return concat(entries_[row].is_chosen ? "> " : "  ", entries_[row].name, entries_[row].is_folder ? "/" : "");
    };
    const std::optional<int> row =
        list("files", -2 * ImGui::GetFrameHeightWithSpacing(), static_cast<int>(entries_.size()), -1, text);
    if (!row) {
        return false;
    }
    Entry& clicked = entries_[*row];
    if (clicked.is_folder) {
        enter(folder_ / utf8_path(clicked.name));
        return false;
    }
    const bool adds = purpose_ == Purpose::open && (ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeyShift);
    const bool was_chosen = clicked.is_chosen;
    std::ranges::for_each(entries_, [&](Entry& entry) { entry.is_chosen = entry.is_chosen && adds; });
    clicked.is_chosen = !adds || !was_chosen;
    typed_ = adds ? "" : clicked.name;
    return !adds && was_chosen;
}

bool FileDialog::accept(Workspace& workspace, bool enters_folder) {
    std::error_code ignored;
    const fs::path named = folder_ / utf8_path(typed_);
    std::vector<fs::path> files;
    for (const Entry& entry : entries_) {
        files.insert(files.end(), entry.is_chosen && typed_.empty() ? 1 : 0, folder_ / utf8_path(entry.name));
    }
    if (files.empty() && fs::is_directory(named, ignored) && (enters_folder || purpose_ == Purpose::save)) {
        enter(named);
        typed_.clear();
        return false;
    }
    files.resize(std::max<std::size_t>(files.size(), 1), named);
    workspace.later([&session = workspace.session, files, purpose = purpose_, place = place_] {
        if (purpose == Purpose::source) {
            session.edit([&](Document& document) { set_source(document, place, files.front()); });
        } else {
            purpose == Purpose::open ? session.open(files) : session.save_as(files.front());
        }
    });
    return true;
}

void FileDialog::show(Workspace& workspace) {
    const bool opens = purpose_ != Purpose::save;
    if (!purpose_ || !begin_dialog(opens ? "Open###file" : "Save as###file", {520, 400})) {
        return;
    }
    paragraph(path_text(folder_));
    const bool chose_twice = entry_list();
    if (std::exchange(wants_focus_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    typed_.resize(typed_.size() + 4096);
    ImGui::SetNextItemWidth(-1);
    const bool entered = ImGui::InputTextWithHint(
        "##path",
        purpose_ == Purpose::open ? "A name or a path. Ctrl+click chooses several strips." : "A name or a path",
        typed_.data(), typed_.size(), ImGuiInputTextFlags_EnterReturnsTrue);
    typed_.resize(typed_.find('\0'));
    Fonts::current().need(typed_);
    const bool is_folder = opens && typed_.empty() && std::ranges::none_of(entries_, &Entry::is_chosen);
    const bool pressed =
        button(is_folder ? "Open this folder###ok" : (opens ? "Open###ok" : "Save###ok"), "", true, true);
    const bool is_done = (pressed || entered || chose_twice) && accept(workspace, entered);
    if (button("Cancel", "") || key_pressed(ImGuiKey_Escape) || is_done) {
        purpose_.reset();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

} // namespace flipsheet::tool
