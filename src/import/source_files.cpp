#include "import/source_files.hpp"
#include "atlas/image/image_format.hpp"
#include "import/parse/encoding.hpp"
#include "import/parse/names.hpp"
#include "import/parse/strings.hpp"

#include <algorithm>

namespace flipsheet::formats {

namespace fs = std::filesystem;

namespace {

constexpr std::size_t most_warnings = 100;
constexpr std::size_t longest_path = 4096;
/// How much of the end of a wrong path is tried.
constexpr int most_folders_kept = 4;

bool is_system_file(const std::string& name) {
    const std::string lower = lower_case(name);
    return name.starts_with('.') || name.ends_with('~') || name == "__MACOSX" || name == "@eaDir" || name == "Icon\r" ||
           lower == "thumbs.db" || lower == "ehthumbs.db" || lower == "desktop.ini" || lower == "$recycle.bin";
}

std::string with_slashes(std::string_view named) {
    if (named.size() > longest_path || named.find('\0') != std::string_view::npos) {
        corrupt(concat(cite(named), " is not a file's name"));
    }
    std::string path(named);
    std::ranges::replace(path, '\\', '/');
    return path;
}

/// A path to another machine is never followed.
bool can_follow(std::string_view path) { return !path.empty() && !path.starts_with("//"); }

/// "c/d.png" and "d.png" of "a:/b/c/d.png", and so on, longest first.
std::vector<std::string_view> endings(std::string_view path) {
    std::vector<std::string_view> found;
    for (std::size_t end = path.size(); end > 0 && found.size() <= most_folders_kept;) {
        const std::size_t start = path.rfind('/', end - 1) + 1;
        const std::string_view part = path.substr(start, end - start);
        if (part.empty() || part == ".." || part.ends_with(':')) {
            break;
        }
        found.insert(found.begin(), path.substr(start));
        end = std::max<std::size_t>(start, 1) - 1;
    }
    return found;
}

/// Names an image that differs from a missing one only in its extension.
std::string near_match(const fs::path& missing) {
    for (const std::string& name : SourceFiles::list(missing.parent_path())) {
        if (!image_extension(name).empty() &&
            lower_case(path_text(utf8_path(name).stem())) == lower_case(path_text(missing.stem()))) {
            return concat("; there is ", cite(name), ", so change the name in the descriptor if that is meant");
        }
    }
    return "";
}

} // namespace

void corrupt(const std::string& cause) { throw Error(ErrorCode::corrupt, cause); }
void unsupported(const std::string& cause) { throw Error(ErrorCode::unsupported, cause); }

void check_nesting(int depth, const Limits& limits) {
    constexpr int deepest = 256;
    if (depth > deepest) {
        throw Error(ErrorCode::over_limit, concat("the nesting is over the limit of ", deepest));
    }
    if (depth > limits.nesting) {
        throw over_own_limit("nesting", "the nesting is over the limit of ", limits.nesting);
    }
}

void SourceFiles::warn(const std::string& warning) {
    std::vector<std::string>& warnings = info.warnings;
    if (warnings.size() <= most_warnings && std::ranges::count(warnings, warning) == 0) {
        warnings.push_back(warnings.size() < most_warnings ? warning : "further warnings were left out");
    }
}

bool has_pixels(std::string_view start) {
    return image_format(start) != ImageFormat::unknown || !unread_image_format(start).empty() || is_gif(start) ||
           is_webp(start) || is_aseprite(start);
}

void SourceFiles::check_text_size(std::uintmax_t size) const {
    check_file_size(size, max_image_file_bytes);
    if (const std::size_t limit = options_.limits.descriptor_bytes; size > limit) {
        throw over_own_limit("descriptor_bytes", "its ", size, " bytes are over the limit of ", limit);
    }
}

File& SourceFiles::keep(const fs::path& path, std::vector<std::byte> bytes) {
    File& file = open_[path.lexically_normal()] = {.path = path, .storage = std::move(bytes)};
    file.bytes = as_chars(file.storage);
    info.files.push_back(path);
    return file;
}

bool SourceFiles::exists(const fs::path& path) {
    if (on_disk()) {
        std::error_code ignored;
        return fs::is_regular_file(path, ignored);
    }
    const fs::path normal = path.lexically_normal();
    if (open_.contains(normal)) {
        return true;
    }
    std::optional<std::vector<std::byte>> bytes = options_.read(normal);
    if (bytes) {
        keep(normal, std::move(*bytes));
    }
    return bytes.has_value();
}

File& SourceFiles::open(const fs::path& path) {
    if (!on_disk() && !exists(path)) {
        throw Error(ErrorCode::io, "cannot read it: the archive has no such file");
    }
    if (const auto found = open_.find(path.lexically_normal()); found != open_.end()) {
        return found->second;
    }
    const std::uintmax_t size = regular_file_size(path);
    check_file_size(size, max_image_file_bytes);
    if (size > options_.limits.descriptor_bytes &&
        !has_pixels(as_chars(read_start(path, static_cast<std::size_t>(std::min<std::uintmax_t>(size, 64)))))) {
        check_text_size(size);
    }
    return keep(path, read_start(path, static_cast<std::size_t>(size)));
}

std::optional<fs::path> SourceFiles::in_any_case(fs::path folder, const fs::path& rest) {
    if (fs::path exact = folder / rest; exists(exact)) {
        return exact;
    }
    if (!on_disk()) {
        return std::nullopt;
    }
    for (const fs::path& part : rest) {
        std::error_code ignored;
        if (fs::exists(folder / part, ignored)) {
            folder /= part;
            continue;
        }
        const auto [names, is_new] = names_by_lower_case_.try_emplace(folder);
        for (const std::string& name : is_new ? list(folder) : std::vector<std::string>()) {
            names->second.try_emplace(lower_case(name), name);
        }
        const auto name = names->second.find(lower_case(path_text(part)));
        if (name == names->second.end()) {
            return std::nullopt;
        }
        folder /= utf8_path(name->second);
    }
    return exists(folder) ? std::optional(folder) : std::nullopt;
}

File& SourceFiles::find(std::string_view named, const fs::path& folder, const std::vector<fs::path>& fallbacks) {
    const std::string path = with_slashes(named);
    std::optional<fs::path> found = can_follow(path) ? in_any_case(folder, utf8_path(path)) : std::nullopt;
    const bool exact = found && *found == folder / utf8_path(path);
    for (const std::string_view ending : endings(path)) {
        found = found ? found : in_any_case(folder, utf8_path(ending));
    }
    for (const fs::path& fallback : fallbacks) {
        found = found ? found : in_any_case(fallback.parent_path(), fallback.filename());
    }
    if (!found) {
        const std::string missing = named.empty() && !fallbacks.empty() ? path_text(fallbacks.front()) : path;
        if (lower_case(missing).find(".pvr") != std::string::npos) {
            unsupported(concat(cite(missing), " is a PVR texture, which is not supported; export it as PNG"));
        }
        throw Error(ErrorCode::io,
                    concat("cannot find the file ", cite(missing),
                           on_disk() && can_follow(missing) ? near_match(folder / utf8_path(missing)) : ""));
    }
    if (!exact && !named.empty()) {
        warn(concat("there is no ", cite(named), ", so ", cite(path_text(*found)), " was read instead"));
    }
    return *at_place(path_text(*found), [&] { return &open(*found); });
}

File& SourceFiles::find_from(std::string_view named, const fs::path& folder, std::span<const fs::path> roots) {
    const std::string path = with_slashes(named);
    const auto leads_on = [&](const fs::path& root) { return can_follow(path) && exists(root / utf8_path(path)); };
    const auto root = leads_on(folder) ? roots.end() : std::ranges::find_if(roots, leads_on);
    return find(named, root == roots.end() ? folder : *root);
}

std::vector<std::string> SourceFiles::list(const fs::path& folder) {
    std::vector<std::string> names;
    std::error_code failure;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, failure), end; !failure && entry != end;
         entry.increment(failure)) {
        if (std::string name = path_text(entry->path().filename()); !is_system_file(name)) {
            names.push_back(std::move(name));
        }
    }
    std::ranges::sort(names, natural_less);
    return names;
}

std::string SourceFiles::text_of(const File& file) const {
    if (file.bytes.starts_with("bplist")) {
        unsupported("it is a binary property list, which is not supported; convert it with `plutil -convert xml1`");
    }
    if (file.bytes.starts_with("RSRC") || file.bytes.starts_with("RSCC")) {
        unsupported("it is a binary Godot resource, which is not supported; save it as .tres");
    }
    check_text_size(file.bytes.size());
    return decode_text(file.bytes);
}

std::vector<fs::path> folders_above(const fs::path& folder, const SourceFiles& files) {
    std::error_code ignored;
    fs::path next =
        ((files.on_disk() ? fs::absolute(folder / ".", ignored) : folder) / "").lexically_normal().parent_path();
    std::vector<fs::path> above;
    while (next.has_relative_path()) {
        next = next.parent_path();
        above.push_back(next);
    }
    return above;
}

} // namespace flipsheet::formats
