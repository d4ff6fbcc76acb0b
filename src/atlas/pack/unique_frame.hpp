#pragma once

#include "atlas/atlas_data.hpp"
#include "math/rect.hpp"

#include <optional>

namespace flipsheet {

/// The pixels of one or more frames that differ only in their pivots.
struct UniqueFrame {
    const Frame* frame = nullptr;
    const Image* page = nullptr;
    Rect shown{}; ///< In the untrimmed frame. Empty if all is clear.

    /// A row of the trimmed part, upright: `texel(x)` for x counted in the untrimmed frame.
    [[nodiscard]] auto row(int y) const {
        const auto place_of = [&](int x) {
            const Point texel = page_texel(*frame, {x, y - frame->offset.y});
            return std::ptrdiff_t{texel.y} * page->width + texel.x;
        };
        return [first = page->pixels.data() + place_of(0), stride = place_of(1) - place_of(0),
                left = frame->offset.x](int x) { return first[(x - left) * stride]; };
    }

    /// The least rectangle outside which all is clear.
    [[nodiscard]] Rect painted() const {
        // A premultiplied texel with colour and no alpha adds light.
        const auto clear = [&](Color texel) { return page->premultiplied ? texel == transparent : texel.a == 0; };
        const Rect trimmed = frame->trimmed();
        std::optional<Rect> bounds;
        for (int y = trimmed.y; !trimmed.empty() && y < trimmed.y + trimmed.height; ++y) {
            const auto texel = row(y);
            int left = trimmed.x;
            int right = trimmed.x + trimmed.width;
            while (left < right && clear(texel(left))) {
                ++left;
            }
            while (left < right && clear(texel(right - 1))) {
                --right;
            }
            if (const Rect part = rect_between(left, y, right, y + 1); !part.empty()) {
                bounds = bounding_rect(bounds.value_or(part), part);
            }
        }
        return bounds.value_or(Rect{});
    }

    /// Fills a clear cell with what is shown, whose outermost pixels repeat into the gutter.
    void paint(Image& image, const Rect& cell, int gutter) const {
        const Rect stored = intersection(shown, frame->trimmed());
        for (int line = 0; line < cell.height; ++line) {
            const int y = shown.y + std::clamp(line - gutter, 0, shown.height - 1);
            if (y < stored.y || y >= stored.y + stored.height) {
                continue;
            }
            const auto texel = row(y);
            Color* const out = &image.at(cell.x + gutter, cell.y + line);
            for (int x = stored.x; x < stored.x + stored.width; ++x) {
                out[x - shown.x] = page->premultiplied ? texel(x) : premultiplied(texel(x));
            }
            std::fill(out - gutter, out, out[0]);
            std::fill(out + shown.width, out - gutter + cell.width, out[shown.width - 1]);
        }
    }
};

} // namespace flipsheet
