#include "import/fonts/bmfont.hpp"
#include "import/fonts/glyph_frames.hpp"
#include "math/rect.hpp"
#include "sheet/characters.hpp"

#include <deque>

namespace flipsheet::formats {
namespace {

/// The value of `BmFont::contents` for a channel whose lower half is the outline, and whose upper half the glyph.
constexpr int glyph_and_outline = 2;

struct FontPage {
    Image image;
    bool is_grey = false; ///< Opaque and without colour, so that its brightness is the glyphs' coverage.
};

class BmFontCutter {
public:
    BmFontCutter(Importer& importer, const File& descriptor, const BmFont& described)
        : importer_(importer), descriptor_(descriptor), described_(described) {}

    Glyph glyph(const BmFont::Character& character, char32_t code) {
        Glyph glyph{.offset = character.offset, .advance = character.advance};
        const Rect& rect = character.rect;
        if (std::min(rect.width, rect.height) < 0) {
            corrupt("its size is negative");
        }
        if (rect.empty()) {
            return glyph;
        }
        const FontPage& from = page(character.page);
        const Image& image = from.image;
        const Rect inside = intersection(rect, {0, 0, image.width, image.height});
        if (inside.empty()) {
            corrupt(concat("the rectangle of ", rect.width, "x", rect.height, " at (", rect.x, ", ", rect.y,
                           ") lies outside its page of ", image.width, "x", image.height));
        }
        if (inside != rect) {
            importer_.warn(concat("character ", character.id, " reaches outside its page, and was cut off"));
            glyph.offset += Vec2{inside.x, inside.y} - Vec2{rect.x, rect.y};
        }
        importer_.spend_pixels(area_of({inside.width, inside.height}));
        Image picture{inside.width, inside.height};
        for (int y = 0; y < inside.height; ++y) {
            for (int x = 0; x < inside.width; ++x) {
                picture.pixels.push_back(glyph_color(image.at(inside.x + x, inside.y + y), from, character.channels));
            }
        }
        glyph.frame = add_glyph_picture(importer_, code, picture);
        return glyph;
    }

private:
    const FontPage& page(int id) {
        if (const auto known = pages_by_id_.find(id); known != pages_by_id_.end()) {
            return *known->second;
        }
        const auto named = described_.pages.find(id);
        if (named == described_.pages.end()) {
            corrupt(concat("there is no page ", id));
        }
        std::vector<std::filesystem::path> fallbacks(described_.pages.size() == 1 ? 1 : 0,
                                                     std::filesystem::path(descriptor_.path).replace_extension(".png"));
        File* found = nullptr;
        try {
            found = &importer_.find(named->second, descriptor_.folder(), fallbacks);
        } catch (const Error& error) {
            std::optional<Image> region = error.code() == ErrorCode::io ? find_region(named->second) : std::nullopt;
            if (!region) {
                throw;
            }
            return *(pages_by_id_[id] = &regions_.emplace_back(FontPage{std::move(*region)}));
        }
        File& file = *found;
        const auto [entry, is_new] = pages_.try_emplace(&file);
        if (is_new) {
            entry->second = at_place(path_text(file.path), [&] { return decode(file); });
        }
        return *(pages_by_id_[id] = &entry->second);
    }

    /// A skin of libGDX packs its fonts' pages into the atlas beside them, under their names.
    std::optional<Image> find_region(std::string_view page_name) {
        const std::string wanted = path_text(utf8_path(page_name).stem());
        // An archive cannot be listed, so the usual names are tried there.
        for (const std::string& name : importer_.on_disk() ? SourceFiles::list(descriptor_.folder())
                                                           : std::vector<std::string>{"uiskin.atlas", "skin.atlas"}) {
            const std::filesystem::path path = descriptor_.folder() / utf8_path(name);
            if (!name.ends_with(".atlas") || !importer_.exists(path)) {
                continue;
            }
            const Sheet skin = load(path, importer_.options);
            for (const Image& page : skin.atlas().pages()) {
                importer_.spend_pixels(page.pixels.size());
            }
            if (const std::optional<int> frame = skin.find_frame(wanted)) {
                std::ranges::copy(skin.info.files, std::back_inserter(importer_.info.files));
                return skin.atlas().image(*frame);
            }
        }
        return std::nullopt;
    }

    FontPage decode(File& file) {
        const Size size = importer_.measure(file);
        if (described_.page_size.width > 0 && size != described_.page_size) {
            importer_.warn(concat(cite(path_text(file.path.filename())), " is ", size.width, "x", size.height,
                                  ", which is not the size that the font gives: they may be from different exports"));
        }
        FontPage decoded{importer_.decode(file)};
        decoded.is_grey =
            std::ranges::all_of(decoded.image.pixels, [](Color c) { return c.a == 255 && c.r == c.g && c.g == c.b; });
        return decoded;
    }

    [[nodiscard]] Color glyph_color(Color texel, const FontPage& from, int channels) const {
        // For a packed font, the format's own tool gives what every channel holds as that of alpha.
        const int alpha = described_.contents[0];
        const auto content = [&](std::size_t channel) {
            return alpha == glyph_and_outline ? alpha : described_.contents[channel];
        };
        switch (described_.packed ? channels : 0) {
        case 1: return from_coverage(texel.b, content(3));
        case 2: return from_coverage(texel.g, content(2));
        case 4: return from_coverage(texel.r, content(1));
        case 8: return from_coverage(texel.a, alpha);
        default: break;
        }
        if (from.is_grey || alpha == glyph_and_outline) {
            return from_coverage(from.is_grey ? texel.r : texel.a, alpha);
        }
        return texel;
    }

    /// White, with a black outline if the channel holds one.
    static Color from_coverage(std::uint8_t value, int content) {
        if (content != glyph_and_outline) {
            return {255, 255, 255, value};
        }
        const auto level = static_cast<std::uint8_t>(std::max(2 * value - 255, 0));
        return {level, level, level, static_cast<std::uint8_t>(std::min(2 * value, 255))};
    }

    Importer& importer_;
    const File& descriptor_;
    const BmFont& described_;
    std::map<const File*, FontPage> pages_;
    std::deque<FontPage> regions_;
    std::map<int, const FontPage*> pages_by_id_;
};

char32_t bmfont_code(const BmFont& described, int id) {
    if (id == -1) { // The glyph for characters that the font lacks.
        return replacement_character;
    }
    if (id < 0 || id > 0x10FFFF) {
        corrupt(concat(id, " is not the number of a character"));
    }
    if (described.charset == "ANSI" && id >= 0x80 && id <= 0xFF) {
        return from_windows_1252(static_cast<unsigned char>(id));
    }
    return static_cast<char32_t>(id);
}

} // namespace

FontSheet import_bmfont(Importer& importer, const File& descriptor, const BmFont& described) {
    if (described.characters.empty()) {
        corrupt("it has no characters");
    }
    if (described.line_height <= 0) {
        corrupt("the height of a line must be above zero");
    }
    importer.expect_frames(described.characters.size());
    Font font;
    font.line_height = described.line_height;
    font.baseline = described.baseline;
    BmFontCutter cutter(importer, descriptor, described);
    for (const BmFont::Character& character : described.characters) {
        const char32_t code = bmfont_code(described, character.id);
        if (font.find(code) != nullptr) {
            importer.warn(concat("character ", character.id, " is given twice, and the last one counts"));
        }
        if (character.id >= 0x80 && !described.charset.empty() && described.charset != "ANSI") {
            importer.warn(concat("the character set ", cite(described.charset), " was read as if it were Unicode"));
        }
        font.set_glyph(code,
                       at_place(concat("character ", character.id), [&] { return cutter.glyph(character, code); }));
    }
    for (const auto& [first, second, amount] : described.kernings) {
        font.set_kerning(bmfont_code(described, first), bmfont_code(described, second), amount);
    }
    importer.info.format = "bmfont";
    return finish_font(importer, std::move(font));
}

} // namespace flipsheet::formats
