#include "apps/editor/gui/fonts.hpp"

#include "apps/editor/gui/system_fonts.hpp"

#include <imgui_impl_opengl3.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace flipsheet::tool {
namespace {

constexpr float usual_size = 16;
constexpr float large_size = 34;
/// From this version on, it draws glyphs when they are used, at the density of the window.
constexpr bool imgui_draws_on_demand = IMGUI_VERSION_NUM >= 19200;

} // namespace

Fonts::Fonts() {
    ImGui::GetIO().UserData = this;
    constexpr std::array<ImWchar, 3> latin{0x20, 0xFF, 0};
    characters_.AddRanges(latin.data());
    characters_.AddChar(0xFFFD);
}

void Fonts::need(std::string_view text) {
    if (!text.empty()) {
        characters_.AddText(text.data(), text.data() + text.size());
    }
}

void Fonts::update(float density) {
    ImGuiIO& io = ImGui::GetIO();
    std::ranges::for_each(io.InputQueueCharacters, [this](ImWchar typed) { characters_.AddChar(typed); });
    density = imgui_draws_on_demand ? 1 : density;
    if (std::exchange(density_, density) == density && std::ranges::equal(built_for_, characters_.UsedChars)) {
        return;
    }
    built_for_ = characters_.UsedChars;
    std::vector<char32_t> codes;
    for (char32_t code = ' '; code <= IM_UNICODE_CODEPOINT_MAX; ++code) {
        codes.insert(codes.end(), characters_.GetBit(code) ? 1 : 0, code);
    }
    const std::vector<SystemFont> files = system_fonts(codes);

    io.Fonts->Clear();
    ranges_.clear();
    characters_.BuildRanges(&ranges_);
    const auto add = [&](const SystemFont& font, float size, bool is_fallback) {
        ImFontConfig config;
        config.FontNo = font.face;
        config.MergeMode = is_fallback;
        return io.Fonts->AddFontFromFileTTF(font.file.c_str(), std::round(size * density), &config, ranges_.Data);
    };
    for (const SystemFont& font : files) {
        add(font, usual_size, &font != files.data());
    }
    large_ = files.empty() ? nullptr : add(files.front(), large_size, false);
#if IMGUI_VERSION_NUM < 19200
    io.FontGlobalScale = files.empty() ? 1 : 1 / density;
    ImGui_ImplOpenGL3_DestroyFontsTexture();
    ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

} // namespace flipsheet::tool
