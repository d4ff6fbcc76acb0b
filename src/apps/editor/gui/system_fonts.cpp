#include "apps/editor/gui/system_fonts.hpp"

#include "core/files.hpp"

#include <algorithm>
#include <memory>

#if FLIPSHEET_HAS_FONTCONFIG
#include <fontconfig/fontconfig.h>
#endif

namespace flipsheet::tool {

#if FLIPSHEET_HAS_FONTCONFIG

std::vector<SystemFont> system_fonts(std::span<const char32_t> characters) {
    const std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)> wanted(
        FcNameParse(reinterpret_cast<const FcChar8*>("Inter,Noto Sans,sans-serif:regular")), FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    FcResult result{};
    const std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)> sorted(
        FcFontSort(nullptr, wanted.get(), FcFalse, nullptr, &result), FcFontSetDestroy);

    std::vector<SystemFont> fonts;
    std::vector<char32_t> missing(characters.begin(), characters.end());
    for (FcPattern* const font : sorted ? std::span(sorted->fonts, sorted->nfont) : std::span<FcPattern*>()) {
        const auto text_of = [font](const char* property) {
            FcChar8* text = nullptr;
            return std::string(
                FcPatternGetString(font, property, 0, &text) == FcResultMatch ? reinterpret_cast<char*>(text) : "");
        };
        FcCharSet* own = nullptr;
        FcBool has_outlines = FcFalse;
        FcBool is_colored = FcFalse;
        int face = 0;
        FcPatternGetBool(font, FC_OUTLINE, 0, &has_outlines);
        FcPatternGetBool(font, FC_COLOR, 0, &is_colored);
        FcPatternGetInteger(font, FC_INDEX, 0, &face);
        const std::string file = text_of(FC_FILE);
        const bool is_readable = has_outlines != FcFalse && is_colored == FcFalse && // Dear ImGui reads no other kind.
                                 (file.ends_with("tf") || file.ends_with("tc"));
        if (is_readable && FcPatternGetCharSet(font, FC_CHARSET, 0, &own) == FcResultMatch &&
            std::erase_if(missing, [own](char32_t code) { return FcCharSetHasChar(own, code) != FcFalse; }) > 0) {
            fonts.push_back({file, face & 0xFFFF});
        }
    }
    return fonts;
}

#else

std::vector<SystemFont> system_fonts(std::span<const char32_t> characters) {
    const char* const windows = std::getenv("WINDIR");
    const std::string folder = windows != nullptr ? concat(windows, "/Fonts/") : "/System/Library/Fonts/";
    const bool needs_fallbacks = std::ranges::any_of(characters, [](char32_t code) { return code >= 0x590; });
    std::vector<SystemFont> fonts;
    for (const char* name : {"segoeui.ttf", "msyh.ttc", "YuGothM.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf",
                             "Helvetica.ttc", "Supplemental/Arial Unicode.ttf"}) {
        if (std::error_code ignored; (fonts.empty() || needs_fallbacks) && exists(utf8_path(folder + name), ignored)) {
            fonts.push_back({folder + name});
        }
    }
    return fonts;
}

#endif

} // namespace flipsheet::tool
