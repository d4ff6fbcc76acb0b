#include "apps/editor/panels/canvas.hpp"

#include "core/concat.hpp"

#include <set>

namespace flipsheet::tool {

using namespace widgets;

namespace {

/// The top of each page, and below the last.
std::vector<float> page_tops(const Atlas& atlas) {
    std::vector<float> tops{0};
    for (const Image& page : atlas.pages()) {
        const int gap = tops.size() < atlas.pages().size() ? std::clamp(page.height / 8, 2, 32) : 0;
        tops.push_back(tops.back() + static_cast<float>(page.height + gap));
    }
    return tops;
}

void paint_pages(const Viewport& viewport, const Atlas& atlas, const std::vector<float>& tops) {
    std::vector<Frame> pages;
    std::vector<Instance> instances;
    for (const Image& page : atlas.pages()) {
        const int number = static_cast<int>(pages.size());
        pages.push_back({.page = number, .rect = {0, 0, page.width, page.height}, .size = {page.width, page.height}});
        instances.push_back({.frame = number, .transform = {.position = {0, tops[number]}}});
    }
    viewport.paint([whole = atlas.with_frames(std::move(pages)).with_sampling({}), instances](
                       Renderer& renderer, const Mat4& matrix) { return renderer.draw(whole, instances, matrix); });
}

/// Where the frames are in the window.
class Cells {
public:
    Cells(const Sheet& sheet, const Viewport& viewport, const std::vector<float>& tops)
        : sheet_(sheet), viewport_(viewport), tops_(tops) {}

    [[nodiscard]] Bounds bounds(int number) const {
        const Frame& frame = sheet_.atlas().frames()[number];
        const Vec2 low = Vec2{frame.rect.x, frame.rect.y} + Vec2{0, tops_[frame.page]};
        return {viewport_.to_window(low), viewport_.to_window(low + Vec2{frame.rect.width, frame.rect.height})};
    }

    /// Those that the rectangle between two points touches, in order.
    [[nodiscard]] FrameList between(Vec2 a, Vec2 b) const {
        FrameList frames;
        for (int frame = 0; frame < sheet_.frame_count(); ++frame) {
            const auto [low, high] = bounds(frame);
            if (low.x <= std::max(a.x, b.x) && std::min(a.x, b.x) < high.x && low.y <= std::max(a.y, b.y) &&
                std::min(a.y, b.y) < high.y) {
                frames.push_back(frame);
            }
        }
        return frames;
    }

    void outline(int frame, ImU32 color, float thickness) const {
        const auto [low, high] = bounds(frame);
        // Outlines closer than a few pixels would hide the art.
        if ((thickness > 1 || std::min(high.x - low.x, high.y - low.y) > 5) &&
            ImGui::IsRectVisible(im(low), im(high))) {
            ImGui::GetWindowDrawList()->AddRect(im(low), im(high + Vec2{1, 1}), color, 0, 0, thickness);
        }
    }

    void mark_picked(int frame, int place) const {
        const auto [low, high] = bounds(frame);
        if (ImGui::IsRectVisible(im(low), im(high))) {
            ImGui::GetWindowDrawList()->AddRectFilled(im(low), im(high), IM_COL32(110, 190, 255, 60));
            outline(frame, blue, 2);
            if (const std::string text = concat(place); ImGui::CalcTextSize(text.c_str()).x + 6 < high.x - low.x) {
                tag(low + Vec2{2, 2}, text, blue);
            }
        }
    }

private:
    const Sheet& sheet_;
    const Viewport& viewport_;
    const std::vector<float>& tops_;
};

void describe_frame(const Sheet& sheet, int number) {
    const Frame& frame = sheet.atlas().frames()[number];
    const std::string& name = sheet.frame_names()[number];
    hint(concat("Frame ", number, name == concat(number) ? "" : ": " + name, "\n", frame.rect.width, "x",
                frame.rect.height, " at ", frame.rect.x, ", ", frame.rect.y,
                sheet.atlas().pages().size() > 1 ? concat(" of page ", frame.page) : "",
                frame.rotation != Rotation::none ? ", turned" : ""));
}

/// A click picks a frame or puts it back, and a drag picks all that it touches.
void pick(Workspace& workspace, const Cells& cells) {
    Session& session = workspace.session;
    const ImGuiIO& io = ImGui::GetIO();
    const Vec2 mouse = vec(io.MousePos);
    const bool released = ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left);
    const bool held = ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if ((held || released) &&
        io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > io.MouseDragThreshold * io.MouseDragThreshold) {
        const ImVec2 start = io.MouseClickedPos[ImGuiMouseButton_Left];
        ImGui::GetWindowDrawList()->AddRectFilled(start, io.MousePos, IM_COL32(110, 190, 255, 50));
        const std::set<int> had(session.picked.begin(), session.picked.end());
        for (const int frame : cells.between(vec(start), mouse)) {
            cells.outline(frame, blue, 2);
            session.picked.insert(session.picked.end(), released && !had.contains(frame) ? 1 : 0, frame);
        }
    } else if (const FrameList under = ImGui::IsItemHovered() ? cells.between(mouse, mouse) : FrameList();
               !under.empty()) {
        cells.outline(under.front(), IM_COL32_WHITE, 2);
        describe_frame(session.sheet(), under.front());
        if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
            session.toggle_picked(under.front()); // Takes back the first click.
            session.preview().select_frame(under.front());
            workspace.shows_sheet = false;
        } else if (released) {
            session.toggle_picked(under.front());
        }
    }
}

/// A drag makes a frame of the pixels that it touches.
void draw_rect(Workspace& workspace, const Viewport& viewport) {
    const Image& image = workspace.session.sheet().atlas().pages().front();
    const auto pixel = [&](ImVec2 at) {
        const Vec2 world = viewport.to_world(vec(at));
        return Point{static_cast<int>(std::clamp(world.x, 0.F, static_cast<float>(image.width - 1))),
                     static_cast<int>(std::clamp(world.y, 0.F, static_cast<float>(image.height - 1)))};
    };
    const bool released = ImGui::IsItemDeactivated() && ImGui::IsMouseReleased(ImGuiMouseButton_Left);
    if (!released && !(ImGui::IsItemActive() && ImGui::IsMouseDown(ImGuiMouseButton_Left))) {
        return;
    }
    const Point a = pixel(ImGui::GetIO().MouseClickedPos[ImGuiMouseButton_Left]);
    const Point b = pixel(ImGui::GetMousePos());
    const Rect rect{std::min(a.x, b.x), std::min(a.y, b.y), std::abs(a.x - b.x) + 1, std::abs(a.y - b.y) + 1};
    const Vec2 high = viewport.to_window({rect.x + rect.width, rect.y + rect.height});
    ImGui::GetWindowDrawList()->AddRect(im(viewport.to_window({rect.x, rect.y})), im(high), green, 0, 0, 2.0F);
    tag(high, concat(rect.width, "x", rect.height), green);
    if (released && a != b) {
        workspace.edit([rect](Document& document) { draw_frame(document, rect); });
    }
}

/// A click makes the colour under the pointer clear.
void key_out(Workspace& workspace, const Viewport& viewport, const std::vector<float>& tops) {
    const std::span<const Image> pages = workspace.session.sheet().atlas().pages();
    const Vec2 at = viewport.to_world(vec(ImGui::GetMousePos()));
    const auto page = std::ranges::upper_bound(tops, at.y) - tops.begin() - 1;
    if (!ImGui::IsItemHovered() || page < 0 || page >= std::ssize(pages) || at.x < 0) {
        return;
    }
    const Point pixel{static_cast<int>(at.x), static_cast<int>(at.y - tops[page])};
    const bool is_inside = pixel.x < pages[page].width && pixel.y < pages[page].height;
    const Color color = is_inside ? pages[page].at(pixel.x, pixel.y) : transparent;
    if (color.a == 0) {
        return;
    }
    hint(concat("Click to make this colour clear: ", int{color.r}, ", ", int{color.g}, ", ", int{color.b}));
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left)) {
        workspace.edit_file("Key out a colour", [color](formats::SheetFile& desc) {
            desc.import.key_colors.push_back({color.r, color.g, color.b});
        });
        workspace.sheet_tool = SheetTool::pick;
    }
}

} // namespace

void sheet_canvas(Workspace& workspace) {
    const Session& session = workspace.session;
    const Atlas& atlas = session.sheet().atlas();
    const std::vector<float> tops = page_tops(atlas);
    const Viewport viewport(workspace, workspace.cameras[1], [&] {
        return Bounds{{}, {std::ranges::max_element(atlas.pages(), {}, &Image::width)->width, tops.back()}};
    });
    paint_pages(viewport, atlas, tops);
    const Cells cells(session.sheet(), viewport, tops);
    for (int frame = 0; frame < session.sheet().frame_count(); ++frame) {
        cells.outline(frame, IM_COL32(255, 255, 255, 90), 1);
    }
    cells.outline(session.preview().frame(), gold, 2);
    int place = 0;
    for (const int frame : session.picked) {
        cells.mark_picked(frame, ++place);
    }
    switch (workspace.sheet_tool) {
    case SheetTool::pick: return pick(workspace, cells);
    case SheetTool::draw: return draw_rect(workspace, viewport);
    case SheetTool::key_color: return key_out(workspace, viewport, tops);
    }
}

} // namespace flipsheet::tool
