#include "text/recent_layouts.hpp"

namespace flipsheet {
namespace {

// These come to about 1.2 MB.
constexpr std::size_t most_layouts = 2048;
constexpr std::size_t most_kept_glyphs = 4 * most_layouts;
constexpr std::size_t most_kept_parts = most_kept_glyphs;
constexpr std::size_t most_styles = 16;
constexpr unsigned table_bits = 12;

static_assert(most_layouts < 1U << table_bits, "a search must come to an empty place");

} // namespace

std::optional<RecentLayouts::Key> RecentLayouts::key_of(std::string_view text, const TextStyle& style) const noexcept {
    Key key;
    if (text.size() > key.text.size() || !style.colors.empty() || !style.fonts.empty() || !style.icons.empty() ||
        !style.motions.empty()) {
        return std::nullopt;
    }
    std::ranges::copy(text, key.text.begin());
    key.length = static_cast<std::uint8_t>(text.size());
    key.style = static_cast<std::uint8_t>(std::ranges::find(styles_, style) - styles_.begin());
    return key;
}

std::size_t RecentLayouts::place_of(const Key& key) const noexcept {
    constexpr std::uint64_t odd = 0x9E3779B97F4A7C15U;
    const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(key);
    auto place = static_cast<std::size_t>((words[0] * odd ^ words[1]) * odd >> (64 - table_bits));
    while (table_[place] != 0 && !same_bits(entries_[table_[place] - 1].key, key)) {
        place = (place + 1) % (std::size_t{1} << table_bits);
    }
    return place;
}

RecentLayouts::Id RecentLayouts::find(std::string_view text, const TextStyle& style, std::uint64_t version) {
    if (std::exchange(version_, version) != version) {
        clear();
    }
    const std::optional<Key> key = entries_.empty() ? std::nullopt : key_of(text, style);
    return key ? Id{dropped_ + table_[place_of(*key)]} : Id{};
}

RecentLayouts::Id RecentLayouts::add(std::string_view text, const TextStyle& style, std::span<const PlacedGlyph> glyphs,
                                     const ShapeFacts& facts) {
    std::optional<Key> key = key_of(text, style);
    if (!key || facts.is_large) {
        return {};
    }
    if (entries_.size() == most_layouts || glyphs_.size() + glyphs.size() > most_kept_glyphs ||
        key->style == most_styles) {
        clear();
        key->style = 0;
    }
    table_.resize(std::size_t{1} << table_bits);
    entries_.reserve(most_layouts);
    glyphs_.reserve(most_kept_glyphs);
    parts_.reserve(most_kept_parts);
    styles_.reserve(most_styles);
    if (key->style == styles_.size()) {
        styles_.push_back(style);
    }
    const std::size_t place = place_of(*key);
    entries_.push_back({.key = *key,
                        .first_glyph = static_cast<std::uint16_t>(glyphs_.size()),
                        .glyphs = static_cast<std::uint16_t>(glyphs.size()),
                        .facts = facts});
    glyphs_.insert(glyphs_.end(), glyphs.begin(), glyphs.end());
    table_[place] = static_cast<std::uint16_t>(entries_.size());
    return Id{dropped_ + entries_.size()};
}

std::span<const PlacedGlyph> RecentLayouts::glyphs(Id id) const noexcept {
    const Entry& entry = entries_[index_of(id)];
    return std::span(glyphs_).subspan(entry.first_glyph, entry.glyphs);
}

std::span<const Part> RecentLayouts::parts(Id id, float detail, std::uint64_t version) const noexcept {
    const Entry& entry = entries_[index_of(id)];
    return std::span(parts_).subspan(entry.first_part,
                                     entry.detail == detail && parts_version_ == version ? entry.parts : 0);
}

void RecentLayouts::keep_parts(Id id, float detail, std::uint64_t version, std::span<const Part> parts) {
    if (std::exchange(parts_version_, version) != version || parts_.size() + parts.size() > most_kept_parts) {
        std::ranges::for_each(entries_, [](Entry& each) { each.first_part = each.parts = 0; });
        parts_.clear();
    }
    Entry& entry = entries_[index_of(id)];
    entry.first_part = static_cast<std::uint16_t>(parts_.size());
    entry.parts = static_cast<std::uint16_t>(parts.size());
    entry.detail = detail;
    parts_.insert(parts_.end(), parts.begin(), parts.end());
}

void RecentLayouts::clear() noexcept {
    std::ranges::fill(table_, 0);
    dropped_ += entries_.size();
    parts_.clear();
    entries_.clear();
    glyphs_.clear();
    styles_.clear();
}

} // namespace flipsheet
