#pragma once

#include "import/importer.hpp"

namespace flipsheet::formats::aseprite {

struct Tag {
    std::string name{};
    IndexRange frames{};
    Direction direction = Direction::forward;
    int repeat = 0;
    std::string text{}; ///< Its user data.
};

/// Holds from its frame until the next key.
struct SliceKey {
    int frame = 0;
    Rect bounds{};                ///< Empty hides the slice.
    std::optional<Point> pivot{}; ///< From the top left of the bounds, as is `center`.
    std::optional<Rect> center{}; ///< Of a nine-slice.
};

struct Slice {
    std::string name{};
    std::vector<SliceKey> keys{};
};

/// All but the pixels, which Aseprite's own files and its JSON both hold.
struct Metadata {
    Durations durations{}; ///< One for each frame.
    std::vector<Tag> tags{};
    std::vector<Slice> slices{};
    std::multimap<int, std::string> texts{}; ///< The user data of cels, by frame.
};

/// Adds tags, which must lie within the frames, as clips; user data as markers; and slices as boxes and sockets.
/// The frames themselves need not have been added yet.
void add_clips_and_shapes(Importer& importer, Metadata& metadata);
/// After that and the frames, moves each frame's pivot to where a slice says.
void set_pivots(Importer& importer, const Metadata& metadata);

} // namespace flipsheet::formats::aseprite
