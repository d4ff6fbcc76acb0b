// Saving a document, recovering it, and following its files.

#include "apps/editor/document/sheet_document.hpp"

#include "apps/editor/document/sheet_file_text.hpp"
#include "core/files.hpp"

namespace flipsheet::tool {

namespace fs = std::filesystem;
using formats::SheetFile;

SheetFile Document::read_from_disk() const {
    std::optional<SheetFile> desc = sheet_file_at(file_, limits_);
    if (!desc) {
        throw Error(ErrorCode::corrupt, "it has gone, or is no longer a sheet file").at(path_text(file_));
    }
    return std::move(*desc);
}

/// `desc` is as the file has it, before it has followed the art.
void Document::note_saved(const SheetFile& desc, std::optional<std::string> content) {
    disk_content_ = std::move(content);
    saved_work_ = work_of(desc);
    disk_has_comments_ = desc.has_comments;
    changed_on_disk_ = false;
    last_step_ = LastStep::closed;
    file_watch_.watch({file_});
}

std::optional<std::string> Document::loss_by_saving(const fs::path& target) const {
    const std::optional<std::string> content = content_on_disk(target, limits_);
    const std::string name = path_text(target.filename());
    if (!content) {
        return std::nullopt;
    }
    if (whole_path(target) != file_ || !disk_content_) {
        return concat(name, " exists already.");
    }
    if (content != disk_content_) {
        return concat("Another program has changed ", name, " since it was read.");
    }
    return disk_has_comments_ && modified() ? std::optional(concat(name, " has comments, which will not be kept."))
                                            : std::nullopt;
}

void Document::save(const fs::path& target) {
    const fs::path whole = whole_path(target);
    const std::optional<std::string> content = content_on_disk(whole, limits_);
    if (whole == file_ && content && content == disk_content_ && !modified() &&
        (disk_has_comments_ || !now_.desc.art)) {
        return;
    }
    std::error_code ignored;
    const bool is_art = std::ranges::any_of(now_.uncut.info.files,
                                            [&](const fs::path& art) { return fs::equivalent(art, whole, ignored); });
    // Its own file may have been broken since, and is still its own.
    if (is_art || (content && !(whole == file_ && disk_content_) && !sheet_file_at(whole, limits_))) {
        throw Error(ErrorCode::io,
                    concat(path_text(whole), ": it is ", is_art ? "a source of this sheet" : "not a sheet file",
                           ", and will not be overwritten; choose another name"));
    }
    SheetFile moved = now_.desc;
    move_paths(moved, file_.parent_path(), whole.parent_path());
    const std::string text = text_to_save(moved);
    const fs::path real = content ? fs::canonical(whole) : whole; // A link stays a link.
    const fs::perms permissions = fs::status(real, ignored).permissions();
    write_file(real, text);
    if (content) {
        fs::permissions(real, permissions, ignored);
    }

    for (std::vector<Step>* steps : {&undone_from_, &redone_from_}) {
        std::ranges::for_each(*steps,
                              [&](Step& step) { move_paths(step.desc, file_.parent_path(), whole.parent_path()); });
    }
    drop_unsaved_copy();
    file_ = whole;
    now_.desc = std::move(moved);
    now_.desc.has_comments = false;
    now_.work = work_of(now_.desc);
    note_saved(now_.desc, text);
    drop_unsaved_copy();
    followed_.clear();
    reload_error_.clear();
}

void Document::keep_unsaved_copy() {
    if (!modified() && copied_revision_ >= 0) {
        drop_unsaved_copy();
    } else if (modified() && std::exchange(copied_revision_, revision_) != revision_) {
        at_place("the unsaved work would not survive a crash",
                 [&] { write_file(unsaved_copy_of(file_), text_to_save(now_.desc)); });
    }
}

void Document::drop_unsaved_copy() {
    std::error_code ignored;
    fs::remove(unsaved_copy_of(file_), ignored);
    copied_revision_ = -1;
}

void Document::recover() {
    const std::optional<SheetFile> unsaved = unsaved_work_of(file_, limits_);
    if (!unsaved) {
        return;
    }
    add_step("Recover", build_version(*unsaved, file_, limits_, &now_), LastStep::closed);
    was_recovered_ = !undone_from_.empty();
    copied_revision_ = 0;
    // If the file was written after the copy, saving would lose that change.
    std::error_code ignored;
    if (was_recovered_ && is_on_disk() &&
        fs::last_write_time(file_, ignored) > fs::last_write_time(unsaved_copy_of(file_), ignored)) {
        disk_content_ = "";
        changed_on_disk_ = true;
    }
}

void Document::take_from_disk(bool needs_art) {
    std::optional<std::string> content = content_on_disk(file_, limits_);
    const SheetFile desc = read_from_disk();
    Version version = build_version(desc, file_, limits_);
    if (needs_art && !version.is_loaded) {
        throw version.failure()->at(path_text(file_));
    }
    if (version.work != now_.work) {
        undone_from_.push_back({"Reload", now_.desc});
        redone_from_.clear();
    }
    show(std::move(version));
    note_saved(desc, std::move(content));
    reload_error_.clear();
}

void Document::revert() { take_from_disk(false); }

/// Returns whether it shows anything new. Art that stops loading may be half written, so the last that loaded stays.
bool Document::reload_art() {
    Version version = build_version(now_.desc, file_, limits_);
    if (!version.is_loaded && now_.is_loaded) {
        throw Error(*version.failure());
    }
    const bool is_loaded = version.is_loaded;
    if (is_loaded) {
        show(std::move(version));
    }
    reload_error_.clear();
    return is_loaded;
}

bool Document::follow_files() {
    try {
        art_is_stale_ = art_watch_.changed() || art_is_stale_ || !now_.is_loaded;
        if (file_watch_.changed() && is_on_disk()) {
            changed_on_disk_ = content_on_disk(file_, limits_) != disk_content_;
            reload_error_.clear();
        }
        // What failed is tried again each time, since a file that only the new version names is not watched.
        if (changed_on_disk_ && !modified()) {
            take_from_disk(now_.is_loaded);
        } else if (!art_is_stale_ || !reload_art()) {
            return false;
        }
        art_is_stale_ = false;
        return true;
    } catch (const Error& error) {
        reload_error_ = error.what();
        return false;
    }
}

} // namespace flipsheet::tool
