// Opening, saving and following files.

#include "apps/editor/session.hpp"

#include "core/files.hpp"

namespace flipsheet::tool {

namespace fs = std::filesystem;

bool Session::attempt(const std::function<void()>& action) {
    try {
        action();
        error_.clear();
    } catch (const std::exception& failure) {
        error_ = failure.what();
    }
    follow_document();
    return error_.empty();
}

void Session::follow_document() {
    if (document_ && std::exchange(shown_revision_, document_->revision()) != document_->revision()) {
        preview_->replace(document_->sheet());
        std::erase_if(picked, [&](int frame) { return frame >= sheet().frame_count(); });
    }
}

bool Session::edit(const std::function<void(Document&)>& change) {
    notice_.clear();
    return document_ && attempt([&] { change(*document_); });
}

bool Session::unless_declined(const std::string& loss, std::function<bool()> action) {
    if (loss.empty()) {
        return action();
    }
    waiting_ = std::move(action);
    question_ = {Question::Kind::discard, loss};
    return false;
}

void Session::edit_or_ask(const std::string& loss, const std::function<void(Document&)>& change) {
    unless_declined(loss, [this, change] { return edit(change); });
}

void Session::revert() {
    edit_or_ask(document_->modified() ? "Your unsaved changes will be replaced by the file as it is on disk." : "",
                &Document::revert);
}

void Session::tell(std::string notice) {
    notice_age_ = {};
    notice_ = std::move(notice);
}

void Session::set_gesture(bool is_held) {
    if (document_) {
        is_held ? document_->begin_gesture() : document_->end_gesture();
    }
}

void Session::unless_unsaved(std::function<void()> action) {
    waiting_ = std::move(action);
    question_.reset();
    if (document_ && document_->modified()) {
        question_ = {Question::Kind::unsaved,
                     concat("Save the changes to ", path_text(document_->file().filename()), "?")};
    } else {
        if (document_) {
            document_->keep_unsaved_copy(); // This removes one of changes that have just been undone.
        }
        attempt(std::exchange(waiting_, {}));
    }
}

void Session::open(const std::vector<fs::path>& inputs, const LoadOptions& options) {
    unless_unsaved([this, inputs, options] {
        Document opened(inputs, options);
        preview_.emplace(opened.sheet());
        document_ = std::move(opened);
        shown_revision_ = document_->revision();
        ++openings_;
        picked.clear();
        shape = {};
        anchor_ = {};
        reloads_ = 0;
        tell(document_->was_recovered() ? "Your unsaved work was recovered. Undo goes back to what was saved." : "");
    });
}

void Session::quit() {
    unless_unsaved([this] { has_quit_ = true; });
}

void Session::save() {
    if (document_) {
        save_as(document_->file());
    }
}

void Session::save_as(const fs::path& file) {
    save_target_ = file == document_->file() ? file : with_sheet_extension(file);
    std::optional<std::string> loss;
    if (!attempt([&] { loss = document_->loss_by_saving(save_target_); })) {
        waiting_ = {};
    } else if (loss) {
        question_ = {Question::Kind::overwrite, *loss + " Overwrite it?"};
    } else {
        write(save_target_);
    }
}

void Session::write(const fs::path& file) {
    const std::function<void()> next = std::exchange(waiting_, {});
    if (attempt([&] { document_->save(file); })) {
        tell(concat("Saved ", path_text(document_->file().filename()), "."));
        if (next) {
            attempt(next);
        }
    }
}

void Session::answer(Answer answer) {
    const std::optional<Question> asked = std::exchange(question_, std::nullopt);
    const auto is = [&](Question::Kind kind, Answer given) { return asked && asked->kind == kind && answer == given; };
    if (is(Question::Kind::unsaved, Answer::yes)) {
        return save();
    }
    if (is(Question::Kind::overwrite, Answer::yes)) {
        return write(save_target_);
    }
    const std::function<void()> next = std::exchange(waiting_, {});
    if (is(Question::Kind::unsaved, Answer::no)) {
        document_->drop_unsaved_copy();
        attempt(next);
    } else if (is(Question::Kind::discard, Answer::yes)) {
        next();
    }
}

void Session::follow_files() {
    if (document_->follow_files()) {
        tell(concat("Reloaded (", ++reloads_, ")."));
        for (const Clip& old : preview_->sheet().clips()) {
            notice_ +=
                sheet().find_clip(old.name()) == nullptr ? concat(" The clip \"", old.name(), "\" has gone.") : "";
        }
        follow_document();
    }
    try {
        document_->keep_unsaved_copy();
    } catch (const Error& failure) {
        error_ = failure.what();
    }
}

void Session::update(AnyTime elapsed) {
    constexpr std::chrono::milliseconds reload_interval{250};
    constexpr std::chrono::seconds notice_duration{6};
    if (!document_ || has_quit_) {
        return;
    }
    if ((notice_age_ += elapsed) >= notice_duration) {
        notice_.clear();
    }
    if ((since_reload_ += elapsed) >= reload_interval) {
        since_reload_ = {};
        follow_files();
    }
    preview_->update(elapsed);
}

std::string Session::error() const {
    const bool reload_failed = document_ && !document_->reload_error().empty();
    return error_.empty() && reload_failed ? document_->reload_error() + ". Showing the last version that loaded."
                                           : error_;
}

} // namespace flipsheet::tool
