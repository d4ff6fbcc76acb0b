#include "sprites/parts/panel_layout.hpp"
#include "math/rect.hpp"

#include <cmath>

namespace flipsheet {
namespace {

constexpr double most_repeats = 1024;

// x and y are laid out apart. Each has three *bands*: a border, the middle, and the other border.

struct Interval {
    double low;
    double high;
};

/// Whole texels of the frame along one axis, and where in the panel they go.
struct Piece {
    int first;
    int count;
    Interval place;

    [[nodiscard]] double scale() const noexcept { return (place.high - place.low) / count; }
};

std::array<Piece, 3> bands_of(int first, int count, int before, int after, double size) noexcept {
    before = std::min(before, count);
    after = std::min(after, count - before);
    const double shrink = before + after > size ? size / (before + after) : 1;
    const Interval middle{before * shrink, size - after * shrink};
    return {{{first, before, {0, middle.low}},
             {first + before, count - before - after, middle},
             {first + count - after, after, {middle.high, size}}}};
}

/// Visits what a crop leaves of a piece. A texel that is cut becomes a piece of its own, so the rest keep their places.
template <class Visit> void for_each_cropped(const Piece& whole, Interval crop, Visit visit) {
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
            visit(Piece{whole.first + first,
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

template <class Visit> void for_each_piece(const Piece& band, Fill fill, Interval crop, Interval view, Visit visit) {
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

} // namespace

PanelLayout::PanelLayout(const Panel& panel, const SheetArt& art, std::uint32_t frame)
    : panel_(panel), frame_(frame), frame_pivot_(art.frames[frame].pivot), source_{0, 0, art.frames[frame].size.width,
                                                                                   art.frames[frame].size.height} {
    if (const NineSlice* slice =
            panel.borders && panel.slice.empty() ? nullptr : find_slice(*art.sheet, panel.slice, frame)) {
        source_ = slice->bounds;
        const Rect& center = slice->center;
        const auto gap = [](std::int64_t from, std::int64_t to) {
            return static_cast<int>(std::clamp<std::int64_t>(to - from, 0, 1 << 20));
        };
        borders_ = {gap(source_.x, center.x), gap(source_.y, center.y),
                    gap(std::int64_t{center.x} + center.width, std::int64_t{source_.x} + source_.width),
                    gap(std::int64_t{center.y} + center.height, std::int64_t{source_.y} + source_.height)};
    }
    borders_ = panel.borders.value_or(borders_);
    size_ = panel.size.value_or(Vec2{std::max(source_.width, 0), std::max(source_.height, 0)});
    const Size own = art.frames[frame].size;
    pivot_ = {double{frame_pivot_.x} * size_.x / std::max(own.width, 1),
              double{frame_pivot_.y} * size_.y / std::max(own.height, 1)};
}

Bounds PanelLayout::cropped() const noexcept {
    const auto within = [](Vec2 point, Vec2 low) {
        return Vec2{std::clamp(point.x, low.x, 1.0F), std::clamp(point.y, low.y, 1.0F)};
    };
    const Vec2 low = within(panel_.crop.low, {});
    return {times(low, size_), times(within(panel_.crop.high, low), size_)};
}

void PanelLayout::list(const Bounds& area, std::vector<Part>& parts) const {
    if (source_.empty()) {
        return;
    }
    const Bounds crop = cropped();
    const Bounds view{area.low + pivot_, area.high + pivot_};
    const auto columns = bands_of(source_.x, source_.width, borders_.left, borders_.right, size_.x);
    const auto rows = bands_of(source_.y, source_.height, borders_.top, borders_.bottom, size_.y);
    const auto add = [&](const Piece& x, const Piece& y) {
        const Vec2 corner = Vec2{x.first, y.first} - frame_pivot_;
        const Vec2 scale{x.scale(), y.scale()};
        parts.push_back(
            {.frame = frame_,
             .offset = {x.place.low - pivot_.x - corner.x * x.scale(), y.place.low - pivot_.y - corner.y * y.scale()},
             .cropped = true,
             .scale = scale,
             .crop = {corner, corner + Vec2{x.count, y.count}}});
    };
    for (std::size_t cell = 0; cell < 9; ++cell) {
        const Fill fill = cell == 4 ? panel_.center : panel_.edges;
        for_each_piece(rows[cell / 3], cell / 3 == 1 ? fill : Fill::stretch, {crop.low.y, crop.high.y},
                       {view.low.y, view.high.y}, [&](const Piece& y) {
                           for_each_piece(columns[cell % 3], cell % 3 == 1 ? fill : Fill::stretch,
                                          {crop.low.x, crop.high.x}, {view.low.x, view.high.x},
                                          [&](const Piece& x) { add(x, y); });
                       });
    }
}

} // namespace flipsheet
