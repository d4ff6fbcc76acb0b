#pragma once

#include "core/files.hpp"

#include <flipsheet/sheet/sheet.hpp>

#include <optional>
#include <set>

namespace flipsheet::tool {

/// In any letter case. `extension` is in lower case, such as ".png".
bool has_extension(const std::filesystem::path& file, std::string_view extension);

/// The files that a command writes into one folder, which it creates. None may be a file that `source` was read from.
/// Until `commit`, a failure leaves nothing behind.
class Outputs {
public:
    Outputs(std::filesystem::path folder, const Sheet& source);
    Outputs(const Outputs&) = delete;
    Outputs& operator=(const Outputs&) = delete;
    ~Outputs();

    void write(const std::filesystem::path& name, std::string_view content);
    void write(const std::filesystem::path& name, const Image& png);
    void commit();
    /// The same, but it refuses to replace any file other than the `earlier` outputs, and removes the rest of those.
    void commit_replacing(const std::vector<std::filesystem::path>& earlier);

private:
    void add_name(const std::filesystem::path& name);
    void clean_up() noexcept;

    std::filesystem::path folder_;
    std::set<std::filesystem::path> inputs_;
    std::set<std::filesystem::path> names_;
    std::vector<std::filesystem::path> created_; ///< Folders, innermost first.
    std::optional<StagedFiles> staged_;
};

} // namespace flipsheet::tool
