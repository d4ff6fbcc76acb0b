// The chunks of Aseprite's own files, .ase and .aseprite.

#include "import/aseprite/document.hpp"
#include "import/formats.hpp"

#include <algorithm>
#include <limits>

namespace flipsheet::formats {
namespace aseprite {
namespace {

enum Chunk {
    old_palette = 0x0004,
    old_palette_64 = 0x0011,
    layer = 0x2004,
    cel = 0x2005,
    cel_extra = 0x2006,
    color_profile = 0x2007,
    external_files = 0x2008,
    mask = 0x2016,
    path = 0x2017,
    tags = 0x2018,
    palette = 0x2019,
    user_data = 0x2020,
    slice = 0x2022,
    tileset = 0x2023,
};

class Parser {
public:
    explicit Parser(Importer& importer) : importer_(importer) {}

    Document parse(Bytes file) && {
        const int frame_count = read_header(file);
        importer_.expect_frames(static_cast<std::uint64_t>(frame_count));
        importer_.spend_pixels(times(area_of(document_.canvas), frame_count));
        document_.palettes.emplace_back().fill(transparent);
        for (int frame = 0; frame < frame_count; ++frame) {
            read_frame(file.sized_part("frame"));
        }
        fit_tags(frame_count);
        for (int frame = 0; frame < frame_count; ++frame) {
            for (const auto& entry : document_.frames[frame].cels) {
                if (const std::string_view text = entry.second.text; !text.empty()) {
                    importer_.spend_entries(1, text);
                    document_.metadata.texts.emplace(frame, text);
                }
            }
        }
        return std::move(document_);
    }

private:
    int read_header(Bytes& file) {
        Bytes in(file.take(128), 0, "header");
        in.take(6);
        const int frame_count = in.u16();
        document_.canvas = {in.u16(), in.u16()};
        if (frame_count == 0 || area_of(document_.canvas) == 0) {
            in.fail("it has no frames, or a canvas of no size");
        }
        check_size(document_.canvas.width, document_.canvas.height, importer_.limits);
        const int depth = in.u16();
        if (depth != 8 && depth != 16 && depth != 32) {
            in.fail(concat("there is no colour depth of ", depth, " bits"));
        }
        document_.pixel_bytes = static_cast<std::size_t>(depth / 8);
        const std::uint32_t flags = in.u32();
        has_opacity_ = (flags & 1U) != 0;
        document_.composes_groups = (flags & 2U) != 0;
        speed_ = in.u16();
        in.take(8);
        document_.transparent_index = in.u8();
        in.take(5);
        if (const Size pixel{in.u8(), in.u8()}; area_of(pixel) > 0 && pixel.width != pixel.height) {
            importer_.warn(concat("its pixel ratio of ", pixel.width, ":", pixel.height, " was ignored"));
        }
        return frame_count;
    }

    void read_frame(Bytes in) {
        if (in.u16() != 0xF1FA) {
            in.fail(concat("frame ", document_.frames.size(), " lacks its magic number"));
        }
        const int old_count = in.u16();
        const int own_duration = in.u16();
        in.take(2);
        const std::uint32_t count = in.u32();
        const int duration = own_duration != 0 ? own_duration : speed_;
        document_.metadata.durations.push_back(duration != 0 ? std::chrono::milliseconds(duration)
                                                             : Time{importer_.options.frame_duration});
        document_.frames.push_back({.palette = document_.palettes.size() - 1});
        last_cel_ = nullptr;
        for (std::uint32_t left = count != 0 ? count : static_cast<std::uint32_t>(old_count); left > 0; --left) {
            read_chunk(in.sized_part("chunk"));
        }
    }

    void read_chunk(Bytes in) {
        const int type = in.u16();
        if (type != user_data && type != cel_extra) {
            last_cel_ = nullptr;
            next_tag_ = no_tag;
        }
        switch (type) {
        case old_palette: return read_old_palette(in, 255);
        case old_palette_64: return read_old_palette(in, 63);
        case palette: return read_palette(in);
        case layer: return read_layer(in);
        case cel: return read_cel(in);
        case tags: return read_tags(in);
        case user_data: return read_user_data(in);
        case slice: return read_slice(in);
        case tileset: return read_tileset(in);
        case color_profile: return in.u16() == 2 ? importer_.warn("its ICC colour profile was ignored") : void();
        case cel_extra:
        case external_files:
        case mask:
        case path: return;
        default: return importer_.warn(concat("chunks of the unknown type ", type, " were ignored"));
        }
    }

    /// The current frame's own, which later frames keep.
    Palette& palette_to_change() {
        std::vector<Palette>& palettes = document_.palettes;
        const std::span<FrameContent> frames = document_.frames;
        if (frames.size() > 1 && frames.back().palette == frames[frames.size() - 2].palette) {
            palettes.push_back(palettes.back());
            frames.back().palette = palettes.size() - 1;
        }
        return palettes.back();
    }

    void read_old_palette(Bytes in, int brightest) {
        if (has_new_palette_) {
            return;
        }
        Palette& colors = palette_to_change();
        const auto channel = [&] {
            const int value = in.u8();
            return static_cast<std::uint8_t>(brightest == 63 ? value << 2 | value >> 4 : value);
        };
        std::size_t index = 0;
        for (int packets = in.u16(); packets > 0; --packets) {
            index += in.u8();
            const int count = in.u8();
            for (const std::size_t end = index + (count == 0 ? 256 : count); index < end; ++index) {
                const Color color{channel(), channel(), channel()};
                if (index < colors.size()) {
                    colors[index] = color;
                }
            }
        }
    }

    void read_palette(Bytes in) {
        has_new_palette_ = true;
        Palette& colors = palette_to_change();
        in.take(4);
        const std::uint32_t first = in.u32();
        const std::uint32_t last = in.u32();
        in.take(8);
        for (std::uint32_t index = first; index <= last && index < colors.size(); ++index) {
            const bool has_name = (in.u16() & 1) != 0;
            colors[index] = {in.u8(), in.u8(), in.u8(), in.u8()};
            if (has_name) {
                in.string();
            }
        }
    }

    void read_layer(Bytes in) {
        const int flags = in.u16();
        const int type = in.u16();
        Layer added{.level = in.u16(),
                    .is_group = type == 1,
                    .is_background = (flags & 8) != 0,
                    .is_reference = (flags & 64) != 0,
                    .visible = (flags & 1) != 0};
        in.take(4);
        const int mode = in.u16();
        const int opacity = in.u8();
        in.take(3);
        added.name = in.string();
        if (type > 2 || mode > static_cast<int>(Blend::divide)) {
            in.fail(concat("layer ", cite(added.name), " has the unknown ", type > 2 ? "type " : "blend mode ",
                           type > 2 ? type : mode),
                    ErrorCode::unsupported);
        }
        if (type == 2) {
            added.tileset = in.u32();
        }
        if (!added.is_background) {
            added.mode = static_cast<Blend>(mode);
            added.opacity = has_opacity_ || added.is_group ? opacity : 255;
        }
        nest(added, in);
        document_.layers.push_back(std::move(added));
    }

    /// Only its level tells a layer's group: the last one read a level above.
    void nest(Layer& added, const Bytes& in) {
        const std::vector<Layer>& layers = document_.layers;
        const auto level = static_cast<std::size_t>(added.level);
        at_place(concat("byte ", in.offset()), [&] { check_nesting(added.level, importer_.limits); });
        if (level > last_at_level_.size() || (level > 0 && !layers[last_at_level_[level - 1]].is_group)) {
            in.fail(concat("layer ", cite(added.name), " is nested in no group"));
        }
        if (layers.size() > std::numeric_limits<std::uint16_t>::max()) {
            in.fail("there are more layers than a cel can number");
        }
        added.parent = level > 0 ? last_at_level_[level - 1] : -1;
        added.place_in_parent = level < last_at_level_.size() ? layers[last_at_level_[level]].place_in_parent + 1 : 0;
        last_at_level_.resize(level);
        last_at_level_.push_back(static_cast<int>(layers.size()));
    }

    void read_cel(Bytes in) {
        const int number = in.u16();
        if (std::cmp_greater_equal(number, document_.layers.size()) || document_.layers[number].is_group) {
            in.fail(concat("a cel is on layer ", number, ", which is missing or a group"));
        }
        Cel added{.at = {in.i16(), in.i16()}, .opacity = in.u8()};
        const int type = in.u16();
        added.z_index = in.i16();
        in.take(5);
        if (type == 1) {
            const Cel& original = linked_cel(in, number);
            added.content = original.content;
            added.tiles = original.tiles;
            added.text = original.text;
        } else if (type <= 3) {
            const Size size{in.u16(), in.u16()};
            added.tiles = type == 3 ? read_tile_bits(in) : TileBits{};
            added.content = {.size = size, .compressed = type != 0, .offset = in.offset()};
            added.content.data = in.rest();
        } else {
            in.fail(concat("a cel has the unknown type ", type), ErrorCode::unsupported);
        }
        last_cel_ = &(document_.frames.back().cels[number] = added);
    }

    const Cel& linked_cel(Bytes& in, int layer_number) const {
        const auto frame = static_cast<std::size_t>(in.u16());
        if (frame >= document_.frames.size() || !document_.frames[frame].cels.contains(layer_number)) {
            in.fail(concat("a cel links to frame ", frame, ", which has none on layer ",
                           cite(document_.layers[layer_number].name)));
        }
        return document_.frames[frame].cels.at(layer_number);
    }

    static TileBits read_tile_bits(Bytes& in) {
        const int bits = in.u16();
        if (bits != 8 && bits != 16 && bits != 32) {
            in.fail(concat("tiles of ", bits, " bits are not supported"), ErrorCode::unsupported);
        }
        const TileBits tiles{static_cast<std::size_t>(bits / 8), in.u32(), in.u32(), in.u32(), in.u32()};
        in.take(10);
        return tiles;
    }

    void read_tileset(Bytes in) {
        const std::uint32_t id = in.u32();
        const std::uint32_t flags = in.u32();
        Tileset added{.count = in.u32(), .first_is_empty = (flags & 4U) != 0};
        added.tile = {in.u16(), in.u16()};
        if (area_of(added.tile) == 0) {
            in.fail("a tileset's tiles have no size");
        }
        in.take(16);
        in.string();
        in.take((flags & 1U) != 0 ? 8 : 0);
        if ((flags & 2U) != 0) {
            const std::uint32_t length = in.u32();
            added.strip = {.size = added.tile, .offset = in.offset()};
            added.strip->data = in.take(length);
        }
        document_.tilesets[id] = added;
    }

    void read_tags(Bytes in) {
        std::vector<Tag>& list = document_.metadata.tags;
        next_tag_ = list.size();
        int count = in.u16();
        for (in.take(8); count > 0; --count) {
            Tag& tag = list.emplace_back(Tag{.frames = {in.u16(), in.u16()}});
            const int direction = in.u8();
            tag.repeat = in.u16();
            in.take(10);
            tag.name = in.string();
            if (direction > static_cast<int>(Direction::pingpong_reverse)) {
                in.fail(concat("tag ", cite(tag.name), " has the unknown direction ", direction),
                        ErrorCode::unsupported);
            }
            if (tag.frames.last < tag.frames.first) {
                in.fail(concat("tag ", cite(tag.name), " ends before it starts"));
            }
            tag.direction = static_cast<Direction>(direction);
        }
    }

    /// Aseprite itself opens files whose tags run past the last frame.
    void fit_tags(int frame_count) {
        for (Tag& tag : document_.metadata.tags) {
            if (tag.frames.last >= frame_count) {
                tag.frames.last = frame_count - 1;
                importer_.warn(
                    concat("tag ", cite(tag.name), " runs past the last frame, and was cut short or skipped"));
            }
        }
        std::erase_if(document_.metadata.tags, [](const Tag& tag) { return tag.frames.last < tag.frames.first; });
    }

    /// It belongs to the chunk before it. After the tags there is one for each.
    void read_user_data(Bytes in) {
        const std::uint32_t flags = in.u32();
        const std::string_view text = (flags & 1U) != 0 ? in.string() : "";
        if (next_tag_ < document_.metadata.tags.size()) {
            document_.metadata.tags[next_tag_++].text = text;
        } else if (last_cel_ != nullptr) {
            last_cel_->text = text;
        } else if (!text.empty()) {
            importer_.warn("user data that is not of a cel or a tag was ignored");
        }
        if ((flags & 4U) != 0) {
            importer_.warn("the properties that scripts and extensions keep in user data were ignored");
        }
    }

    void read_slice(Bytes in) {
        std::uint32_t count = in.u32();
        const std::uint32_t flags = in.u32();
        in.take(4);
        Slice& added = document_.metadata.slices.emplace_back(Slice{.name = std::string(in.string())});
        for (; count > 0; --count) {
            SliceKey& key = added.keys.emplace_back(SliceKey{in.i32(), {in.i32(), in.i32(), in.i32(), in.i32()}});
            if ((flags & 1U) != 0) {
                key.center = Rect{in.i32(), in.i32(), in.i32(), in.i32()};
            }
            if ((flags & 2U) != 0) {
                key.pivot = {in.i32(), in.i32()};
            }
        }
    }

    static constexpr std::size_t no_tag = std::numeric_limits<std::size_t>::max();

    Importer& importer_;
    Document document_;
    std::vector<int> last_at_level_;
    Cel* last_cel_ = nullptr;
    std::size_t next_tag_ = no_tag;
    int speed_ = 0;
    bool has_opacity_ = false;
    bool has_new_palette_ = false;
};

} // namespace
} // namespace aseprite

void import_aseprite(Importer& importer, const File& file) {
    importer.info.format = "aseprite";
    aseprite::Document document = aseprite::Parser(importer).parse({file.bytes, 0, "file"});
    add_clips_and_shapes(importer, document.metadata);
    draw_frames(importer, document);
    set_pivots(importer, document.metadata);
}

} // namespace flipsheet::formats
