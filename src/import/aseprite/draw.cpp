// Flattens an Aseprite document's layers into one picture for each frame.

#include "atlas/image/image_format.hpp"
#include "import/aseprite/document.hpp"

#include <zlib.h>

#include <algorithm>
#include <limits>
#include <tuple>

namespace flipsheet::formats::aseprite {
namespace {

/// Linked cels and groups cost a file next to nothing, so the drawing has a bound too: so many times the pixel limit.
constexpr std::uint64_t most_overdraw = 16;
/// Deflate cannot do better, so a larger claim is refused before it is allocated.
constexpr std::uint64_t best_compression = 1032;

std::string unpack(const Stored& stored, std::uint64_t size) {
    const bool is_possible = size <= times(stored.data.size(), stored.compressed ? best_compression : 1) &&
                             size <= std::numeric_limits<std::int32_t>::max();
    if (is_possible && !stored.compressed) {
        return std::string(stored.data.substr(0, static_cast<std::size_t>(size)));
    }
    std::string bytes(is_possible ? static_cast<std::size_t>(size) : 0, '\0');
    auto length = static_cast<uLongf>(bytes.size());
    if (size > 0 &&
        (!is_possible ||
         uncompress(reinterpret_cast<Bytef*>(bytes.data()), &length, reinterpret_cast<const Bytef*>(stored.data.data()),
                    static_cast<uLong>(stored.data.size())) != Z_OK ||
         length != size)) {
        corrupt(concat("byte ", stored.offset, ": the data of a cel or a tileset of ", stored.size.width, "x",
                       stored.size.height, " is damaged or of another size"));
    }
    return bytes;
}

/// Whether `wanted` is the layer's name, after those of none, some or all of its groups.
bool is_called(const Document& document, const Layer& layer, std::string_view wanted) {
    if (wanted == layer.name) {
        return true;
    }
    return layer.parent >= 0 && wanted.ends_with("/" + layer.name) &&
           is_called(document, document.layers[layer.parent], wanted.substr(0, wanted.size() - layer.name.size() - 1));
}

/// For each layer, whether it has one of the names.
std::vector<bool> named(const Document& document, std::span<const std::string> names) {
    std::vector<bool> found(document.layers.size());
    for (const std::string& name : names) {
        bool matched = false;
        std::string known;
        for (std::size_t i = 0; i < found.size(); ++i) {
            if (is_called(document, document.layers[i], name)) {
                found[i] = matched = true;
            }
            known += i < 20 ? concat(i == 0 ? "" : ", ", cite(document.layers[i].name)) : "";
        }
        if (!matched) {
            throw Error(ErrorCode::unknown_name, concat("there is no layer ", cite(name), " among ", known,
                                                        found.size() > 20 ? " and more" : ""));
        }
    }
    return found;
}

/// The same, counting all that lies within a named group.
std::vector<bool> within(const Document& document, std::span<const std::string> names) {
    std::vector<bool> found = named(document, names);
    for (std::size_t i = 0; i < found.size(); ++i) {
        const int parent = document.layers[i].parent;
        found[i] = found[i] || (parent >= 0 && found[parent]);
    }
    return found;
}

std::vector<bool> drawn_layers(const Document& document, const LoadOptions& options) {
    std::vector<std::string> undrawn = options.hidden_layers;
    undrawn.insert(undrawn.end(), options.box_layers.begin(), options.box_layers.end());
    undrawn.insert(undrawn.end(), options.socket_layers.begin(), options.socket_layers.end());
    undrawn.insert(undrawn.end(), options.normal_layers.begin(), options.normal_layers.end());
    const std::vector<bool> excluded = within(document, undrawn);
    std::vector<bool> drawn = named(document, options.layers);
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        const Layer& layer = document.layers[i];
        const bool inherited = layer.parent >= 0 ? drawn[layer.parent] : options.layers.empty();
        drawn[i] = (drawn[i] || (inherited && layer.visible && !layer.is_reference)) && !excluded[i];
    }
    return drawn;
}

/// A cel with its layer's number.
using Placed = const std::pair<const int, Cel>*;

class CelCompositor {
public:
    CelCompositor(Importer& importer, const Document& document)
        : importer_(importer), document_(document), drawn_(drawn_layers(document, importer.options)),
          normals_(within(document, importer.options.normal_layers)) {
        for (const std::string& name : importer.options.box_layers) {
            outlines_.push_back({name, true, within(document, {&name, 1})});
        }
        for (const std::string& name : importer.options.socket_layers) {
            outlines_.push_back({name, false, within(document, {&name, 1})});
        }
    }

    /// Refuses what is over the limits before anything is drawn.
    void check() {
        for (const FrameContent& frame : document_.frames) {
            for (const auto& [number, cel] : frame.cels) {
                const auto uses = static_cast<std::uint64_t>(drawn_[number] || normals_[number]) +
                                  std::ranges::count_if(outlines_, [layer = number](const Outline& outline) {
                                      return outline.layers[layer];
                                  });
                if (uses > 0) {
                    check_cel(document_.layers[number], cel, uses);
                }
            }
        }
    }

    void add_frame(int number) {
        const FrameContent& frame = document_.frames[number];
        palette_ = &document_.palettes[frame.palette];
        const auto picture_of = [&](const std::vector<bool>& layers) {
            std::vector<Placed> cels;
            for (const auto& entry : frame.cels) {
                if (layers[entry.first]) {
                    cels.push_back(&entry);
                }
            }
            return flatten(cels, 0);
        };
        importer_.add_picture({}, picture_of(drawn_),
                              importer_.options.normal_layers.empty() ? Image{} : picture_of(normals_));
        for (const Outline& outline : outlines_) {
            add_outline(outline, number);
        }
    }

private:
    /// Layers whose bounds make a box or a socket.
    struct Outline {
        std::string name;
        bool is_box;
        std::vector<bool> layers;
    };

    void spend_work(std::uint64_t pixels) {
        const std::uint64_t limit = times(importer_.limits.pixels, most_overdraw);
        if (pixels > limit - work_) {
            throw over_own_limit("pixels", "its layers are over the limit of ", limit, " pixels to draw");
        }
        work_ += pixels;
    }

    void check_cel(const Layer& layer, const Cel& cel, std::uint64_t uses) {
        const Size size = cel.content.size;
        at_place(concat("byte ", cel.content.offset), [&] { check_size(size.width, size.height, importer_.limits); });
        spend_work(times(area_of(size) + (cel.tiles.bytes > 0 ? area_of(document_.canvas) : 0), uses));
        if (layer.is_reference) {
            importer_.warn(concat("the reference layer ", cite(layer.name), " was drawn without its scale"));
        }
        if (cel.tiles.bytes > 0) {
            tiles_of(layer);
        }
    }

    struct Tiles {
        const Tileset* set;
        std::string pixels;
    };

    const Tiles& tiles_of(const Layer& layer) {
        const auto entry = layer.tileset ? document_.tilesets.find(*layer.tileset) : document_.tilesets.end();
        if (entry == document_.tilesets.end()) {
            corrupt(concat("layer ", cite(layer.name), " has tiles but no tileset"));
        }
        const Tileset& set = entry->second;
        if (!set.strip) {
            unsupported(
                concat("the tileset of layer ", cite(layer.name), " is in another file, which is not supported"));
        }
        if (!tiles_.contains(&set)) {
            const std::uint64_t pixels = times(area_of(set.tile), set.count);
            importer_.spend_pixels(pixels);
            tiles_[&set] = {&set, unpack(*set.strip, times(pixels, document_.pixel_bytes))};
        }
        return tiles_[&set];
    }

    [[nodiscard]] Color color_at(const std::string& pixels, std::size_t place, const Layer& layer) const {
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(pixels.data()) + place * document_.pixel_bytes;
        switch (document_.pixel_bytes) {
        case 1:
            return bytes[0] == document_.transparent_index && !layer.is_background ? transparent
                                                                                   : (*palette_)[bytes[0]];
        case 2: return {bytes[0], bytes[0], bytes[0], bytes[1]};
        default: return {bytes[0], bytes[1], bytes[2], bytes[3]};
        }
    }

    [[nodiscard]] Color tile_color(const Tiles& tiles, const Cel& cel, std::uint32_t tile, Point point,
                                   const Layer& layer) const {
        const auto [width, height] = tiles.set->tile;
        const std::uint32_t id = tile & cel.tiles.id;
        point = {(tile & cel.tiles.flip_x) != 0 ? width - 1 - point.x : point.x,
                 (tile & cel.tiles.flip_y) != 0 ? height - 1 - point.y : point.y};
        if ((tile & cel.tiles.flip_diagonal) != 0) {
            std::swap(point.x, point.y);
        }
        if (id >= tiles.set->count || (id == 0 && tiles.set->first_is_empty) || point.x >= width || point.y >= height) {
            return transparent;
        }
        return color_at(tiles.pixels, (std::size_t{id} * height + point.y) * width + point.x, layer);
    }

    /// Calls `visit(x, y, color)` for each pixel of the cel that is on the canvas and not transparent.
    template <class Visit> void each_pixel(const Layer& layer, const Cel& cel, Visit visit) {
        const Tiles* tiles = cel.tiles.bytes > 0 ? &tiles_of(layer) : nullptr;
        const Size cells = cel.content.size;
        const Size cell = tiles != nullptr ? tiles->set->tile : Size{1, 1};
        const std::string data =
            unpack(cel.content, area_of(cells) * (tiles != nullptr ? cel.tiles.bytes : document_.pixel_bytes));
        const auto end_x =
            std::min<std::int64_t>(std::int64_t{cells.width} * cell.width, document_.canvas.width - cel.at.x);
        const auto end_y =
            std::min<std::int64_t>(std::int64_t{cells.height} * cell.height, document_.canvas.height - cel.at.y);
        for (int y = std::max(0, -cel.at.y); y < end_y; ++y) {
            const std::size_t row = static_cast<std::size_t>(y / cell.height) * cells.width;
            for (int x = std::max(0, -cel.at.x); x < end_x; ++x) {
                Color color;
                if (tiles == nullptr) {
                    color = color_at(data, row + x, layer);
                } else {
                    const std::string_view tile(&data[(row + x / cell.width) * cel.tiles.bytes], cel.tiles.bytes);
                    color = tile_color(*tiles, cel, little_endian(tile), {x % cell.width, y % cell.height}, layer);
                }
                if (color.a != 0) {
                    visit(cel.at.x + x, cel.at.y + y, color);
                }
            }
        }
    }

    /// In greyscale Aseprite has no modes of hue or colour, and adds by exclusion.
    [[nodiscard]] Blend mode_of(const Layer& layer) const {
        if (document_.pixel_bytes != 2) {
            return layer.mode;
        }
        if (layer.mode >= Blend::hue && layer.mode <= Blend::luminosity) {
            return Blend::normal;
        }
        return layer.mode == Blend::addition ? Blend::exclusion : layer.mode;
    }

    /// The layer or, where groups are drawn apart first, the group at `level` that holds it.
    [[nodiscard]] const Layer& holder(int number, int level) const {
        const Layer* layer = &document_.layers[number];
        while (document_.composes_groups && layer->level > level) {
            layer = &document_.layers[layer->parent];
        }
        return *layer;
    }

    /// `cels` are in the order of their layers, so those of a group are together.
    Image flatten(std::span<const Placed> cels, int level) {
        struct Item {
            std::tuple<bool, int, int, int> order;
            const Layer* layer;
            std::span<const Placed> cels;
        };
        std::vector<Item> items;
        for (const Placed& cel : cels) {
            const Layer& layer = holder(cel->first, level);
            if (!items.empty() && items.back().layer == &layer) {
                items.back().cels = {items.back().cels.data(), &cel + 1};
                continue;
            }
            const int z_index = layer.is_group ? 0 : cel->second.z_index;
            const int place = document_.composes_groups ? layer.place_in_parent : cel->first;
            items.push_back({{!layer.is_background, place + z_index, z_index, place}, &layer, {&cel, 1}});
        }
        std::ranges::sort(items, {}, &Item::order);

        Image canvas = blank_image(document_.canvas);
        for (const Item& item : items) {
            const Blend mode = mode_of(*item.layer);
            if (item.layer->is_group) {
                draw_group(canvas, item.cels, *item.layer);
                continue;
            }
            const Cel& cel = item.cels.front()->second;
            const int opacity = scale_255(cel.opacity, item.layer->opacity);
            each_pixel(*item.layer, cel, [&](int x, int y, Color color) {
                canvas.at(x, y) = blend(canvas.at(x, y), color, mode, opacity);
            });
        }
        return canvas;
    }

    void draw_group(Image& canvas, std::span<const Placed> cels, const Layer& group) {
        spend_work(canvas.pixels.size());
        if (times(canvas.pixels.size(), group.level + 2) > importer_.limits.pixels) {
            throw over_own_limit("pixels", "its nested groups are over the limit of ", importer_.limits.pixels,
                                 " pixels");
        }
        const Image flat = flatten(cels, group.level + 1);
        std::ranges::transform(canvas.pixels, flat.pixels, canvas.pixels.begin(),
                               [&, mode = mode_of(group)](Color below, Color above) {
                                   return above.a != 0 ? blend(below, above, mode, group.opacity) : below;
                               });
    }

    void add_outline(const Outline& outline, int frame) {
        Point low{document_.canvas.width, document_.canvas.height};
        Point high{};
        for (const auto& [number, cel] : document_.frames[frame].cels) {
            if (outline.layers[number]) {
                each_pixel(document_.layers[number], cel, [&](int x, int y, Color /*color*/) {
                    low = {std::min(low.x, x), std::min(low.y, y)};
                    high = {std::max(high.x, x + 1), std::max(high.y, y + 1)};
                });
            }
        }
        if (high.x > 0 && outline.is_box) {
            importer_.add_shape(outline.name, {frame, frame}, Rect{low.x, low.y, high.x - low.x, high.y - low.y});
        } else if (high.x > 0) {
            importer_.add_shape(outline.name, {frame, frame}, Vec2{low.x + high.x, low.y + high.y} * 0.5F);
        }
    }

    Importer& importer_;
    const Document& document_;
    std::vector<bool> drawn_;
    std::vector<bool> normals_; ///< By layer, whether it is part of the normal map.
    std::vector<Outline> outlines_;
    std::map<const Tileset*, Tiles> tiles_;
    const Palette* palette_ = nullptr;
    std::uint64_t work_ = 0;
};

} // namespace

void draw_frames(Importer& importer, const Document& document) {
    CelCompositor painter(importer, document);
    painter.check();
    for (std::size_t frame = 0; frame < document.frames.size(); ++frame) {
        painter.add_frame(static_cast<int>(frame));
        importer.report_progress(frame + 1, document.frames.size());
    }
}

} // namespace flipsheet::formats::aseprite
