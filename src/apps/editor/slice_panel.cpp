#include "apps/editor/panels.hpp"

#include "core/concat.hpp"
#include "import/parse/spellings.hpp"

namespace flipsheet::tool {

using namespace widgets;

namespace {

bool count_field(const char* label, int& value, int least) {
    const IdScope scope(label);
    row_label(label);
    const int before = value;
    ImGui::InputInt("##count", &value, 1, 8, ImGuiInputTextFlags_AutoSelectAll);
    value = value != before ? std::max(value, least) : value;
    return value != before;
}

/// A size that is half typed can mean millions of cells, which would stall the window.
void check_cell_count(const Grid& grid, const Atlas& atlas) {
    constexpr std::int64_t most = 1 << 16;
    for (const Image& page : atlas.pages()) {
        const std::int64_t columns =
            grid.columns > 0 ? grid.columns : page.width / (std::int64_t{grid.cell.width} + grid.spacing);
        const std::int64_t rows =
            grid.rows > 0 ? grid.rows : page.height / (std::int64_t{grid.cell.height} + grid.spacing);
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
    const Size cell = (first != atlas.frames().end() ? *first : atlas.frames().front()).size;
    const Image& image = atlas.pages()[std::min<std::size_t>(page, atlas.pages().size() - 1)];
    const auto fitting = [&](int side, int one) {
        return std::max((side - grid.margin + grid.spacing) / (one + grid.spacing), 1);
    };

    // The sizes and the counts each show what the others come to, and whichever is changed decides.
    Size size = cell;
    workspace.offer_focus(Field::cell_width);
    const bool width_changed = count_field("Width", size.width, 1);
    if (count_field("Height", size.height, 1) || width_changed) {
        grid = {size, 0, 0, grid.margin, grid.spacing, grid.order};
    }
    Size counts{grid.columns > 0 ? grid.columns : fitting(image.width, cell.width),
                grid.rows > 0 ? grid.rows : fitting(image.height, cell.height)};
    const bool columns_changed = count_field("Columns", counts.width, 1);
    if (count_field("Rows", counts.height, 1) || columns_changed) {
        grid = {{}, counts.width, counts.height, grid.margin, grid.spacing, grid.order};
        // Strips differ in length, so what they share is the size of a cell.
        if (is_shared && atlas.pages().size() > 1) {
            const auto size_for = [&](int side, int count) {
                return std::max((side - 2 * grid.margin + grid.spacing) / count - grid.spacing, 1);
            };
            const Size each{size_for(image.width, counts.width), size_for(image.height, counts.height)};
            grid = {each, 0, 0, grid.margin, grid.spacing, grid.order};
        }
    }
    count_field("Margin", grid.margin, 0);
    count_field("Spacing", grid.spacing, 0);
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
        ImGui::TextUnformatted(source.path.c_str());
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
    bool is_cut = desc.is_cut();
    if (ImGui::Checkbox("Cut into a grid", &is_cut) || (!is_cut && workspace.next_field == Field::cell_width)) {
        workspace.edit([was_cut = desc.is_cut()](Document& document) {
            set_grid(document, was_cut
                                   ? std::nullopt
                                   : std::optional(document.suggested_grid().value_or(Grid{.columns = 1, .rows = 1})));
        });
        workspace.cameras = {};
    }
    if (!desc.is_cut()) {
        return;
    }
    if (button("Suggest", "Finds the size of a cell from the gaps between the pictures.")) {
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
    paragraph(concat(document.source().info.format, ", ", document.sheet().frame_count(), " frames"));
    if (document.can_slice()) {
        grid_section(workspace);
    } else {
        paragraph("This file has frames of its own, so it needs no grid.");
    }
    drawing_section(workspace);
}

} // namespace flipsheet::tool
