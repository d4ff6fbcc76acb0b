#include "apps/editor/panels/panels.hpp"

#include "core/concat.hpp"

namespace flipsheet::tool {

using namespace widgets;

namespace {

constexpr float index_width = 38;

bool index_field(const char* id, int& index, int least, int most) {
    ImGui::SameLine();
    ImGui::SetNextItemWidth(index_width);
    const bool changed = ImGui::DragInt(id, &index, 0.05F, least, most);
    hint("A place in the clip, from 0. Drag it, or double-click to type.");
    index = std::clamp(index, least, most);
    return changed;
}

bool where_fields(Marker& marker, int last) { return index_field("##index", marker.index, 0, last); }

bool where_fields(Window& window, int last) {
    const bool first_changed = index_field("##first", window.range.first, 0, window.range.last);
    return index_field("##last", window.range.last, window.range.first, last) || first_changed;
}

/// A row for each marker or window of the clip.
template <class Item>
void annotation_rows(Workspace& workspace, const ClipDesc& clip, std::vector<Item> ClipDesc::*items, Field field) {
    const bool is_marker = field == Field::marker_name;
    const IdScope kind(is_marker ? "markers" : "windows");
    if (!(clip.*items).empty()) {
        heading(is_marker ? "Markers" : "Windows");
    }
    for (int row = 0; row < std::ssize(clip.*items); ++row) {
        const IdScope scope(row);
        Item item = (clip.*items)[row];
        if (row + 1 == std::ssize(clip.*items)) {
            workspace.offer_focus(field);
        }
        const std::optional<std::string> name =
            text_field("##name", item.name, -cross_width - (is_marker ? 1.F : 2.F) * (index_width + 5));
        item.name = name.value_or(item.name);
        if (where_fields(item, static_cast<int>(clip.frames.size()) - 1) || name) {
            workspace.edit_clip(is_marker ? "Change marker" : "Change window",
                                [=](ClipDesc& desc) { (desc.*items).at(row) = item; });
        }
        if (button("x", "Deletes it.")) {
            workspace.edit_clip(is_marker ? "Delete marker" : "Delete window",
                                [=](ClipDesc& desc) { (desc.*items).erase((desc.*items).begin() + row); });
        }
    }
}

void current_clip_fields(Workspace& workspace, const ClipDesc& clip) {
    Session& session = workspace.session;
    const IdScope scope(clip.name);
    workspace.offer_focus(Field::clip_name);
    if (const auto name = text_field("##name", clip.name, -1)) {
        workspace.later([&session, name] { session.rename_current_clip(*name); });
    }
    hint("The clip's name (F2).");
    for (const int direction : {-1, 1}) {
        if (button(direction < 0 ? "Up" : "Down", "Moves the clip in the list.", true, direction < 0)) {
            workspace.edit([direction, name = clip.name](Document& document) { move_clip(document, name, direction); });
        }
    }
    if (button("Duplicate", "")) {
        workspace.make(&Session::duplicate_current_clip, Field::clip_name);
    }
    if (button("Delete", "Deletes the clip. Its frames stay in the sheet.")) {
        workspace.later([&session] { session.remove_current_clip(); });
    }
    annotation_rows(workspace, clip, &ClipDesc::markers, Field::marker_name);
    annotation_rows(workspace, clip, &ClipDesc::windows, Field::window_name);
}

float list_height(std::size_t rows) {
    const float wanted = static_cast<float>(rows) * (picture_side + ImGui::GetStyle().ItemSpacing.y) + 8;
    return std::min(wanted, ImGui::GetWindowHeight() * 0.62F);
}

/// `row(number)` gives a row's text and the frame for its thumbnail.
std::optional<int> thumbnail_list(Workspace& workspace, const char* id, std::size_t count, int selected,
                                  const std::function<std::pair<PictureRow, int>(int)>& row) {
    std::vector<Painter::Thumbnail> thumbnails;
    const auto add_row = [&](int number, Bounds area) {
        const std::pair<PictureRow, int> shown_row = row(number);
        thumbnails.push_back({shown_row.second, area, workspace.extents.of({&shown_row.second, 1})});
        return shown_row.first;
    };
    return picture_list(id, list_height(std::max<std::size_t>(count, 1)), static_cast<int>(count), selected, add_row,
                        [&] { workspace.painter.add_thumbnails(workspace.session.sheet().atlas(), thumbnails); });
}

} // namespace

void clips_panel(Workspace& workspace) {
    Session& session = workspace.session;
    const Sheet& sheet = session.sheet();
    const std::span<const Clip> clips = sheet.clips();
    const int current =
        session.clip() != nullptr ? static_cast<int>(sheet.find_clip(session.clip()->name) - clips.data()) : -1;
    const auto clip_text = [&](int row) {
        const std::vector<int>& frames = clips[row].desc().frames;
        const auto ms = std::chrono::round<std::chrono::milliseconds>(clips[row].length()).count();
        const std::string detail = concat(frames.size(), frames.size() == 1 ? " frame, " : " frames, ", ms, " ms");
        return std::pair(PictureRow{clips[row].name(), detail}, frames[(frames.size() - 1) / 2]);
    };
    if (const auto row = thumbnail_list(workspace, "clips", clips.size(), current, clip_text)) {
        session.preview().select_clip(clips[*row].name());
    }
    if (session.clip() != nullptr) {
        current_clip_fields(workspace, *session.clip());
    }
    ImGui::Spacing();
    if (ImGui::TreeNodeEx("All frames", ImGuiTreeNodeFlags_NoTreePushOnOpen | ImGuiTreeNodeFlags_SpanAvailWidth)) {
        const auto frame_text = [&](int row) {
            return std::pair(PictureRow{sheet.frame_names()[row], concat("frame ", row)}, row);
        };
        const int selected = session.clip() == nullptr ? session.preview().frame() : -1;
        if (const auto row = thumbnail_list(workspace, "frames", sheet.frame_names().size(), selected, frame_text)) {
            session.preview().select_frame(*row);
        }
    }
}

} // namespace flipsheet::tool
