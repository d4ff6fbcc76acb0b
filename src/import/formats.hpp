#pragma once

// The way into each format. Each fills an `Importer` from a file that `load` has told by its content.

#include "atlas/image/image_format.hpp"
#include "import/importer.hpp"
#include "sheet/grid_cells.hpp"

namespace flipsheet::formats {

class Value;

/// False if the build has only the functions that come before `import_aseprite`.
inline constexpr bool has_importers = FLIPSHEET_HAS_IMPORTERS;
/// False if the build lacks the functions for WebP.
inline constexpr bool has_webp = FLIPSHEET_HAS_WEBP;

/// Says as well as it can what the file is instead.
[[noreturn]] void refuse_unknown(std::string_view bytes);

/// Reads a file of any format.
Sheet read_any_file(Importer& importer, File& file);
/// Does what the options ask for once a sheet has been read, and warns of those that do not apply to it.
Sheet apply_options(Sheet sheet, const LoadOptions& options);

/// With `strips` among the options, these two give each image a page and one frame, named after it, for `cut_images`.
void import_images(Importer& importer, const std::vector<std::filesystem::path>& files);
void import_folder(Importer& importer, const std::filesystem::path& folder);
/// The same for one image that is open already.
void import_uncut(Importer& importer, File& image, std::string_view name);
/// Cuts each of those pages by its slicing, or all by one. As strips, each gives a clip of its own name. Otherwise the
/// frames are named by number, and make the clip `default`.
Sheet cut_images(const Sheet& uncut, std::span<const Slicing> slicings, bool as_strips, const LoadOptions& options);

void import_aseprite(Importer& importer, const File& file);
void import_gif(Importer& importer, const File& file);
/// For a GIF that serves as a still image.
ImageHeader gif_header(std::string_view bytes, const Limits& limits);
Image first_gif_frame(std::string_view bytes, const Limits& limits);
void import_webp(Importer& importer, const File& file);
ImageHeader webp_header(std::string_view bytes, const Limits& limits);
Image first_webp_frame(std::string_view bytes);

void import_texturepacker(Importer& importer, const File& file, const Value& root);
/// Aseprite's JSON is TexturePacker's with more in it. The last of these needs its frames added.
bool is_aseprite_json(const Value& root);
/// Undoes what the export's inner padding and split grid did to a frame's numbers.
void correct_aseprite_region(const Value& entry, Region& region);
void import_aseprite_json(Importer& importer, const Value& root);
/// So is what `flipsheet pack` writes. This reads its `meta.flipsheet`.
void import_packed(Importer& importer, const Value& root);

bool is_sheet_file(const File& file, const Value& root);
Sheet import_sheet_file(Importer& importer, const File& file, const Value& root);
/// Reads the lists `facings` and `machines` of an object, which have the form of a sheet file's.
void import_machines(Importer& importer, const Value& parent);

bool is_libgdx(std::string_view text);
void import_libgdx(Importer& importer, const File& file, std::string_view text);
void import_starling(Importer& importer, const File& file, const Value& root);
void import_cocos(Importer& importer, const File& file, const Value& root);
/// It is a skeleton, or the atlas of one.
bool is_dragonbones(const Value& root);
void import_dragonbones(Importer& importer, const File& file, const Value& root);
void import_spriter(Importer& importer, const File& file, const Value& root);
/// Throws `Error` if it is a skeleton of a format that is not read.
void refuse_other_skeletons(const Value& root);
void import_godot(Importer& importer, const File& file, std::string text);

} // namespace flipsheet::formats
