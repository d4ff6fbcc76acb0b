#pragma once

#include "atlas/pack/texture_layout.hpp"
#include "sprites/table.hpp"

#include <limits>
#include <span>

// The loops that turn sprites into what the vertex shader reads. They know nothing of GL.
// `out` has room for one record a sprite. It may be mapped memory: write it in order, and never read it.

namespace flipsheet::gl {

struct EffectsRecord {
    Color flash{};
    Color outline{};
    std::array<float, 4> custom{};
};

/// What is needed of a sheet to look up its frames.
struct SheetLookup {
    SheetLookup() = default;
    SheetLookup(const Layout& layout, std::size_t unit) noexcept;

    const Quad* quads = nullptr;
    const FrameWindow* windows = nullptr;
    std::size_t frames = 0;
    std::uint32_t palette_rows = 1;
    std::uint32_t unit_bits = 0; ///< For `Quad::place`.
};

/// The least and the greatest of the finite keys.
struct KeyRange {
    float low = std::numeric_limits<float>::max();
    float high = std::numeric_limits<float>::lowest();
};

/// Some sprites of one batch; at least one.
struct Selection {
    const Table& table;
    std::span<const Slot> slots;
    bool consecutive = false;
    Features features = 0; ///< Those that any of them has.
};

/// The sheets that a selection shows.
struct SheetsShown {
    std::span<const SheetLookup> lookups; ///< By sheet index.
    bool several = false;
    bool palettes = false; ///< Whether palette rows matter to them.
};

void fill(const Selection& sprites, Vec2* out);
void fill(const Selection& sprites, const SheetsShown& sheets, Quad* out);
void fill(const Selection& sprites, Style* out);
/// Sets `outlines` if any of them has one.
void fill(const Selection& sprites, bool& outlines, EffectsRecord* out);
void fill(const Selection& sprites, const SheetsShown& sheets, FrameWindow* out);
/// Widens `range` to take in the keys.
void fill(const Selection& sprites, Order order, YAxis y_axis, KeyRange& range, float* out);

/// What any of some instances has.
struct InstanceNeeds {
    bool styles = false;
    bool effects = false;
    bool outlines = false;
};

InstanceNeeds needs_of(std::span<const Instance> instances);
void fill(std::span<const Instance> instances, Vec2* out);
void fill(std::span<const Instance> instances, const SheetLookup& sheet, Quad* out);
void fill(std::span<const Instance> instances, Style* out);
void fill(std::span<const Instance> instances, EffectsRecord* out);
void fill(std::span<const Instance> instances, const SheetLookup& sheet, FrameWindow* out);

} // namespace flipsheet::gl
