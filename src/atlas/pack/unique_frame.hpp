#pragma once

#include "atlas/atlas_data.hpp"
#include "math/rect.hpp"

#include <algorithm>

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
        const int end = trimmed.x + trimmed.width;
        int left = end;
        int right = trimmed.x;
        // Reads only what lies beyond `left` and `right`. Returns whether any row so far has something.
        const auto widen = [&](int y) {
            const auto texel = row(y);
            for (int x = trimmed.x; x < left; ++x) {
                left = clear(texel(x)) ? left : x;
            }
            for (int x = end; left < end && x > right; --x) {
                right = clear(texel(x - 1)) ? right : x;
            }
            return left < right;
        };
        const auto is_clear = [&](int y) {
            const auto texel = row(y);
            int x = left;
            while (x < right && clear(texel(x))) {
                ++x;
            }
            return x == right;
        };
        int top = trimmed.y;
        int bottom = trimmed.empty() ? top : top + trimmed.height;
        while (top < bottom && !widen(top)) {
            ++top;
        }
        for (int y = top + 1; y < bottom && right - left < trimmed.width; ++y) {
            widen(y);
        }
        while (top < bottom && is_clear(bottom - 1)) {
            --bottom;
        }
        return top < bottom ? rect_between(left, top, right, bottom) : Rect{};
    }
};

} // namespace flipsheet
