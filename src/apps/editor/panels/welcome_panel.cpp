#include "apps/editor/panels/panels.hpp"

#include "apps/editor/gui/fonts.hpp"

#include <cmath>

namespace flipsheet::tool {

using namespace widgets;

bool welcome_panel() {
    constexpr float width = 520;
    const Vec2 window = vec(ImGui::GetWindowSize());
    const float left = std::max((window.x - width) / 2, 0.F);
    ImGui::SetCursorPosY(std::max(window.y / 2 - 190, 8.F));
    ImGui::Indent(left);
    ImGui::PushFont(Fonts::current().large());
    ImGui::TextUnformatted("flipsheet");
    ImGui::PopFont();
    paragraph("Cut your art into frames, and make clips that a game can play.");
    ImGui::Dummy({1, 10});

    const Vec2 corner = vec(ImGui::GetCursorScreenPos());
    const Vec2 size{width, 130};
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(im(corner), im(corner + size), sunken, 8);
    draw.AddRect(im(corner), im(corner + size), raised, 8);
    const char* const invitation = "Drop an image, several strips, a folder or a sprite file here";
    draw.AddText(im(corner + Vec2{std::floor((width - ImGui::CalcTextSize(invitation).x) / 2), 34}), bright,
                 invitation);
    const char* const label = "Open... (Ctrl+O)";
    ImGui::SetCursorScreenPos(im(corner + Vec2{std::floor((width - ImGui::CalcTextSize(label).x) / 2) - 8, 70}));
    const bool opens = toggle(label, "", true, true);

    ImGui::SetCursorScreenPos(im(corner + Vec2{0, size.y + 18}));
    for (const auto& [step, text] : {std::pair{"1. Slice", "Set a grid, or have frames of uneven size found."},
                                     {"2. Clips", "Click frames in order, and press Enter."},
                                     {"3. Shapes", "Drag pivots, boxes and sockets on the sprite."},
                                     {"4. Save", "Ctrl+S writes a sheet file beside the art, which stays as it is."}}) {
        ImGui::TextUnformatted(step);
        ImGui::SameLine(left + 100);
        ImGui::TextDisabled("%s", text);
    }
    ImGui::Dummy({1, 10});
    return opens;
}

} // namespace flipsheet::tool
