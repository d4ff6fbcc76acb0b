#pragma once

#include "import/aseprite/blend.hpp"
#include "import/aseprite/metadata.hpp"
#include "import/parse/bytes.hpp"

#include <array>

namespace flipsheet::formats::aseprite {

using Palette = std::array<Color, 256>;

/// Pixels or tiles as they lie in the file. They are inflated only while they are drawn.
struct Stored {
    Size size{};
    std::string_view data{};
    bool compressed = true;
    std::size_t offset = 0; ///< In the file, for messages.
};

struct Layer {
    std::string name{};
    int parent = -1;
    int level = 0;
    int place_in_parent = 0;
    bool is_group = false;
    bool is_background = false;
    bool is_reference = false;
    bool visible = true;
    Blend mode = Blend::normal;
    int opacity = 255;
    std::optional<std::uint32_t> tileset{};
};

struct TileBits {
    std::size_t bytes = 0; ///< Of a tile; 0 in a cel of pixels.
    std::uint32_t id = 0;
    std::uint32_t flip_x = 0;
    std::uint32_t flip_y = 0;
    std::uint32_t flip_diagonal = 0;
};

struct Cel {
    Point at{};
    int opacity = 255;
    int z_index = 0;
    Stored content{};
    TileBits tiles{};
    std::string_view text{}; ///< Its user data, which linked cels share.
};

struct Tileset {
    Size tile{};
    std::uint32_t count = 0;
    bool first_is_empty = true;
    std::optional<Stored> strip{}; ///< None if the tiles are in another file.
};

struct FrameContent {
    std::map<int, Cel> cels{}; ///< By layer.
    std::size_t palette = 0;
};

/// An Aseprite file with nothing decoded. It points into the file's bytes.
struct Document {
    Size canvas{};
    std::size_t pixel_bytes = 4; ///< 1 is indexed, and 2 is greyscale.
    int transparent_index = 0;
    bool composes_groups = false;
    std::vector<Layer> layers{};
    std::vector<FrameContent> frames{};
    std::vector<Palette> palettes{};
    std::map<std::uint32_t, Tileset> tilesets{};
    Metadata metadata{};
};

/// Adds each frame's picture, and the boxes and sockets of the layers that the options name.
void draw_frames(Importer& importer, const Document& document);

} // namespace flipsheet::formats::aseprite
