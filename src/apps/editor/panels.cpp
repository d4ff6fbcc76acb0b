#include "apps/editor/panels.hpp"

#include "core/files.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <vector>

namespace flipsheet::tool {
namespace {

constexpr ImU32 gold = IM_COL32(255, 200, 80, 255);
constexpr ImU32 red = IM_COL32(255, 120, 110, 255);
constexpr ImU32 green = IM_COL32(140, 220, 140, 255);
constexpr ImU32 grey = IM_COL32(150, 155, 170, 255);

double milliseconds(Time time) { return std::chrono::duration<double, std::milli>(time).count(); }

void paragraph(const std::string& text, ImU32 color) {
    if (!text.empty()) {
        ImGui::PushStyleColor(ImGuiCol_Text, color);
        ImGui::TextWrapped("%s", text.c_str());
        ImGui::PopStyleColor();
    }
}

/// Returns the row that was clicked, or -1. Names come from files, so they are kept out of ImGui's labels.
template <class Name> int list(int count, int selected, Name name) {
    int clicked = -1;
    ImGui::BeginChild("rows");
    ImGuiListClipper visible;
    visible.Begin(count);
    while (visible.Step()) {
        for (int row = visible.DisplayStart; row < visible.DisplayEnd; ++row) {
            ImGui::PushID(row);
            clicked = ImGui::Selectable("##row", row == selected) ? row : clicked;
            ImGui::SameLine(4);
            ImGui::TextUnformatted(name(row).c_str());
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
    return clicked;
}

void clip_list(Preview& preview) {
    const std::span<const Clip> clips = preview.sheet().clips();
    const auto name = [&](int row) { return concat(clips[row].name(), " (", clips[row].desc().frames.size(), ")"); };
    if (const int clicked = list(static_cast<int>(clips.size()), preview.clip_number(), name); clicked >= 0) {
        preview.select_clip(clips[clicked].name());
    }
}

void frame_list(Preview& preview) {
    const auto name = [&](int row) { return concat(row, ": ", preview.sheet().frame_names()[row]); };
    if (const int clicked = list(preview.sheet().frame_count(), preview.frame(), name); clicked >= 0) {
        preview.select_frame(clicked);
    }
}

std::string clip_summary(const Clip& clip) {
    const std::array directions{"forward", "reverse", "ping-pong", "reverse ping-pong"};
    return concat(directions[static_cast<std::size_t>(clip.desc().direction)], ", ",
                  clip.endless() ? "endless" : concat(clip.desc().repeat, "x"), ", ",
                  std::llround(milliseconds(clip.length())), " ms");
}

/// The x at which each cell of the timeline starts, and the last one ends. Skipped frames keep a sliver.
std::vector<float> cell_edges(const Preview& preview, float left, float width) {
    const Clip* clip = preview.clip();
    const std::size_t count = clip != nullptr ? clip->desc().frames.size() : preview.sheet().frame_names().size();
    std::vector<double> starts{0};
    for (std::size_t index = 0; index < count; ++index) {
        starts.push_back(starts.back() + (clip != nullptr ? milliseconds(clip->desc().durations[index]) : 1));
    }
    const double sliver = std::min(4.0, static_cast<double>(width) / static_cast<double>(count));
    const double scale = (width - sliver * static_cast<double>(count)) / starts.back();
    std::vector<float> edges;
    for (std::size_t index = 0; index <= count; ++index) {
        edges.push_back(left + static_cast<float>(starts[index] * scale + sliver * static_cast<double>(index)));
    }
    return edges;
}

void text_if_it_fits(const std::string& text, float left, float right, float y, ImU32 color) {
    const float spare = right - left - ImGui::CalcTextSize(text.c_str()).x;
    if (spare > 2) {
        ImGui::GetWindowDrawList()->AddText({std::floor(left + spare / 2), y}, color, text.c_str());
    }
}

void draw_cell(const Preview& preview, int index, ImVec2 low, ImVec2 high) {
    const bool current = index == preview.index();
    ImGui::GetWindowDrawList()->AddRectFilled(low, {std::max(high.x - 2, low.x + 1), high.y},
                                              current ? gold : IM_COL32(62, 70, 94, 255), 3);
    const Clip* clip = preview.clip();
    const int frame = clip != nullptr ? clip->desc().frames[index] : index;
    text_if_it_fits(concat(frame), low.x, high.x, low.y + 4, current ? IM_COL32_BLACK : IM_COL32_WHITE);
    if (clip != nullptr) {
        const auto ms = std::llround(milliseconds(clip->desc().durations[index]));
        text_if_it_fits(concat(ms, high.x - low.x > 70 ? " ms" : ""), low.x, high.x, low.y + 20,
                        current ? IM_COL32_BLACK : grey);
    }
}

void draw_marks(const ClipDesc& desc, const std::vector<float>& edges, float top, float bottom) {
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    std::map<int, std::string> names;
    for (const Marker& marker : desc.markers) {
        names[marker.index] += marker.name + " ";
    }
    for (const auto& [index, text] : names) {
        const float x = edges[index];
        canvas.AddTriangleFilled({x, top - 12}, {x + 9, top - 12}, {x, top}, red);
        canvas.AddText({x + 12, top - 16}, red, text.c_str());
    }
    std::vector<Window> ranges = desc.windows;
    if (desc.loop) {
        ranges.push_back({"loop", *desc.loop});
    }
    for (const auto& [name, range] : ranges) {
        canvas.AddRectFilled({edges[range.first], bottom + 2}, {edges[range.last + 1] - 2, bottom + 5}, green);
        canvas.AddText({edges[range.first], bottom + 5}, green, name.c_str());
    }
}

} // namespace

void browser_panel(Preview& preview, const Canvas& canvas) {
    const Sheet& sheet = preview.sheet();
    paragraph(path_text(preview.file().has_filename() ? preview.file().filename() : preview.file()), IM_COL32_WHITE);
    paragraph(concat(sheet.info.format, ", ", sheet.frame_count(), " frames\nDrop a file here to open it."), grey);
    paragraph(preview.error(), red);
    for (const std::string& problem : canvas.problems()) {
        paragraph(problem, red);
    }
    paragraph(preview.notice(), green);

    const std::vector<std::string>& warnings = sheet.info.warnings;
    if (!warnings.empty() && ImGui::CollapsingHeader(concat("Warnings (", warnings.size(), ")###warnings").c_str(),
                                                     ImGuiTreeNodeFlags_DefaultOpen)) {
        ImGui::BeginChild("warning list", {0, 130});
        for (const std::string& warning : warnings) {
            paragraph(warning, gold);
        }
        ImGui::EndChild();
    }

    if (ImGui::BeginTabBar("lists")) {
        if (!sheet.clips().empty() && ImGui::BeginTabItem("Clips")) {
            clip_list(preview);
            ImGui::EndTabItem();
        }
        if (ImGui::BeginTabItem("Frames")) {
            frame_list(preview);
            ImGui::EndTabItem();
        }
        ImGui::EndTabBar();
    }
}

void canvas_bar(const Preview& preview, Canvas& canvas) {
    ImGui::Checkbox("Atlas", &canvas.show_pages);
    ImGui::SameLine();
    if (ImGui::Button("Fit")) {
        canvas.fit();
    }
    ImGui::SameLine();
    ImGui::ColorEdit3("backdrop", canvas.backdrop.data(), ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoLabel);
    ImGui::SameLine();
    ImGui::SetNextItemWidth(130);
    if (canvas.show_pages) {
        const std::span<const Image> pages = preview.sheet().atlas().pages();
        const int last = static_cast<int>(pages.size()) - 1;
        if (ImGui::SliderInt("##page", &canvas.page, 0, last, "page %d", ImGuiSliderFlags_AlwaysClamp)) {
            canvas.fit();
        }
        const Image& page = pages[std::clamp(canvas.page, 0, last)];
        ImGui::SameLine();
        ImGui::Text("%dx%d, %d in all", page.width, page.height, last + 1);
    } else {
        ImGui::SliderInt("##onion", &canvas.onion_skins, 0, 3, "onion skins: %d", ImGuiSliderFlags_AlwaysClamp);
        for (const auto& [name, shown] : {std::pair{"Bounds", &canvas.overlay.bounds},
                                          {"Pivot", &canvas.overlay.pivots},
                                          {"Boxes", &canvas.overlay.boxes},
                                          {"Sockets", &canvas.overlay.sockets}}) {
            ImGui::SameLine();
            ImGui::Checkbox(name, shown);
        }
    }
    ImGui::SameLine();
    ImGui::TextDisabled("%.0f%%", 100 * canvas.zoom());
}

void transport_bar(Preview& preview) {
    if (ImGui::ArrowButton("back", ImGuiDir_Left)) {
        preview.step(-1);
    }
    ImGui::SameLine();
    if (ImGui::Button(preview.playing() ? "Pause###play" : "Play###play", {60, 0})) {
        preview.toggle_pause();
    }
    ImGui::SameLine();
    if (ImGui::ArrowButton("on", ImGuiDir_Right)) {
        preview.step(1);
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(160);
    ImGui::SliderFloat("##speed", &preview.speed, -4, 4, "speed %.1f");
    ImGui::SameLine();
    if (ImGui::Button("1x")) {
        preview.speed = 1;
    }
    ImGui::SameLine();
    ImGui::Checkbox("Replay", &preview.replay);
    if (preview.clip() != nullptr) {
        ImGui::SameLine();
        ImGui::TextDisabled("%s", clip_summary(*preview.clip()).c_str());
    }
    if (preview.frame() >= 0) {
        const Size size = preview.sheet().atlas().frames()[preview.frame()].size;
        ImGui::SameLine();
        ImGui::Text("%dx%d %s", size.width, size.height, preview.sheet().frame_names()[preview.frame()].c_str());
    }
}

void timeline(Preview& preview) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = std::max(ImGui::GetContentRegionAvail().x, 1.F);
    const float top = corner.y + 16;
    const float bottom = top + 38;
    const std::vector<float> edges = cell_edges(preview, corner.x, width);
    const int count = static_cast<int>(edges.size()) - 1;

    ImGui::InvisibleButton("timeline", {width, bottom - corner.y});
    if (ImGui::IsItemActive() && count > 0) {
        const auto after = std::upper_bound(edges.begin(), edges.end(), ImGui::GetMousePos().x);
        preview.scrub(std::clamp(static_cast<int>(after - edges.begin()) - 1, 0, count - 1));
    }
    const int current = preview.index();
    for (int index = 0; index < count; ++index) {
        // However many frames there are, at most one cell is drawn for each pixel.
        if (index == current || std::floor(edges[index]) != std::floor(edges[index + 1])) {
            draw_cell(preview, index, {edges[index], top}, {edges[index + 1], bottom});
        }
    }
    if (preview.clip() != nullptr) {
        draw_marks(preview.clip()->desc(), edges, top, bottom);
    }
}

} // namespace flipsheet::tool
