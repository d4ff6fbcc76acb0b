#include "skeleton/sheet_skeleton.hpp"
#include "pose/rig.hpp"
#include "skeleton/pose_layers.hpp"
#include "sprites/store/sprite_store.hpp"

namespace flipsheet {
namespace {

/// Of one outfit. Further poses are worked out for each sprite, with the same result.
constexpr std::size_t most_sampled_bytes = std::size_t{64} << 20U;
constexpr std::size_t most_samples = 65'536; ///< Of one animation.

} // namespace

const PartList* SampledPoses::find(const ShapeContext& sprite) {
    PoseLayer moment;
    if (property::Pivot::is_set(sprite.store.get(own_column<property::Pivot>, sprite.at)) ||
        skeleton->origin_on(sprite.frame) != Vec2{} || !find_only_layer(sprite, *skeleton, moment)) {
        return nullptr;
    }
    const std::size_t number = skeleton->to_sample(moment);
    return skeleton->sample(*this, moment, number);
}

void SheetSkeleton::follow_art(const Sheet& sheet) {
    sheet_ = &sheet;
    poses_.clear();
}

Vec2 SheetSkeleton::origin_on(std::uint32_t frame) const noexcept {
    const PoseFrame* const posed = sheet_->pose_frame(static_cast<int>(frame));
    return posed != nullptr ? posed->origin - sheet_->atlas().frames()[frame].pivot : Vec2{};
}

float SheetSkeleton::reach_of(int frame) const noexcept {
    return sheet_->pose_frame(frame) != nullptr
               ? Rig::of(*sheet_->skeleton()).reach + length_of(origin_on(static_cast<std::uint32_t>(frame)))
               : 0;
}

void SheetSkeleton::set_period(Time period) {
    period_ = period;
    poses_.clear();
}

std::shared_ptr<SampledPoses> SheetSkeleton::poses_for(const Outfit& outfit) {
    if (period_ == Time::zero()) {
        return nullptr;
    }
    if (poses_.size() > next_pruning_) {
        std::erase_if(poses_, [](const auto& entry) { return entry.second.expired(); });
        next_pruning_ = 2 * poses_.size();
    }
    std::weak_ptr<SampledPoses>& known = poses_[outfit];
    std::shared_ptr<SampledPoses> poses = known.lock();
    if (!poses) {
        known = poses = std::make_shared<SampledPoses>();
        poses->skeleton = this;
        poses->outfit = outfit;
        poses->samples.resize(sheet_->skeleton()->desc().animations.size());
    }
    return poses;
}

/// The very end of an animation, which a finished clip holds, has a sample of its own.
std::size_t SheetSkeleton::to_sample(PoseLayer& moment) const noexcept {
    const std::int64_t number = moment.time / period_;
    if (moment.time == Rig::of(*sheet_->skeleton()).desc.animations[moment.animation].length) {
        return static_cast<std::size_t>(std::min<std::int64_t>(number + 1, most_samples));
    }
    moment.time = number * period_;
    return static_cast<std::size_t>(std::min<std::int64_t>(number, most_samples));
}

const PartList* SheetSkeleton::sample(SampledPoses& poses, const PoseLayer& moment, std::size_t number) {
    std::vector<std::unique_ptr<SampledPoses::Sample>>& all = poses.samples[moment.animation];
    if (number < all.size() && all[number]) [[likely]] {
        return &all[number]->list;
    }
    if (number >= most_samples || poses.bytes > most_sampled_bytes) {
        return nullptr;
    }
    all.resize(std::max(all.size(), number + 1));
    auto made = std::make_unique<SampledPoses::Sample>();
    pose.set(*sheet_->skeleton(), {.layers = {&moment, 1}, .skins = poses.outfit.skins});
    made->meshes.list(pose, *sheet_, poses.outfit.images, {}, made->list.parts);
    made->list.summarise();
    poses.bytes += sizeof *made + made->meshes.bytes() + made->list.parts.capacity() * sizeof(Part);
    return &(all[number] = std::move(made))->list;
}

} // namespace flipsheet
