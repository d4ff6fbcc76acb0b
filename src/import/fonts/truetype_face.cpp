#include "import/fonts/truetype_face.hpp"
#include "atlas/image/image_format.hpp"
#include "import/source_files.hpp"

#include FT_OUTLINE_H
#include FT_TRUETYPE_TABLES_H
#include <hb-ot.h>

#include <cmath>

namespace flipsheet::formats {
namespace {

void expect_success(FT_Error error, const auto&... what) {
    if (error != FT_Err_Ok) {
        corrupt(concat(what..., " is damaged or cut short (FreeType's error ", error, ")"));
    }
}

std::string text_of_tag(hb_tag_t tag) {
    std::string text(4, ' ');
    hb_tag_to_string(tag, text.data());
    return text;
}

} // namespace

TrueTypeFile::TrueTypeFile(std::string_view content, const FontOptions& options)
    : bytes(content), face(options.face), language(options.language), limits(options.limits) {
    size = options.size;
    antialias = options.antialias;
}

std::unique_ptr<FontFace> TrueTypeFile::open() const { return std::make_unique<TrueTypeFace>(*this); }

TrueTypeFace::TrueTypeFace(const TrueTypeFile& file)
    : file_(file), buffer_(hb_buffer_create()), language_(hb_language_from_string(file.language.c_str(), -1)) {
    const std::unique_ptr<hb_blob_t, Deleter<hb_blob_destroy>> blob(hb_blob_create(
        file.bytes.data(), static_cast<unsigned>(file.bytes.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr));
    if (const unsigned faces = hb_face_count(blob.get());
        faces > 0 && (file.face < 0 || std::cmp_greater_equal(file.face, faces))) {
        throw Error(ErrorCode::invalid_argument,
                    concat("it has no face ", file.face, "; it has ", faces, ", numbered from 0"));
    }
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != FT_Err_Ok) {
        throw std::bad_alloc();
    }
    library_.reset(library);
    FT_Face outlines = nullptr;
    expect_success(FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte*>(file.bytes.data()),
                                      static_cast<FT_Long>(file.bytes.size()), std::max(file.face, 0), &outlines),
                   "a table that it needs");
    outlines_.reset(outlines);
    const std::unique_ptr<hb_face_t, Deleter<hb_face_destroy>> face(hb_face_create(blob.get(), file.face));
    shaper_.reset(hb_font_create(face.get()));
    hb_font_set_scale(shaper_.get(), outlines->units_per_EM, outlines->units_per_EM);
    scale_ = file.size / static_cast<float>(std::max<int>(outlines->units_per_EM, 1));
}

void TrueTypeFace::check_tables() const {
    hb_face_t* const face = hb_font_get_face(shaper_.get());
    const auto length_of = [face](hb_tag_t tag) {
        return hb_blob_get_length(
            std::unique_ptr<hb_blob_t, Deleter<hb_blob_destroy>>(hb_face_reference_table(face, tag)).get());
    };
    unsigned count = hb_face_get_table_tags(face, 0, nullptr, nullptr);
    std::vector<hb_tag_t> tags(count);
    hb_face_get_table_tags(face, 0, &count, tags.data());
    for (const hb_tag_t tag : tags) {
        FT_ULong length = 0;
        const bool is_rejected = (tag == HB_OT_TAG_GPOS && hb_ot_layout_has_positioning(face) == 0) ||
                                 (tag == HB_OT_TAG_GSUB && hb_ot_layout_has_substitution(face) == 0) ||
                                 (text_of_tag(tag) == "cmap" && outlines_->num_charmaps == 0);
        if (length_of(tag) > 0 &&
            (is_rejected || FT_Load_Sfnt_Table(outlines_.get(), tag, 0, nullptr, &length) != FT_Err_Ok)) {
            corrupt(concat("its table '", text_of_tag(tag), "' is damaged or cut short"));
        }
    }
    if (!FT_IS_SCALABLE(outlines_)) {
        FT_HAS_FIXED_SIZES(outlines_) ? unsupported("it has only pictures, as colour emoji fonts do, and no outlines")
                                      : corrupt("its outlines are missing, so it may be cut short");
    }
}

float TrueTypeFace::whole_pixels(long units) const noexcept { return std::round(static_cast<float>(units) * scale_); }

float TrueTypeFace::pixels(hb_position_t units) const noexcept {
    return file_.antialias ? static_cast<float>(units) * scale_ : whole_pixels(units);
}

float TrueTypeFace::whole_advance(std::uint32_t index) const noexcept {
    return whole_pixels(hb_font_get_glyph_h_advance(shaper_.get(), index));
}

std::uint32_t TrueTypeFace::index_of(char32_t character) {
    hb_codepoint_t index = 0;
    return hb_font_get_nominal_glyph(shaper_.get(), character, &index) != 0 ? index : 0;
}

void TrueTypeFace::shape(const TextRun& run, std::vector<ShapedGlyph>& glyphs) {
    if (run.line.size() > ShortLine::longest || run.range.size() < run.line.size()) {
        return shape_anew(run, glyphs);
    }
    ShortLine::Key key{};
    std::ranges::copy(run.line, key.begin());
    key[ShortLine::longest] = run.script;
    key.back() = static_cast<std::uint32_t>(run.line.size()) << 2U | (run.is_right_to_left ? 2U : 0U) |
                 (run.has_ligatures ? 1U : 0U);
    constexpr unsigned bits = 11;
    std::uint32_t hash = 0;
    std::ranges::for_each(key, [&hash](std::uint32_t word) { hash = (hash + word) * 0x9E3779B1U; });
    short_lines_.resize(std::size_t{1} << bits);
    ShortLine& known = short_lines_[hash >> (32 - bits)];
    if (known.key == key) {
        return glyphs.assign(known.glyphs.begin(), known.glyphs.begin() + known.count);
    }
    shape_anew(run, glyphs);
    if (glyphs.size() <= known.glyphs.size()) {
        known = {key, static_cast<std::uint32_t>(glyphs.size())};
        std::ranges::copy(glyphs, known.glyphs.begin());
    }
}

void TrueTypeFace::shape_anew(const TextRun& run, std::vector<ShapedGlyph>& glyphs) {
    hb_buffer_t* const buffer = buffer_.get();
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, reinterpret_cast<const hb_codepoint_t*>(run.line.data()),
                             static_cast<int>(run.line.size()), static_cast<unsigned>(run.range.first),
                             static_cast<int>(run.range.size()));
    hb_buffer_set_direction(buffer, run.is_right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, run.script != 0 ? static_cast<hb_script_t>(run.script) : HB_SCRIPT_LATIN);
    hb_buffer_set_language(buffer, language_);
    constexpr std::array no_ligatures{hb_feature_t{HB_TAG('l', 'i', 'g', 'a'), 0, 0, ~0U},
                                      hb_feature_t{HB_TAG('c', 'l', 'i', 'g'), 0, 0, ~0U}};
    hb_shape(shaper_.get(), buffer, no_ligatures.data(),
             run.has_ligatures ? 0 : static_cast<unsigned>(no_ligatures.size()));

    glyphs.resize(hb_buffer_get_length(buffer));
    const hb_glyph_info_t* info = hb_buffer_get_glyph_infos(buffer, nullptr);
    const hb_glyph_position_t* place = hb_buffer_get_glyph_positions(buffer, nullptr);
    for (std::size_t i = 0; i < glyphs.size(); ++i) {
        glyphs[i] = {info[i].codepoint,
                     info[i].cluster,
                     {pixels(place[i].x_offset), -pixels(place[i].y_offset)},
                     pixels(place[i].x_advance)};
    }
}

Bounds TrueTypeFace::ink_of(std::uint32_t index) {
    const auto [known, is_new] = inks_.try_emplace(index);
    if (hb_glyph_extents_t box; is_new && hb_font_get_glyph_extents(shaper_.get(), index, &box) != 0) {
        const Vec2 corner = Vec2{box.x_bearing, -box.y_bearing} * scale_;
        known->second = {corner, corner + Vec2{box.width, -box.height} * scale_};
    }
    return known->second;
}

GlyphPicture TrueTypeFace::draw(std::uint32_t index, float detail, float shift) {
    constexpr int steps = 64; // In a pixel.
    expect_success(FT_Set_Char_Size(outlines_.get(), std::lround(file_.size * detail * steps), 0, 0, 0), "its size");
    expect_success(FT_Load_Glyph(outlines_.get(), index, FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP), "glyph ", index);
    FT_GlyphSlot glyph = outlines_->glyph;
    FT_Outline_Translate(&glyph->outline, std::lround(shift * steps), 0);
    FT_BBox box{};
    FT_Outline_Get_CBox(&glyph->outline, &box);
    check_size((std::int64_t{box.xMax} - box.xMin) / steps, (std::int64_t{box.yMax} - box.yMin) / steps, file_.limits);
    expect_success(FT_Render_Glyph(glyph, FT_RENDER_MODE_NORMAL), "glyph ", index);

    const FT_Bitmap& bitmap = glyph->bitmap;
    GlyphPicture picture{{static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)},
                         {glyph->bitmap_left, -glyph->bitmap_top}};
    picture.image.pixels.reserve(std::size_t{bitmap.width} * bitmap.rows);
    for (std::ptrdiff_t y = 0; y < picture.image.height && bitmap.width > 0; ++y) {
        for (const std::uint8_t coverage : std::span(bitmap.buffer + y * bitmap.pitch, bitmap.width)) {
            const std::uint8_t hard = coverage < 128 ? 0 : 255;
            picture.image.pixels.push_back({255, 255, 255, file_.antialias ? coverage : hard});
        }
    }
    return picture.image.pixels.empty() ? GlyphPicture{} : picture;
}

} // namespace flipsheet::formats
