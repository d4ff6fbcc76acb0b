#include "apps/editor/sheet_document.hpp"

#include "apps/editor/sheet_file_text.hpp"
#include "apps/editor/suggest_grid.hpp"
#include "core/files.hpp"

namespace flipsheet::tool {

namespace fs = std::filesystem;
using formats::SheetFile;

namespace {

/// Without "..", or a slash at the end.
fs::path whole_path(const fs::path& path) {
    std::error_code ignored;
    const fs::path whole = fs::absolute(path, ignored).lexically_normal();
    return whole.has_filename() ? whole : whole.parent_path();
}

std::string path_from(const fs::path& folder, const fs::path& file) {
    std::error_code ignored;
    // ".." leads out of the folder that a link points at, so links are followed first.
    const fs::path inside = file.lexically_relative(folder);
    const bool goes_up = inside.empty() || *inside.begin() == "..";
    const fs::path relative = goes_up ? fs::proximate(file.parent_path(), folder, ignored) / file.filename() : inside;
    return path_text(relative.lexically_normal());
}

/// Makes the paths of a file in one folder right for a file in another.
void move_paths(SheetFile& desc, const fs::path& from, const fs::path& to) {
    const auto move = [&](std::string& path) {
        std::ranges::replace(path, '\\', '/');
        path = utf8_path(path).is_absolute() ? path : path_from(to, from / utf8_path(path));
    };
    if (from == to) {
        return;
    }
    std::ranges::for_each(desc.sources, move, &formats::SourceEntry::path);
    if (desc.palette) {
        move(desc.palette->path);
    }
}

/// Equal for descriptions to which `load_source` gives the same.
std::string source_key(const SheetFile& desc) {
    SheetFile key{.source_is_list = desc.source_is_list,
                  .import = desc.import,
                  .frame_ms = desc.frame_ms,
                  .palette = desc.palette};
    for (const formats::SourceEntry& source : desc.sources) {
        key.sources.push_back({source.path});
    }
    return concat(desc.is_cut(), sheet_file_text(key));
}

std::optional<std::string> content_on_disk(const fs::path& file, const Limits& limits) {
    std::error_code ignored;
    if (!fs::exists(file, ignored)) {
        return std::nullopt;
    }
    return at_place(path_text(file), [&] { return std::string(as_chars(read_file(file, limits.descriptor_bytes))); });
}

std::optional<SheetFile> sheet_file_at(const fs::path& file, const Limits& limits) {
    return at_place(path_text(file), [&] { return formats::read_sheet_file(file, limits); });
}

/// Beside the art. That of a folder lies outside it, and that of several images is named after theirs.
fs::path file_for_art(const std::vector<fs::path>& inputs) {
    const fs::path first = whole_path(inputs.front());
    std::error_code ignored;
    if (inputs.size() > 1) {
        return first.parent_path() / (first.parent_path().filename() += ".sheet.json");
    }
    return first.parent_path() /
           ((fs::is_directory(first, ignored) ? first.filename() : first.stem()) += ".sheet.json");
}

SheetFile describe_art(const std::vector<fs::path>& inputs, const fs::path& folder, const LoadOptions& options) {
    SheetFile desc{.source_is_list = inputs.size() > 1 || (options.strips && !fs::is_directory(inputs.front())),
                   .import = options};
    for (const fs::path& input : inputs) {
        desc.sources.push_back({path_from(folder, whole_path(input))});
    }
    if (options.frame_duration != LoadOptions{}.frame_duration) {
        desc.frame_ms = std::chrono::duration<double, std::milli>(options.frame_duration).count();
    }
    if (options.cell != Size{} || options.columns != 0) {
        desc.grid = {Grid{options.cell, options.columns, options.rows, options.margin, options.spacing}};
    }
    desc.import = formats::parse_sheet_file(sheet_file_text(desc), options.limits).import; // Only what is stored.
    return desc;
}

/// Whether `saved` was made for the same art, and the command line asks for nothing else.
bool continues(const SheetFile& saved, const SheetFile& wanted) {
    const SheetFile plain{.sources = wanted.sources, .source_is_list = wanted.source_is_list};
    return sheet_file_text(wanted) == sheet_file_text(plain) &&
           std::ranges::is_permutation(saved.sources, wanted.sources, {}, &formats::SourceEntry::path,
                                       &formats::SourceEntry::path);
}

} // namespace

fs::path with_sheet_extension(fs::path file) { return file.extension() == ".json" ? file : file += ".sheet.json"; }

Document::Document(const std::vector<fs::path>& inputs, const LoadOptions& options)
    : options_(options), now_(open(inputs)) {
    art_watch_.watch(now_.uncut.info.files);
    note_saved(disk_content_);
}

Document::Version Document::open(const std::vector<fs::path>& inputs) {
    const bool is_sheet_file = inputs.size() == 1 && sheet_file_at(inputs.front(), options_.limits);
    file_ = is_sheet_file ? whole_path(inputs.front()) : file_for_art(inputs);
    SheetFile desc = describe_art(inputs, file_.parent_path(), options_);
    options_ = {.limits = options_.limits};
    std::error_code ignored;
    std::optional<SheetFile> saved;
    if (fs::is_regular_file(file_, ignored)) {
        saved = sheet_file_at(file_, options_.limits);
    }
    if (saved && (is_sheet_file || continues(*saved, desc))) {
        disk_content_ = content_on_disk(file_, options_.limits);
        return read_from_disk();
    }
    Version plain = build(desc, nullptr);
    const std::string& format = plain.uncut.info.format;
    // Loose images with numbered names are frames already.
    if (format != "image" && !(format == "loose" && plain.uncut.find_clip("default") != nullptr)) {
        return plain;
    }
    desc.grid = {Grid{.columns = 1, .rows = 1}};
    const Version whole = build(desc, nullptr);
    const std::optional<Grid> suggested = suggest_grid(whole.uncut.atlas().pages());
    desc.grid = {suggested.value_or(Grid{})};
    return suggested ? build(desc, &whole) : plain;
}

Document::Version Document::build(SheetFile desc, const Version* earlier) const {
    const bool same_art = earlier != nullptr && source_key(earlier->desc) == source_key(desc);
    Sheet uncut = same_art ? earlier->uncut : formats::load_source(desc, file_, options_);
    Sheet source = formats::cut_source(desc, uncut, options_);
    Sheet sheet = formats::build_sheet(desc, source, options_);
    desc.has_lines = false;
    std::string text = sheet_file_text(desc);
    return {std::move(desc), std::move(text), std::move(uncut), std::move(source), std::move(sheet)};
}

/// An edit goes through the text, so that whatever can be saved can be loaded.
Document::Version Document::build_edited(const SheetFile& desc) const {
    SheetFile parsed;
    try {
        parsed = formats::parse_sheet_file(sheet_file_text(desc), options_.limits);
    } catch (const Error& error) {
        throw Error(error.code(), std::string(error.cause())); // Its line is in no file yet.
    }
    parsed.has_lines = false;
    return build(std::move(parsed), &now_);
}

Document::Version Document::read_from_disk() const {
    std::optional<SheetFile> desc = sheet_file_at(file_, options_.limits);
    return at_place(path_text(file_), [&] {
        if (!desc) {
            throw Error(ErrorCode::corrupt, "it is no longer a sheet file");
        }
        return build(std::move(*desc), nullptr);
    });
}

Sheet Document::source_for(const SheetFile& desc) const {
    const bool same_art = source_key(now_.desc) == source_key(desc);
    return formats::cut_source(desc, same_art ? now_.uncut : formats::load_source(desc, file_, options_), options_);
}

bool Document::can_slice() const {
    const std::string& format = now_.uncut.info.format;
    return desc().is_cut() || format == "image" || format == "loose";
}

std::optional<Grid> Document::suggested_grid() const {
    SheetFile whole = desc();
    whole.grid = {Grid{.columns = 1, .rows = 1}};
    return suggest_grid(source_for(whole).atlas().pages());
}

void Document::show(Version version) {
    now_ = std::move(version);
    art_watch_.watch(now_.uncut.info.files);
    ++revision_;
}

void Document::add_step(const std::string& label, Version version, LastStep kind) {
    if (version.text == now_.text) {
        return;
    }
    if (last_step_ == LastStep::closed || undo_label() != label) {
        undone_from_.push_back({label, now_.desc});
    }
    redone_from_.clear();
    last_step_ = kind;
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
    Version version = build(from.back().desc, &now_);
    to.push_back({from.back().label, now_.desc});
    from.pop_back();
    last_step_ = LastStep::closed;
    show(std::move(version));
}

void Document::note_saved(std::optional<std::string> content) {
    disk_content_ = std::move(content);
    saved_text_ = now_.text;
    disk_has_comments_ = std::exchange(now_.desc.has_comments, false);
    changed_on_disk_ = false;
    last_step_ = LastStep::closed;
    file_watch_.watch({file_});
}

std::optional<std::string> Document::loss_by_saving(const fs::path& target) const {
    const std::optional<std::string> content = content_on_disk(target, options_.limits);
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
    const std::optional<std::string> content = content_on_disk(whole, options_.limits);
    if (whole == file_ && content && content == disk_content_ && !modified()) {
        return;
    }
    std::error_code ignored;
    const bool is_art = std::ranges::any_of(now_.uncut.info.files,
                                            [&](const fs::path& art) { return fs::equivalent(art, whole, ignored); });
    // Its own file may have been broken since, and is still its own.
    if (is_art || (content && !(whole == file_ && disk_content_) && !sheet_file_at(whole, options_.limits))) {
        throw Error(ErrorCode::io,
                    concat(path_text(whole), ": it is ", is_art ? "a source of this sheet" : "not a sheet file",
                           ", and will not be overwritten; choose another name"));
    }
    SheetFile moved = now_.desc;
    move_paths(moved, file_.parent_path(), whole.parent_path());
    const std::string text = sheet_file_text(moved);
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
    file_ = whole;
    now_.desc = std::move(moved);
    now_.desc.has_comments = false;
    now_.text = text;
    note_saved(text);
    reload_error_.clear();
}

void Document::revert() {
    std::optional<std::string> content = content_on_disk(file_, options_.limits);
    Version version = read_from_disk();
    if (version.text != now_.text) {
        undone_from_.push_back({"Reload", now_.desc});
        redone_from_.clear();
    }
    show(std::move(version));
    note_saved(std::move(content));
    reload_error_.clear();
}

bool Document::follow_files() {
    try {
        art_is_stale_ = art_watch_.changed() || art_is_stale_;
        if (file_watch_.changed() && is_on_disk()) {
            changed_on_disk_ = content_on_disk(file_, options_.limits) != disk_content_;
            reload_error_.clear();
        }
        // What failed is tried again each time, since a file that only the new version names is not watched.
        if (changed_on_disk_ && !modified()) {
            revert();
        } else if (art_is_stale_) {
            show(build(now_.desc, nullptr));
            reload_error_.clear();
        } else {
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
