#include "apps/editor/widgets.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace flipsheet::tool::widgets {
namespace {

bool selectable_row(int id, const std::string& text, bool selected) {
    const IdScope scope(id);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool clicked = ImGui::Selectable("##row", selected);
    ImGui::GetWindowDrawList()->AddText({corner.x + 2, corner.y}, IM_COL32_WHITE, text.c_str());
    return clicked;
}

} // namespace

void paragraph(const std::string& text, ImU32 color) {
    if (!text.empty()) {
        ImGui::PushStyleColor(ImGuiCol_Text, color);
        ImGui::TextWrapped("%s", text.c_str());
        ImGui::PopStyleColor();
    }
}

void heading(const char* text) {
    ImGui::Spacing();
    ImGui::Separator();
    paragraph(text, IM_COL32_WHITE);
}

void tag(Vec2 corner, const std::string& text, ImU32 color) {
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    draw.AddRectFilled(im(corner), im(corner + vec(ImGui::CalcTextSize(text.c_str())) + Vec2{4, 0}),
                       IM_COL32(0, 0, 0, 170));
    draw.AddText(im(corner + Vec2{2, 0}), color, text.c_str());
}

void hint(const std::string& text) {
    if (!text.empty() && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) && !ImGui::IsAnyItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(300);
        ImGui::TextUnformatted(text.c_str());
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
    const bool clicked = ImGui::Button(label.c_str());
    ImGui::EndDisabled();
    hint(help);
    return clicked;
}

void row_label(const char* label) {
    const float start = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    ImGui::TextUnformatted(label);
    ImGui::SameLine(start + 66);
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
    if (ImGui::BeginCombo(id, value.empty() ? empty : value.c_str())) {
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
    std::optional<int> clicked;
    ImGui::BeginChild(id, {0, height}, true);
    const float pitch = ImGui::GetTextLineHeightWithSpacing();
    int& last_selected = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("selected"), -1);
    if (const float top = static_cast<float>(selected) * pitch;
        std::exchange(last_selected, selected) != selected && selected >= 0) {
        const float view = std::max(ImGui::GetWindowHeight() - 2 * pitch, 0.F);
        ImGui::SetScrollY(std::clamp(ImGui::GetScrollY(), top - view, top));
    }
    ImGuiListClipper visible;
    visible.Begin(count);
    while (visible.Step()) {
        for (int row = visible.DisplayStart; row < visible.DisplayEnd; ++row) {
            clicked = selectable_row(row, text(row), row == selected) ? row : clicked;
        }
    }
    ImGui::EndChild();
    return clicked;
}

} // namespace flipsheet::tool::widgets
