#include "text/clusters.hpp"

namespace flipsheet {
namespace {

void append_glyph(std::vector<PlacedGlyph>& glyphs, const Character& own, SheetFont* font, PlacedGlyph::Source source,
                  std::uint32_t number, Vec2 place, const Bounds& ink) {
    PlacedGlyph& glyph = glyphs.emplace_back(); // Copying one that was just written would stall the processor.
    glyph.font = font;
    glyph.source = source;
    glyph.number = number;
    glyph.place = place;
    glyph.ink = ink;
    glyph.color = own.color;
    glyph.motion = own.motion;
}

/// Its frame is centred on the height of its font's line. Returns its width.
float append_icon(const Character& own, const IconSpan& icon, std::vector<PlacedGlyph>& glyphs) {
    const SceneCore* core = own.asked->core();
    const IconFrame first = frame_of(core, icon, {});
    if (first.sheet == no_sheet) {
        return 0;
    }
    const SheetArt& art = core->surroundings.sheets[first.sheet];
    const Frame& frame = art.frames[first.frame];
    const Vec2 size = Vec2{frame.size.width, frame.size.height} * icon.scale;
    const Font& font = own.asked->font();
    const Vec2 corner = icon.offset + Vec2{0, std::floor((font.line_height - size.y) / 2) - font.baseline};
    const Vec2 pivot = frame.pivot * icon.scale;
    append_glyph(glyphs, own, own.asked, PlacedGlyph::icon, own.icon_span, corner + pivot, {-pivot, size - pivot});
    return size.x;
}

} // namespace

IconFrame frame_of(const SceneCore* core, const IconSpan& icon, Time time) noexcept {
    if (core != nullptr && core->content.clips().contains(icon.clip)) {
        const ResolvedClip clip = core->content.resolve(icon.clip.index, {});
        return {clip.entry.sheet, static_cast<std::uint32_t>(frame_at(clip.clip(), time))};
    }
    const bool exists = core != nullptr && !icon.clip && core->content.sheets().contains(icon.sheet) &&
                        icon.frame >= 0 && icon.frame < core->content.sheets()[icon.sheet.index].sheet.frame_count();
    return exists ? IconFrame{static_cast<SheetIndex>(icon.sheet.index), static_cast<std::uint32_t>(icon.frame)}
                  : IconFrame{};
}

void Clusters::truncate(std::size_t count) {
    all.resize(count);
    glyphs.resize(count > 0 ? all.back().glyphs.end : 0);
}

void Clusters::append(const StyledText& text, const TextStyle& style, Range line) {
    for (std::size_t first = line.first, end = first; first < line.end; first = end) {
        const Character& own = text.characters[first];
        const auto goes_on = [&own](const Character& next) {
            return next.is_shaped && next.font == own.font && next.level == own.level && next.script == own.script;
        };
        for (++end; own.is_shaped && end < line.end && goes_on(text.characters[end]);) {
            ++end;
        }
        own.is_shaped ? append_shaped(text, style, line, {first, end}) : append_picture(text, style, line, first);
    }
}

/// Or goes on with the last, if the character continues that.
Cluster& Clusters::begin_cluster(const StyledText& text, const TextStyle& style, Range line, std::size_t place) {
    const Character& own = text.characters[place];
    if (own.continues() && place > line.first && all.back().level == own.level) {
        return all.back();
    }
    const bool is_spaced = own.kind != Character::invisible && (own.script == 0 || !unicode::is_joined(own.script));
    Cluster& cluster = all.emplace_back();
    cluster.characters = {place, place};
    cluster.glyphs = {glyphs.size(), glyphs.size()};
    cluster.spacing = is_spaced ? style.letter_spacing : 0;
    cluster.level = own.level;
    cluster.is_space = own.kind == Character::space || own.kind == Character::invisible;
    return cluster;
}

void Clusters::append_picture(const StyledText& text, const TextStyle& style, Range line, std::size_t place) {
    const Character& own = text.characters[place];
    Cluster& cluster = begin_cluster(text, style, line, place);
    if (own.kind == Character::icon) {
        cluster.advance = append_icon(own, style.icons[own.icon_span], glyphs);
    } else if (own.kind != Character::invisible) {
        const Font& font = own.font->font();
        const char32_t code = text.codes[place];
        const Glyph* glyph = own.level % 2 != 0 ? font.find(unicode::mirrored(code)) : nullptr;
        glyph = glyph != nullptr || code == '\t' ? glyph : font.find(code);
        glyph = glyph != nullptr ? glyph : font.find(' ');
        const std::span<const Frame> frames = own.font->frames();
        if (const auto number = static_cast<std::uint32_t>(glyph->frame);
            number < frames.size() && !frames[number].rect.empty()) {
            const Frame& frame = frames[number];
            append_glyph(glyphs, own, own.font, PlacedGlyph::frame, number,
                         glyph->offset + frame.pivot + Vec2{cluster.advance, -font.baseline},
                         shifted(to_bounds(frame.trimmed()), -frame.pivot));
        }
        cluster.advance += glyph->advance;
        cluster.is_space &= own.kind == Character::space;
    }
    if (cluster.characters.first == place && place > line.first && text.characters[place - 1].font == own.font) {
        cluster.kerning = own.font->font().kerning(text.codes[place - 1], text.codes[place]);
    }
    cluster.characters.end = place + 1;
    cluster.glyphs.end = glyphs.size();
}

void Clusters::append_shaped(const StyledText& text, const TextStyle& style, Range line, Range run) {
    const Character& first = text.characters[run.first];
    const bool is_right_to_left = first.level % 2 != 0;
    FontFace& face = *first.font->face();
    face.shape({std::span(text.codes).subspan(line.first, line.size()),
                {run.first - line.first, run.end - line.first},
                first.script,
                is_right_to_left,
                style.letter_spacing == 0 || unicode::is_joined(first.script)},
               shaped_);
    if (is_right_to_left) {
        std::ranges::stable_sort(shaped_, {}, &ShapedGlyph::cluster);
    }
    for (std::size_t i = 0; i < shaped_.size();) {
        const std::size_t place = line.first + shaped_[i].cluster;
        const Character& own = text.characters[place];
        Cluster& cluster = begin_cluster(text, style, line, place);
        for (; i < shaped_.size() && line.first + shaped_[i].cluster == place; ++i) {
            if (const Bounds ink = face.ink_of(shaped_[i].index); !is_empty(ink)) {
                append_glyph(glyphs, own, own.font, PlacedGlyph::file, shaped_[i].index,
                             shaped_[i].offset + Vec2{cluster.advance, 0}, ink);
                cluster.is_space = false;
            }
            cluster.advance += shaped_[i].advance;
        }
        if (cluster.characters.first == place && place > run.first) {
            cluster.kerning = own.font->font().kerning(text.codes[place - 1], text.codes[place]);
        }
        cluster.characters.end = i < shaped_.size() ? line.first + shaped_[i].cluster : run.end;
        cluster.glyphs.end = glyphs.size();
    }
}

} // namespace flipsheet
