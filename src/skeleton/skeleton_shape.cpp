#include "skeleton/skeleton_shape.hpp"
#include "pose/rig.hpp"
#include "scene/playback/animation_system.hpp"
#include "scene/snapshot/records.hpp"

namespace flipsheet {
namespace {

/// From the bone's origin to its tip, as a narrow kite; or a cross, for a bone that has no length.
void sketch_bone(const Affine& bone, float length, std::vector<Line>& lines) {
    constexpr Color color{255, 200, 90};
    if (length <= 0) {
        lines.push_back({bone.origin - Vec2{3, 3}, bone.origin + Vec2{3, 3}, color});
        lines.push_back({bone.origin - Vec2{3, -3}, bone.origin + Vec2{3, -3}, color});
        return;
    }
    for (const float side : {-1.0F, 1.0F}) {
        const Vec2 widest = bone.apply(Vec2{0.15F, 0.08F * side} * length);
        lines.push_back({bone.origin, widest, color});
        lines.push_back({widest, bone.apply(Vec2{length, 0}), color});
    }
}

/// None unless the sprite is a track of a parent that shows its sheet. A track has the boxes and sockets of that.
Location posed_by(const ShapeContext& sprite, const Posing& posing) noexcept {
    const Location parent = posing.track ? parent_of(sprite.store, sprite.at) : Location{};
    return parent && &sprite.store.art(parent) == &sprite.art ? parent : Location{};
}

} // namespace

FLIPSHEET_FIELDS(Posing::Image, it.slot, it.hides, it.sheet, it.frame);
FLIPSHEET_FIELDS(Posing::Aim, it.bone, it.point, it.weight, it.moves);
FLIPSHEET_FIELDS(TrackRole, it.bone, it.fade_out, it.order);
FLIPSHEET_FIELDS(Posing, it.skins, it.images, it.aims, it.track);

const ShapeKind SkeletonShape::kind{
    .tag = "SKEL",
    .make = make_shape<SkeletonShape>,
    .borrows = true,
    .is_fluid = true,
    .is_for = [](const Sheet& sheet) { return sheet.skeleton() != nullptr; },
    .make_content = [](const AnimationSystem& animation) -> std::shared_ptr<SheetContent> {
        return std::make_shared<SheetSkeleton>(animation);
    }};

bool is_valid(const Posing::Aim& aim) noexcept {
    return are_in_range({&aim.point, 1}) && aim.weight >= 0 && aim.weight <= 1;
}

const TrackRole* track_role_of(const SpriteStore& store, Location at) noexcept {
    const auto* const shape = find_shape<SkeletonShape>(store, at);
    return shape != nullptr && shape->posing().track ? &*shape->posing().track : nullptr;
}

/// Looks up its names. Those that the art lacks are passed over until it has them again.
void SkeletonShape::resolve(const ShapeContext& sprite) {
    FLIPSHEET_ASSERT(sprite.art.shape == &kind);
    resolved_for_ = sprite.art.version;
    skeleton_ = static_cast<SheetSkeleton*>(sprite.art.content.get());
    const Skeleton& skeleton = *sprite.art.sheet->skeleton();
    const Rig& rig = Rig::of(skeleton);
    outfit_.skins.clear();
    for (const std::string& name : posing_.skins) {
        outfit_.skins.push_back(skeleton.find_skin(name).value_or(-1));
    }
    further_ = 0;
    outfit_.images.clear();
    for (const Posing::Image& image : posing_.images) {
        const std::optional<int> slot = skeleton.find_slot(image.slot);
        const auto sheet = static_cast<SheetIndex>(image.sheet.index);
        if (slot && image.hides) {
            outfit_.images.push_back({*slot, no_sheet, 0});
        } else if (slot && skeleton_->animation.content.sheets().contains(image.sheet) &&
                   image.frame < sprite.store.sheets()[sheet].frames.size()) {
            outfit_.images.push_back({*slot, sheet, image.frame});
            further_ = std::max(further_, rig.stretch * sprite.store.sheets()[sheet].radii[image.frame]);
        }
    }
    aims_.clear();
    float farthest = 0;
    for (const Posing::Aim& aim : posing_.aims) {
        aims_.push_back({skeleton.find_bone(aim.bone).value_or(-1), aim.point, aim.weight, aim.moves});
        farthest = std::max(farthest, aim.moves ? length_of(aim.point) : 0);
    }
    further_ += farthest;
    samples_ = aims_.empty() ? skeleton_->poses_for(outfit_) : nullptr;
    if (kept_) {
        kept_->phase = 0;
    }
}

ShapeFacts SkeletonShape::lay_out(const ShapeContext& sprite) {
    if (resolved_for_ != sprite.art.version) {
        resolve(sprite);
    }
    const Frame& frame = sprite.art.frames[sprite.frame];
    const Vec2 size{frame.size.width, frame.size.height};
    const bool is_posed = sprite.art.sheet->pose_frame(static_cast<int>(sprite.frame)) != nullptr;
    const float reach = sprite.art.radii[sprite.frame] + further_;
    const Bounds trimmed = to_bounds(frame.trimmed());
    origin_ = skeleton_->origin_on(sprite.frame);
    return {.layout = {size,
                       frame.pivot,
                       {{}, size},
                       trimmed,
                       is_posed ? widened({frame.pivot, frame.pivot}, {reach, reach}) : trimmed},
            .other_frames = is_posed ? 0 : further_,
            .has_phases = true,
            .is_measured_by_parts = is_posed,
            .stays_within_frames = further_ == 0,
            .shared = samples_.get()};
}

std::uint64_t SkeletonShape::phase(const ShapeContext& sprite) const {
    list_pose_layers(sprite, *skeleton_);
    std::vector<PoseLayer>& layers = skeleton_->layers;
    if (layers.size() == 1 && samples_) {
        skeleton_->to_sample(layers[0]);
    }
    only_layer_ = layers.size() == 1 ? std::optional(layers[0]) : std::nullopt;
    const auto stir = [this](std::uint64_t more) {
        phase_ = (phase_ ^ phase_ >> 29U ^ more) * 0x9E3779B97F4A7C15U + 1;
    };
    phase_ = 0;
    for (const PoseLayer& layer : layers) {
        stir(std::bit_cast<std::uint64_t>(std::array{layer.animation, layer.bone}));
        stir(static_cast<std::uint64_t>(layer.time.count()));
        stir(std::bit_cast<std::uint32_t>(layer.weight));
    }
    return phase_;
}

/// Those of the last call of `phase`.
std::span<const PoseLayer> SkeletonShape::layers_of(const ShapeContext& sprite) const {
    if (only_layer_) {
        return {&*only_layer_, 1};
    }
    list_pose_layers(sprite, *skeleton_);
    return skeleton_->layers;
}

void SkeletonShape::work_out(const ShapeContext& sprite, std::span<const PoseLayer> layers, Pose& pose) const {
    pose.set(*sprite.art.sheet->skeleton(), {layers, outfit_.skins, aims_});
}

const Pose* SkeletonShape::pose_of(const ShapeContext& sprite, bool keep) const {
    if (phase_ == 0) {
        return nullptr;
    }
    if (keep && !kept_) {
        kept_ = std::make_unique<KeptPose>();
    }
    if (!kept_ || kept_->phase != phase_) {
        work_out(sprite, layers_of(sprite), keep ? kept_->pose : skeleton_->pose);
        if (!keep) {
            return &skeleton_->pose;
        }
        kept_->phase = phase_;
    }
    return &kept_->pose;
}

void SkeletonShape::list(const ShapeContext& sprite, const Bounds& /*area*/, std::vector<Part>& parts) const {
    if (const Pose* pose = pose_of(sprite, false)) {
        meshes_.list(*pose, *sprite.art.sheet, outfit_.images, origin_, parts);
    } else {
        parts.push_back({.frame = sprite.frame});
    }
}

std::optional<Socket> SkeletonShape::socket(const ShapeContext& sprite, std::string_view name) const {
    if (const Location parent = posed_by(sprite, posing_)) {
        return socket_of(sprite.store, parent, sprite.store.cell(column::frame, parent), name);
    }
    const std::optional<int> number = sprite.art.sheet->skeleton()->find_bone(name);
    const Pose* const pose = number ? pose_of(sprite, true) : nullptr;
    const std::optional<Affine> bone = pose != nullptr ? pose->bone(*number) : std::nullopt;
    return bone ? std::optional(Socket{bone->origin + origin_, direction_of(bone->matrix.x)}) : std::nullopt;
}

std::optional<Box> SkeletonShape::box(const ShapeContext& sprite, std::string_view name) const {
    if (const Location parent = posed_by(sprite, posing_)) {
        return shape_box_of(sprite.store, parent, sprite.store.cell(column::frame, parent), name, sprite.passed);
    }
    const Pose* pose = nullptr;
    if (!sprite.passed.at) {
        pose = pose_of(sprite, true);
    } else if (list_pose_layers(sprite, *skeleton_); !skeleton_->layers.empty()) {
        work_out(sprite, skeleton_->layers, skeleton_->pose);
        pose = &skeleton_->pose;
    }
    const std::optional<Box> own = pose != nullptr ? pose->box(name) : std::nullopt;
    return own ? std::optional(Affine{.origin = origin_}.apply(*own)) : std::nullopt;
}

void SkeletonShape::sketch(const ShapeContext& sprite, const Overlay& overlay, std::vector<Line>& lines) const {
    const Pose* const pose = pose_of(sprite, false);
    if (pose == nullptr) {
        return;
    }
    const Affine to_sprite{.origin = origin_};
    const std::vector<BoneDesc>& bones = sprite.art.sheet->skeleton()->desc().bones;
    for (int number = 0; overlay.bones && number < std::ssize(bones); ++number) {
        if (const std::optional<Affine> bone = pose->bone(number)) {
            sketch_bone(to_sprite * *bone, bones[number].length, lines);
        }
    }
    for (const PosedItem& posed : pose->items()) {
        const auto [corners] = (to_sprite * posed.placement).apply(posed.item->area);
        for (std::size_t i = 0; overlay.boxes && posed.item->kind == ItemDesc::Kind::box && i < corners.size(); ++i) {
            lines.push_back({corners[i], corners[(i + 1) % corners.size()], {255, 64, 64}});
        }
    }
}

void SkeletonShape::follow_content(const ContentMap& content) {
    for (Posing::Image& image : edit().images) {
        if (!image.hides) {
            image.frame = content.frame(image.sheet, image.frame);
            image.sheet = content.sheet(image.sheet);
        }
    }
}

void SkeletonShape::reset() {
    edit().skins.clear();
    posing_.images.clear();
    posing_.aims.clear();
    posing_.track.reset();
}

void SkeletonShape::save(Writer& out) const { out(posing_); }

void SkeletonShape::load(Reader& in) {
    in(edit());
    in.require(std::ranges::all_of(posing_.aims, [](const Posing::Aim& aim) { return is_valid(aim); }),
               "the aim of a bone is out of range");
}

} // namespace flipsheet
