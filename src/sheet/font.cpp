#include "sheet/characters.hpp"

#include <flipsheet/sheet/font.hpp>

#include <algorithm>

namespace flipsheet {
namespace {

Glyph grid_glyph(const Atlas& atlas, int frame, const GridFontOptions& options) {
    const Frame& record = atlas.frames()[frame];
    const Rect part = record.trimmed();
    int left = part.x + part.width;
    int right = part.x;
    for (int y = part.y; y < part.y + part.height; ++y) {
        for (int x = part.x; x < part.x + part.width; ++x) {
            if (atlas.pixel(frame, {x, y}).a != 0) {
                left = std::min(left, x);
                right = std::max(right, x + 1);
            }
        }
    }
    const bool is_blank = left >= right;
    Glyph glyph{.frame = is_blank ? -1 : frame, .advance = static_cast<float>(record.size.width)};
    if (options.proportional) {
        glyph.offset = {is_blank ? 0 : -left, 0};
        glyph.advance = static_cast<float>(is_blank ? (record.size.width + 1) / 2 : right - left);
    }
    glyph.advance += static_cast<float>(options.spacing);
    return glyph;
}

} // namespace

void Font::set_glyph(char32_t character, const Glyph& glyph) {
    if (character < ascii_count) {
        ascii_[character] = glyph;
    } else {
        others_[character] = glyph;
    }
    if (file_) {
        replaced_.insert(character);
    }
}

std::u32string Font::characters() const {
    std::u32string all;
    for (char32_t character = 0; character < ascii_count; ++character) {
        all.append(ascii_[character] ? 1 : 0, character);
    }
    for (const auto& other : others_) {
        all += other.first;
    }
    std::ranges::sort(all);
    return all;
}

void Font::set_kerning(char32_t first, char32_t second, float amount) {
    if (amount == 0) {
        kerning_.erase(pair_key(first, second));
    } else {
        kerning_[pair_key(first, second)] = amount;
    }
    if ((first | second) < ascii_count) {
        kerned_ascii_[first * ascii_count + second] = amount != 0;
    }
}

FontSheet grid_font(Sheet sheet, std::string_view characters, const GridFontOptions& options) {
    const std::u32string listed = listed_characters(characters);
    if (listed.empty() || std::ssize(listed) > sheet.frame_count()) {
        throw Error(ErrorCode::invalid_argument,
                    concat("a font of ", listed.size(), " characters cannot be made of ", sheet.frame_count(),
                           " frames", sheet.name.empty() ? "" : concat(" in sheet '", sheet.name, "'")));
    }
    Font font;
    const std::span<const Frame> frames = sheet.atlas().frames();
    for (int frame = 0; frame < std::ssize(listed); ++frame) {
        if (font.find(listed[frame]) == nullptr) {
            font.set_glyph(listed[frame], grid_glyph(sheet.atlas(), frame, options));
            font.line_height = std::max(font.line_height, static_cast<float>(frames[frame].size.height));
        }
    }
    if (font.find(U' ') == nullptr) {
        const int width = options.proportional ? (frames[0].size.width + 1) / 2 : frames[0].size.width;
        font.set_glyph(U' ', {.advance = static_cast<float>(width) + static_cast<float>(options.spacing)});
    }
    font.baseline = font.line_height;
    return {std::move(sheet), std::move(font)};
}

} // namespace flipsheet
