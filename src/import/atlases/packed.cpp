// What `flipsheet pack` adds to TexturePacker's JSON, for all that the format has no place for.

#include "import/atlases/playing_order.hpp"
#include "import/formats.hpp"
#include "import/parse/spellings.hpp"
#include "import/parse/tree.hpp"

#include <cmath>

namespace flipsheet::formats {
namespace {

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

void add_shape(Importer& importer, const Value& value, const AnyShape& shape) {
    const int frame = value["frame"].integer();
    if (frame < 0 || frame >= importer.frame_count()) {
        value.fail(concat("there is no frame ", frame));
    }
    importer.add_shape(std::string(value["name"].string()), {frame, frame}, shape);
}

Rect read_rect(const Value& value) {
    return {value["x"].integer(), value["y"].integer(), value["w"].integer(), value["h"].integer()};
}

void warn_of_unknown_keys(Importer& importer, const Value& object, std::initializer_list<std::string_view> known) {
    for (const Value member : object) {
        if (std::ranges::count(known, member.key()) == 0) {
            importer.warn(concat("the unknown key ", cite(member.key()), " in 'meta.flipsheet' was ignored"));
        }
    }
}

/// `animations` repeats the clips for other engines: in playing order or, from the first release, forwards.
void warn_of_edited_animations(Importer& importer, const Value& animations,
                               const std::map<std::string, ClipDesc, std::less<>>& clips) {
    for (const Value animation : animations) {
        const auto lists = [&](const std::vector<int>& frames) {
            return std::ranges::equal(animation.with_replaced(), frames, [&](const Value& name, int frame) {
                return frame >= 0 && frame < importer.frame_count() && name.kind() == Kind::string &&
                       name.string() == importer.frame_name(frame);
            });
        };
        const auto clip = clips.find(animation.key());
        if (clip == clips.end() || !(lists(clip->second.frames) || lists(playing_order(clip->second)))) {
            importer.warn(concat("the edit to ", cite(animation.key()),
                                 " in 'animations' was ignored; edit 'meta.flipsheet.clips'"));
        }
    }
    if (animations && animations.size() < clips.size()) {
        importer.warn("clips that were taken out of 'animations' are still read; edit 'meta.flipsheet.clips'");
    }
}

} // namespace

void import_packed(Importer& importer, const Value& root) {
    const Value extras = root["meta"]["flipsheet"];
    if (const int version = extras["version"].integer(); version != 1) {
        extras.fail(concat("version ", version, " of flipsheet's own data needs a newer flipsheet"),
                    ErrorCode::unsupported);
    }
    importer.sampling = {read_enum<Filter>(extras["filter"], filter_spellings),
                         extras["soft_edges"].boolean_or(false) ? Edge::soft : Edge::clamp};
    warn_of_unknown_keys(
        importer, extras,
        {"version", "filter", "soft_edges", "clips", "boxes", "sockets", "nine_slices", "facings", "machines"});
    std::map<std::string, ClipDesc, std::less<>> clips;
    for (const Value value : extras["clips"]) {
        warn_of_unknown_keys(importer, value,
                             {"name", "frames", "durations_ms", "direction", "repeat", "loop", "markers", "windows"});
        const ClipDesc clip = read_clip(value);
        importer.add_clip(clips[clip.name] = clip);
    }
    warn_of_edited_animations(importer, root["animations"], clips);
    import_machines(importer, extras);
    for (const Value slice : extras["nine_slices"]) {
        add_shape(importer, slice, NineSlice{read_rect(slice["bounds"]), read_rect(slice["center"])});
    }
    for (const Value box : extras["boxes"]) {
        add_shape(importer, box, read_rect(box));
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
