#include "apps/editor/panels/panels.hpp"

#include "core/concat.hpp"
#include "import/parse/spellings.hpp"

namespace flipsheet::tool {

using namespace widgets;

namespace {

bool count_field(const char* label, int& value) {
    const IdScope scope(label);
    row_label(label);
    const int before = value;
    ImGui::InputInt("##count", &value, 1, 8, ImGuiInputTextFlags_AutoSelectAll);
    value = value != before ? std::max(value, 1) : value;
    return value != before;
}

void gap_fields(const char* label, Gap& gap) {
    const IdScope scope(label);
    row_label(label);
    std::array values{gap.x, gap.y};
    if (ImGui::InputInt2("##gap", values.data(), ImGuiInputTextFlags_AutoSelectAll)) {
        gap = {std::clamp(values[0], 0, Limits{}.side), std::clamp(values[1], 0, Limits{}.side)};
    }
    hint("In pixels, along x and along y.");
}

/// A size that is half typed can mean millions of cells, which would stall the window.
void check_cell_count(const Grid& grid, const Atlas& atlas) {
    constexpr std::int64_t most = 1 << 16;
    for (const Image& page : atlas.pages()) {
        const std::int64_t columns =
            grid.columns > 0 ? grid.columns : page.width / (std::int64_t{grid.cell.width} + grid.spacing.x);
        const std::int64_t rows =
            grid.rows > 0 ? grid.rows : page.height / (std::int64_t{grid.cell.height} + grid.spacing.y);
        if (columns * rows > most) {
            throw Error(ErrorCode::over_limit,
                        concat("that would be over ", most, " cells, which is the most that can be set here"));
        }
    }
}

/// Gives the grid if the user has changed it. `page` is one that it cuts, and a shared grid is the sheet's.
std::optional<Grid> grid_fields(Workspace& workspace, Grid grid, int page, bool is_shared) {
    const Grid before = grid;
    const Atlas& atlas = workspace.session.sheet().atlas();
    const auto first = std::ranges::find(atlas.frames(), page, &Frame::page);
    const Size cell =
        grid.cell != Size{} ? grid.cell : (first != atlas.frames().end() ? *first : atlas.frames().front()).size;
    const Image& image = atlas.pages()[std::min<std::size_t>(page, atlas.pages().size() - 1)];
    const auto fitting = [&](int side, int one, int Gap::*axis) {
        return std::max((side - grid.margin.*axis + grid.spacing.*axis) / (one + grid.spacing.*axis), 1);
    };

    // The sizes and the counts each show what the others come to, and whichever is changed decides.
    Size size = cell;
    workspace.offer_focus(Field::cell_width);
    const bool width_changed = count_field("Width", size.width);
    if (count_field("Height", size.height) || width_changed) {
        grid = {size, 0, 0, grid.margin, grid.spacing, grid.order};
    }
    Size counts{grid.columns > 0 ? grid.columns : fitting(image.width, cell.width, &Gap::x),
                grid.rows > 0 ? grid.rows : fitting(image.height, cell.height, &Gap::y)};
    const bool columns_changed = count_field("Columns", counts.width);
    if (count_field("Rows", counts.height) || columns_changed) {
        grid = {{}, counts.width, counts.height, grid.margin, grid.spacing, grid.order};
        // Strips differ in length, so what they share is the size of a cell.
        if (is_shared && atlas.pages().size() > 1) {
            const auto size_for = [&](int side, int count, int Gap::*axis) {
                return std::max((side - 2 * grid.margin.*axis + grid.spacing.*axis) / count - grid.spacing.*axis, 1);
            };
            const Size each{size_for(image.width, counts.width, &Gap::x),
                            size_for(image.height, counts.height, &Gap::y)};
            grid = {each, 0, 0, grid.margin, grid.spacing, grid.order};
        }
    }
    gap_fields("Margin", grid.margin);
    gap_fields("Spacing", grid.spacing);
    static const std::array<std::string, 2> orders{"along rows", "down columns"};
    row_label("Order");
    if (const auto order = choice("##order", orders[static_cast<std::size_t>(grid.order)], orders, -1)) {
        grid.order = *order == orders[0] ? GridOrder::rows : GridOrder::columns;
    }
    return grid != before ? std::optional(grid) : std::nullopt;
}

void own_grids(Workspace& workspace) {
    const formats::SheetFile& desc = workspace.session.document().desc();
    heading("Strips with their own grid");
    for (int strip = 0; strip < std::ssize(desc.sources); ++strip) {
        const IdScope scope(strip);
        const formats::SourceEntry& source = desc.sources[strip];
        bool has_own = source.grid.has_value();
        if (ImGui::Checkbox("##own", &has_own)) {
            const std::optional<Grid> own = has_own ? std::optional<Grid>(desc.grid) : std::nullopt;
            workspace.edit([=](Document& document) { set_strip_grid(document, strip, own); });
        }
        ImGui::SameLine();
        ImGui::TextUnformatted(shown(source.path));
        if (const std::optional<Grid> grid =
                source.grid ? grid_fields(workspace, *source.grid, strip, false) : std::nullopt) {
            workspace.edit([=](Document& document) {
                check_cell_count(*grid, document.sheet().atlas());
                set_strip_grid(document, strip, grid);
            });
        }
    }
}

void suggest(Document& document) {
    const std::optional<Grid> grid = document.suggested_grid();
    if (!grid) {
        throw Error(ErrorCode::invalid_argument,
                    "the gaps in this art show no grid; type a size, or the columns and rows");
    }
    set_grid(document, grid);
}

void grid_section(Workspace& workspace) {
    const formats::SheetFile& desc = workspace.session.document().desc();
    if (button("Suggest a grid", "Finds the size of a cell from the gaps between the pictures.", true, true)) {
        workspace.edit(suggest);
    }
    const auto shared =
        std::ranges::find_if(desc.sources, [](const formats::SourceEntry& source) { return !source.grid; });
    const int page = shared != desc.sources.end() ? static_cast<int>(shared - desc.sources.begin()) : 0;
    if (const std::optional<Grid> grid = desc.grid ? grid_fields(workspace, *desc.grid, page, true) : std::nullopt) {
        workspace.edit([=](Document& document) {
            check_cell_count(*grid, document.sheet().atlas());
            set_grid(document, grid);
        });
        workspace.shows_sheet = true;
        workspace.cameras[0].reset();
    }
    if (desc.source_is_list) {
        own_grids(workspace);
    }
}

void rects_section(Workspace& workspace) {
    Session& session = workspace.session;
    paragraph(session.document().desc().rects->empty()
                  ? "Each picture is a frame, in this art and after each export. Draw over any that is wrong (R)."
                  : "Drag a rectangle round a picture (R). It takes the place of the frames that it covers.");
    if (button("Remove picked", "They stop being frames. The art stays as it is.", !session.picked.empty(), true)) {
        workspace.later([&session] {
            if (session.edit([&](Document& document) { remove_drawn_frames(document, session.picked); })) {
                session.picked.clear();
            }
        });
    }
}

void cutting_section(Workspace& workspace) {
    const formats::SheetFile& desc = workspace.session.document().desc();
    const bool is_drawn = desc.rects && !desc.rects->empty();
    const bool is_grid = desc.is_cut() && !desc.rects;
    const auto cut = [&](std::function<void(Document&)> change) {
        workspace.edit_or_ask(is_drawn ? "The rectangles that you drew will be replaced." : "", std::move(change));
        workspace.sheet_tool = SheetTool::pick;
        workspace.shows_sheet = true;
        workspace.cameras = {};
    };
    if (toggle("Whole", "Each image is one frame.", !desc.is_cut(), true)) {
        cut([](Document& document) { set_grid(document, std::nullopt); });
    }
    const bool wants_grid = toggle("Grid", "Cells of one size (G).", is_grid);
    if (!is_grid && (wants_grid || workspace.next_field == Field::cell_width)) {
        cut([](Document& document) {
            set_grid(document, document.suggested_grid().value_or(Grid{.columns = 1, .rows = 1}));
        });
        workspace.next_field = is_drawn ? Field::none : workspace.next_field;
    }
    if (!desc.source_is_list) {
        if (toggle("Found", "Finds frames of uneven size.", desc.rects && !is_drawn)) {
            cut(set_found_frames);
        }
        if (toggle("Drawn", "You draw a rectangle round each frame (R).", is_drawn)) {
            workspace.toggle_tool(SheetTool::draw);
        }
    }
    if (desc.rects) {
        rects_section(workspace);
    } else if (is_grid) {
        grid_section(workspace);
    }
}

void art_section(Workspace& workspace) {
    const formats::SheetFile& desc = workspace.session.document().desc();
    heading("Art");
    if (desc.source_is_list
            ? button("Add a strip...", "", true, true)
            : button("Replace...", "Takes another file. Clips and shapes follow their pictures.", true, true)) {
        workspace.wanted_source = desc.source_is_list ? static_cast<int>(desc.sources.size()) : 0;
    }
    if (toggle("Key out a colour", "Click a background colour on the sheet, and it becomes clear (K).",
               workspace.sheet_tool == SheetTool::key_color)) {
        workspace.toggle_tool(SheetTool::key_color);
    }
    for (int place = 0; place < std::ssize(desc.import.key_colors); ++place) {
        const IdScope scope(place);
        const Color key = desc.import.key_colors[place];
        flow(ImGui::GetFrameHeight());
        if (ImGui::ColorButton("##key", ImColor(key.r, key.g, key.b), ImGuiColorEditFlags_NoTooltip)) {
            workspace.edit_file("Bring back a colour", [place](formats::SheetFile& changed) {
                changed.import.key_colors.erase(changed.import.key_colors.begin() + place);
            });
        }
        hint("This colour is clear. Click to bring it back.");
    }
}

void drawing_section(Workspace& workspace) {
    heading("Drawing");
    const Sampling sampling = workspace.session.sheet().atlas().sampling();
    const std::vector<std::string> filters(formats::filter_spellings.begin(), formats::filter_spellings.end());
    row_label("Filter");
    if (const auto name = choice("##filter", filters[static_cast<std::size_t>(sampling.filter)], filters, -1)) {
        workspace.edit_file("Set filter", [=](formats::SheetFile& desc) {
            desc.filter = formats::spelt<Filter>(*name, formats::filter_spellings);
        });
    }
    row_label("Palette");
    const std::optional<formats::SourceEntry>& palette = workspace.session.document().desc().palette;
    if (const auto path = text_field("##palette", palette ? palette->path : "", -1, "none")) {
        workspace.edit_file("Set palette", [=](formats::SheetFile& desc) {
            desc.palette = path->empty() ? std::nullopt : std::optional(formats::SourceEntry{*path});
        });
    }
    hint("An image, from the sheet file's folder. Its first row lists colours of the art, and each further row what a "
         "game may show instead.");
    if (bool soft = sampling.edge == Edge::soft; ImGui::Checkbox("Soft edges", &soft)) {
        workspace.edit_file("Set edges", [=](formats::SheetFile& desc) { desc.soft_edges = soft; });
    }
    hint("A filter fades the outline of a frame. Leave it off for tiles.");
}

} // namespace

void slice_panel(Workspace& workspace) {
    const Document& document = workspace.session.document();
    const int count = document.sheet().frame_count();
    paragraph(concat(count, count == 1 ? " frame" : " frames",
                     document.can_slice() ? "" : ", " + document.source().info.format));
    if (document.can_slice()) {
        cutting_section(workspace);
    } else {
        paragraph("This file has frames of its own, so it needs no grid.");
    }
    art_section(workspace);
    drawing_section(workspace);
}

} // namespace flipsheet::tool
