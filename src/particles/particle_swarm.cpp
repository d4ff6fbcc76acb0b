#include "particles/particle_swarm.hpp"
#include "math/color.hpp"

namespace flipsheet {
namespace {

/// The pull on the particles of a sprite, in the world.
Vec2 gravity_under(const Mat2& matrix, Vec2 gravity, YAxis y_axis) noexcept {
    const float scale = std::sqrt(std::min(dot(matrix.x, matrix.x), dot(matrix.y, matrix.y)));
    return Vec2{gravity.x, y_axis == YAxis::up ? -gravity.y : gravity.y} * scale;
}

} // namespace

void ParticleSwarm::set(const BakedEffect& effect, const EffectMoment& moment, const Path& path, double pace) {
    effect_ = &effect;
    path_ = &path;
    pace_ = pace;
    live_.list(effect, moment);
}

bool ParticleSwarm::adds_light() const noexcept {
    return std::ranges::any_of(effect_->emitters, [](const BakedEmitter& each) { return each.desc.additive; });
}

void ParticleSwarm::for_each_block(const Affine& placement, YAxis y_axis, auto visit) const {
    const Path::Point present{path_->now(), placement};
    std::size_t first = 0;
    for (const LiveParticles::Litter& litter : live_.litters()) {
        const BakedEmitter& baked = effect_->emitters[litter.emitter];
        const std::span<const Path::Point> points =
            baked.desc.follows || path_->points().empty() ? std::span(&present, 1) : path_->points();
        const auto birthplace = [&](std::size_t number) {
            const Path::Point& point = points[std::min(number, points.size() - 1)];
            return Birthplace{static_cast<float>(seconds_of(path_->now() - point.time) / pace_), point.placement,
                              gravity_under(point.placement.matrix, baked.desc.gravity, y_axis)};
        };
        // The particles go from the oldest, as do the stretches of the path.
        for (std::size_t stretch = 0; first < litter.end; ++stretch) {
            ParticleBlock block{&baked, {}, 0, birthplace(stretch), birthplace(stretch + 1)};
            const float* const ages = live_.arrays().ages;
            const auto is_within = [&block](float age) { return age >= block.newer.age; };
            const auto end =
                stretch + 2 >= points.size()
                    ? litter.end
                    : static_cast<std::size_t>(std::partition_point(ages + first, ages + litter.end, is_within) - ages);
            for (; first < end; first += block.count) {
                block.particles = live_.arrays().from(first);
                block.count = std::min(particles_in_a_block, end - first);
                visit(block, first);
            }
        }
    }
}

void ParticleSwarm::write_positions(const Affine& placement, YAxis y_axis, Vec2* out) const {
    for_each_block(placement, y_axis, [out](const ParticleBlock& block, std::size_t first) {
        particle_loops().positions(block, out + first);
    });
}

void ParticleSwarm::write_matrices(const Affine& placement, YAxis y_axis, Mat2* out) const {
    for_each_block(placement, y_axis, [=](const ParticleBlock& block, std::size_t first) {
        particle_loops().matrices(block, y_axis == YAxis::up ? -1.0F : 1.0F, out + first);
    });
}

void ParticleSwarm::write_tints(Color of_sprite, Color* out) const {
    for_each_block({}, {}, [=](const ParticleBlock& block, std::size_t first) {
        std::transform(block.particles.steps, block.particles.steps + block.count, out + first,
                       [tints = block.baked->tints.data(), of_sprite](std::uint16_t step) {
                           return multiplied(tints[step], of_sprite);
                       });
    });
}

void ParticleSwarm::visit_frames(const FrameVisitor& visit) const {
    for_each_block({}, {}, [&visit](const ParticleBlock& block, std::size_t) {
        std::array<std::uint32_t, particles_in_a_block> frames; // NOLINT: written before it is read.
        particle_loops().frames(block, frames.data());
        visit({frames.data(), block.count}, block.baked->desc.additive);
    });
}

} // namespace flipsheet
