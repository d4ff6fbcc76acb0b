#include "atlas/pack/rect_pack.hpp"
#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <list>
#include <optional>
#include <tuple>

#define STBRP_STATIC
#define STB_RECT_PACK_IMPLEMENTATION
#include <stb_rect_pack.h>

namespace flipsheet {
namespace {

/// Each placement searches a page's whole skyline. Narrow rectangles are placed in runs of this share of the width,
/// which keeps the skyline short however many there are.
constexpr int runs_across = 32;
/// Older pages are given up as full.
constexpr std::size_t most_open_pages = 8;

class Skyline {
public:
    Skyline(int page, Size size) : page_(page), nodes_(static_cast<std::size_t>(size.width)) {
        stbrp_init_target(&context_, size.width, size.height, nodes_.data(), size.width);
    }
    Skyline(const Skyline&) = delete;
    Skyline& operator=(const Skyline&) = delete;

    /// One at a time, because stb would order several with `qsort`, which settles ties differently on each platform.
    std::optional<RectPlace> place(Size size) {
        stbrp_rect rect{};
        rect.w = size.width;
        rect.h = size.height;
        if (stbrp_pack_rects(&context_, &rect, 1) == 0) {
            return std::nullopt;
        }
        return RectPlace{page_, {rect.x, rect.y}};
    }

private:
    int page_;
    std::vector<stbrp_node> nodes_;
    stbrp_context context_{};
};

std::optional<RectPlace> place_on_first(std::list<Skyline>& skylines, Size size) {
    for (Skyline& skyline : skylines) {
        if (const std::optional<RectPlace> place = skyline.place(size)) {
            return place;
        }
    }
    return std::nullopt;
}

PackedRects lay_out(std::span<const Size> sizes, std::span<const std::size_t> order, Size page_size) {
    PackedRects packed{std::vector<RectPlace>(sizes.size()), {{1, 1}}};
    std::list<Skyline> open;
    open.emplace_back(0, page_size);
    const auto place_run = [&](Size run) {
        if (const std::optional<RectPlace> place = place_on_first(open, run)) {
            return *place;
        }
        if (open.size() == most_open_pages) {
            open.pop_front();
        }
        packed.pages.push_back({1, 1});
        return open.emplace_back(static_cast<int>(packed.pages.size()) - 1, page_size).place(run).value();
    };

    for (auto next = order.begin(); next != order.end();) {
        Size run = sizes[*next];
        auto end = next + 1;
        for (; end != order.end() && sizes[*end].height == run.height &&
               sizes[*end].width <= page_size.width / runs_across - run.width;
             ++end) {
            run.width += sizes[*end].width;
        }
        RectPlace place = place_run(run);
        Size& page = packed.pages[static_cast<std::size_t>(place.page)];
        page = {std::max(page.width, place.at.x + run.width), std::max(page.height, place.at.y + run.height)};
        for (; next != end; ++next) {
            packed.places[*next] = place;
            place.at.x += sizes[*next].width;
        }
    }
    return packed;
}

} // namespace

PackedRects pack_rects(std::span<const Size> sizes, int max_side) {
    max_side = std::clamp(max_side, 1, 1 << 24);
    std::vector<std::size_t> order;
    std::int64_t area = 0;
    int widest = 1;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        const Size size = sizes[i];
        if (size.width <= 0 || size.height <= 0) {
            continue;
        }
        if (std::max(size.width, size.height) > max_side) {
            throw Error(ErrorCode::over_limit, concat("a rectangle of ", size.width, "x", size.height,
                                                      " does not fit on a page of ", max_side, " px a side"));
        }
        order.push_back(i);
        area = std::min(area + std::int64_t{size.width} * size.height, std::int64_t{max_side} * max_side);
        widest = std::max(widest, size.width);
    }
    std::ranges::sort(order, [&](std::size_t a, std::size_t b) {
        return std::tie(sizes[b].height, sizes[b].width, a) < std::tie(sizes[a].height, sizes[a].width, b);
    });

    // A whole number of the widest wastes nothing at the right when all are alike.
    const auto square = static_cast<int>(std::sqrt(static_cast<double>(area)));
    const int width = std::min(max_side, std::max(1, (square + widest - 1) / widest) * widest);
    PackedRects packed = lay_out(sizes, order, {width, max_side});
    return packed.pages.size() > 1 && width < max_side ? lay_out(sizes, order, {max_side, max_side}) : packed;
}

} // namespace flipsheet
