#include "apps/editor/gui/theme.hpp"

#include <initializer_list>

namespace flipsheet::tool::widgets {

void apply_theme() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.ChildRounding = 4;
    style.PopupRounding = 5;
    style.WindowPadding = {10, 8};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {5, 5};
    style.ItemInnerSpacing = {4, 4};
    style.IndentSpacing = 10;
    style.ScrollbarSize = 11;

    const auto paint = [&style](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImColor(color);
        }
    };
    constexpr ImU32 panel = IM_COL32(40, 42, 47, 255);
    paint(bright, {ImGuiCol_Text});
    paint(grey, {ImGuiCol_TextDisabled});
    paint(panel, {ImGuiCol_WindowBg, ImGuiCol_Tab, ImGuiCol_TabUnfocused});
    paint(IM_COL32(48, 50, 56, 255), {ImGuiCol_PopupBg});
    paint(sunken, {ImGuiCol_FrameBg, ImGuiCol_MenuBarBg, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    paint(IM_COL32(35, 37, 42, 255), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    paint(raised,
          {ImGuiCol_Button, ImGuiCol_Separator, ImGuiCol_Border, ImGuiCol_TabActive, ImGuiCol_TabUnfocusedActive});
    paint(IM_COL32(76, 80, 90, 255),
          {ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered, ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrab});
    paint(chosen_ground, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg,
                          ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    paint(blue, {ImGuiCol_CheckMark});
    paint(IM_COL32(0, 0, 0, 0), {ImGuiCol_ScrollbarBg});
    paint(IM_COL32(0, 0, 0, 130), {ImGuiCol_ModalWindowDimBg});
}

} // namespace flipsheet::tool::widgets
