#include "sprites/view/instance_writer.hpp"

#include <cmath>

namespace flipsheet {
namespace {

constexpr std::uint32_t side_mask = (1U << 15U) - 1;

/// A frame's quad, cut down to a part's crop.
struct CroppedQuad {
    Quad quad;
    Point skipped{}; ///< How many texels it now leaves out at its start.

    CroppedQuad(const Quad& whole, const Part& part, std::uint32_t page_width) noexcept : quad(whole) {
        if (!part.cropped) {
            return;
        }
        const auto [left, width] = cut(part.crop.low.x, part.crop.high.x, whole.corner.x, whole.extent & side_mask,
                                       (whole.extent >> 30U & 1U) != 0);
        const auto [top, height] = cut(part.crop.low.y, part.crop.high.y, whole.corner.y,
                                       whole.extent >> 15U & side_mask, whole.extent >> 31U != 0);
        if (width == 0 || height == 0) {
            quad = {};
            return;
        }
        skipped = {static_cast<int>(left), static_cast<int>(top)};
        quad.place += whole.place >> 31U != 0 ? top + left * page_width : left + top * page_width;
        quad.extent = (whole.extent & quad_flips) | width | height << 15U;
        quad.corner += Vec2{left, top};
    }

private:
    /// The first texel that is kept along one axis, and how many are.
    static std::pair<std::uint32_t, std::uint32_t> cut(float low, float high, float corner, std::uint32_t size,
                                                       bool mirrored) noexcept {
        const auto texel = [=](float place) {
            return static_cast<std::uint32_t>(
                std::clamp((mirrored ? -place : place) - corner + 0.5F, 0.0F, static_cast<float>(size)));
        };
        const std::uint32_t first = texel(mirrored ? high : low);
        return {first, std::max(texel(mirrored ? low : high), first) - first};
    }
};

Quad transposed(const Quad& quad) noexcept {
    const std::uint32_t extent = quad.extent;
    return {quad.place ^ 1U << 31U,
            (extent >> 15U & side_mask) | (extent & side_mask) << 15U | (extent >> 31U) << 30U | (extent >> 30U) << 31U,
            {quad.corner.y, quad.corner.x}};
}

/// The offset goes into the quad's corner, and the position stays the sprite's. So the shader finds the very same
/// corner for two neighbours, and no gap can open between them.
Quad quad_of(const Part& part, const PartGroup& group, const QuadTable& table) noexcept {
    const SheetLookup& sheet = table.sheets[group.sheet];
    if (part.frame >= sheet.frames) [[unlikely]] {
        return {};
    }
    Quad quad = table.quads[sheet.first + part.frame];
    Vec2 offset = part.offset + group.shift;
    if (group.kept == nullptr) {
        quad = CroppedQuad(quad, part, sheet.page_width).quad;
        quad = part.transposed ? transposed(quad) : quad;
        quad.extent ^= QuadCode{flip_flags(part.flip_x, part.flip_y)} << Quad::mirror_shift;
        offset = part.rotation != 0 ? Vec2{} : Vec2{offset.x / part.scale.x, offset.y / part.scale.y};
    }
    quad.corner +=
        {(quad.extent >> 30U & 1U) != 0 ? -offset.x : offset.x, quad.extent >> 31U != 0 ? -offset.y : offset.y};
    quad.extent ^= QuadCode{group.flips} << Quad::mirror_shift;
    return quad;
}

/// The parts that sprites keep lie all over the memory.
template <class Iterator> void prefetch_parts(Iterator group, Iterator end) noexcept {
    constexpr std::ptrdiff_t ahead = 8;
    if (end - group > ahead) {
        prefetch_all(group[ahead].kept, std::min(group[ahead].count, 4U));
    }
}

constexpr auto as_its_sprite = [](const auto& record, const PartGroup&, const Part&) { return record; };

} // namespace

void InstanceWriter::begin(const SpriteStore& store, const Batch& batch) noexcept {
    store_ = &store;
    batch_ = &batch;
    sprites_.begin(store, batch);
}

/// A long stretch of plain sprites is written as if there were no others. Elsewhere the sprites' records are made a
/// block at a time, and `of_part(sprite's record, group, part)` gives each part's.
template <class Record, class OfPart, class... Extra>
void InstanceWriter::expand(Range range, Record* out, OfPart of_part, Extra&... extra) {
    const std::vector<PartGroup>& groups = batch_->parts.groups;
    const PartGroup beyond{static_cast<std::uint32_t>(batch_->sprites()), static_cast<std::uint32_t>(batch_->size())};
    auto group = std::ranges::upper_bound(groups, range.first, {},
                                          [](const PartGroup& each) { return each.first + each.count; });
    const auto next = [&]() -> const PartGroup& { return group != groups.end() ? *group : beyond; };
    std::array<Record, 128> block; // NOLINT: written before it is read.
    for (std::size_t i = range.first; i < range.end;) {
        const std::size_t plain = next().first - std::min<std::size_t>(i, next().first);
        const std::size_t first = next().sprite - plain;
        if (const std::size_t count = std::min(plain, range.end - i); count >= block.size() || i + count == range.end) {
            sprites_.write({first, first + count}, extra..., out);
            out += count;
            i += count;
            continue;
        }
        const std::size_t end = std::min(first + block.size(), batch_->sprites());
        sprites_.write({first, end}, extra..., block.data());
        for (std::size_t sprite = first; sprite < end && i < range.end; ++sprite) {
            const Record record = block[sprite - first];
            if (sprite != next().sprite) {
                *out++ = record;
                ++i;
                continue;
            }
            if constexpr (!std::is_same_v<const OfPart, decltype(as_its_sprite)>) {
                prefetch_parts(group, groups.end());
            }
            const PartGroup own = *group++;
            const Part* const parts = batch_->parts.parts_of(own);
            const bool top_first = batch_->by_depth_buffer;
            for (const std::size_t stop = std::min<std::size_t>(own.first + own.count, range.end); i < stop; ++i) {
                *out++ = of_part(record, own, parts[top_first ? own.first + own.count - 1 - i : i - own.first]);
            }
        }
    }
}

void InstanceWriter::write(Range range, Vec2* out) {
    if (!batch_->parts.rotated) {
        return expand(range, out, as_its_sprite);
    }
    expand(range, out, [this](Vec2 position, const PartGroup& group, const Part& part) {
        return part.rotation == 0 ? position : placement_of(*store_, group.at, -group.shift).to_world(part.offset);
    });
}

void InstanceWriter::write(Range range, const QuadTable& table, Quad* out) {
    expand(
        range, out,
        [table](const Quad&, const PartGroup& group, const Part& part) { return quad_of(part, group, table); }, table);
}

void InstanceWriter::write(Range range, const QuadTable& table, FrameWindow* out) {
    const auto of_part = [&table](const FrameWindow&, const PartGroup& group, const Part& part) {
        const SheetLookup& sheet = table.sheets[group.sheet];
        if (part.frame >= sheet.frames) {
            return FrameWindow{};
        }
        const Point skipped = CroppedQuad(table.quads[sheet.first + part.frame], part, sheet.page_width).skipped;
        const auto [whole, scale] = table.windows[sheet.first + part.frame];
        const Vec2 origin = whole + times(scale, {skipped.x, skipped.y});
        return part.transposed ? FrameWindow{{origin.y, origin.x}, {scale.y, scale.x}} : FrameWindow{origin, scale};
    };
    expand(range, out, of_part, table);
}

void InstanceWriter::write(Range range, StyleRecord* out) {
    if (!batch_->parts.styled) {
        return expand(range, out, as_its_sprite);
    }
    expand(
        range, out,
        [y_is_up = store_->y_axis() == YAxis::up](const StyleRecord& style, const PartGroup& group, const Part& part) {
            const bool mirrored =
                (std::popcount(group.flips) % 2 == 1) != (y_is_up != (style.scale.x * style.scale.y < 0));
            return StyleRecord{times(style.scale, part.scale),
                               style.rotation + (mirrored ? -part.rotation : part.rotation),
                               part.tint == white ? style.tint : multiplied(style.tint, part.tint)};
        });
}

void InstanceWriter::write(Range range, const QuadTable& table, CostlyEffects& costly, EffectsRecord* out) {
    expand(range, out, as_its_sprite, table, costly);
}

void InstanceWriter::write(Range range, KeyRange& keys, float* out) { expand(range, out, as_its_sprite, keys); }

void InstanceWriter::write(Range range, SheetIndex* out) { expand(range, out, as_its_sprite); }

} // namespace flipsheet
