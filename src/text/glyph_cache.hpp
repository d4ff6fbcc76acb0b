#pragma once

#include "atlas/atlas_data.hpp"
#include "sheet/font_file.hpp"
#include "sheet/frame_map.hpp"

#include <bit>
#include <unordered_map>

namespace flipsheet {

/// One picture of a glyph.
struct GlyphLook {
    std::uint32_t number = 0; ///< Its index in the font's file, or else its frame.
    bool is_in_file = false;
    float detail = 1;
    float shift = 0;   ///< To the right, by less than a pixel of the picture.
    float spread = -1; ///< Unless this is negative, it is a white silhouette that reaches so many pixels further.
    friend bool operator==(const GlyphLook&, const GlyphLook&) = default;

    struct Hash {
        std::size_t operator()(const GlyphLook& look) const noexcept {
            std::size_t hash = look.number;
            for (const float value : {look.detail, look.shift, look.spread}) {
                hash = hash * 31 + std::bit_cast<std::uint32_t>(value + 0.0F); // The two zeros are equal.
            }
            return hash;
        }
    };
};

/// A white silhouette that is `radius` pixels larger all round. It is as hard-edged as the picture.
GlyphPicture spread_out(const GlyphPicture& picture, float radius);

/// The frames that a font has gained beyond those of its sheet.
class GlyphCache {
public:
    /// Past this many bytes it asks to start again. It never asks for the sake of pictures that it had before the last
    /// start, or what is in view could be drawn afresh for every frame.
    std::size_t limit = std::size_t{16} << 20U;

    /// Drops all. With `is_eager`, it makes its own atlas now, so that the first picture brings no others to upload.
    void start(const Atlas& sheet, bool is_eager);
    [[nodiscard]] const Atlas& atlas() const noexcept { return grown_ ? grown_->atlas() : *sheet_; }
    [[nodiscard]] const Atlas& sheet() const noexcept { return *sheet_; }
    [[nodiscard]] bool is_overgrown() const noexcept { return bytes_ > limit && new_bytes_ > limit / 2; }

    /// `no_frame` for a blank one. A frame's pivot is at the pen.
    [[nodiscard]] std::optional<std::uint32_t> find(const GlyphLook& look) const noexcept {
        const Frames::value_type*& latest =
            latest_[(look.number * 4 + static_cast<std::uint32_t>(look.shift * 4)) % latest_.size()];
        if (latest == nullptr || latest->first != look) {
            const auto found = frames_.find(look);
            latest = found != frames_.end() ? &*found : nullptr;
        }
        return latest != nullptr ? std::optional(latest->second) : std::nullopt;
    }
    std::uint32_t add(const GlyphLook& look, Image picture, Vec2 pivot);

private:
    using Frames = std::unordered_map<GlyphLook, std::uint32_t, GlyphLook::Hash>;

    std::optional<Atlas> sheet_;
    std::optional<GrowingAtlas> grown_;
    Frames frames_;
    /// Those of them that were last found, by glyph and shift. It is much quicker to look here first.
    mutable std::array<const Frames::value_type*, 512> latest_{};
    Frames dropped_; ///< At the last start.
    std::size_t bytes_ = 0;
    std::size_t new_bytes_ = 0;
};

} // namespace flipsheet
