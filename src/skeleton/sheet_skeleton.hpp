#pragma once

#include "skeleton/posed_parts.hpp"
#include "sprites/shapes/shape.hpp"

#include <map>

namespace flipsheet {

class SheetSkeleton;

/// The poses that sprites in one outfit share, by animation and by number. Each is made when it is first shown.
struct SampledPoses final : SharedParts {
    struct Sample {
        PartList list;
        PosedParts meshes;
    };
    SheetSkeleton* skeleton = nullptr;
    Outfit outfit;
    std::vector<std::vector<std::unique_ptr<Sample>>> samples;
    std::size_t bytes = 0;

    const PartList* find(const ShapeContext& sprite) override;
};

/// What a scene keeps of a sheet that has a skeleton.
class SheetSkeleton final : public SheetContent {
public:
    explicit SheetSkeleton(const AnimationSystem& system) noexcept : animation(system) {}

    const AnimationSystem& animation;
    // Working memory.
    Pose pose;
    std::vector<PoseLayer> layers;
    std::vector<std::pair<std::uint32_t, Location>> tracks;

    void follow_art(const Sheet& sheet) override;
    [[nodiscard]] float reach_of(int frame) const noexcept override;
    /// Where the skeleton's origin is among the own pixels of a sprite that shows that pose frame.
    [[nodiscard]] Vec2 origin_on(std::uint32_t frame) const noexcept;

    /// The time from one sample to the next; zero if poses are not sampled.
    void set_period(Time period);
    /// Null if poses are not sampled. They last as long as a sprite holds them.
    std::shared_ptr<SampledPoses> poses_for(const Outfit& outfit);
    /// The number of the sample that stands for a moment, which becomes that sample's.
    std::size_t to_sample(PoseLayer& moment) const noexcept;
    /// Null if there is no room to keep it. The skeleton's origin is at the sprite's pivot.
    const PartList* sample(SampledPoses& poses, const PoseLayer& moment, std::size_t number);

private:
    const Sheet* sheet_ = nullptr;
    Time period_{};
    std::map<Outfit, std::weak_ptr<SampledPoses>> poses_;
    std::size_t next_pruning_ = 0; ///< How many outfits there may be before those that nobody wears are dropped.
};

} // namespace flipsheet
