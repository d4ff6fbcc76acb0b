#include "sprites/hierarchy/world.hpp"

namespace flipsheet {
namespace {

/// Combines each value of a struct with the parent's, as the table of properties says.
template <class Values> void inherit_fields(Values& own, const Values& parent, Bond bond) noexcept {
    for_each_field(own, [&]<class P>(P, auto& value) {
        if constexpr (requires { P::combine; }) {
            value = has_any(bond.inherit, P::inherit) ? P::combine(P::field(parent), value, bond) : value;
        }
    });
}

} // namespace

World follow(const SpriteStore& store, SharedClock& clock, const World& parent, Location parent_at, World world) {
    const Location child = world.anchor;
    const Link& link = store.cell(column::link, child);
    Vec2 start = parent.transform.position;
    if (const NameId name = store.get(column::link_names, child).socket; name != NameId{}) {
        const std::optional<Socket> socket = socket_of(store, parent_at, parent.frame, name);
        world.hidden |= !socket;
        if (socket) {
            start += with_flips(parent.matrix, parent.transform, store.y_axis()) * socket->point;
        }
        if (socket && socket->direction != Socket{}.direction && has_any(link.inherit, Inherit::rotation)) {
            world.transform.rotation -= upwards(store.y_axis()) * angle_of(socket->direction);
            world.transform.position = turning_to(socket->direction) * world.transform.position;
        }
    }
    const Transform local = world.transform;

    // `base` and `base_matrix` are the part of the parent's transform that the child inherits.
    const Transform base{.flip_x = has_any(link.inherit, Inherit::flip) && parent.transform.flip_x,
                         .flip_y = has_any(link.inherit, Inherit::flip) && parent.transform.flip_y};
    const Bond bond{link.inherit, base.flip_x != base.flip_y};
    inherit_fields(world, parent, bond);
    inherit_fields(world.transform, parent.transform, bond);
    world.transform.flip_x = local.flip_x != base.flip_x;
    world.transform.flip_y = local.flip_y != base.flip_y;
    Mat2 base_matrix = parent.matrix;
    if (has_any(link.inherit, Inherit::scale) && has_any(link.inherit, Inherit::rotation)) {
        const Mat2 own = matrix_of(local, store.y_axis());
        world.matrix = parent.matrix * (bond.mirrored ? own.mirrored() : own);
    } else {
        base_matrix = matrix_of(inherited_part(parent.transform, link.inherit), store.y_axis());
        world.matrix = matrix_of(world.transform, store.y_axis());
    }

    world.transform.position = world.shake;
    if (has_any(link.inherit, Inherit::position)) {
        world.anchor = parent.anchor;
        world.transform.position = start + with_flips(base_matrix, base, store.y_axis()) * local.position;
    }

    world.hidden |= parent.hidden && has_any(link.inherit, Inherit::visibility);
    world.masked_by = has_mask(store.chunk(parent_at.chunk()), parent_at.row()) ? parent_at : parent.masked_by;
    if (link.share_clock) {
        world.clock = parent.clock;
        world.frame = clock.frame_for(store, child, parent.clock);
    }
    return world;
}

} // namespace flipsheet
