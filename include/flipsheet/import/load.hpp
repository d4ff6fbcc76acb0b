#pragma once

#include <flipsheet/sheet/grid.hpp>

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace flipsheet {

/// Gives the content of a file in the host's own archive, or nothing if there is no such file.
using ReadFile = std::function<std::optional<std::vector<std::byte>>(const std::filesystem::path& file)>;

struct LoadOptions {
    Size cell{};   ///< Reads an image as a grid of such cells. Without it an image is one frame.
    Gap margin{};  ///< As in `Grid`.
    Gap spacing{}; ///< As in `Grid`.

    /// Of each frame, where the file gives no timing.
    AnyTime frame_duration = std::chrono::milliseconds(100);
    /// Resamples the frames to undo the scale that the file declares, so that art exported at 2x shrinks by half.
    /// To keep the detail instead, give sprites a scale of 1 / `info.scale`.
    bool apply_scale = false;

    /// The Aseprite layers or groups to draw, even if they are hidden; by default, the visible ones.
    /// Here and below, each is a name or a path such as "body/arm", and one that matches nothing is an error.
    std::vector<std::string> layers{};
    std::vector<std::string> hidden_layers{}; ///< Not drawn.
    std::vector<std::string> box_layers{};    ///< Not drawn; the bounds of each one's pixels become a box.
    std::vector<std::string> socket_layers{}; ///< Not drawn; the centre of those bounds becomes a socket.

    /// Replaces the disk. It is also asked for files that may not exist, since paths in descriptors are often wrong.
    ReadFile read{};
    /// Told, on the calling thread, how many images or frames have been decoded.
    std::function<void(std::size_t done, std::size_t total)> progress{};
    Limits limits{};

    int columns = 0; ///< With `rows`, another way to read an image as a grid; as in `Grid`.
    int rows = 0;
    bool slices_as_frames =
        false; ///< Each Aseprite slice becomes a frame, or a clip of frames, in place of the canvas.
    /// The node of a Godot scene, the DragonBones armature or the Spriter entity to read; by default, the first.
    std::string node{};
    std::vector<std::filesystem::path> exclude{}; ///< Files to pass over in a folder.
    /// Reads each image, of a folder, a list or alone, as a grid whose cells are one clip with the image's name:
    /// `Run.png` gives the clip `Run`, of the frames `Run/0`, `Run/1` and so on. It needs a grid, `rects` or
    /// `find_frames`.
    bool strips = false;

    /// With "_n", the image `hero_n.png` is the normal map of `hero.png`, and is no frame of a folder.
    std::string normal_suffix{};
    std::vector<std::string> normal_layers{}; ///< Aseprite layers that are not drawn, and make the normal map.

    std::vector<Color> key_colors{}; ///< Background colours, which become clear. Their alpha does not count.
    std::vector<Rect> rects{};       ///< In place of a grid, reads these parts of an image as its frames.
    bool find_frames = false;        ///< In place of a grid, reads the frames that the function of this name finds.
    /// The pivot of every frame, as a fraction of its size. {0.5, 1} lines up frames of uneven size by their feet.
    std::optional<Vec2> pivot{};
};

/// Reads a file of any supported format, which is told by its content, or a folder of images. The sheet's `name` is
/// the file's stem, less any `.sheet`, and its `info` lists every file that was read and what was guessed or ignored.
/// Needs no GL, and may run on several threads at once. Throws `Error`.
FLIPSHEET_API Sheet load(const std::filesystem::path& file, const LoadOptions& options = {});

/// Reads a sheet of any supported format from the bytes of its file. `name` stands for the file's path: any files that
/// it names are looked for from there. Throws `Error`.
FLIPSHEET_API Sheet load(std::span<const std::byte> bytes, const std::filesystem::path& name,
                         const LoadOptions& options = {});

/// Packs loose images into one sheet, named after their folder. Frames are in the order given, and numbered file
/// names become clips. With `strips`, each image is cut into a clip instead.
FLIPSHEET_API Sheet load_images(const std::vector<std::filesystem::path>& files, const LoadOptions& options = {});

} // namespace flipsheet
