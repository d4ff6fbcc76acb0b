#include "apps/cli/command.hpp"
#include "core/files.hpp"

// Without <regex> it builds in a fraction of the time.
#define CXXOPTS_NO_REGEX
#include <cxxopts.hpp>

#include <algorithm>
#include <csignal>
#include <iomanip>
#include <iostream>

namespace flipsheet::tool {
namespace {

std::vector<Command> all_commands() {
    std::vector<Command> commands;
    commands.push_back(info_command());
    commands.push_back(frames_command());
    commands.push_back(trace_command());
    commands.push_back(pose_command());
    commands.push_back(render_command());
    commands.push_back(pack_command());
    commands.push_back(check_gpu_command());
#ifdef FLIPSHEET_HAS_EDITOR
    commands.push_back(edit_command());
    commands.push_back(view_command());
#endif
    return commands;
}

void print_overview(std::ostream& out, const std::vector<Command>& commands) {
    out << "Inspects, edits, converts and packs sprite sheets.\n\nUsage:\n";
    for (const Command& command : commands) {
        out << "  flipsheet " << std::left << std::setw(6) << command.name << ' ' << command.usage << "\n      "
            << command.summary << '\n';
    }
    out << "\nINPUT is a sheet file, a folder of images, an image (--cell WxH reads it as a grid, and several as\n"
           "strips), a GIF, or a file of Aseprite, TexturePacker, Phaser, PixiJS, libGDX, Starling, Cocos, Godot,\n"
           "DragonBones or Spriter.\n"
           "'info' and 'render' also take a map of Tiled or LDtk, and a BMFont or TrueType font.\n"
           "'flipsheet COMMAND --help' lists a command's options, and 'flipsheet --version' gives the version.\n"
           "The exit status is 0, 1 for a bad file or a failed check, or 2 for bad usage.\n";
}

void add_options(cxxopts::Options& parser, const std::string& group, const std::vector<Option>& options) {
    for (const Option& option : options) {
        const auto value = option.value.empty() ? cxxopts::value<bool>() : cxxopts::value<std::string>();
        parser.add_options(group)(option.name, option.help, value, option.value);
    }
}

/// `argv` starts at the command's name.
void run(const Command& command, int argc, const char* const* argv) try {
    cxxopts::Options parser("flipsheet " + command.name, command.summary + "\n");
    parser.custom_help(command.usage).positional_help("").set_width(110);
    add_options(parser, "", command.options);
    parser.add_options()("h,help", "Show this help");
    if (command.loads) {
        add_options(parser, "Loading", loading_options());
    }

    const cxxopts::ParseResult result = parser.parse(argc, argv);
    if (result.count("help") > 0) {
        std::cout << parser.help();
        return;
    }
    Arguments arguments;
    for (const cxxopts::KeyValue& option : result.arguments()) {
        arguments.given[option.key()].push_back(option.value());
    }
    for (const std::string& input : result.unmatched()) {
        arguments.inputs.push_back(utf8_path(input));
    }
    if (arguments.inputs.empty() && command.needs_input) {
        throw UsageError("INPUT is missing");
    }
    if (arguments.inputs.size() > 1 && !command.takes_several_inputs && !arguments.cuts_images()) {
        throw UsageError(concat("'", command.name, "' takes one INPUT, so '", result.unmatched()[1],
                                "' is one too many; to read several images as strips, give --cell"));
    }
    command.run(arguments);
} catch (const cxxopts::exceptions::parsing& error) {
    throw UsageError(error.what());
}

int dispatch(int argc, const char* const* argv) {
    const std::vector<Command> commands = all_commands();
    if (argc < 2) {
        print_overview(std::cerr, commands);
        return 2;
    }
    const std::string_view name = argv[1];
    const auto command = std::ranges::find(commands, name, &Command::name);
    try {
        if (command != commands.end()) {
            run(*command, argc - 1, argv + 1);
        } else if (name == "--help" || name == "-h" || name == "help") {
            print_overview(std::cout, commands);
        } else if (name == "--version") {
            std::cout << "flipsheet " FLIPSHEET_VERSION "\n";
        } else {
            throw UsageError(concat("there is no command '", name, "'"));
        }
        if (!std::cout.flush()) {
            throw Error(ErrorCode::io, "cannot write to standard output");
        }
        return 0;
    } catch (const UsageError& error) {
        std::cerr << "flipsheet: " << error.what() << "\nTry 'flipsheet "
                  << (command != commands.end() ? command->name + " " : "") << "--help'.\n";
        return 2;
    } catch (const std::bad_alloc&) {
        std::cerr << "flipsheet: there is not enough memory\n";
    } catch (const std::exception& error) {
        std::cerr << "flipsheet: " << error.what() << '\n';
    }
    return 1;
}

} // namespace
} // namespace flipsheet::tool

int main(int argc, char** argv) {
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN); // A write past a limit on file size then fails, and is cleaned up after.
#endif
    std::ios::sync_with_stdio(false);
    return flipsheet::tool::dispatch(argc, argv);
}
