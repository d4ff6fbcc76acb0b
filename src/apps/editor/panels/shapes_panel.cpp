#include "apps/editor/panels/panels.hpp"

#include "core/concat.hpp"

namespace flipsheet::tool {

using namespace widgets;

namespace {

using Scope = Session::Scope;

std::optional<Vec2> point_field(Vec2 point) {
    std::array values{point.x, point.y};
    ImGui::SetNextItemWidth(-1);
    const bool changed = ImGui::DragFloat2("##point", values.data(), 0.1F, 0, 0, "%.1f");
    hint("x and y, in pixels from the frame's top left. Drag, or double-click to type.");
    return changed ? std::optional(Vec2{values[0], values[1]}) : std::nullopt;
}

bool four_numbers(std::array<int, 4>& values, const char* help) {
    ImGui::SetNextItemWidth(-1);
    const bool changed = ImGui::DragInt4("##numbers", values.data(), 0.1F);
    hint(concat(help, ", in pixels. Drag, or double-click to type."));
    return changed;
}

/// Returns whether the frame has the shape.
bool value_fields(Workspace& workspace, const ShapeName& shape, int frame) {
    const Sheet& sheet = workspace.session.sheet();
    const auto change = [&](auto set) {
        workspace.session.preview().scrub(workspace.session.preview().index());
        workspace.edit([set, frames = workspace.session.frames_in(workspace.scope)](Document& document) {
            set(document, frames);
        });
    };
    if (shape.kind == ShapeName::Kind::box) {
        const std::optional<Rect> box = sheet.box(shape.name, frame);
        std::array values = box ? std::array{box->x, box->y, box->width, box->height} : std::array<int, 4>{};
        if (box && four_numbers(values, "x, y, width and height")) {
            change([=](Document& document, const FrameList& frames) {
                set_box(document, shape.name, frames,
                        Rect{values[0], values[1], std::max(values[2], 1), std::max(values[3], 1)});
            });
        }
        return box.has_value();
    }
    if (shape.kind == ShapeName::Kind::borders) {
        std::optional<formats::Borders> borders = borders_of(sheet, frame);
        if (borders && four_numbers(*borders, "left, top, right and bottom")) {
            std::ranges::for_each(*borders, [](int& border) { border = std::max(border, 0); });
            change([=](Document& document, const FrameList& frames) { set_borders(document, frames, borders); });
        }
        return borders.has_value();
    }
    const bool is_pivot = shape.kind == ShapeName::Kind::pivot;
    const std::optional<Vec2> own = is_pivot ? sheet.atlas().frames()[frame].pivot : sheet.socket(shape.name, frame);
    if (const std::optional<Vec2> point = own ? point_field(*own) : std::nullopt) {
        change([=](Document& document, const FrameList& frames) {
            is_pivot ? set_pivot(document, frames, *point) : set_socket(document, shape.name, frames, point);
        });
    }
    return own.has_value();
}

/// Puts the shape on the frames, as it is on the nearest frame before that has it, or takes it off them.
void set_presence(Document& document, const ShapeName& shape, const FrameList& frames, bool present) {
    const auto nearest = [&](const auto& shapes) {
        const auto& by_frame = shapes.at(shape.name);
        const auto after = by_frame.lower_bound(frames.front());
        return present ? std::optional((after == by_frame.begin() ? after : std::prev(after))->second) : std::nullopt;
    };
    const Size size = document.sheet().atlas().frames()[frames.front()].size;
    const formats::Borders thirds{size.width / 3, size.height / 3, size.width / 3, size.height / 3};
    switch (shape.kind) {
    case ShapeName::Kind::box: return set_box(document, shape.name, frames, nearest(document.sheet().boxes()));
    case ShapeName::Kind::socket: return set_socket(document, shape.name, frames, nearest(document.sheet().sockets()));
    default: return set_borders(document, frames, present ? std::optional(thirds) : std::nullopt);
    }
}

void name_fields(Workspace& workspace, const ShapeName& shape) {
    Session& session = workspace.session;
    workspace.offer_focus(Field::shape_name);
    if (const auto name = text_field("##name", shape.name, -cross_width)) {
        workspace.later([&session, shape, name] {
            if (session.edit([&](Document& document) { rename_shape(document, shape, *name); }) &&
                session.shape == shape) {
                session.shape.name = *name;
            }
        });
    }
    if (button("x", "Deletes it from every frame.")) {
        workspace.edit([shape, all = session.frames_in(Scope::all)](Document& document) {
            set_presence(document, shape, all, false);
        });
    }
}

void copy_buttons(Workspace& workspace, const ShapeName& shape) {
    paragraph("Copy it to");
    for (const auto& [label, scope, help] :
         {std::tuple{"Next", Scope::next, "The next frame, which is then shown."},
          {"Selection", Scope::selection, "The frames that are selected on the timeline."},
          {"Clip", Scope::clip, "Every frame of this clip."},
          {"All", Scope::all, "Every frame of the sheet."}}) {
        if (button(label, help, true, scope == Scope::next)) {
            Preview& preview = workspace.session.preview();
            workspace.edit([shape, from = preview.frame(), frames = workspace.session.frames_in(scope)](
                               Document& document) { copy_shape(document, shape, from, frames); });
            if (scope == Scope::next) {
                preview.step(1);
            }
        }
    }
}

void pivot_buttons(Workspace& workspace) {
    const Session& session = workspace.session;
    const bool has_own = !session.document().desc().pivots.empty();
    paragraph("Put every frame's pivot at");
    for (const auto& [label, at] : {std::pair{"Feet", Vec2{0.5, 1}}, {"Centre", {0.5, 0.5}}, {"Top left", {0, 0}}}) {
        if (button(label, "", true, at.y == 1)) {
            workspace.edit_or_ask(has_own ? "The pivots that you placed on single frames will be replaced." : "",
                                  [fraction = at](Document& document) { set_all_pivots(document, fraction); });
            workspace.later([&workspace] { workspace.cameras[0].reset(); });
        }
    }
    if (button("Line up this clip",
               "Moves the pivot of each frame after the first, so that its picture covers the one before.",
               session.clip() != nullptr, true)) {
        workspace.edit([frames = session.clip()->frames](Document& document) { line_up(document, frames); });
    }
}

void selected_shape_fields(Workspace& workspace, const ShapeName& shape) {
    const IdScope scope(concat(static_cast<int>(shape.kind), shape.name));
    if (shape.kind == ShapeName::Kind::box || shape.kind == ShapeName::Kind::socket) {
        name_fields(workspace, shape);
    }
    bool present = value_fields(workspace, shape, workspace.session.preview().frame());
    if (shape.kind != ShapeName::Kind::pivot && ImGui::Checkbox("On this frame", &present)) {
        workspace.edit([=, frames = workspace.session.frames_in(workspace.scope)](Document& document) {
            set_presence(document, shape, frames, present);
        });
    }
    copy_buttons(workspace, shape);
    if (shape.kind == ShapeName::Kind::pivot) {
        pivot_buttons(workspace);
    }
}

void scope_field(Workspace& workspace) {
    static const std::array<std::string, 4> names{"this frame", "the selection", "this clip", "all frames"};
    constexpr std::array scopes{Scope::frame, Scope::selection, Scope::clip, Scope::all};
    row_label("Change");
    if (const auto name =
            choice("##scope", names[std::ranges::find(scopes, workspace.scope) - scopes.begin()], names, -1)) {
        workspace.scope = scopes[std::ranges::find(names, *name) - names.begin()];
    }
    hint("The frames that a drag, a number or a new shape goes to.");
}

} // namespace

void shapes_panel(Workspace& workspace) {
    using Kind = ShapeName::Kind;
    Session& session = workspace.session;
    const Sheet& sheet = session.sheet();
    scope_field(workspace);

    std::vector<ShapeName> shapes{{Kind::pivot}};
    std::ranges::for_each(sheet.boxes(), [&](const auto& box) { shapes.push_back({Kind::box, box.first}); });
    std::ranges::for_each(sheet.sockets(), [&](const auto& socket) { shapes.push_back({Kind::socket, socket.first}); });
    shapes.push_back({Kind::borders});
    session.shape = std::ranges::count(shapes, session.shape) > 0 ? session.shape : ShapeName{};
    const auto text = [&](int row) {
        constexpr std::array kinds{"Pivot", "Box: ", "Socket: ", "Nine-slice borders"};
        return kinds[static_cast<std::size_t>(shapes[row].kind)] + shapes[row].name;
    };
    const float height =
        static_cast<float>(std::min<std::size_t>(shapes.size(), 6) + 1) * ImGui::GetTextLineHeightWithSpacing();
    const auto selected = static_cast<int>(std::ranges::find(shapes, session.shape) - shapes.begin());
    if (const auto row = list("shapes", height, static_cast<int>(shapes.size()), selected, text)) {
        session.shape = shapes[*row];
    }
    for (const Kind kind : {Kind::box, Kind::socket}) {
        const bool is_box = kind == Kind::box;
        if (button(is_box ? "New box" : "New socket",
                   is_box ? "A rectangle, such as a hit box." : "A point to attach things to, such as a hand.", true,
                   is_box)) {
            workspace.later([&workspace, kind] {
                if (workspace.session.add_shape(kind, workspace.scope)) {
                    workspace.focus(Tab::shapes, Field::shape_name);
                }
            });
        }
    }
    ImGui::Separator();
    selected_shape_fields(workspace, session.shape);
}

} // namespace flipsheet::tool
