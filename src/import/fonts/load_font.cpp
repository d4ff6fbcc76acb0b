#include "atlas/image/image_format.hpp"
#include "import/fonts/bmfont.hpp"
#include "import/fonts/truetype.hpp"
#include "import/load_file.hpp"

namespace flipsheet {
namespace formats {
namespace {

BmFont read_bmfont(Importer& importer, const File& file) {
    if (file.bytes.starts_with("BMF")) {
        return read_bmfont_binary(importer, file.bytes);
    }
    if (file.bytes.starts_with("wOFF") || file.bytes.starts_with("wOF2")) {
        unsupported("it is a WOFF web font, which is not supported; convert it to TrueType");
    }
    if (image_format(file.bytes) != ImageFormat::unknown) {
        unsupported("it is an image, not a font; name its .fnt file, or cut it into a grid and use grid_font");
    }
    std::string text = importer.text_of(file);
    if (trim(text).starts_with('<')) {
        return read_bmfont_xml(importer, std::move(text));
    }
    if (!trim(text).starts_with("info") && !trim(text).starts_with("common")) {
        refuse_other(text, "a font that flipsheet reads: BMFont (text, XML or binary), TrueType or OpenType");
    }
    return read_bmfont_text(importer, std::move(text));
}

FontSheet load_font_from(const std::filesystem::path& path, std::optional<std::span<const std::byte>> bytes,
                         const FontOptions& options) {
    const LoadOptions common{.read = options.read, .limits = options.limits};
    return load_file(path, bytes, common, [&](Importer& importer, const File& file) {
        if (is_truetype(file.bytes)) {
#if FLIPSHEET_HAS_TYPOGRAPHY
            return import_truetype(importer, file.bytes, options);
#else
            unsupported("TrueType and OpenType fonts need flipsheet to be built with FreeType, HarfBuzz, FriBidi and libunibreak");
#endif
        }
        if (options.size != FontOptions{}.size || !options.characters.empty()) {
            importer.warn("the size and the characters were ignored, since a BMFont has its own");
        }
        return import_bmfont(importer, file, read_bmfont(importer, file));
    });
}

} // namespace
} // namespace formats

FontSheet load_font(const std::filesystem::path& file, const FontOptions& options) {
    return formats::load_font_from(file, std::nullopt, options);
}

FontSheet load_font(std::span<const std::byte> bytes, const std::filesystem::path& name, const FontOptions& options) {
    return formats::load_font_from(name, bytes, options);
}

} // namespace flipsheet
