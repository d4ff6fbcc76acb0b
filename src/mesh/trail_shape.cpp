#include "mesh/trail_shape.hpp"
#include "math/even_curve.hpp"
#include "math/rect.hpp"
#include "sprites/hierarchy/derived.hpp"

namespace flipsheet {
namespace {

Color color_along(const std::vector<Color>& colors, float share) noexcept {
    const auto channel = [&](auto member) {
        return static_cast<std::uint8_t>(
            std::lround(curve_at(colors, share, [member](Color color) { return static_cast<float>(color.*member); })));
    };
    return colors.empty() ? white
                          : Color{channel(&Color::r), channel(&Color::g), channel(&Color::b), channel(&Color::a)};
}

/// The next share after this one at which either curve of a trail has a value; 1 or more if there is none.
float next_value_after(const Trail& trail, float share) noexcept {
    const auto next = [share](std::size_t values) {
        const auto steps = static_cast<float>(std::max<std::size_t>(values, 2) - 1);
        return (std::floor(share * steps + 1e-3F) + 1) / steps;
    };
    return std::min(next(trail.widths.size()), next(trail.colors.size()));
}

/// Leaves out the newest points, which a sprite that is drawn between two steps has not come to yet.
std::span<const Path::Point> points_behind(const Affine& head, std::span<const Path::Point> points) noexcept {
    constexpr std::size_t most_in_a_step = 6;
    const Vec2 arm{50, 0}; // A turn counts by how far it takes this point.
    const auto distance = [&arm](const Affine& a, const Affine& b) {
        return length_of(a.origin - b.origin) + length_of(a.matrix * arm - b.matrix * arm);
    };
    std::size_t count = points.size();
    float least = 2 * distance(head, points.back().placement); // The way round by the head, if it is beyond them all.
    for (std::size_t i = points.size() - 1; i > 0 && i + most_in_a_step >= points.size(); --i) {
        const Affine& from = points[i - 1].placement;
        const Affine& to = points[i].placement;
        const float detour = distance(from, head) + distance(head, to) - distance(from, to);
        if (detour < least - 1e-3F) {
            least = detour;
            count = i;
        }
    }
    return points.first(count);
}

} // namespace

const ShapeKind TrailShape::kind{
    .tag = "RIBN", .make = make_shape<TrailShape>, .fits_any_sheet = true, .keeps_path = true};

std::string_view fault_of(const Trail& trail) noexcept {
    if (trail.life <= Time::zero() || trail.life > Trail::max_life) {
        return "the life of the trail is not over 0 and within 60 seconds";
    }
    if (trail.widths.empty() || std::max(trail.widths.size(), trail.colors.size()) > Trail::max_values) {
        return "the trail needs from 1 to 256 widths, and at most 256 colours";
    }
    const bool is_in_range = are_in_range({&trail.across, 1}) &&
                             std::ranges::all_of(trail.widths, [](float width) { return width >= 0 && width <= 1e6F; });
    return is_in_range ? "" : "a width of the trail is negative, or a number is not finite or is beyond a million";
}

ShapeFacts TrailShape::lay_out(const ShapeContext& /*sprite*/) {
    const float reach = std::ranges::max(trail.widths); // At a corner, each edge may be twice as far out.
    ShapeFacts facts{.layout = {.extent = {{-reach, -reach}, {reach, reach}}}, .has_phases = true};
    for (const Path::Point& point : path.points()) {
        const float side = reach * point.placement.matrix.longest_side();
        const Bounds there = widened({point.placement.origin, point.placement.origin}, {side, side});
        facts.left_behind = around_both(facts.left_behind.value_or(there), there);
    }
    return facts;
}

/// The ribbon begins where the sprite is drawn, which is not known until that is in view. So any change counts.
std::uint64_t TrailShape::phase(const ShapeContext& sprite) const {
    const auto moment = static_cast<std::uint64_t>(path.now().count()) * 0x9E3779B97F4A7C15U + sprite.store.version();
    return path.is_moving() ? 4 * moment + (path.jumps ? 2 : 0) + (sprite.store.surroundings().is_between_steps ? 1 : 0)
                            : 0;
}

void TrailShape::add_place(float share, const Affine& placement) const {
    const bool is_square = trail.across == Vec2{};
    const float scale = is_square ? placement.matrix.longest_side() : 1;
    const RibbonPoint& point =
        stretch_.emplace_back(RibbonPoint{placement.origin, curve_at(trail.widths, share, std::identity()) * scale,
                                          share, color_along(trail.colors, share)});
    if (!is_square) {
        add_rib(mesh_, point, placement.matrix * direction_of(trail.across), stretch_.size() > 1);
    }
}

void TrailShape::end_stretch() const {
    if (trail.across == Vec2{}) {
        add_line(mesh_, stretch_);
    }
    stretch_.clear();
}

void TrailShape::trace(const Affine& head, std::span<const Path::Point> points) const {
    Affine from = head;
    float from_share = 0;
    add_place(0, head);
    for (std::size_t i = points.size(); i-- > 0 && from_share < 1;) {
        const Affine& to = points[i].placement;
        // A path gets to a placement one interval after the sprite had it.
        const Time age = path.now() + Path::interval - points[i].time;
        const float to_share =
            std::max(from_share, static_cast<float>(age.count()) / static_cast<float>(trail.life.count()));
        const float end = std::min(to_share, 1.0F);
        const auto add = [&](float share) {
            add_place(share, share < to_share ? between(from, to, (share - from_share) / (to_share - from_share)) : to);
        };
        if (path.jumps_after(i)) {
            end_stretch();
        } else {
            for (float share = from_share; (share = next_value_after(trail, share)) < end;) {
                add(share);
            }
        }
        add(end);
        from = to;
        from_share = to_share;
    }
    end_stretch();
}

void TrailShape::list(const ShapeContext& sprite, const Bounds& /*area*/, std::vector<Part>& parts) const {
    if (!path.is_moving()) {
        return;
    }
    const Affine head = drawn_placement(sprite.store, sprite.at);
    mesh_.vertices.clear();
    mesh_.uvs.clear();
    mesh_.colors.clear();
    mesh_.triangles.clear();
    trace(head, sprite.store.surroundings().is_between_steps ? points_behind(head, path.points()) : path.points());
    for (Vec2& vertex : mesh_.vertices) {
        vertex = head.undo(vertex);
    }
    if (!mesh_.triangles.empty() && std::ranges::all_of(mesh_.vertices, [](Vec2 each) { return is_finite(each); })) {
        layout_.set(mesh_);
        placed_ = {&layout_, mesh_.vertices.data()};
        parts.push_back({.frame = sprite.frame, .mesh = &placed_});
    }
}

void TrailShape::save(Writer& out) const {
    out(Time(trail.life), trail.widths, trail.colors, trail.across);
    path.save(out);
}

void TrailShape::load(Reader& in) {
    trail.life = in.read<Time>();
    in(trail.widths, trail.colors, trail.across);
    if (const std::string_view fault = fault_of(trail); !fault.empty()) {
        in.refuse(ErrorCode::corrupt, fault);
    }
    path.load(in);
}

} // namespace flipsheet
