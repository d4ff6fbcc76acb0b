// Opening a document, and its history.

#include "apps/editor/document/sheet_document.hpp"

#include "apps/editor/document/sheet_file_text.hpp"
#include "apps/editor/document/suggest_grid.hpp"

namespace flipsheet::tool {

using formats::SheetFile;

Document::Document(const Limits& limits, const Opening& opening)
    : limits_(limits), file_(opening.file),
      now_(opening.is_saved ? build_version(read_from_disk(), file_, limits) : start_afresh(opening.wanted)) {
    if (opening.is_saved) {
        note_saved(read_from_disk(), content_on_disk(file_, limits_));
    } else {
        note_saved(now_.desc, std::nullopt);
    }
    show(now_);
    recover();
    add_strips_of(opening.wanted);
}

Version Document::start_afresh(SheetFile desc) const {
    Version plain = build_version(desc, file_, limits_);
    if (plain.failure() != nullptr) {
        throw Error(*plain.failure());
    }
    const std::string& format = plain.uncut.info.format;
    // Loose images with numbered names are frames already.
    if (format != "image" && !(format == "loose" && plain.uncut.find_clip("default") != nullptr)) {
        return plain;
    }
    desc.grid = {Grid{.columns = 1, .rows = 1}};
    const Version whole = build_version(desc, file_, limits_);
    return suggest_slicing(whole.uncut.atlas().pages(), desc) ? build_version(desc, file_, limits_, &whole) : plain;
}

void Document::add_strips_of(const SheetFile& wanted) {
    SheetFile more = now_.desc;
    std::ranges::copy_if(wanted.sources, std::back_inserter(more.sources), [&](const formats::SourceEntry& source) {
        return wanted.source_is_list && !wanted.has_lines &&
               std::ranges::count(now_.desc.sources, source.path, &formats::SourceEntry::path) == 0;
    });
    if (more.sources.size() > now_.desc.sources.size()) {
        add_step("Add strips", build_version(more, file_, limits_), LastStep::closed);
    }
}

/// An edit goes through the text, so that whatever can be saved can be loaded.
Version Document::build_edited(const SheetFile& desc) const {
    SheetFile parsed;
    try {
        parsed = formats::parse_sheet_file(sheet_file_text(desc), limits_);
    } catch (const Error& error) {
        throw Error(error.code(), std::string(error.cause())); // Its line is in no file yet.
    }
    parsed.art = desc.art;
    Version version = build_version(std::move(parsed), file_, limits_, &now_);
    const bool changes_frames = !have_same_frames(desc, now_.desc);
    if (version.failure() != nullptr && (now_.failure() == nullptr || (!changes_frames && version.work != now_.work))) {
        throw Error(*version.failure());
    }
    if (!changes_frames && version.misfits.size() > now_.misfits.size()) {
        const auto is_new = [this](const formats::Misfit& misfit) {
            return std::ranges::none_of(now_.misfits, [&](const formats::Misfit& known) {
                return std::string_view(known.error.what()) == misfit.error.what();
            });
        };
        // Only a guess is in doubt, so one more use of that frame adds no fault.
        const auto found = std::ranges::find_if(version.misfits, [&](const formats::Misfit& misfit) {
            return misfit.kind != formats::Misfit::Kind::doubtful_frames && is_new(misfit);
        });
        if (found != version.misfits.end()) {
            throw Error(found->error);
        }
    }
    return version;
}

bool Document::can_slice() const {
    const std::string& format = now_.uncut.info.format;
    return desc().is_cut() || format == "image" || format == "loose";
}

std::optional<Grid> Document::suggested_grid() const {
    SheetFile whole{.sources = desc().sources, .source_is_list = desc().source_is_list, .import = desc().import};
    whole.grid = {Grid{.columns = 1, .rows = 1}};
    return suggest_grid(build_version(whole, file_, limits_, &now_).uncut.atlas().pages());
}

void Document::show(Version version) {
    now_ = std::move(version);
    followed_ = now_.followed.empty() ? followed_ : now_.followed;
    art_watch_.watch(now_.uncut.info.files);
    ++revision_;
}

void Document::add_step(const std::string& label, Version version, LastStep kind) {
    if (version.work == now_.work) {
        return;
    }
    if (last_step_ == LastStep::closed || undo_label() != label) {
        undone_from_.push_back({label, now_.desc});
    }
    redone_from_.clear();
    last_step_ = kind;
    followed_ = kind == LastStep::trial ? std::vector<std::string>() : followed_;
    show(std::move(version));
}

void Document::edit(const std::string& label, const std::function<void(SheetFile&)>& change) {
    SheetFile changed = now_.desc;
    change(changed);
    add_step(label, build_edited(changed), in_gesture_ ? LastStep::open_in_gesture : LastStep::closed);
}

void Document::try_out(const std::string& label, const std::function<void(SheetFile&)>& change) {
    SheetFile changed = last_step_ == LastStep::trial && undo_label() == label ? undone_from_.back().desc : now_.desc;
    change(changed);
    add_step(label, build_edited(changed), LastStep::trial);
}

void Document::end_gesture() {
    in_gesture_ = false;
    last_step_ = last_step_ == LastStep::open_in_gesture ? LastStep::closed : last_step_;
}

void Document::move_step(std::vector<Step>& from, std::vector<Step>& to) {
    if (from.empty()) {
        return;
    }
    Version version = build_version(from.back().desc, file_, limits_, &now_);
    to.push_back({from.back().label, now_.desc});
    from.pop_back();
    last_step_ = LastStep::closed;
    followed_.clear();
    show(std::move(version));
}

} // namespace flipsheet::tool
