#include "sprites/store/buckets.hpp"

#include <algorithm>
#include <cmath>

namespace flipsheet {

bool is_valid(const Layer& settings) noexcept {
    return settings.blend <= Blend::cutout && settings.order <= Order::depth && std::isfinite(settings.parallax.x) &&
           std::isfinite(settings.parallax.y) &&
           (!settings.z || (std::isfinite(settings.z->origin) && std::isfinite(settings.z->scale)));
}

bool scroll_alike(const Layer& a, const Layer& b) noexcept {
    return a.parallax == b.parallax && a.fixed_to_screen == b.fixed_to_screen && (a.z || !b.z);
}

void DrawBucket::count_among_sheets(SheetIndex sheet, int difference) {
    std::size_t place = 0;
    for (std::size_t left = sheets.size(); left > 1; left -= left / 2) { // A search with no branch to mispredict.
        place += sheets[place + left / 2].sheet <= sheet ? left / 2 : 0;
    }
    const auto entry = sheets.begin() + static_cast<std::ptrdiff_t>(place);
    if (sheets.empty() || entry->sheet != sheet) {
        FLIPSHEET_ASSERT(difference > 0);
        sheets.insert(!sheets.empty() && entry->sheet < sheet ? entry + 1 : entry,
                      {sheet, static_cast<std::uint32_t>(difference)});
    } else if ((entry->count += difference) == 0) {
        sheets.erase(entry);
    }
}

std::vector<BucketIndex>::const_iterator Buckets::lower_bound(const Key& key) const noexcept {
    return std::ranges::lower_bound(order_, key, {}, [this](BucketIndex index) { return key_of(index); });
}

Buckets::Key Buckets::key_for(int layer, std::uint64_t sheet_order, const OwnSettings& own) const noexcept {
    return {layer, own.parallax.x, own.parallax.y, settings(layer).order == Order::sheet ? sheet_order : 0, own.blend};
}

std::span<const BucketIndex> Buckets::bottom_up(LayerRange layers) const noexcept {
    const auto layer_of = [this](BucketIndex index) { return buckets_[index].layer; };
    const auto first = std::ranges::lower_bound(order_, layers.first, {}, layer_of);
    return {first, std::ranges::upper_bound(first, order_.end(), layers.last, {}, layer_of)};
}

Layer Buckets::settings(int layer) const noexcept {
    const auto found = std::ranges::lower_bound(layers_, layer, {}, &LayerEntry::layer);
    return found != layers_.end() && found->layer == layer ? found->settings : Layer{};
}

void Buckets::configure(int layer, const Layer& settings) {
    const auto first = std::ranges::lower_bound(layers_, layer, {}, &LayerEntry::layer);
    const auto end = std::ranges::upper_bound(layers_, layer, {}, &LayerEntry::layer);
    if (const auto place = layers_.erase(first, end); settings != Layer{}) {
        layers_.insert(place, {layer, settings});
    }
    const auto [first_cutout, end_cutout] = std::equal_range(cutout_layers_.begin(), cutout_layers_.end(), layer);
    if (const auto place = cutout_layers_.erase(first_cutout, end_cutout);
        settings.blend == Blend::cutout && !settings.z) {
        cutout_layers_.insert(place, layer);
    }
    for (const BucketIndex index : bottom_up({layer, layer})) {
        buckets_[index].settings = buckets_[index].own.over(settings);
    }
}

bool Buckets::can_open(int layer, std::uint64_t sheet_order, const OwnSettings& own) const noexcept {
    if (order_.size() < limit) {
        return true;
    }
    const Key key = key_for(layer, sheet_order, own);
    const auto place = lower_bound(key);
    return place != order_.end() && key_of(*place) == key;
}

BucketIndex Buckets::open(int layer, std::uint64_t sheet_order, const OwnSettings& own) {
    const Key key = key_for(layer, sheet_order, own);
    const auto place = lower_bound(key);
    if (place != order_.end() && key_of(*place) == key) {
        return *place;
    }
    FLIPSHEET_ASSERT(order_.size() < limit);
    if (closed_.empty()) {
        buckets_.emplace_back();
        closed_.push_back(static_cast<BucketIndex>(buckets_.size() - 1));
    }
    const BucketIndex index = *order_.insert(place, closed_.back());
    closed_.pop_back();
    DrawBucket& bucket = buckets_[index];
    bucket.layer = layer;
    bucket.sheet_order = std::get<std::uint64_t>(key);
    bucket.own = own;
    bucket.settings = own.over(settings(layer));
    return index;
}

void Buckets::close(BucketIndex index) {
    order_.erase(lower_bound(key_of(index)));
    DrawBucket& bucket = buckets_[index];
    bucket.chunks.clear();
    bucket.sheets.clear();
    bucket.any_flags = 0;
    bucket.guest_layers = no_layers;
    bucket.crowd_chunks = bucket.size = bucket.gaps = bucket.next_to_compact = bucket.compaction_budget = 0;
    closed_.push_back(index);
}

void Buckets::clear() {
    while (!order_.empty()) {
        close(order_.back());
    }
    layers_.clear();
    cutout_layers_.clear();
}

} // namespace flipsheet
