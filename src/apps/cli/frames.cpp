#include "apps/cli/command.hpp"
#include "apps/cli/outputs.hpp"

namespace flipsheet::tool {
namespace {

void write_frames(const Arguments& arguments) {
    const std::filesystem::path folder = arguments.path("out");
    const Sheet sheet = arguments.load_input();
    show_warnings(sheet);
    Outputs outputs(folder, sheet);
    const auto progress = progress_of("writing");
    for (int frame = 0; frame < sheet.frame_count(); ++frame) {
        if (sheet.is_picture(frame)) {
            outputs.write(concat(frame, ".png"), sheet.atlas().image(frame));
        }
        progress(frame + 1U, sheet.frame_names().size());
    }
    outputs.commit();
}

} // namespace

Command frames_command() {
    return {.name = "frames",
            .usage = "INPUT --out DIR",
            .summary = "Writes 0.png, 1.png, ...: each frame upright and untrimmed, with straight alpha.",
            .options = {{"out", "DIR", "The folder to write to, which is created if it is missing"}},
            .run = write_frames};
}

} // namespace flipsheet::tool
