#include "scene/playback/path.hpp"
#include "scene/snapshot/records.hpp"

namespace flipsheet {
namespace {

Affine on_the_way(const Path::Point& from, const Path::Point& to, Time time) noexcept {
    return between(from.placement, to.placement,
                   static_cast<float>((time - from.time).count()) / static_cast<float>((to.time - from.time).count()));
}

bool is_usable(const Affine& placement) noexcept {
    return std::ranges::all_of(std::bit_cast<std::array<float, 6>>(placement),
                               [](float number) { return std::abs(number) < 1e15F; });
}

} // namespace

FLIPSHEET_FIELDS(Path::Point, it.time, it.placement.matrix.x, it.placement.matrix.y, it.placement.origin);

Affine Path::at(Time time) const noexcept {
    const auto next = std::ranges::upper_bound(points_, time, {}, &Point::time);
    if (next == points_.begin() || next == points_.end()) {
        return next == points_.begin() ? next->placement : points_.back().placement;
    }
    return on_the_way(next[-1], *next, time);
}

bool Path::note(const Affine& placement, Time memory) {
    const std::size_t count = points_.size();
    const bool has_moved = is_usable(placement) && (points_.empty() || points_.back().placement != placement);
    if (has_moved && !points_.empty()) {
        const Affine present = at(now_);
        points_.erase(std::ranges::lower_bound(points_, now_, {}, &Point::time), points_.end());
        points_.push_back({now_, present});
    }
    if (has_moved) {
        points_.push_back({now_ + (jumps ? Time{1} : interval), placement});
        jumps = false;
    }
    while (is_moving() && points_[1].time + std::min(memory, longest_memory) <= now_) {
        points_.erase(points_.begin());
    }
    while (points_.size() > most_points) {
        drop_least_point();
    }
    if (points_.size() == 1) {
        points_[0].time = now_ = {};
    }
    return has_moved || points_.size() != count;
}

/// The last two stay, since they are still to come true.
void Path::drop_least_point() {
    constexpr float arm = 50; // A turn counts by how far it would take a particle that is so many pixels away.
    std::size_t least = 1;
    float least_error = std::numeric_limits<float>::infinity();
    for (std::size_t i = 1; i + 2 < points_.size(); ++i) {
        const Affine& own = points_[i].placement;
        const Affine without = on_the_way(points_[i - 1], points_[i + 1], points_[i].time);
        const auto square = [](Vec2 way) { return dot(way, way); };
        const float error =
            square(without.origin - own.origin) +
            (square(without.matrix.x - own.matrix.x) + square(without.matrix.y - own.matrix.y)) * (arm * arm);
        if (error < least_error) {
            least = i;
            least_error = error;
        }
    }
    points_.erase(points_.begin() + static_cast<std::ptrdiff_t>(least));
}

void Path::clear() noexcept {
    points_.clear();
    now_ = {};
    jumps = false;
}

void Path::save(Writer& out) const { out(now_, jumps, points_); }

void Path::load(Reader& in) {
    in(now_, jumps, points_);
    in.require(points_.size() <= most_points && now_ < max_time / 2 &&
                   std::ranges::adjacent_find(points_, std::greater_equal(), &Point::time) == points_.end() &&
                   std::ranges::all_of(points_, is_usable, &Point::placement),
               "a sprite's path is out of range");
}

} // namespace flipsheet
