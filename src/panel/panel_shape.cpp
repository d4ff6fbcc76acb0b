#include "panel/panel_shape.hpp"
#include "math/rect.hpp"

#include <cmath>

namespace flipsheet {

FLIPSHEET_FIELDS(Borders, it.left, it.top, it.right, it.bottom);
FLIPSHEET_FIELDS(Panel, it.size, it.borders, it.edges, it.center, it.crop, it.slice);

namespace {

constexpr double most_repeats = 1024;

// x and y are laid out apart. Each has three *bands*: a border, the middle, and the other border.

struct Interval {
    double low;
    double high;
};

/// Whole texels of the frame along one axis, and where in the panel they go.
struct Texels {
    int first;
    int count;
    Interval place;

    [[nodiscard]] double scale() const noexcept { return (place.high - place.low) / count; }
};

std::array<Texels, 3> bands_of(int first, int count, int before, int after, double size) noexcept {
    before = std::min(before, count);
    after = std::min(after, count - before);
    const double shrink = before + after > size ? size / (before + after) : 1;
    const Interval middle{before * shrink, size - after * shrink};
    return {{{first, before, {0, middle.low}},
             {first + before, count - before - after, middle},
             {first + count - after, after, {middle.high, size}}}};
}

/// Visits what a crop leaves of some texels. One that is cut is visited alone, so the rest keep their places.
template <class Visit> void for_each_cropped(const Texels& whole, Interval crop, Visit visit) {
    if (crop.low <= whole.place.low && crop.high >= whole.place.high) {
        return visit(whole);
    }
    const double scale = whole.scale();
    const double from = std::max(0.0, (crop.low - whole.place.low) / scale);
    const double to = std::min<double>(whole.count, (crop.high - whole.place.low) / scale);
    const auto visit_texels = [&](double low, double high) {
        constexpr double least = 1e-4; // Less is only rounding.
        if ((high - low) * scale > least) {
            const auto first = static_cast<int>(low);
            visit(Texels{whole.first + first,
                         static_cast<int>(std::ceil(high)) - first,
                         {whole.place.low + low * scale, whole.place.low + high * scale}});
        }
    };
    const double first_whole = std::min(std::ceil(from), to);
    const double last_whole = std::max(std::floor(to), first_whole);
    visit_texels(from, first_whole);
    visit_texels(first_whole, last_whole);
    visit_texels(last_whole, to);
}

template <class Visit> void for_each_repeat(const Texels& band, Fill fill, Interval crop, Interval view, Visit visit) {
    crop = {std::max(crop.low, band.place.low), std::min(crop.high, band.place.high)};
    if (band.count == 0 || crop.low >= crop.high) {
        return;
    }
    if (fill == Fill::stretch) {
        return for_each_cropped(band, crop, visit);
    }
    const double period = std::max<double>(band.count, (band.place.high - band.place.low) / most_repeats);
    const auto repeat_at = [&](double place) {
        return (std::clamp(place, crop.low, crop.high) - band.place.low) / period;
    };
    for (auto i = static_cast<int>(repeat_at(view.low)); i < repeat_at(view.high); ++i) {
        const double low = band.place.low + i * period;
        for_each_cropped({band.first, band.count, {low, low + period}}, crop, visit);
    }
}

const NineSlice* find_slice(const Sheet& sheet, std::string_view wanted, std::uint32_t frame) {
    for (const auto& [name, by_frame] : sheet.nine_slices()) {
        if (wanted.empty() || name == wanted) {
            if (const auto found = by_frame.find(static_cast<int>(frame)); found != by_frame.end()) {
                return &found->second;
            }
        }
    }
    return nullptr;
}

Borders borders_of(const NineSlice& slice) noexcept {
    const auto gap = [](std::int64_t from, std::int64_t to) {
        return static_cast<int>(std::clamp<std::int64_t>(to - from, 0, 1 << 20));
    };
    const auto& [all, center] = slice;
    return {gap(all.x, center.x), gap(all.y, center.y),
            gap(std::int64_t{center.x} + center.width, std::int64_t{all.x} + all.width),
            gap(std::int64_t{center.y} + center.height, std::int64_t{all.y} + all.height)};
}

/// How much further from its pivot a panel may reach with any other frame of a sheet.
float reach_of_other_frames(const Panel& panel, const SheetArt& art) {
    const bool sized_by_slice = !panel.size && !art.sheet->nine_slices().empty();
    if (art.pivots.low == art.pivots.high && art.sizes.low == art.sizes.high && !sized_by_slice) {
        return 0;
    }
    float diagonal = greatest_distance({}, {{}, panel.size.value_or(art.sizes.high)});
    for (auto slices = art.sheet->nine_slices().begin(); sized_by_slice && slices != art.sheet->nine_slices().end();
         ++slices) {
        for (const auto& [frame, slice] : slices->second) {
            diagonal = std::max(diagonal, greatest_distance({}, {{}, {slice.bounds.width, slice.bounds.height}}));
        }
    }
    return diagonal *
           (1 + greatest_distance({}, art.pivots) / std::max(std::min(art.sizes.low.x, art.sizes.low.y), 1.0F));
}

/// See `Part::joined`. `shown` is what the panel's crop leaves, and `art` are the texels that trimming has left of
/// `all`.
std::uint8_t joined_sides(const Texels& texels, Interval shown, Interval art, int all) noexcept {
    constexpr double least = 1e-3; // Less is only rounding.
    const bool low = texels.place.low > shown.low + least && (art.low == 0 || texels.first > art.low);
    const bool high =
        texels.place.high < shown.high - least && (art.high == all || texels.first + texels.count < art.high);
    return (low ? 1 : 0) | (high ? 2 : 0);
}

/// The part that draws some texels of a frame. `pivot` is the panel's, and `shown` is what its crop leaves.
Part part_of(const ShapeContext& sprite, const Texels& x, const Texels& y, Vec2 pivot, const Bounds& shown) {
    const Frame& frame = sprite.art.frames[sprite.frame];
    const Bounds art = to_bounds(frame.trimmed());
    const auto edge = [](int texel) {
        return static_cast<std::int16_t>(std::clamp<int>(texel, Part::uncropped[0], Part::uncropped[2]));
    };
    return {.frame = sprite.frame,
            .shift = {(x.place.low - pivot.x) / x.scale() - x.first + frame.pivot.x,
                      (y.place.low - pivot.y) / y.scale() - y.first + frame.pivot.y},
            .matrix = {{x.scale(), 0}, {0, y.scale()}},
            .crop = {edge(x.first), edge(y.first), edge(x.first + x.count), edge(y.first + y.count)},
            .cropped = !encloses(to_bounds({x.first, y.first, x.count, y.count}), art),
            .joined = {joined_sides(x, {shown.low.x, shown.high.x}, {art.low.x, art.high.x}, frame.size.width),
                       joined_sides(y, {shown.low.y, shown.high.y}, {art.low.y, art.high.y}, frame.size.height)}};
}

} // namespace

const ShapeKind PanelShape::kind{"PANL", make_shape<PanelShape>, true};

bool is_valid(const Panel& panel) noexcept {
    const auto is_within = [](Vec2 value, float low) { return encloses({{low, low}, {1e6F, 1e6F}}, {value, value}); };
    const Borders borders = panel.borders.value_or(Borders{});
    return is_within(panel.size.value_or(Vec2{}), 0) &&
           std::min({borders.left, borders.top, borders.right, borders.bottom}) >= 0 &&
           std::max(panel.edges, panel.center) <= Fill::tile && is_within(panel.crop.low, -1e6F) &&
           is_within(panel.crop.high, -1e6F);
}

ShapeFacts PanelShape::lay_out(const ShapeContext& sprite) {
    const Frame& frame = sprite.art.frames[sprite.frame];
    const NineSlice* slice =
        panel.borders && panel.slice.empty() ? nullptr : find_slice(*sprite.art.sheet, panel.slice, sprite.frame);
    source_ = slice != nullptr ? slice->bounds : Rect{0, 0, frame.size.width, frame.size.height};
    borders_ = panel.borders.value_or(slice != nullptr ? borders_of(*slice) : Borders{});
    size_ = panel.size.value_or(Vec2{std::max(source_.width, 0), std::max(source_.height, 0)});
    pivot_ = {double{frame.pivot.x} * size_.x / std::max(frame.size.width, 1),
              double{frame.pivot.y} * size_.y / std::max(frame.size.height, 1)};

    const auto repeats = [](float size, double texels) { return size / std::max(texels, 1.0) + 2; };
    const double tiles = repeats(size_.x, 0.0 + source_.width - borders_.left - borders_.right) *
                         repeats(size_.y, 0.0 + source_.height - borders_.top - borders_.bottom);
    return {.layout = {size_, pivot_, cropped(), cropped(), cropped()},
            .other_frames = reach_of_other_frames(panel, sprite.art),
            .is_large = std::max(panel.edges, panel.center) == Fill::tile && tiles > most_parts_of_a_small_shape};
}

Bounds PanelShape::cropped() const noexcept {
    const auto within = [](Vec2 point, Vec2 low) {
        return Vec2{std::clamp(point.x, low.x, 1.0F), std::clamp(point.y, low.y, 1.0F)};
    };
    const Vec2 low = within(panel.crop.low, {});
    return {times(low, size_), times(within(panel.crop.high, low), size_)};
}

void PanelShape::list(const ShapeContext& sprite, const Bounds& area, std::vector<Part>& parts) const {
    if (source_.empty()) {
        return;
    }
    const Bounds crop = cropped();
    const Bounds view = shifted(area, pivot_);
    const auto columns = bands_of(source_.x, source_.width, borders_.left, borders_.right, size_.x);
    const auto rows = bands_of(source_.y, source_.height, borders_.top, borders_.bottom, size_.y);
    for (std::size_t cell = 0; cell < 9; ++cell) {
        const Fill fill = cell == 4 ? panel.center : panel.edges;
        for_each_repeat(rows[cell / 3], cell / 3 == 1 ? fill : Fill::stretch, {crop.low.y, crop.high.y},
                        {view.low.y, view.high.y}, [&](const Texels& y) {
                            for_each_repeat(columns[cell % 3], cell % 3 == 1 ? fill : Fill::stretch,
                                            {crop.low.x, crop.high.x}, {view.low.x, view.high.x}, [&](const Texels& x) {
                                                parts.push_back(part_of(sprite, x, y, pivot_, crop));
                                            });
                        });
    }
}

void PanelShape::save(Writer& out) const { out(panel); }

void PanelShape::load(Reader& in) {
    in(panel);
    in.require(is_valid(panel), "a panel is out of range");
}

} // namespace flipsheet
