#include "apps/editor/gui/widgets.hpp"

#include "apps/editor/gui/fonts.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace flipsheet::tool::widgets {
namespace {

bool selectable_row(int id, const std::string& text, bool selected) {
    const IdScope scope(id);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool clicked = ImGui::Selectable("##row", selected);
    ImGui::GetWindowDrawList()->AddText({corner.x + 2, corner.y}, bright, shown(text));
    return clicked;
}

/// Scrolls to the selected row when that changes. `show(row)` returns whether the row was clicked.
std::optional<int> scrolling_rows(const char* id, float height, int count, int selected, float row_height,
                                  const std::function<bool(int)>& show, const std::function<void()>& finish) {
    std::optional<int> clicked;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, sunken);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {6, 6});
    ImGui::BeginChild(id, {0, height}, true);
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
    const float pitch = row_height + ImGui::GetStyle().ItemSpacing.y;
    int& last_selected = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("selected"), -1);
    if (const float top = static_cast<float>(selected) * pitch;
        std::exchange(last_selected, selected) != selected && selected >= 0) {
        const float view = std::max(ImGui::GetWindowHeight() - pitch - 12, 0.F);
        ImGui::SetScrollY(std::clamp(ImGui::GetScrollY(), top - view, top));
    }
    ImGuiListClipper visible;
    visible.Begin(count, pitch);
    while (visible.Step()) {
        for (int row = visible.DisplayStart; row < visible.DisplayEnd; ++row) {
            clicked = show(row) ? row : clicked;
        }
    }
    finish();
    ImGui::EndChild();
    return clicked;
}

} // namespace

const char* shown(const std::string& text) {
    Fonts::current().need(text);
    return text.c_str();
}

void paragraph(const std::string& text, ImU32 color) {
    if (!text.empty()) {
        ImGui::PushStyleColor(ImGuiCol_Text, color);
        ImGui::TextWrapped("%s", shown(text));
        ImGui::PopStyleColor();
    }
}

void heading(const char* text) {
    ImGui::Spacing();
    ImGui::Separator();
    paragraph(text, bright);
}

void tag(Vec2 corner, const std::string& text, ImU32 color) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(im(corner), im(corner + vec(ImGui::CalcTextSize(text.c_str())) + Vec2{4, 0}),
                       IM_COL32(0, 0, 0, 170));
    draw.AddText(im(corner + Vec2{2, 0}), color, shown(text));
}

void hint(const std::string& text) {
    if (!text.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(300);
        ImGui::TextUnformatted(shown(text));
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
}

void flow(float width) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < width) {
        ImGui::NewLine();
    }
}

bool button(const std::string& label, const std::string& help, bool enabled, bool starts_line) {
    if (!starts_line) {
        flow(ImGui::CalcTextSize(label.c_str(), nullptr, true).x + 2 * ImGui::GetStyle().FramePadding.x);
    }
    ImGui::BeginDisabled(!enabled);
    const bool clicked = ImGui::Button(shown(label));
    ImGui::EndDisabled();
    hint(help);
    return clicked;
}

bool toggle(const std::string& label, const std::string& help, bool is_on, bool starts_line) {
    ImGui::PushStyleColor(ImGuiCol_Button, is_on ? chosen_ground : raised);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, is_on ? chosen_ground : ImGui::GetColorU32(ImGuiCol_ButtonHovered));
    const bool clicked = button(label, help, true, starts_line);
    ImGui::PopStyleColor(2);
    return clicked;
}

void row_label(const char* label) {
    const float start = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(label);
    ImGui::SameLine(start + 76);
    ImGui::SetNextItemWidth(-1);
}

std::optional<std::string> text_field(const char* id, const std::string& text, float width, const char* placeholder) {
    static std::map<ImGuiID, std::string> typed; // ImGui does not give the text again in the frame that leaves a field.
    const ImGuiID key = ImGui::GetID(id);
    std::string buffer = typed.contains(key) ? typed.at(key) : text;
    buffer.resize(buffer.size() + 1024);
    ImGui::SetNextItemWidth(width);
    ImGui::InputTextWithHint(id, placeholder, buffer.data(), buffer.size(), ImGuiInputTextFlags_AutoSelectAll);
    buffer.resize(buffer.find('\0'));
    Fonts::current().need(buffer);
    if (ImGui::IsItemActive()) {
        typed[key] = buffer;
        return std::nullopt;
    }
    return typed.erase(key) > 0 && ImGui::IsItemDeactivated() && buffer != text ? std::optional(buffer) : std::nullopt;
}

std::optional<std::string> choice(const char* id, const std::string& value, std::span<const std::string> options,
                                  float width, const char* empty) {
    std::optional<std::string> chosen;
    ImGui::SetNextItemWidth(width);
    if (ImGui::BeginCombo(id, value.empty() ? empty : shown(value))) {
        int row = 0;
        for (const std::string& option : options) {
            chosen = selectable_row(row++, option.empty() ? empty : option, option == value) ? option : chosen;
        }
        ImGui::EndCombo();
    }
    return chosen;
}

std::optional<int> list(const char* id, float height, int count, int selected,
                        const std::function<std::string(int)>& text) {
    return scrolling_rows(
        id, height, count, selected, ImGui::GetTextLineHeight(),
        [&](int row) { return selectable_row(row, text(row), row == selected); }, [] {});
}

std::optional<int> picture_list(const char* id, float height, int count, int selected,
                                const std::function<PictureRow(int, Bounds)>& row, const std::function<void()>& paint) {
    const auto show = [&](int number) {
        const IdScope scope(number);
        const Vec2 corner = vec(ImGui::GetCursorScreenPos());
        const bool clicked = ImGui::Selectable("##row", number == selected, 0, {0, picture_side});
        const Bounds area{corner, corner + Vec2{picture_side, picture_side}};
        ImDrawList& draw = *ImGui::GetWindowDrawList();
        draw.AddRectFilled(im(area.low), im(area.high), IM_COL32(255, 255, 255, 34), 4);
        const auto [text, detail] = row(number, area);
        draw.AddText(im(corner + Vec2{picture_side + 10, 3}), bright, shown(text));
        draw.AddText(im(corner + Vec2{picture_side + 10, 21}), number == selected ? bright : grey, shown(detail));
        return clicked;
    };
    return scrolling_rows(id, height, count, selected, picture_side, show, paint);
}

} // namespace flipsheet::tool::widgets
