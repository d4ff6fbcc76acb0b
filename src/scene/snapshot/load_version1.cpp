#include "scene/snapshot/load.hpp"

// The sections that only format 1 has. In that format, an attached sprite's values are those that it had in the world.
// Wherever it inherits one, its own is in `ATCH` or `LINK`.
namespace flipsheet {
namespace {

struct Version1Style {
    Vec2 scale{};
    float rotation = 0;
    Color tint{};
};

struct Version1Attachment {
    StoredLink link{};
    Vec2 offset{};
};

/// A sprite with no such record has these values.
struct Version1Link {
    Inherit inherit = Inherit::position | Inherit::rotation | Inherit::scale | Inherit::flip | Inherit::height |
                      Inherit::visibility | Inherit::layer;
    Transform local{};
    float height = 0;
    Color tint = white;
    Color flash = transparent;
};

} // namespace

FLIPSHEET_FIELDS(Version1Style, it.scale, it.rotation, it.tint);
FLIPSHEET_FIELDS(Effects, it.flash, it.outline, it.palette_row, it.custom);
FLIPSHEET_FIELDS(Version1Attachment, it.link.parent, it.link.socket, it.offset, it.link.order, it.link.share_clock,
                 it.link.clip_prefix);
FLIPSHEET_FIELDS(Version1Link, it.inherit, it.local.scale, it.local.rotation, it.local.flip_x, it.local.flip_y,
                 it.height, it.tint, it.flash);

void Loader::read_version1_looks() const {
    const auto set_all = [this](const Reader& in, Location at, const auto& values) {
        for_each_field(values, [&]<class P>(P, const auto& value) { set<P>(in, at, value); });
    };
    read_records<Version1Style>("STYL", set_all);
    read_records<Effects>("EFCT", set_all);
}

void Loader::read_version1_attachments() {
    std::map<std::uint32_t, Version1Link> links;
    read_records<Version1Link>("LINK",
                               [&](const Reader&, Location at, const Version1Link& more) { links[at.bits] = more; });
    read_records<Version1Attachment>("ATCH", [&](const Reader& in, Location at, Version1Attachment stored) {
        const auto found = links.find(at.bits);
        Version1Link own = found != links.end() ? found->second : Version1Link{};
        own.local.position = stored.offset;
        const auto set_if_inherited = [&]<class P>(P, const auto& value) {
            if (has_any(own.inherit, P::inherit)) {
                set<P>(in, at, value);
            }
        };
        for_each_field(own.local, set_if_inherited);
        for_each_field(own, set_if_inherited);
        store().set_flags(at, flag_if(has_any(own.inherit, Inherit::flip), flag::flips),
                          flip_flags(own.local.flip_x, own.local.flip_y));
        stored.link.inherit = own.inherit;
        link(in, at, stored.link);
    });
}

/// A text has the form of the shape `GLYP`, with the number of letters that are shown after its bounds.
void Loader::read_version1_texts() const {
    const auto kind = std::ranges::find(shape_kinds(), "GLYP", &ShapeKind::tag);
    if (kind == shape_kinds().end()) {
        return;
    }
    read_shapes("TEXT", **kind);
    for (Reader in = snapshot_->section("TEXT"); !in.done();) {
        const Location at = find(in, in.read<Slot>());
        in.read<Bounds>();
        if (const auto shown = in.read<float>(); at) {
            set<property::Letters>(in, at, shown);
        }
        constexpr std::uint64_t bytes_per_glyph = 16;
        in.take(in.read<std::uint32_t>() * bytes_per_glyph);
    }
}

} // namespace flipsheet
