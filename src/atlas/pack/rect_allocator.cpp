#include "atlas/pack/rect_allocator.hpp"
#include "math/rect.hpp"

#include <limits>

namespace flipsheet {
namespace {

Size covering(Size extent, const Rect& part, Size size) noexcept {
    return {std::max(extent.width, part.x + size.width), std::max(extent.height, part.y + size.height)};
}

/// Its area, and a little more the longer it is.
std::uint64_t cost_of(Size extent) noexcept {
    const int longer = std::max(extent.width, extent.height);
    return area(extent.width, extent.height) + area(longer, longer) / 32;
}

} // namespace

RectAllocator::RectAllocator(int side) { free_.emplace(side, add({{0, 0, side, side}})); }

std::optional<RectAllocator::Handle> RectAllocator::place(Size size) {
    auto best = free_.end();
    std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
    for (auto each = free_.lower_bound({size.height, 0}); each != free_.end() && least > cost_of(extent); ++each) {
        const Rect& rect = parts_[each->second].rect;
        if (const std::uint64_t cost = cost_of(covering(extent, rect, size));
            rect.width >= size.width && cost < least) {
            least = cost;
            best = each;
        }
    }
    if (best == free_.end()) {
        return std::nullopt;
    }
    const Handle chosen = free_.extract(best).value().second;
    const auto [x, y, width, height] = parts_[chosen].rect;
    extent = covering(extent, parts_[chosen].rect, size);
    const Handle strip = cut(chosen, {x, y, width, size.height}, {x, y + size.height, width, height - size.height});
    return cut(strip, {x, y, size.width, size.height}, {x + size.width, y, width - size.width, size.height});
}

void RectAllocator::remove(Handle handle) {
    for (Handle rest = parts_[handle].rest; rest != none && free_.erase({parts_[rest].rect.height, rest}) > 0;
         rest = parts_[handle].rest) {
        unused_.insert(unused_.end(), {handle, rest});
        handle = parts_[handle].whole;
    }
    free_.emplace(parts_[handle].rect.height, handle);
}

RectAllocator::Handle RectAllocator::add(const Part& part) {
    if (unused_.empty()) {
        parts_.push_back(part);
        return static_cast<Handle>(parts_.size() - 1);
    }
    const Handle handle = unused_.back();
    unused_.pop_back();
    parts_[handle] = part;
    return handle;
}

RectAllocator::Handle RectAllocator::cut(Handle whole, const Rect& kept, const Rect& left_over) {
    if (left_over.empty()) {
        return whole;
    }
    const Handle rest = add({left_over, whole});
    const Handle first = add({kept, whole, rest});
    parts_[rest].rest = first;
    free_.emplace(left_over.height, rest);
    return first;
}

} // namespace flipsheet
