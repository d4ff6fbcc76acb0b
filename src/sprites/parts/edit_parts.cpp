#include "sprites/parts/edit_parts.hpp"

#include <cmath>

namespace flipsheet {
namespace {

void set_parts(SpriteStore& store, Location at, const PartsRef& parts) {
    store.set(column::parts, at, parts);
    store.set_flags(at, flag::in_parts, flag_if(parts != PartsRef{}, flag::in_parts));
}

bool is_within(Vec2 value, float low, float high) noexcept {
    return value.x >= low && value.x <= high && value.y >= low && value.y <= high;
}

} // namespace

void FixedParts::summarise() noexcept {
    reach = 0;
    tinted = false;
    for (const Part& part : parts) {
        reach = std::max(reach, std::abs(part.offset.x) + std::abs(part.offset.y));
        tinted |= part.tint != white;
    }
}

void remove_composite(SpriteStore& store, Location at) {
    PartsRef parts = store.get(column::parts, at);
    store.composites().remove(parts.composite);
    set_parts(store, at, parts);
}

void show_first_parts(SpriteStore& store, Location at, float count) {
    const float whole = count > 0 ? std::floor(std::min(count, FixedParts::all)) : 0;
    if (const auto* fixed = find_composite<FixedParts>(store, at); fixed != nullptr && fixed->shown != whole) {
        edit_composite<FixedParts>(store, at).shown = whole;
    }
}

void set_pivot(SpriteStore& store, Location at, std::optional<Vec2> fraction) {
    set_parts(store, at,
              {store.get(column::parts, at).composite, fraction.has_value(), fraction.value_or(Vec2{}) + Vec2{}});
}

void set_part_source(SpriteStore& store, SheetIndex sheet, std::shared_ptr<const PartSource> source) {
    store.sheets().set_source(sheet, std::move(source));
    for (ChunkIndex index = 0; index < store.chunks().size(); ++index) {
        if (store.chunk(index).count > 0 && store.chunk(index).may_have(flag::in_parts)) {
            store.mark(index, change::all);
        }
    }
}

bool is_valid(const Panel& panel) noexcept {
    const Borders borders = panel.borders.value_or(Borders{});
    return is_within(panel.size.value_or(Vec2{}), 0, 1e6F) &&
           std::min({borders.left, borders.top, borders.right, borders.bottom}) >= 0 &&
           std::max(panel.edges, panel.center) <= Fill::tile && is_within(panel.crop.low, -1e6F, 1e6F) &&
           is_within(panel.crop.high, -1e6F, 1e6F);
}

bool is_valid_pivot(Vec2 fraction) noexcept { return is_within(fraction, -1e6F, 1e6F); }

Sheet solid_sheet() {
    std::vector<Image> pages{Image{.width = 1, .height = 1, .pixels = {white}}};
    Sheet sheet(Atlas(std::move(pages), {Frame{.rect = {0, 0, 1, 1}, .size = {1, 1}}}));
    sheet.name = "solid";
    return sheet;
}

} // namespace flipsheet
