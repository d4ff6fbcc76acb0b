#pragma once

#include "skeleton/pose_layers.hpp"

namespace flipsheet {

/// All that a `Poser` has given one sprite, by name.
struct Posing {
    struct Image {
        std::string slot{};
        bool hides = false;
        SheetId sheet{};
        std::uint32_t frame = 0;
        friend bool operator==(const Image&, const Image&) = default;
    };
    struct Aim {
        std::string bone{};
        Vec2 point{}; ///< In the skeleton's space.
        float weight = 1;
        bool moves = false;
        friend bool operator==(const Aim&, const Aim&) = default;
    };

    std::vector<std::string> skins{};
    std::vector<Image> images{}; ///< In order of slot.
    std::vector<Aim> aims{};     ///< In order of bone, and a move before a turn.
    std::optional<TrackRole> track{};
};

bool is_valid(const Posing::Aim& aim) noexcept;

/// The shape of each sprite whose sheet has a skeleton. For a pose frame it draws the pose, which follows from the
/// sprite's playhead and is never stored; for any other, the frame.
class SkeletonShape final : public Shape {
public:
    static const ShapeKind kind;

    [[nodiscard]] const Posing& posing() const noexcept { return posing_; }
    Posing& edit() noexcept {
        resolved_for_ = 0;
        return posing_;
    }
    /// Where the skeleton's origin is among the sprite's own pixels. It has been laid out.
    [[nodiscard]] Vec2 origin() const noexcept { return origin_; }

    ShapeFacts lay_out(const ShapeContext& sprite) override;
    [[nodiscard]] std::uint64_t phase(const ShapeContext& sprite) const override;
    void list(const ShapeContext& sprite, const Bounds& area, std::vector<Part>& parts) const override;
    void prefetch() const noexcept override { meshes_.prefetch(); }
    [[nodiscard]] std::optional<Socket> socket(const ShapeContext& sprite, std::string_view name) const override;
    [[nodiscard]] std::optional<Box> box(const ShapeContext& sprite, std::string_view name) const override;
    void sketch(const ShapeContext& sprite, const Overlay& overlay, std::vector<Line>& lines) const override;
    void follow_content(const ContentMap& content) override;
    void reset() override;
    void save(Writer& out) const override;
    void load(Reader& in) override;

private:
    /// A pose that has been asked about, and the phase that it is for.
    struct KeptPose {
        Pose pose;
        std::uint64_t phase = 0;
    };

    void resolve(const ShapeContext& sprite);
    std::span<const PoseLayer> layers_of(const ShapeContext& sprite) const;
    void work_out(const ShapeContext& sprite, std::span<const PoseLayer> layers, Pose& pose) const;
    /// Null unless it shows a pose frame. Without `keep`, it is valid only until another sprite is posed.
    const Pose* pose_of(const ShapeContext& sprite, bool keep) const;

    // What each frame reads comes first.
    SheetSkeleton* skeleton_ = nullptr;
    std::shared_ptr<SampledPoses> samples_; ///< Null unless it may use them.
    std::uint64_t resolved_for_ = 0;        ///< The version of its sheet's art for which its names were looked up.
    float further_ = 0;                     ///< How much further its images and aims may take it.
    Vec2 origin_{};
    // These are for the last call of `phase`.
    mutable std::uint64_t phase_ = 0; ///< 0 if it has no pose.
    mutable std::optional<PoseLayer> only_layer_;

    mutable std::unique_ptr<KeptPose> kept_;
    mutable PosedParts meshes_;
    Outfit outfit_;
    std::vector<BoneAim> aims_;
    Posing posing_;
};

/// Null unless the sprite is a track.
const TrackRole* track_role_of(const SpriteStore& store, Location at) noexcept;

} // namespace flipsheet
