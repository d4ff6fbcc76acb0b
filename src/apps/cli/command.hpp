#pragma once

// What a command of the tool is, and what it is given.

#include <flipsheet/import/load.hpp>

#include <filesystem>
#include <map>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace flipsheet::tool {

/// A fault in the command line. The tool exits with 2.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

struct Option {
    std::string name{};
    std::string value{}; ///< What the help calls its value; empty for a switch.
    std::string help{};
};

/// A parsed command line. Asking for a value that is missing or malformed throws `UsageError`.
struct Arguments {
    std::vector<std::filesystem::path> inputs{};             ///< At least one, if the command needs it.
    std::map<std::string, std::vector<std::string>> given{}; ///< Each option's values, in order.

    [[nodiscard]] bool has(const std::string& option) const { return given.contains(option); }
    /// The last one, if it was given several times.
    [[nodiscard]] const std::string& text(const std::string& option) const;
    [[nodiscard]] std::vector<std::string> texts(const std::string& option) const;
    [[nodiscard]] std::filesystem::path path(const std::string& option) const;
    [[nodiscard]] int integer(const std::string& option, int least, int most) const;
    [[nodiscard]] int integer_or(const std::string& option, int fallback, int least, int most) const {
        return has(option) ? integer(option, least, most) : fallback;
    }
    /// Given in milliseconds, perhaps with a fraction; zero or more.
    [[nodiscard]] Time time(const std::string& option) const;

    [[nodiscard]] bool cuts_images() const {
        return has("cell") || has("columns") || has("rect") || has("find-frames");
    }
    /// From the options for loading.
    [[nodiscard]] LoadOptions load_options() const;
    /// The input, or several as strips, with progress on a terminal. Its warnings are left to the caller.
    [[nodiscard]] Sheet load_input() const;
    /// The one that `--clip` names or, without that, the sheet's only clip.
    [[nodiscard]] const Clip& clip_of(const Sheet& sheet) const;
    /// The numbers of those that `--skin` names.
    [[nodiscard]] std::vector<int> skins_of(const Sheet& sheet) const;
};

struct Command {
    std::string name{};
    std::string usage{}; ///< What follows the name.
    std::string summary{};
    std::vector<Option> options{};
    bool takes_several_inputs = false; ///< Of any kind. Every command takes several strips.
    /// Reports a failure by throwing.
    void (*run)(const Arguments&) = nullptr;
    bool needs_input = true;
    bool loads = true; ///< It has the options for loading.
};

/// The options of `Arguments::load_options`.
std::vector<Option> loading_options();

/// Prints them to standard error.
void show_warnings(const Sheet& sheet);
/// Keeps a line such as "writing 120/800" on standard error, if that is a terminal and the work is slow.
std::function<void(std::size_t done, std::size_t total)> progress_of(std::string activity);

Command info_command();
Command frames_command();
Command trace_command();
Command pose_command();
Command render_command();
Command pack_command();
Command check_gpu_command();
/// Opens the editor. It exists only where `FLIPSHEET_HAS_EDITOR` is defined.
Command edit_command();
/// Opens the viewer, which is a part of the editor.
Command view_command();

} // namespace flipsheet::tool
