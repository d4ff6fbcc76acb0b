#include "text/recent_layouts.hpp"

namespace flipsheet {
namespace {

// These come to about 0.7 MB.
constexpr std::size_t most_layouts = 2048;
constexpr std::size_t most_kept_glyphs = 4 * most_layouts;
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

const ShapeFacts* RecentLayouts::find(std::string_view text, const TextStyle& style, std::uint64_t version,
                                      std::vector<PlacedGlyph>& glyphs) {
    if (std::exchange(version_, version) != version) {
        clear();
    }
    const std::optional<Key> key = entries_.empty() ? std::nullopt : key_of(text, style);
    const std::size_t number = key ? table_[place_of(*key)] : 0;
    if (number == 0) {
        return nullptr;
    }
    const Entry& entry = entries_[number - 1];
    const auto own = std::span(glyphs_).subspan(entry.first_glyph, entry.glyphs);
    glyphs.assign(own.begin(), own.end());
    return &entry.facts;
}

void RecentLayouts::add(std::string_view text, const TextStyle& style, std::span<const PlacedGlyph> glyphs,
                        const ShapeFacts& facts) {
    std::optional<Key> key = key_of(text, style);
    if (!key || glyphs.size() > most_kept_glyphs) {
        return;
    }
    if (entries_.size() == most_layouts || glyphs_.size() + glyphs.size() > most_kept_glyphs ||
        key->style == most_styles) {
        clear();
        key->style = 0;
    }
    table_.resize(std::size_t{1} << table_bits);
    entries_.reserve(most_layouts);
    glyphs_.reserve(most_kept_glyphs);
    styles_.reserve(most_styles);
    if (key->style == styles_.size()) {
        styles_.push_back(style);
    }
    const std::size_t place = place_of(*key);
    entries_.push_back(
        {*key, static_cast<std::uint32_t>(glyphs_.size()), static_cast<std::uint32_t>(glyphs.size()), facts});
    glyphs_.insert(glyphs_.end(), glyphs.begin(), glyphs.end());
    table_[place] = static_cast<std::uint16_t>(entries_.size());
}

void RecentLayouts::clear() noexcept {
    std::ranges::fill(table_, 0);
    entries_.clear();
    glyphs_.clear();
    styles_.clear();
}

} // namespace flipsheet
