#include <flipsheet/sheet/grid.hpp>

#include <algorithm>
#include <map>
#include <numeric>

namespace flipsheet {
namespace {

/// Pixels side by side, from `first` up to `end`.
struct PixelRun {
    int first;
    int end;
};
using RunsByRow = std::vector<std::vector<PixelRun>>;

std::int64_t pixels_in(const Rect& rect) noexcept { return std::int64_t{rect.width} * rect.height; }

Rect joined(const Rect& a, const Rect& b) noexcept {
    const Point low{std::min(a.x, b.x), std::min(a.y, b.y)};
    return {low.x, low.y, std::max(a.x + a.width, b.x + b.width) - low.x,
            std::max(a.y + a.height, b.y + b.height) - low.y};
}

/// The pixels between two rectangles, along the axis on which they are further apart.
int distance_between(const Rect& a, const Rect& b) noexcept {
    const Rect both = joined(a, b);
    return std::max(both.width - a.width - b.width, both.height - a.height - b.height);
}

/// Runs come from left to right, and one that touches the last becomes a part of it.
void add_run(std::vector<PixelRun>& row, PixelRun run) {
    if (!row.empty() && run.first <= row.back().end) {
        row.back().end = std::max(row.back().end, run.end);
    } else {
        row.push_back(run);
    }
}

RunsByRow drawn_runs(const Image& image) {
    RunsByRow rows(image.pixels.empty() ? 0 : static_cast<std::size_t>(image.height));
    for (int y = 0; y < std::ssize(rows); ++y) {
        for (int x = 0; x < image.width; ++x) {
            if (image.at(x, y).a > 0) {
                add_run(rows[y], {x, x + 1});
            }
        }
    }
    return rows;
}

RunsByRow runs_of(std::vector<Rect> rects, int height) {
    RunsByRow rows(static_cast<std::size_t>(height));
    std::ranges::sort(rects, {}, &Rect::x);
    for (const Rect& rect : rects) {
        for (int y = rect.y; y < rect.y + rect.height; ++y) {
            add_run(rows[y], {rect.x, rect.x + rect.width});
        }
    }
    return rows;
}

/// The bounds of each group of runs that touch, if only at a corner.
std::vector<Rect> groups_of(const RunsByRow& rows) {
    std::vector<Rect> bounds;
    std::vector<std::size_t> leaders; // For each run, another of its group, or itself if it has the group's bounds.
    const auto leader_of = [&leaders](std::size_t run) {
        while (leaders[run] != run) {
            run = leaders[run] = leaders[leaders[run]];
        }
        return run;
    };
    for (std::size_t y = 0, above = 0; y < rows.size(); ++y) {
        const std::size_t row_start = bounds.size();
        const auto run_above = [&](std::size_t run) {
            return rows[y - 1].end()[static_cast<std::ptrdiff_t>(run - row_start)];
        };
        for (const auto [first, end] : rows[y]) {
            const std::size_t own = leaders.emplace_back(leaders.size());
            bounds.push_back({first, static_cast<int>(y), end - first, 1});
            while (above < row_start && run_above(above).end < first) {
                ++above;
            }
            for (std::size_t other = above; other < row_start && run_above(other).first <= end; ++other) {
                bounds[own] = joined(bounds[own], bounds[leader_of(other)]);
                leaders[leader_of(other)] = own;
            }
        }
        above = row_start;
    }
    std::vector<Rect> groups;
    for (std::size_t run = 0; run < bounds.size(); ++run) {
        if (leaders[run] == run) {
            groups.push_back(bounds[run]);
        }
    }
    return groups;
}

/// A joined rectangle may touch further ones, so this takes a few rounds.
std::vector<Rect> join_touching(std::vector<Rect> rects, int height) {
    constexpr int most_rounds = 8;
    std::size_t before = 0;
    for (int round = 0; round < most_rounds && rects.size() != before; ++round) {
        before = rects.size();
        rects = groups_of(runs_of(std::move(rects), height));
    }
    return rects;
}

/// Half of all their area is in rectangles that are no larger than this one. There is at least one.
Rect typical_of(std::vector<Rect> rects) {
    std::ranges::sort(rects, {}, pixels_in);
    std::int64_t left = std::transform_reduce(rects.begin(), rects.end(), std::int64_t{0}, std::plus(), pixels_in) / 2;
    return *std::ranges::find_if(rects, [&left](const Rect& rect) { return (left -= pixels_in(rect)) <= 0; });
}

/// A *speck*, such as a spark or a drop, is far smaller than a typical picture. It joins the nearest that is close by.
std::vector<Rect> join_specks(std::vector<Rect> rects) {
    const Rect typical = typical_of(rects);
    const int cell = std::max(typical.width, typical.height);
    const int reach = std::max(cell / 8, 1);
    const auto specks = std::partition(rects.begin(), rects.end(),
                                       [&](const Rect& rect) { return 12 * pixels_in(rect) >= pixels_in(typical); });
    const auto for_each_cell = [cell](const Rect& rect, int margin, auto visit) {
        for (int y = (rect.y - margin) / cell; y <= (rect.y + rect.height + margin) / cell; ++y) {
            for (int x = (rect.x - margin) / cell; x <= (rect.x + rect.width + margin) / cell; ++x) {
                visit(std::pair(x, y));
            }
        }
    };
    std::vector<Rect> pictures(rects.begin(), specks);
    std::map<std::pair<int, int>, std::vector<std::size_t>> pictures_near;
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        for_each_cell(pictures[i], reach, [&](auto place) { pictures_near[place].push_back(i); });
    }
    for (const Rect& speck : std::span(specks, rects.end())) {
        std::pair nearest{reach + 1, std::size_t{0}};
        for_each_cell(speck, 0, [&](auto place) {
            for (const std::size_t i : pictures_near[place]) {
                nearest = std::min(nearest, std::pair(distance_between(speck, rects[i]), i));
            }
        });
        if (nearest.first <= reach) {
            pictures[nearest.second] = joined(pictures[nearest.second], speck);
        } else {
            pictures.push_back(speck);
        }
    }
    return pictures;
}

/// A picture begins a new row if its middle is below all of the row so far.
void put_in_rows(std::vector<Rect>& rects) {
    std::ranges::sort(rects, {}, [](const Rect& rect) { return std::pair(rect.y, rect.x); });
    for (auto first = rects.begin(), end = first; first != rects.end(); first = end) {
        for (int bottom = first->y + first->height; end != rects.end() && end->y + end->height / 2 < bottom; ++end) {
            bottom = std::max(bottom, end->y + end->height);
        }
        std::ranges::stable_sort(first, end, {}, &Rect::x);
    }
}

} // namespace

std::vector<Rect> find_frames(const Image& image) {
    std::vector<Rect> rects = groups_of(drawn_runs(image));
    if (!rects.empty()) {
        rects = join_touching(join_specks(join_touching(std::move(rects), image.height)), image.height);
    }
    put_in_rows(rects);
    return rects;
}

} // namespace flipsheet
