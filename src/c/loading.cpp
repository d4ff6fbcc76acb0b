#include "c/descriptions.hpp"
#include "core/concat.hpp"

namespace flipsheet::c {

Image image_of(const fls_image& image) {
    expect(image.width >= 0 && image.height >= 0, "an image's size is negative");
    const Limits limits;
    if (std::max(image.width, image.height) > limits.side) {
        throw Refusal{FLS_ERROR_LIMIT, concat("an image has more than ", limits.side, " pixels a side")};
    }
    const std::size_t count = image.pixels != nullptr ? static_cast<std::size_t>(image.width) * image.height : 0;
    const auto* pixels = same_bytes<const Color>(image.pixels);
    return {image.width, image.height, {pixels, pixels + count}, image.premultiplied};
}

ReadFile reader_of(fls_read_file read, void* user) {
    if (read == nullptr) {
        return {};
    }
    return [read, user](const std::filesystem::path& file) -> std::optional<std::vector<std::byte>> {
        const void* bytes = nullptr;
        std::size_t size = 0;
        if (!read(user, reinterpret_cast<const char*>(file.generic_u8string().c_str()), &bytes, &size)) {
            return std::nullopt;
        }
        const auto all = span_of(static_cast<const std::byte*>(bytes), size, "bytes");
        return std::vector(all.begin(), all.end());
    };
}

LoadOptions load_options_of(const fls_load_desc* desc) {
    const fls_load_desc all = complete(desc, fls_init_load_desc);
    LoadOptions options{.cell = {all.cell_width, all.cell_height},
                        .margin = {all.margin, optional_of(all.margin_y).value_or(all.margin)},
                        .spacing = {all.spacing, optional_of(all.spacing_y).value_or(all.spacing)},
                        .frame_duration = time_of(all.frame_ticks),
                        .apply_scale = all.apply_scale,
                        .layers = vector_of(all.layers, all.layer_count, "layers"),
                        .hidden_layers = vector_of(all.hidden_layers, all.hidden_layer_count, "hidden_layers"),
                        .box_layers = vector_of(all.box_layers, all.box_layer_count, "box_layers"),
                        .socket_layers = vector_of(all.socket_layers, all.socket_layer_count, "socket_layers"),
                        .read = reader_of(all.read, all.user),
                        .columns = all.columns,
                        .rows = all.rows,
                        .slices_as_frames = all.slices_as_frames,
                        .node = from_c(all.node),
                        .exclude = vector_of(span_of(all.exclude, all.exclude_count, "exclude"), path_of),
                        .strips = all.strips,
                        .normal_suffix = from_c(all.normal_suffix),
                        .normal_layers = vector_of(all.normal_layers, all.normal_layer_count, "normal_layers"),
                        .key_colors = vector_of(all.key_colors, all.key_color_count, "key_colors"),
                        .rects = vector_of(all.rects, all.rect_count, "rects"),
                        .find_frames = all.find_frames,
                        .pivot = optional_of(all.pivot)};
    if (all.progress != nullptr) {
        options.progress = std::bind_front(all.progress, all.user);
    }
    options.limits.side = all.max_side > 0 ? all.max_side : options.limits.side;
    options.limits.pixels = all.max_pixels > 0 ? all.max_pixels : options.limits.pixels;
    return options;
}

void warn_of(const Sheet& sheet) {
    for (const std::string& warning : sheet.info.warnings) {
        warn(warning);
    }
}

} // namespace flipsheet::c

using namespace flipsheet;
using namespace flipsheet::c;

void fls_init_load_desc(fls_load_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_load_desc& all) { all.frame_ticks = FLS_TICKS_PER_SECOND / 10; });
}

void fls_init_pack_desc(fls_pack_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_pack_desc& all) {
        all.max_side = PackOptions{}.max_side;
        all.padding = PackOptions{}.padding;
        all.trim = true;
    });
}

fls_sheet* fls_load(const char* path, const fls_load_desc* desc) {
    return create_loaded(__func__, [&] { return load(path_of(path), load_options_of(desc)); });
}

fls_sheet* fls_load_from_memory(const void* bytes, size_t size, const char* name, const fls_load_desc* desc) {
    return create_loaded(__func__, [&] { return load(bytes_of(bytes, size), path_of(name), load_options_of(desc)); });
}

fls_sheet* fls_load_images(const char* const* paths, size_t count, const fls_load_desc* desc) {
    return create_loaded(__func__, [&] {
        return load_images(vector_of(span_of(paths, count, "paths"), path_of), load_options_of(desc));
    });
}

fls_sheet* fls_grid(fls_image image, const fls_load_desc* desc) {
    return create_loaded(__func__, [&] {
        const LoadOptions how = load_options_of(desc);
        return grid(image_of(image), {how.cell, how.columns, how.rows, how.margin, how.spacing}, how.limits);
    });
}

fls_sheet* fls_make_sheet(const fls_image* pages, size_t page_count, const fls_frame* frames, size_t frame_count) {
    const auto frame_of = [](const fls_frame& frame) {
        return Frame{frame.page,
                     from_c(frame.rect),
                     enum_of(frame.rotation, Rotation::counterclockwise, "there is no such rotation"),
                     from_c(frame.offset),
                     from_c(frame.size),
                     checked(frame.pivot)};
    };
    return create_loaded(__func__, [&] {
        return Sheet(Atlas(vector_of(span_of(pages, page_count, "pages"), image_of),
                           vector_of(span_of(frames, frame_count, "frames"), frame_of)));
    });
}

fls_sheet* fls_solid_sheet() { return create_loaded(__func__, solid_sheet); }

fls_sheet* fls_pack(const fls_sheet* const* sheets, size_t count, const fls_pack_desc* desc) {
    return create<fls_sheet>(__func__, [&] {
        const fls_pack_desc how = complete(desc, fls_init_pack_desc);
        const auto sheet_of = [](const fls_sheet* art) { return art_of(art).sheet(); };
        return Art{pack(vector_of(span_of(sheets, count, "sheets"), sheet_of),
                        {how.max_side, how.padding, how.extrude, how.trim})};
    });
}

void fls_sheet_destroy(fls_sheet* sheet) { delete sheet; }

fls_result fls_save_png(fls_image image, const char* path) {
    return attempt(__func__, [&] { save_png(image_of(image), path_of(path)); });
}
