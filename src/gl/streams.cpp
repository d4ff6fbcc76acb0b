#include "gl/streams.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace flipsheet::gl {
namespace {

static_assert(feature::flips == 3, "the flips are shifted straight into Quad::extent");

/// Writes `record(slot)` for each sprite. A sorted order leaps about, so the `columns` given are fetched ahead.
template <class Record, class Make, class... Column>
void gather(const Selection& sprites, Record* out, Make record, const Column*... columns) {
    const std::span<const Slot> slots = sprites.slots;
    if (sprites.consecutive) {
        const std::size_t first = slots.front();
        for (std::size_t i = 0; i < slots.size(); ++i) {
            out[i] = record(first + i);
        }
        return;
    }
    for (std::size_t i = 0; i < slots.size(); ++i) {
        (prefetch(columns + slots[std::min(i + 32, slots.size() - 1)]), ...);
        out[i] = record(slots[i]);
    }
}

Quad quad_of(const SheetLookup& sheet, std::size_t frame, int palette_row, std::uint32_t flip_bits) {
    const auto row = static_cast<std::uint32_t>(palette_row);
    Quad quad = sheet.quads[(row < sheet.palette_rows ? row * sheet.frames : 0) + frame];
    quad.place |= sheet.unit_bits;
    quad.extent ^= flip_bits << Quad::mirror_shift;
    return quad;
}

EffectsRecord record_of(const Effects& effects) { return {effects.flash, effects.outline, effects.custom}; }

Style style_of(const Instance& instance) {
    return {instance.transform.scale, instance.transform.rotation, instance.tint};
}

bool has_frame(const SheetLookup& sheet, const Instance& instance) {
    return static_cast<std::size_t>(instance.frame) < sheet.frames;
}

} // namespace

SheetLookup::SheetLookup(const Layout& layout, std::size_t unit) noexcept
    : quads(layout.quads.data()), windows(layout.windows.data()), frames(layout.windows.size()),
      palette_rows(static_cast<std::uint32_t>(layout.palette_rows)),
      unit_bits(static_cast<std::uint32_t>(unit) << Quad::unit_shift) {}

void fill(const Selection& sprites, Vec2* out) {
    const Vec2* positions = sprites.table.positions.data();
    if (sprites.consecutive) {
        std::memcpy(out, positions + sprites.slots.front(), sprites.slots.size() * sizeof(Vec2));
    } else {
        const auto position = [=](std::size_t slot) { return positions[slot]; };
        gather(sprites, out, position, positions);
    }
}

void fill(const Selection& sprites, const SheetsShown& sheets, Quad* out) {
    const Table& table = sprites.table;
    const std::uint32_t* frames = table.frames.data();
    const Features* features = table.features.data();
    const Tag* tags = table.tags.data();
    const SheetLookup* lookups = sheets.lookups.data();
    const SheetLookup sheet = lookups[tags[sprites.slots.front()].sheet];
    const bool flips = (sprites.features & feature::flips) != 0;
    if (sheets.palettes) {
        const auto quad = [&](std::size_t slot) {
            return quad_of(lookups[tags[slot].sheet], frames[slot], table.effects[static_cast<Slot>(slot)].palette_row,
                           features[slot]);
        };
        gather(sprites, out, quad, tags, frames, features);
    } else if (sheets.several && flips) {
        const auto quad = [=](std::size_t slot) {
            return quad_of(lookups[tags[slot].sheet], frames[slot], 0, features[slot]);
        };
        gather(sprites, out, quad, tags, frames, features);
    } else if (sheets.several) {
        const auto quad = [=](std::size_t slot) { return quad_of(lookups[tags[slot].sheet], frames[slot], 0, 0); };
        gather(sprites, out, quad, tags, frames);
    } else if (flips) {
        const auto quad = [=](std::size_t slot) { return quad_of(sheet, frames[slot], 0, features[slot]); };
        gather(sprites, out, quad, frames, features);
    } else {
        const auto quad = [=](std::size_t slot) { return sheet.quads[frames[slot]]; };
        gather(sprites, out, quad, frames);
    }
}

void fill(const Selection& sprites, Style* out) {
    gather(sprites, out, [&](std::size_t slot) { return sprites.table.styles[static_cast<Slot>(slot)]; });
}

void fill(const Selection& sprites, bool& outlines, EffectsRecord* out) {
    unsigned alphas = 0;
    gather(sprites, out, [&](std::size_t slot) {
        const Effects& effects = sprites.table.effects[static_cast<Slot>(slot)];
        alphas |= effects.outline.a;
        return record_of(effects);
    });
    outlines = outlines || alphas != 0;
}

void fill(const Selection& sprites, const SheetsShown& sheets, FrameWindow* out) {
    const Table& table = sprites.table;
    gather(sprites, out,
           [&](std::size_t slot) { return sheets.lookups[table.tags[slot].sheet].windows[table.frames[slot]]; });
}

void fill(const Selection& sprites, Order order, YAxis y_axis, KeyRange& range, float* out) {
    KeyRange wider = range;
    gather(sprites, out, [&](std::size_t slot) {
        const float key = sprites.table.key(static_cast<Slot>(slot), order, y_axis);
        if (std::isfinite(key)) {
            wider = {std::min(wider.low, key), std::max(wider.high, key)};
        }
        return key;
    });
    range = wider;
}

InstanceNeeds needs_of(std::span<const Instance> instances) {
    InstanceNeeds needs;
    for (const Instance& instance : instances) {
        const Effects& effects = instance.effects;
        needs.styles = needs.styles || style_of(instance) != Style{};
        needs.outlines = needs.outlines || effects.outline.a != 0;
        needs.effects = needs.effects || needs.outlines || effects.flash.a != 0 || effects.custom != Effects{}.custom;
    }
    return needs;
}

void fill(std::span<const Instance> instances, Vec2* out) {
    std::ranges::transform(instances, out, [](const Instance& instance) { return instance.transform.position; });
}

void fill(std::span<const Instance> instances, const SheetLookup& sheet, Quad* out) {
    std::ranges::transform(instances, out, [sheet](const Instance& instance) {
        const Transform& transform = instance.transform;
        const unsigned flip_bits = (transform.flip_x ? feature::flip_x : 0) | (transform.flip_y ? feature::flip_y : 0);
        return has_frame(sheet, instance) ? quad_of(sheet, instance.frame, instance.effects.palette_row, flip_bits)
                                          : Quad{};
    });
}

void fill(std::span<const Instance> instances, Style* out) { std::ranges::transform(instances, out, style_of); }

void fill(std::span<const Instance> instances, EffectsRecord* out) {
    std::ranges::transform(instances, out, record_of, &Instance::effects);
}

void fill(std::span<const Instance> instances, const SheetLookup& sheet, FrameWindow* out) {
    std::ranges::transform(instances, out, [&](const Instance& instance) {
        return has_frame(sheet, instance) ? sheet.windows[instance.frame] : FrameWindow{};
    });
}

} // namespace flipsheet::gl
