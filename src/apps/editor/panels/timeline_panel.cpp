#include "apps/editor/panels/panels.hpp"

#include "apps/editor/panels/timeline_layout.hpp"
#include "core/concat.hpp"

#include <cmath>
#include <numeric>

namespace flipsheet::tool {

using namespace widgets;

namespace {

constexpr float lane_height = 19;
constexpr float cell_height = 104;
constexpr int most_lanes = 3;

double milliseconds(Time time) { return std::chrono::duration<double, std::milli>(time).count(); }

void transport(Workspace& workspace) {
    Preview& preview = workspace.session.preview();
    if (ImGui::ArrowButton("back", ImGuiDir_Left)) {
        preview.step(-1);
    }
    hint("The frame before (Left). Home goes to the first.");
    ImGui::SameLine();
    if (ImGui::Button(preview.playing() ? "Pause###play" : "Play###play", {58, 0})) {
        preview.toggle_pause();
    }
    hint("Plays or pauses (Space). Up and Down choose another clip.");
    ImGui::SameLine();
    if (ImGui::ArrowButton("on", ImGuiDir_Right)) {
        preview.step(1);
    }
    hint("The next frame (Right).");
}

/// Typing a number gives a value with each key. Returns whether it changed.
bool number_field(const char* label, double& value, const char* help) {
    const IdScope scope(label);
    flow(62 + 4 + ImGui::CalcTextSize(label).x + 6);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + 6);
    ImGui::SetNextItemWidth(62);
    const bool changed = ImGui::InputDouble(label, &value, 0, 0, "%.5g", ImGuiInputTextFlags_AutoSelectAll);
    hint(help);
    return changed && std::isfinite(value);
}

void timing_fields(Workspace& workspace, const ClipDesc& clip) {
    const IdScope scope(clip.name);
    const double mean = 1000.0 * static_cast<double>(clip.frames.size()) /
                        milliseconds(std::accumulate(clip.durations.begin(), clip.durations.end(), Time{}));
    if (double fps = std::round(mean * 100) / 100;
        number_field(even_fps(clip) > 0 ? "fps###fps" : "fps (mean)###fps", fps,
                     "Frames a second. It makes all frames last equally long.") &&
        fps > 0) {
        workspace.edit_clip("Set rate", [=](ClipDesc& desc) { desc.fps = fps; });
    }
    static const std::array<std::string, 4> directions{"forward", "reverse", "ping-pong", "pong-ping"};
    flow(120);
    if (const auto name =
            choice("##direction", directions[static_cast<std::size_t>(clip.direction)], directions, 120)) {
        const auto direction = static_cast<Direction>(std::ranges::find(directions, *name) - directions.begin());
        workspace.edit_clip("Set direction", [=](ClipDesc& desc) { desc.direction = direction; });
    }
    hint("Ping-pong plays there and back, and pong-ping does so from the last frame.");
    flow(90);
    if (bool endless = clip.repeat == 0; ImGui::Checkbox("Endless", &endless)) {
        workspace.edit_clip("Set repeats", [=](ClipDesc& desc) { desc.repeat = endless ? 0 : 1; });
    }
    if (double passes = clip.repeat;
        passes > 0 && number_field("passes", passes, "How often it plays. In ping-pong, a pass goes one way.")) {
        workspace.edit_clip("Set repeats",
                            [=](ClipDesc& desc) { desc.repeat = static_cast<int>(std::clamp(passes, 1.0, 1e6)); });
    }
}

void selection_buttons(Workspace& workspace, const ClipDesc& clip) {
    Session& session = workspace.session;
    const IndexRange range = session.selection();
    ImGui::AlignTextToFramePadding();
    ImGui::TextDisabled(
        "%s",
        (range.first == range.last ? concat("At ", range.first) : concat("At ", range.first, "-", range.last)).c_str());
    hint("The selected places in the clip. Click a frame below, and Shift+click another.");
    ImGui::SameLine(121);
    ImGui::Dummy({});
    double ms = milliseconds(clip.durations[range.first]);
    if (number_field("ms", ms, "How long each selected frame lasts. You can also drag a frame's right edge.") &&
        ms >= 0) {
        workspace.edit_clip("Set duration", [=](ClipDesc& desc) { set_durations(desc, range, ms); });
    }
    if (ImGui::IsItemActivated()) {
        session.preview().scrub(session.preview().index());
    }
    if (button("Marker", "Gives the game an event when this frame starts (M).")) {
        workspace.make(&Session::add_marker, Field::marker_name);
    }
    if (button("Window", "Names the selected frames, such as those in which an attack can be cancelled (W).")) {
        workspace.make(&Session::add_window, Field::window_name);
    }
    if (button(clip.loop == range ? "Loop all###loop" : "Loop these###loop",
               "Repeats only the selected frames, with an intro before them and an outro after (L).")) {
        workspace.later([&session] { session.toggle_loop(); });
    }
    if (button("Duplicate", "Repeats the selected frames (Ctrl+D).")) {
        workspace.later([&session] { session.repeat_selection(); });
    }
    if (button("Remove", "Takes the selected frames out of the clip (Delete).")) {
        workspace.later([&session] { session.remove_selection(); });
    }
}

/// Markers, or windows and the loop, in as many lanes as keep their labels apart.
class Lanes {
public:
    void add(const std::string& name, float start, float end, float width) {
        names_.push_back(name.substr(0, name.find('\n')));
        places_.push_back({start, end, std::min(ImGui::CalcTextSize(names_.back().c_str()).x + indent + 2, width)});
    }
    /// Returns the height that they need.
    float arrange(float width, int least) {
        return lane_height * static_cast<float>(std::max(assign_lanes(places_, width, most_lanes), least));
    }

    /// `edge` is on the cells, and the lanes go up from it for markers, and down for the rest.
    void draw(Vec2 edge, bool are_markers) const {
        ImDrawList& draw = *ImGui::GetWindowDrawList();
        const ImU32 color = are_markers ? red : green;
        for (std::size_t i = 0; i < places_.size(); ++i) {
            const Annotation& place = places_[i];
            const auto lane = static_cast<float>(std::max(place.lane, 0));
            const Vec2 corner =
                edge + Vec2{place.start, are_markers ? -lane_height * (lane + 1) : lane_height * lane + 1};
            if (are_markers) {
                draw.AddTriangleFilled(im({corner.x, edge.y - 3}), im({corner.x + 8, edge.y - 3}),
                                       im({corner.x, edge.y + 7}), color);
            }
            if (place.lane < 0) {
                continue; // The Clips tab lists them all.
            }
            const Vec2 size = are_markers ? Vec2{2, lane_height} : Vec2{std::max(place.end - place.start, 1.F), 3};
            const bool is_moved = are_markers && place.label_start < place.start;
            draw.AddRectFilled(im(corner + Vec2{0, is_moved ? lane_height - 3 : 0}), im(corner + size), color);
            draw.AddText(im({std::floor(edge.x + place.label_start + indent), corner.y + (are_markers ? 1.F : 3.F)}),
                         color, shown(names_[i]));
        }
    }

private:
    static constexpr float indent = 4;
    std::vector<std::string> names_;
    std::vector<Annotation> places_;
};

void draw_cells(Workspace& workspace, const ClipDesc& clip, const std::vector<float>& edges, Bounds cells) {
    const Session& session = workspace.session;
    const IndexRange selected = session.selection();
    const int current = session.preview().index();
    ImDrawList& draw = *ImGui::GetWindowDrawList();
    const Bounds extent = workspace.extents.of(clip.frames);
    std::vector<Painter::Thumbnail> thumbnails;
    for (int index = 0; index < std::ssize(clip.frames); ++index) {
        // However many frames there are, at most one cell is drawn for each pixel.
        if (index != current && std::floor(edges[index]) == std::floor(edges[index + 1])) {
            continue;
        }
        const Vec2 low{std::floor(cells.low.x + edges[index]), cells.low.y};
        const Vec2 high{std::max(std::floor(cells.low.x + edges[index + 1]) - 2, low.x + 1), cells.high.y};
        const bool is_selected = index >= selected.first && index <= selected.last;
        draw.AddRectFilled(im(low), im(high), is_selected ? chosen_ground : raised, 3);
        if (index == current) {
            draw.AddRect(im(low), im(high), gold, 3, 0, 2.0F);
        }
        if (high.x - low.x >= 12) {
            thumbnails.push_back({clip.frames[index], {low + Vec2{2, 3}, high - Vec2{2, 19}}, extent});
        }
        const auto ms = std::llround(milliseconds(clip.durations[index]));
        const std::string text = concat(high.x - low.x > 110 ? concat("#", clip.frames[index], "  ") : "", ms,
                                        high.x - low.x > 56 ? " ms" : "");
        if (const float spare = edges[index + 1] - edges[index] - 2 - ImGui::CalcTextSize(text.c_str()).x; spare > 0) {
            draw.AddText({std::floor(low.x + spare / 2), high.y - 19}, is_selected ? bright : grey, text.c_str());
        }
    }
    workspace.painter.add_thumbnails(session.sheet().atlas(), thumbnails);
}

/// The current frame, small, so that the clip can be seen playing while the canvas shows the sheet.
void small_preview(Workspace& workspace, const ClipDesc& clip, Vec2 corner) {
    const Bounds area{corner, corner + Vec2{cell_height, cell_height}};
    ImGui::GetWindowDrawList()->AddRectFilled(
        im(area.low), im(area.high),
        ImGui::GetColorU32({workspace.backdrop[0], workspace.backdrop[1], workspace.backdrop[2], 1}), 3);
    workspace.painter.add_thumbnails(workspace.session.sheet().atlas(),
                                     {{workspace.session.preview().frame(), area, workspace.extents.of(clip.frames)}});
}

} // namespace

void Timeline::answer_pointer(Workspace& workspace, const std::vector<float>& edges, Bounds cells) {
    Session& session = workspace.session;
    const Vec2 mouse = vec(ImGui::GetMousePos());
    const float x = mouse.x - cells.low.x;
    const int last = static_cast<int>(edges.size()) - 2;
    const int index = std::clamp(static_cast<int>(std::ranges::upper_bound(edges, x) - edges.begin()) - 1, 0, last);
    const bool on_cells = mouse.y >= cells.low.y && mouse.y < cells.high.y;
    const bool on_edge = on_cells && edges[index + 1] - x < 6 && edges[index + 1] - edges[index] > 16;
    if ((ImGui::IsItemHovered() && on_edge && drag_ == Drag::none) || drag_ == Drag::stretch) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
    }
    if (ImGui::IsItemActivated()) {
        press(session, index, on_edge ? Drag::stretch : (on_cells ? Drag::move : Drag::scrub));
        ms_per_pixel_ = std::max(start_ms_, 10.0) / std::max(edges[index + 1] - edges[index], 16.F);
    }
    const float moved = ImGui::GetMouseDragDelta(ImGuiMouseButton_Left).x;
    const bool is_click = drag_ == Drag::move && moved == 0 && ImGui::IsItemDeactivated();
    if (drag_ == Drag::scrub || is_click) {
        session.select(index, index);
    } else if (drag_ == Drag::stretch && moved != 0) {
        const double ms = std::max(5.0, std::round((start_ms_ + moved * ms_per_pixel_) / 5) * 5);
        workspace.edit_clip("Set duration",
                            [ms, range = session.selection()](ClipDesc& desc) { set_durations(desc, range, ms); });
    } else if (drag_ == Drag::move && moved != 0) {
        move_to(workspace, index, edges, cells);
    }
    drag_ = ImGui::IsItemActive() ? drag_ : Drag::none;
}

/// A press within the selection keeps it, so that all of it can be dragged.
void Timeline::press(Session& session, int index, Drag drag) {
    const IndexRange range = session.selection();
    drag_ = drag;
    pressed_index_ = index;
    start_ms_ = milliseconds(session.clip()->durations[index]);
    if (ImGui::GetIO().KeyShift) {
        session.select(session.preview().index() == range.last ? range.first : range.last, index);
        drag_ = Drag::none;
    } else if (index < range.first || index > range.last || range.first == range.last) {
        session.select(index, index);
    }
}

/// Shows where the selection would go, and moves it there when the button is let go.
void Timeline::move_to(Workspace& workspace, int index, const std::vector<float>& edges, Bounds cells) const {
    const IndexRange range = workspace.session.selection();
    const int count = range.last - range.first + 1;
    const int to = std::clamp(range.first + index - pressed_index_, 0, static_cast<int>(edges.size()) - 1 - count);
    if (to == range.first) {
        return;
    }
    const float x = cells.low.x + edges[to < range.first ? to : to + count];
    ImGui::GetWindowDrawList()->AddRectFilled({x - 3, cells.low.y - 3}, {x + 1, cells.high.y + 3}, IM_COL32_WHITE);
    if (ImGui::IsItemDeactivated()) {
        workspace.later([&session = workspace.session, to] { session.move_selection(to); });
    }
}

void Timeline::show(Workspace& workspace) {
    transport(workspace);
    const ClipDesc* shown = workspace.session.clip();
    if (shown == nullptr) {
        ImGui::SameLine();
        ImGui::TextDisabled("This frame is shown outside any clip. Choose a clip, or pick frames for one.");
        ImGui::Dummy({1, ImGui::GetFrameHeightWithSpacing() + 2 * lane_height + cell_height});
        return;
    }
    const ClipDesc& clip = *shown;
    timing_fields(workspace, clip);
    ImGui::SameLine();
    ImGui::TextDisabled(" %.0f ms", milliseconds(workspace.session.sheet().clip(clip.name).length()));
    selection_buttons(workspace, clip);

    const Vec2 corner = vec(ImGui::GetCursorScreenPos()) + Vec2{cell_height + 10, 0};
    const float width = std::max(ImGui::GetContentRegionAvail().x - cell_height - 10, 1.F);
    const std::vector<float> edges = cell_edges(clip.durations, width);
    Lanes above;
    Lanes below;
    for (const Marker& marker : clip.markers) {
        above.add(marker.name, edges[marker.index], edges[marker.index], width);
    }
    std::vector<Window> ranges = clip.windows;
    ranges.insert(ranges.begin(), clip.loop ? 1 : 0, {"loop", clip.loop.value_or(IndexRange{})});
    for (const auto& [name, range] : ranges) {
        below.add(name, edges[range.first], edges[range.last + 1] - 2, width);
    }
    const float top = corner.y + above.arrange(width, 1);
    const Bounds cells{{corner.x, top}, {corner.x + width, top + cell_height}};
    ImGui::SetCursorScreenPos(im(corner));
    ImGui::InvisibleButton("timeline", {width, cells.high.y + below.arrange(width, 1) - corner.y});
    draw_cells(workspace, clip, edges, cells);
    small_preview(workspace, clip, {corner.x - cell_height - 10, top});
    above.draw(cells.low, true);
    below.draw({cells.low.x, cells.high.y}, false);
    answer_pointer(workspace, edges, cells);
}

} // namespace flipsheet::tool
