#pragma once

#include "core/files.hpp"

#include <flipsheet/import/load.hpp>

#include <map>

namespace flipsheet::formats {

[[noreturn]] void corrupt(const std::string& cause);
[[noreturn]] void unsupported(const std::string& cause);

/// Throws `Error` if `depth` is over the limit, or over what the stack is sure to hold.
void check_nesting(int depth, const Limits& limits);

struct File {
    std::filesystem::path path{};
    std::string_view bytes{};
    std::vector<std::byte> storage{}; ///< Empty if the bytes are the caller's.

    [[nodiscard]] std::filesystem::path folder() const { return path.parent_path(); }
};

constexpr bool is_gif(std::string_view bytes) { return bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a"); }
constexpr bool is_webp(std::string_view bytes) {
    return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}
constexpr bool is_aseprite(std::string_view bytes) { return bytes.size() >= 6 && bytes.substr(4, 2) == "\xE0\xA5"; }

/// Whether a file that starts so is an image of any kind, whether or not flipsheet reads it.
bool has_pixels(std::string_view start);

/// All that one load reads, from the disk or the host's archive, and its record of that. Each file is read once.
class SourceFiles {
public:
    explicit SourceFiles(const LoadOptions& options) : options_(options) {}

    SheetInfo info;

    /// Repeats are dropped, and so is all that comes after the first hundred.
    void warn(const std::string& warning);

    [[nodiscard]] bool on_disk() const { return !options_.read; }
    [[nodiscard]] bool exists(const std::filesystem::path& path);
    /// Errors leave it to the caller to name the file.
    File& open(const std::filesystem::path& path);
    /// Opens a file that a descriptor in `folder` names. Failing that it guesses, with a warning: another letter case,
    /// the end of the path alone, and then each of `fallbacks`.
    File& find(std::string_view named, const std::filesystem::path& folder,
               const std::vector<std::filesystem::path>& fallbacks = {});
    /// The same for a path that starts at `folder` or else at the first of `roots` from which it leads to a file.
    File& find_from(std::string_view named, const std::filesystem::path& folder,
                    std::span<const std::filesystem::path> roots);
    /// The names in a folder on disk, in natural order, without what operating systems leave there.
    static std::vector<std::string> list(const std::filesystem::path& folder);

    /// The content as UTF-8; see `decode_text`.
    [[nodiscard]] std::string text_of(const File& file) const;

private:
    std::optional<std::filesystem::path> in_any_case(std::filesystem::path folder, const std::filesystem::path& rest);
    File& keep(const std::filesystem::path& path, std::vector<std::byte> bytes);
    void check_text_size(std::uintmax_t size) const;

    const LoadOptions& options_;
    std::map<std::filesystem::path, File> open_;
    std::map<std::filesystem::path, std::map<std::string, std::string>> names_by_lower_case_;
};

/// The folders above `folder`, nearest first. A path in an archive ends at the archive's root.
std::vector<std::filesystem::path> folders_above(const std::filesystem::path& folder, const SourceFiles& files);

} // namespace flipsheet::formats
