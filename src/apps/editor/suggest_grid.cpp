#include "apps/editor/suggest_grid.hpp"

#include <algorithm>

namespace flipsheet::tool {
namespace {

constexpr int least_cell = 4;

/// An image seen along one axis, as lines of pixels across it.
struct Profile {
    std::vector<std::int64_t> drawn_before; ///< For each line, and the end: the drawn pixels in the lines before.
    std::vector<int> joins;                 ///< For each line: the drawn pixels that touch one in the line before.
    double usual_joins = 0;                 ///< Their mean, where there are any.

    explicit Profile(int lines) : drawn_before(static_cast<std::size_t>(lines) + 1), joins(drawn_before.size()) {}

    [[nodiscard]] int length() const { return static_cast<int>(joins.size()) - 1; }
    [[nodiscard]] bool is_blank(int first, int end) const { return drawn_before[end] == drawn_before[first]; }

    /// Until this is called, `drawn_before` has the count of the one line before.
    void add_up() {
        double sum = 0;
        int lines = 0;
        for (std::size_t line = 1; line < joins.size(); ++line) {
            drawn_before[line] += drawn_before[line - 1];
            sum += joins[line];
            lines += joins[line] > 0 ? 1 : 0;
        }
        usual_joins = sum / std::max(lines, 1);
    }
};

void add_profiles(const Image& image, std::vector<Profile>& across, std::vector<Profile>& down) {
    const bool is_opaque = std::ranges::all_of(image.pixels, [](Color color) { return color.a == 255; });
    const auto is_drawn = [&](int x, int y) {
        constexpr int faint = 8;
        return x >= 0 && y >= 0 && (is_opaque ? image.at(x, y) != image.at(0, 0) : image.at(x, y).a > faint);
    };
    Profile& columns = across.emplace_back(image.width);
    Profile& rows = down.emplace_back(image.height);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (is_drawn(x, y)) {
                ++columns.drawn_before[x + 1];
                ++rows.drawn_before[y + 1];
                columns.joins[x] += static_cast<int>(is_drawn(x - 1, y));
                rows.joins[y] += static_cast<int>(is_drawn(x, y - 1));
            }
        }
    }
    columns.add_up();
    rows.add_up();
}

struct Gaps {
    int margin;
    int spacing;
};

/// The lines of cells that hold something, less the blank ones among them. Nothing if the cells do not suit the image.
std::optional<int> filled_lines(const Profile& profile, int cell, Gaps gaps) {
    const int pitch = cell + gaps.spacing;
    const int room = profile.length() - 2 * gaps.margin + gaps.spacing;
    const int count = room / pitch;
    // An image may have been scaled to a round size, which leaves less than a pixel over for each cell.
    const int most_left = gaps.spacing == 0 && cell >= 16 * count ? count - 1 : 0;
    if (count < 1 || room % pitch > most_left || !profile.is_blank(0, gaps.margin) ||
        !profile.is_blank(gaps.margin + count * pitch - gaps.spacing, profile.length())) {
        return std::nullopt;
    }
    int filled = 0;
    int used = 0;
    double joins = 0;
    for (int i = 0, start = gaps.margin; i < count; ++i, start += pitch) {
        if (i > 0 &&
            (!profile.is_blank(start - gaps.spacing, start) || profile.joins[start] > 0.6 * profile.usual_joins)) {
            return std::nullopt;
        }
        joins += profile.joins[start];
        if (!profile.is_blank(start, start + cell)) {
            ++filled;
            used = i + 1;
        }
    }
    // Neighbours may touch here and there.
    return joins <= 0.25 * profile.usual_joins * (count - 1) ? std::optional(filled - (used - filled)) : std::nullopt;
}

struct AxisChoice {
    int cell = 0;
    std::int64_t score = 0;
};

/// Of equally good sizes, the largest.
AxisChoice choose_cell(const std::vector<Profile>& profiles, Gaps gaps) {
    AxisChoice best;
    const int shortest = std::ranges::min_element(profiles, {}, &Profile::length)->length();
    for (int cell = shortest; cell >= std::min(least_cell, shortest); --cell) {
        AxisChoice choice{cell, 0};
        const bool suits_all = std::ranges::all_of(profiles, [&](const Profile& profile) {
            const std::optional<int> filled = filled_lines(profile, cell, gaps);
            choice.score += filled.value_or(0);
            return filled.has_value();
        });
        best = suits_all && choice.score > best.score ? choice : best;
    }
    return best;
}

} // namespace

std::optional<Grid> suggest_grid(std::span<const Image> images) {
    std::vector<Profile> across;
    std::vector<Profile> down;
    for (const Image& image : images) {
        add_profiles(image, across, down);
    }
    std::optional<Grid> best;
    std::int64_t best_score = std::ssize(images) * std::ssize(images); // That of one cell in each.
    for (const Gaps gaps : {Gaps{0, 0}, {0, 1}, {1, 1}, {0, 2}, {2, 2}}) {
        const AxisChoice width = images.empty() ? AxisChoice{} : choose_cell(across, gaps);
        const AxisChoice height = images.empty() ? AxisChoice{} : choose_cell(down, gaps);
        if (width.score * height.score > best_score) {
            best_score = width.score * height.score;
            best = Grid{.cell = {width.cell, height.cell}, .margin = gaps.margin, .spacing = gaps.spacing};
        }
    }
    return best;
}

} // namespace flipsheet::tool
