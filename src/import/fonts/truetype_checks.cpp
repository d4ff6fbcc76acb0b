#include "import/fonts/truetype.hpp"

namespace flipsheet::formats {
namespace {

/// A part of a font, read at any offset as big-endian numbers.
struct FontBytes {
    std::string_view bytes;
    std::string_view name;

    [[nodiscard]] FontBytes part(std::uint64_t offset, std::uint64_t size) const {
        if (offset > bytes.size() || size > bytes.size() - offset) {
            corrupt(concat("the ", name, " ends too soon, before its byte ", offset + size));
        }
        return {bytes.substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(size)), name};
    }
    void need(std::uint64_t offset, std::uint64_t size) const { static_cast<void>(part(offset, size)); }
    [[nodiscard]] std::uint32_t u16(std::uint64_t offset) const {
        const std::string_view two = part(offset, 2).bytes;
        return static_cast<std::uint8_t>(two[0]) * 256U + static_cast<std::uint8_t>(two[1]);
    }
    [[nodiscard]] std::uint32_t u32(std::uint64_t offset) const { return u16(offset) << 16U | u16(offset + 2); }
};

/// A component that is scaled counts as so many levels of nesting, which keeps coordinates within 32 bits.
constexpr int scaled_depth = 5;

/// The size of one component of a compound glyph: its flags, its glyph, its place and its scale.
std::uint64_t component_size(std::uint32_t flags) {
    const int place = (flags & 0x01U) != 0 ? 4 : 2;
    const int matrix = (flags & 0x80U) != 0 ? 8 : 0;
    const int scales = (flags & 0x40U) != 0 ? 4 : matrix;
    return 4 + place + ((flags & 0x08U) != 0 ? 2 : scales);
}

} // namespace

bool is_truetype(std::string_view bytes) {
    const std::string_view tag = bytes.substr(0, 4);
    return tag == std::string_view("\0\1\0\0", 4) || tag == "true" || tag == "OTTO" || tag == "ttcf";
}

TrueTypeChecks::TrueTypeChecks(std::string_view bytes, int face) : bytes_(bytes) {
    const FontBytes file{bytes, "file"};
    const bool is_collection = bytes.starts_with("ttcf");
    if (const std::uint32_t faces = is_collection ? file.u32(8) : 1; face < 0 || std::cmp_greater_equal(face, faces)) {
        throw Error(ErrorCode::invalid_argument, concat("there is no face ", face, " among its ", faces));
    }
    start_ = is_collection ? file.u32(12 + std::uint64_t{4} * face) : 0;
    for (std::uint64_t i = 0; i < file.u16(std::uint64_t{start_} + 4); ++i) {
        const FontBytes record = file.part(start_ + (12 + 16 * i), 16);
        const std::string_view tag = record.bytes.substr(0, 4);
        at_place(concat("table ", cite(to_utf8(tag))), [&] {
            if (record.u32(8) == 0 && record.u32(12) != 0) {
                corrupt("it starts at byte 0");
            }
            tables_.try_emplace(tag, file.part(record.u32(8), record.u32(12)).bytes);
        });
    }
    const bool is_cff = !tables_.contains("glyf");
    if (is_cff && table("CFF ").empty()) {
        unsupported("it has neither TrueType nor CFF outlines; fonts of bitmaps and CFF2 are not supported");
    }
    for (const auto& [tag, least] : {std::pair{"head", 54U}, {"hhea", 36U}, {"hmtx", 4U}, {"maxp", 6U}, {"cmap", 4U}}) {
        if (table(tag).size() < least) {
            corrupt(concat("table '", tag, "' is missing or too short"));
        }
    }
    const std::uint32_t em = FontBytes{table("head"), "table 'head'"}.u16(18);
    if (em < 16 || em > 16384) {
        corrupt(concat("table 'head' gives ", em, " units to the em, which must be from 16 to 16384"));
    }
    const std::uint64_t advances = FontBytes{table("hhea"), "table 'hhea'"}.u16(34);
    if (advances == 0 || 4 * advances > table("hmtx").size()) {
        corrupt(concat("table 'hmtx' does not hold the ", advances, " advances that 'hhea' declares"));
    }
    check_positioning();
}

std::string_view TrueTypeChecks::table(std::string_view tag) const {
    const auto found = tables_.find(tag);
    return found == tables_.end() ? std::string_view() : found->second;
}

int TrueTypeChecks::character_map() const {
    const FontBytes cmap{table("cmap"), "table 'cmap'"};
    std::uint64_t best = 0;
    std::uint32_t best_format = 0;
    for (std::uint64_t i = 0; i < cmap.u16(2); ++i) {
        const FontBytes record = cmap.part(4 + 8 * i, 8);
        const bool is_unicode =
            record.u16(0) == 0 || (record.u16(0) == 3 && (record.u16(2) == 1 || record.u16(2) == 10));
        const std::uint32_t format = cmap.u16(record.u32(4));
        // Only format 12 reaches past U+FFFF.
        if (is_unicode && (format == 0 || format == 4 || format == 6 || format == 12) && best_format != 12) {
            best = record.u32(4);
            best_format = format;
        }
    }
    if (best == 0) {
        unsupported("table 'cmap' has no map of Unicode characters");
    }
    if (best_format == 12) {
        cmap.need(best + 16, std::uint64_t{12} * cmap.u32(best + 12));
    } else if (best_format == 4 && cmap.u16(best + 10) > 16) {
        corrupt("table 'cmap' gives an impossible depth for its search");
    }
    return static_cast<int>(cmap.bytes.data() - bytes_.data() + static_cast<std::ptrdiff_t>(best));
}

/// Kerning by class is a matrix, whose size is a product of two counts.
void TrueTypeChecks::check_positioning() const {
    constexpr std::uint64_t most_subtables = 4096;
    const FontBytes gpos{table("GPOS"), "table 'GPOS'"};
    if (gpos.bytes.empty() || gpos.u32(0) != 0x10000 || gpos.u16(8) == 0) {
        return;
    }
    const std::uint64_t list = gpos.u16(8);
    std::uint64_t subtables = 0;
    for (std::uint64_t i = 0; i < gpos.u16(list); ++i) {
        const std::uint64_t lookup = list + gpos.u16(list + 2 + 2 * i);
        const std::uint64_t count = gpos.u16(lookup) == 2 ? gpos.u16(lookup + 4) : 0;
        if ((subtables += count + 1) > most_subtables) {
            unsupported(concat("table 'GPOS' has over ", most_subtables, " lookups and lists of pairs"));
        }
        for (std::uint64_t j = 0; j < count; ++j) {
            const std::uint64_t pairs = lookup + gpos.u16(lookup + 6 + 2 * j);
            if (gpos.u16(pairs) == 2 && gpos.u32(pairs + 4) == 0x40000) {
                gpos.need(pairs + 16, std::uint64_t{2} * gpos.u16(pairs + 12) * gpos.u16(pairs + 14));
            }
        }
    }
}

void TrueTypeChecks::check_glyph(int glyph) const {
    int parts_left = 64;
    at_place(concat("glyph ", glyph), [&] { check_outline(static_cast<std::uint32_t>(glyph), 0, parts_left); });
}

void TrueTypeChecks::check_outline(std::uint32_t glyph, int depth, int& parts_left) const {
    if (glyph >= FontBytes{table("maxp"), "table 'maxp'"}.u16(4)) {
        corrupt("it is beyond the number of glyphs in table 'maxp'");
    }
    if (depth > 16 || --parts_left < 0) {
        corrupt("it is made of itself, or of too many other glyphs");
    }
    if (!tables_.contains("glyf")) {
        return;
    }
    const FontBytes loca{table("loca"), "table 'loca'"};
    const bool is_short = FontBytes{table("head"), "table 'head'"}.u16(50) == 0;
    const auto place = [&](std::uint64_t i) { return is_short ? 2 * loca.u16(2 * i) : loca.u32(4 * i); };
    const FontBytes outline = FontBytes{table("glyf"), "outline"}.part(place(glyph), place(glyph + 1) - place(glyph));
    if (outline.bytes.empty()) {
        return;
    }
    outline.need(0, 10);
    const int contours = static_cast<std::int16_t>(outline.u16(0));
    for (std::uint64_t i = 1; std::cmp_less(i, contours); ++i) {
        if (outline.u16(10 + 2 * i) < outline.u16(8 + 2 * i)) {
            corrupt("its contours are out of order");
        }
    }
    if (contours > 0) { // Two bytes of flags stand for at most 256 points.
        outline.need(0, outline.u16(8 + std::uint64_t{2} * contours) / 128);
    }
    for (std::uint64_t at = 10, more = contours < 0 ? 1 : 0; more != 0;) {
        const std::uint32_t flags = outline.u16(at);
        if ((flags & 0x02U) == 0) {
            unsupported("its parts are placed by matching points, which is not supported");
        }
        outline.need(at, component_size(flags));
        check_outline(outline.u16(at + 2), depth + ((flags & 0xC8U) != 0 ? scaled_depth : 1), parts_left);
        at += component_size(flags);
        more = flags & 0x20U;
    }
}

} // namespace flipsheet::formats
