#include "skeleton/pose_layers.hpp"
#include "scene/playback/animation_system.hpp"
#include "skeleton/skeleton_shape.hpp"

namespace flipsheet {
namespace {

class LayerLister {
public:
    LayerLister(const ShapeContext& sprite, SheetSkeleton& skeleton) noexcept
        : sprite_(sprite), store_(sprite.store), animation_(skeleton.animation), layers_(skeleton.layers) {}

    /// That of the sprite's own clip. Returns false unless it shows a pose frame.
    FLIPSHEET_INLINE bool find_own(PoseLayer& layer) const {
        const Location at = sprite_.at;
        const FramePlace place = store_.has(at, flag::animated) || sprite_.passed.at == at
                                     ? place_of(at)
                                     : FramePlace{static_cast<int>(sprite_.frame), place_of(clock_of(at)).share};
        const PoseFrame* const posed = sprite_.art.sheet->pose_frame(place.frame);
        if (posed != nullptr) {
            layer = posed->at(place.share);
        }
        return posed != nullptr;
    }

    /// Returns false, and adds nothing, unless it shows a pose frame.
    bool add_own() const {
        PoseLayer layer;
        if (!find_own(layer)) {
            return false;
        }
        add(sprite_.at, layer, true);
        layers_.front().weight = 1;
        return true;
    }

    void add_track(Location at, const TrackRole& role) const {
        const std::optional<int> bone = role.bone.empty() ? -1 : sprite_.art.sheet->skeleton()->find_bone(role.bone);
        const FramePlace place = place_of(at);
        const PoseFrame* const posed = sprite_.art.sheet->pose_frame(place.frame);
        if (bone && posed != nullptr) {
            PoseLayer layer = posed->at(place.share);
            layer.bone = *bone;
            layer.weight = static_cast<float>(store_.get(own_column<property::Tint>, at).a) / 255;
            layer.weight *= sprite_.passed.at != at ? share_before_end(at, role.fade_out) : 1;
            add(at, layer, false);
        }
    }

private:
    [[nodiscard]] Location clock_of(Location at) const noexcept {
        while (shares_clock(store_, at)) {
            at = parent_of(store_, at);
        }
        return at;
    }

    [[nodiscard]] FramePlace place_of(Location at) const noexcept {
        if (sprite_.passed.at == at) {
            return {static_cast<int>(sprite_.passed.frame)};
        }
        if (!store_.has(at, flag::animated)) {
            return {-1, store_.get(column::still_share, at)};
        }
        const Playback playback = animation_.read(at);
        return place_at(animation_.resolve(at, playback.clip).clip(), playback.playhead);
    }

    /// What is left of a clip that ends in despawning, as a share of `time`; at most 1.
    [[nodiscard]] float share_before_end(Location at, Time time) const noexcept {
        const auto [playhead, clip, despawns] = animation_.read(at);
        if (!despawns || time == Time::zero() || playhead.speed.raw() == 0 || !animation_.queue(at).empty()) {
            return 1;
        }
        const ClipTimeline& timeline = ClipTimeline::of(animation_.resolve(at, clip).clip());
        const std::int64_t end = playhead.speed.raw() < 0 ? 0 : timeline.length(timeline.cycles_for(playhead));
        const double left = static_cast<double>(end - playhead.position.count()) * Speed::one /
                            static_cast<double>(playhead.speed.raw());
        return static_cast<float>(std::clamp(left / static_cast<double>(time.count()), 0.0, 1.0));
    }

    /// Nothing unless it is a pose of this sheet.
    [[nodiscard]] std::optional<PoseLayer> moment_of(Location at, const Fade& fade, bool from_still) const noexcept {
        const AnimationState& own = store_.cell(column::animation, at);
        FramePlace place{from_still ? static_cast<int>(own.still_frame) : -1, store_.get(column::still_share, at)};
        SheetIndex sheet = own.still_sheet;
        if (fade.clip) {
            const ResolvedClip clip = animation_.resolve(at, fade.clip.index);
            place = place_at(clip.clip(), fade.playhead);
            sheet = clip.entry.sheet;
        }
        const PoseFrame* const posed =
            sheet == store_.cell(column::sheet, at) ? sprite_.art.sheet->pose_frame(place.frame) : nullptr;
        return posed != nullptr ? std::optional(posed->at(place.share)) : std::nullopt;
    }

    /// Adds a sprite's fades and then its clip, so that together they have the weight of `current`.
    void add(Location at, const PoseLayer& current, bool from_still) const {
        const std::span<const Fade> fades = animation_.fades(at).all();
        if (fades.empty() || sprite_.passed.at == at) [[likely]] {
            return layers_.push_back(current);
        }
        const auto first = std::ssize(layers_);
        float unshared = current.weight; // What this clip and those before it have of the result.
        float uncovered = 1;             // What the layers after this one leave of it.
        for (std::size_t i = fades.size() + 1; i-- > 0;) {
            const float share = i == 0 ? unshared
                                       : unshared * static_cast<float>(fades[i - 1].elapsed.count()) /
                                             static_cast<float>(fades[i - 1].length.count());
            unshared -= share;
            if (const std::optional<PoseLayer> layer =
                    i == fades.size() ? current : moment_of(at, fades[i], from_still)) {
                layers_.push_back({layer->animation, layer->time, share > 0 ? share / uncovered : 0, current.bone});
                uncovered -= share;
            }
        }
        std::reverse(layers_.begin() + first, layers_.end());
    }

    const ShapeContext& sprite_;
    const SpriteStore& store_;
    const AnimationSystem& animation_;
    std::vector<PoseLayer>& layers_;
};

} // namespace

bool find_only_layer(const ShapeContext& sprite, SheetSkeleton& skeleton, PoseLayer& layer) {
    if (!sprite.store.has(sprite.at, flag::has_children) && sprite.store.get(column::fades, sprite.at) == 0) {
        return LayerLister(sprite, skeleton).find_own(layer);
    }
    list_pose_layers(sprite, skeleton);
    layer = skeleton.layers.empty() ? layer : skeleton.layers[0];
    return skeleton.layers.size() == 1;
}

void list_pose_layers(const ShapeContext& sprite, SheetSkeleton& skeleton) {
    const SpriteStore& store = sprite.store;
    const LayerLister lister(sprite, skeleton);
    skeleton.layers.clear();
    if (!lister.add_own() || !store.has(sprite.at, flag::has_children)) {
        return;
    }
    skeleton.tracks.clear();
    for_each_child(store, sprite.at, [&](Location child) {
        if (const TrackRole* role = track_role_of(store, child); role != nullptr && &store.art(child) == &sprite.art) {
            skeleton.tracks.emplace_back(role->order, child);
        }
    });
    std::ranges::sort(skeleton.tracks, {},
                      [&](const auto& track) { return std::pair(track.first, store.slot(track.second)); });
    for (const auto& [order, at] : skeleton.tracks) {
        lister.add_track(at, *track_role_of(store, at));
    }
}

} // namespace flipsheet
