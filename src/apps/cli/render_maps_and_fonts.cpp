#include "apps/cli/maps_and_fonts.hpp"
#include "apps/cli/outputs.hpp"
#include "apps/host/context.hpp"
#include "apps/host/target.hpp"
#include "atlas/atlas_data.hpp"
#include "math/rect.hpp"

#include <flipsheet/math/camera.hpp>
#include <flipsheet/text/text.hpp>
#include <flipsheet/tilemap/map_view.hpp>

#include <cmath>

namespace flipsheet::tool {
namespace {

/// Draws an area of a scene at 1:1, with straight alpha. It goes a piece at a time, so no driver's limit binds its
/// size.
Image draw_area(const Scene& scene, const Rect& whole, const Limits& limits) {
    if (whole.empty()) {
        throw Error(ErrorCode::invalid_argument, "there is nothing to draw");
    }
    if (area(whole.width, whole.height) > limits.pixels) {
        throw Error(ErrorCode::over_limit,
                    concat("a picture of ", whole.width, "x", whole.height, " is over the limit of ", limits.pixels,
                           " pixels; raise it with --limit"));
    }
    constexpr int side = 1024;
    const host::Context context;
    Renderer renderer(host::Context::loader());
    const host::Target target({.size = {side, side}});
    Image picture{whole.width, whole.height,
                  std::vector<Color>(static_cast<std::size_t>(area(whole.width, whole.height)))};
    const auto progress = progress_of("rendering");
    for (int top = 0; top < whole.height; top += side) {
        for (int left = 0; left < whole.width; left += side) {
            target.clear();
            const Camera camera{.viewport = target.size(),
                                .center = {whole.x + left + side / 2, whole.y + top + side / 2}};
            if (const DrawStats stats = renderer.draw(scene.sprites(), camera.matrix()); !stats.skipped.empty()) {
                throw Error(ErrorCode::gl, stats.skipped.front());
            }
            // Seen as a page of its own, the piece gives up its premultiplication.
            const Image piece =
                Atlas({target.read()},
                      {whole_frame(0, {0, 0, std::min(side, whole.width - left), std::min(side, whole.height - top)})})
                    .image(0);
            for (int y = 0; y < piece.height; ++y) {
                std::copy_n(&piece.at(0, y), piece.width, &picture.at(left, top + y));
            }
        }
        progress(static_cast<std::size_t>(std::min(top + side, whole.height)), static_cast<std::size_t>(whole.height));
    }
    return picture;
}

/// Returns the area that it covers. An export has no camera, so no layer is moved by its parallax.
Rect show_map(Scene& scene, TileMap map, Point position) {
    for (MapLayer& layer : map.layers) {
        layer.parallax = {1, 1};
    }
    const Rect own = MapView(scene, std::move(map), {.position = {position.x, position.y}}).data().area;
    return {own.x + position.x, own.y + position.y, own.width, own.height};
}

Image draw_map(const TileMap& map, Time at, const Limits& limits) {
    Scene scene;
    const Rect whole = show_map(scene, map, {});
    scene.update(at);
    return draw_area(scene, whole, limits);
}

Image draw_world(const MapWorld& world, Time at, const Limits& limits) {
    Scene scene;
    Rect whole;
    for (std::size_t i = 0; i < world.levels.size(); ++i) {
        const Rect& place = world.levels[i].place.area;
        const Rect own = show_map(scene, world.map(i), {place.x, place.y});
        whole = i == 0 ? own : bounding_rect(whole, own);
    }
    scene.update(at);
    return draw_area(scene, whole, limits);
}

Image draw_text(std::span<const FontSheet> fonts, const std::string& text, const Limits& limits) {
    // A glyph may reach beyond its line and its advance.
    float margin = 1;
    for (const auto& [sheet, font] : fonts) {
        margin = std::max(margin, 2 * font.line_height);
        for (const char32_t character : font.characters()) {
            if (const Glyph& glyph = *font.find(character); glyph.frame >= 0) {
                const Size size = sheet.atlas().frames()[glyph.frame].size;
                const Vec2 end = glyph.offset + Vec2{size.width, size.height};
                margin = std::max(
                    {margin, -glyph.offset.x, -glyph.offset.y, end.x - glyph.advance, end.y - font.line_height});
            }
        }
    }
    Scene scene;
    Typesetter typesetter(scene, fonts.front());
    std::ranges::for_each(fonts.subspan(1), [&](const FontSheet& font) { typesetter.add_fallback(font); });
    typesetter.spawn(text);
    const auto whole = [](float length) { return static_cast<int>(std::ceil(std::clamp(length, 1.F, 1e8F))); };
    const Vec2 size = typesetter.measure(text);
    const Rect lines{0, 0, whole(size.x), whole(size.y)};
    const Image padded = draw_area(scene, grown(lines, whole(margin)), limits);

    Rect kept{whole(margin), whole(margin), lines.width, lines.height};
    for (int y = 0; y < padded.height; ++y) {
        for (int x = 0; x < padded.width; ++x) {
            kept = padded.at(x, y).a != 0 ? bounding_rect(kept, {x, y, 1, 1}) : kept;
        }
    }
    return Atlas({padded}, {whole_frame(0, kept)}).image(0);
}

} // namespace

bool render_map_or_font(const Arguments& arguments) {
    const InputKind kind = kind_of_input(arguments);
    if (kind == InputKind::sheet) {
        return false;
    }
    const std::filesystem::path out = arguments.path("out");
    if (!has_extension(out, ".png")) {
        throw UsageError("--out must end in .png for a map or a font");
    }
    const Limits limits = arguments.load_options().limits;
    const auto write = [&](const Sheet& source, const auto& draw) {
        show_warnings(source);
        Outputs outputs(out.parent_path(), source);
        outputs.write(out.filename(), at_place(path_text(arguments.inputs.front()), draw));
        outputs.commit();
    };
    const Time at = arguments.has("at") ? arguments.time("at") : Time::zero();
    if (kind == InputKind::world) {
        const MapWorld world = load_input_world(arguments);
        write(world.sheet, [&] { return draw_world(world, at, limits); });
    } else if (kind == InputKind::map) {
        const TileMap map = load_input_map(arguments);
        write(map.sheet, [&] { return draw_map(map, at, limits); });
    } else {
        const std::string& text = arguments.text("text");
        std::vector fonts{load_given_font(arguments, arguments.inputs.front())};
        for (const std::string& file : arguments.texts("fallback")) {
            const SheetInfo info = fonts.emplace_back(load_given_font(arguments, utf8_path(file))).sheet.info;
            SheetInfo& all = fonts.front().sheet.info;
            all.files.insert(all.files.end(), info.files.begin(), info.files.end());
            all.warnings.insert(all.warnings.end(), info.warnings.begin(), info.warnings.end());
        }
        write(fonts.front().sheet, [&] { return draw_text(fonts, text, limits); });
    }
    return true;
}

} // namespace flipsheet::tool
