// What `flipsheet pack` adds to TexturePacker's JSON, for all that the format has no place for.

#include "import/formats.hpp"
#include "import/parse/spellings.hpp"
#include "import/parse/tree.hpp"

#include <cmath>

namespace flipsheet::formats {
namespace {

template <class Enum> Enum read_enum(const Value& value, const Spellings& spellings) {
    if (const std::optional<Enum> found = spelt<Enum>(value.string_or(spellings[0]), spellings)) {
        return *found;
    }
    value.must_be(concat(spellings[0], ", ", spellings[1], ", ", spellings[2], " or ", spellings[3]));
}

IndexRange read_range(const Value& value) { return {value["first"].integer(), value["last"].integer()}; }

ClipDesc read_clip(const Value& value) {
    ClipDesc clip{.name = std::string(value["name"].string()),
                  .direction = read_enum<Direction>(value["direction"], direction_spellings),
                  .repeat = value["repeat"].integer_or(0)};
    for (const Value frame : value["frames"]) {
        clip.frames.push_back(frame.integer());
    }
    for (const Value duration : value["durations_ms"]) {
        clip.durations.push_back(duration.duration(0.001));
    }
    if (const Value loop = value["loop"]) {
        clip.loop = read_range(loop);
    }
    for (const Value marker : value["markers"]) {
        clip.markers.push_back({std::string(marker["name"].string()), marker["index"].integer()});
    }
    for (const Value window : value["windows"]) {
        clip.windows.push_back({std::string(window["name"].string()), read_range(window)});
    }
    return clip;
}

void add_shape(Importer& importer, const Value& value, const std::variant<Rect, Vec2>& shape) {
    const int frame = value["frame"].integer();
    if (frame < 0 || frame >= importer.frame_count()) {
        value.fail(concat("there is no frame ", frame));
    }
    importer.add_shape(std::string(value["name"].string()), {frame, frame}, shape);
}

} // namespace

void import_packed(Importer& importer, const Value& extras) {
    if (const int version = extras["version"].integer(); version != 1) {
        extras.fail(concat("version ", version, " of flipsheet's own data needs a newer flipsheet"),
                    ErrorCode::unsupported);
    }
    importer.sampling = {read_enum<Filter>(extras["filter"], filter_spellings),
                         extras["soft_edges"].boolean_or(false) ? Edge::soft : Edge::clamp};
    for (const Value clip : extras["clips"]) {
        importer.add_clip(read_clip(clip));
    }
    for (const Value box : extras["boxes"]) {
        add_shape(importer, box, Rect{box["x"].integer(), box["y"].integer(), box["w"].integer(), box["h"].integer()});
    }
    for (const Value socket : extras["sockets"]) {
        const Pair point = socket.pair("x", "y");
        if (std::abs(point.x) + std::abs(point.y) > 1e12) {
            socket.fail("the socket is out of range");
        }
        add_shape(importer, socket, Vec2{point.x, point.y});
    }
}

} // namespace flipsheet::formats
