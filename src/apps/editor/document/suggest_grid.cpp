#include "apps/editor/document/suggest_grid.hpp"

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

bool is_opaque(const Image& image) {
    return std::ranges::all_of(image.pixels, [](Color color) { return color.a == 255; });
}

void add_profiles(const Image& image, std::vector<Profile>& across, std::vector<Profile>& down) {
    const bool has_ground = is_opaque(image);
    const auto is_drawn = [&](int x, int y) {
        constexpr int faint = 8;
        return x >= 0 && y >= 0 && (has_ground ? image.at(x, y) != image.at(0, 0) : image.at(x, y).a > faint);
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

/// Whether many cells hold a second picture that is much like their first in size, as when a grid finds only the rows
/// of a sheet.
bool crowds_cells(const Grid& grid, const Image& image, std::span<const Rect> pictures) {
    const Size pitch{grid.cell.width + grid.spacing.x, grid.cell.height + grid.spacing.y};
    std::map<int, std::array<std::int64_t, 2>> largest; // By cell, the areas of two pictures.
    for (const Rect& picture : pictures) {
        auto& [first, second] =
            largest[(picture.y + picture.height / 2) / pitch.height * (image.width / pitch.width + 1) +
                    (picture.x + picture.width / 2) / pitch.width];
        if (3 * picture.width > grid.cell.width || 3 * picture.height > grid.cell.height) {
            const std::int64_t area = std::int64_t{picture.width} * picture.height;
            second = std::max(second, std::min(first, area));
            first = std::max(first, area);
        }
    }
    const auto is_crowded = [](const auto& cell) { return 2 * cell.second[1] > cell.second[0]; };
    return 3 * std::ranges::count_if(largest, is_crowded) > std::ssize(largest);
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
    constexpr std::array usual{Gaps{0, 0}, Gaps{0, 1}, Gaps{1, 1}, Gaps{0, 2}, Gaps{2, 2}};
    std::array<std::array<AxisChoice, 2>, usual.size()> choices{};
    for (std::size_t i = 0; i < usual.size() && !images.empty(); ++i) {
        choices[i] = {choose_cell(across, usual[i]), choose_cell(down, usual[i])};
    }
    for (std::size_t apart = 0; apart < usual.size(); ++apart) { // Of equally good ones, that with like gaps is first.
        for (std::size_t x = 0; x < usual.size(); ++x) {
            const std::size_t y = (x + apart) % usual.size();
            if (const std::int64_t score = choices[x][0].score * choices[y][1].score; score > best_score) {
                best_score = score;
                best = Grid{.cell = {choices[x][0].cell, choices[y][1].cell},
                            .margin = {usual[x].margin, usual[y].margin},
                            .spacing = {usual[x].spacing, usual[y].spacing}};
            }
        }
    }
    return best;
}

std::optional<Color> suggest_key_color(std::span<const Image> images) {
    const Color corner = images.front().at(0, 0);
    const auto is_framed = [corner](const Image& image) {
        std::int64_t same = 0;
        for (int x = 0; x < image.width; ++x) {
            same += int{image.at(x, 0) == corner} + int{image.at(x, image.height - 1) == corner};
        }
        for (int y = 0; y < image.height; ++y) {
            same += int{image.at(0, y) == corner} + int{image.at(image.width - 1, y) == corner};
        }
        return is_opaque(image) && 2 * same > 3 * (std::int64_t{image.width} + image.height) &&
               std::ranges::count(image.pixels, corner) < std::ssize(image.pixels);
    };
    return std::ranges::all_of(images, is_framed) ? std::optional(corner) : std::nullopt;
}

bool suggest_slicing(std::span<const Image> images, formats::SheetFile& desc) {
    const std::optional<Color> key = suggest_key_color(images);
    std::vector<Image> keyed(images.begin(), images.end());
    std::vector<Rect> found;
    std::optional<Grid> grid = suggest_grid(images);
    bool is_grid_wrong = false;
    for (Image& image : keyed) {
        std::ranges::replace(image.pixels, key.value_or(transparent), transparent);
        const std::vector<Rect> own = find_frames(image);
        is_grid_wrong = is_grid_wrong || (grid && crowds_cells(*grid, image, own));
        found.insert(found.end(), own.begin(), own.end());
    }
    if ((!grid || is_grid_wrong) && found.size() > 2 * images.size()) {
        desc.grid.reset();
        desc.rects.emplace();
        desc.pivot = desc.pivot.value_or(Vec2{0.5F, 1});
    } else if (grid) {
        desc.grid = {*grid};
    } else {
        return false;
    }
    desc.import.key_colors = key ? std::vector{*key} : desc.import.key_colors;
    return true;
}

} // namespace flipsheet::tool
