#include "core/address_cache.hpp"
#include "sprites/order/section.hpp"

// The part of a section that finds the parts of its shapes, and keeps them up to date.
namespace flipsheet {
namespace {

/// The part of a shape that may be in view, in its sprite's own pixels.
Bounds area_in_view(const Layout& layout, const Affine& placement, const Frustum& frustum, const Cut& cut) {
    const Bounds all = shifted(layout.extent, -layout.pivot);
    const std::optional<Bounds> view = frustum.bounds();
    const Bounds seen = view ? widened(placement.undo(cut.narrowed(*view)), {drawn_margin, drawn_margin}) : all;
    if (!is_finite(seen.high - seen.low)) {
        return {}; // At a scale of 0 nothing shows.
    }
    const auto within = [&all](Vec2 point) {
        return Vec2{std::clamp(point.x, all.low.x, all.high.x), std::clamp(point.y, all.low.y, all.high.y)};
    };
    return {within(seen.low), within(seen.high)};
}

/// An area that has left `before`, with room to go on the same way for a while.
Bounds with_room_to_scroll(const Bounds& area, const Bounds& before) noexcept {
    const Vec2 room = (area.high - area.low) * (1.0F / 6);
    return {area.low - Vec2{area.low.x < before.low.x ? room.x : 0, area.low.y < before.low.y ? room.y : 0},
            area.high + Vec2{area.high.x > before.high.x ? room.x : 0, area.high.y > before.high.y ? room.y : 0}};
}

FLIPSHEET_NOINLINE float stretch_at(const SpriteStore& store, Location at) noexcept {
    const Mat2 matrix = drawn_matrix(store.chunk(at.chunk()), at.row(), store.y_axis());
    return matrix == Mat2{} ? 1 : matrix.longest_side();
}

/// Of the steps 1, 1.5, 2, 3, 4, 6 and so on, both ways, the first that is about as much as a magnification.
float detail_for(float magnification) noexcept {
    const float wanted = 0.97F * magnification;
    // The steps are the floats that have only one binary place. This goes up to the next.
    constexpr std::uint32_t step = 1U << 22U;
    const auto bits = std::bit_cast<std::uint32_t>(wanted > 0.25F ? std::min(wanted, 255.0F) : 0.25F);
    return std::bit_cast<float>((bits + step - 1) / step * step);
}

float detail_of(const Section::Request& request, Location at) noexcept {
    const bool may_stretch = (request.store.chunk(at.chunk()).needs & change::matrix) != 0;
    return detail_for(request.magnification * (may_stretch ? stretch_at(request.store, at) : 1));
}

double size_of(const Bounds& area) noexcept { return double{area.high.x - area.low.x} * (area.high.y - area.low.y); }

} // namespace

std::uint32_t MeshPlaces::place(const Part* parts, std::uint32_t records) {
    constexpr std::size_t size = 2048;
    latest_.resize(size);
    Placed& known = cache_entry(std::span<Placed, size>(latest_), parts, 0,
                                [&](const Placed& each) { return each.round != round_ || each.parts == parts; });
    if (known.parts != parts || known.round != round_) {
        known = {parts, round_, std::exchange(size_, size_ + records)};
    }
    return known.first;
}

bool Section::place_meshes(MeshPlaces& places) {
    bool is_stale = false;
    first_vertex_record_ = places.size();
    for (Piece& piece : std::span(pieces_).first(meshes_.empty() ? 0 : pieces_.size())) {
        bool has_meshes = false;
        for (std::size_t place = piece.first_sprite; place < piece.end_sprite; ++place) {
            if (meshes_[place].records > 0) {
                const std::uint32_t first = places.place(parts_[place].first, meshes_[place].records);
                piece.stale |= std::exchange(parts_[place].first_record, first) != first ? change::frame : 0;
                has_meshes = true;
            }
        }
        whole_.stale |= piece.stale;
        is_stale |= has_meshes && (piece.stale & change::frame) != 0;
    }
    return is_stale;
}

bool Section::has_wrong_detail(const Request& request, Changes changes) const noexcept {
    const auto is_right = [&](const QuadSource& source, Location at) {
        return source.detail == 0 || source.detail == detail_of(request, at);
    };
    return has_detail_ && (magnification_ != request.magnification || (changes & change::matrix) != 0) &&
           !std::ranges::equal(sources_, sprites_, is_right);
}

FLIPSHEET_INLINE void Section::set_parts(std::size_t place, const PartList& list) {
    static constexpr Part none;
    parts_[place].first = list.parts.empty() ? &none : list.parts.data();
    parts_[place].count = list.instances;
    if (list.vertex_records > 0 || !meshes_.empty()) {
        meshes_.resize(parts_.size());
        meshes_[place] = {list.first_mesh, list.vertex_records};
    }
    if (list.swarm != nullptr || !swarms_.empty()) {
        swarms_.resize(parts_.size());
        swarms_[place] = list.swarm;
    }
    needs_ |= list.needs;
    is_cropped_ |= list.cropped;
    for (const SheetIndex sheet : list.sheets) {
        if (std::ranges::count(sheets_, sheet) == 0) {
            sheets_.push_back(sheet);
        }
    }
}

void Section::watch_large(Slot slot, std::uint32_t place) {
    const auto old = std::ranges::find_if(
        were_large_, [slot](const Watched& each) { return each.large && each.large->slot == slot; });
    Watched& watched =
        watched_.emplace_back(old != were_large_.end() ? std::move(*old) : Watched{.large = std::make_unique<Large>()});
    watched.place = place;
    watched.large->slot = slot;
    pieces_.push_back({.first = watched.large->first});
    pieces_.emplace_back();
}

void Section::list_parts(const Request& request) {
    const SpriteStore& store = request.store;
    parts_.resize(sprites_.size());
    sources_.resize(sprites_.size());
    const float unscaled_detail = detail_for(request.magnification);
    for (std::uint32_t place = 0; place < sprites_.size(); ++place) {
        const Location at = sprites_[place];
        const Chunk& chunk = store.chunk(at.chunk());
        const Flags flags = chunk.flags(at.row());
        if ((flags & flag::shaped) == 0) {
            continue;
        }
        const ListedShape& listed = store.shapes().listed(chunk.cell(column::shape, at.row()));
        const bool changes_frame =
            (flags & flag::animated) != 0 || ((flags & flag::attached) != 0 && shares_clock(store, at));
        if (changes_frame || listed.edit == 0 || listed.frame != chunk.cell(column::frame, at.row()) ||
            (listed.detail != 0 &&
             listed.detail != ((chunk.needs & change::matrix) != 0 ? detail_of(request, at) : unscaled_detail))) {
            list_shape(request, place, changes_frame);
            continue;
        }
        parts_[place] = {listed.parts, listed.count};
        sources_[place] = {listed.edit, listed.frame, listed.detail, drawn_flips(flags)};
        needs_ |= listed.needs;
        has_detail_ |= listed.detail != 0;
    }
}

void Section::list_shape(const Request& request, std::uint32_t place, bool changes_frame) {
    const SpriteStore& store = request.store;
    const Location at = sprites_[place];
    KeptShape& kept = laid_out_shape(store, at, store.cell(column::frame, at));
    if (kept.facts.is_large) {
        return watch_large(store.slot(at), place);
    }
    if (kept.facts.has_phases || changes_frame) {
        return watched_.push_back({.place = place, .shared = kept.facts.shared});
    }
    const float detail = kept.facts.has_detail ? detail_of(request, at) : 0;
    const PartList& list = all_parts(store, at, kept, kept.facts.has_detail ? detail : 1);
    set_parts(place, list);
    sources_[place] = {kept.known.edit, kept.known.frame, detail, drawn_flips(store.cell(column::flags, at))};
    has_detail_ |= kept.facts.has_detail;
    if (list.vertex_records == 0 && list.swarm == nullptr && !list.cropped && list.sheets.empty()) {
        store.shapes().listed(store.cell(column::shape, at)) = {
            kept.known.edit, parts_[place].first, list.instances, kept.known.frame, detail, list.needs};
    }
}

/// Returns the streams that this has made stale, outside the large shapes.
Changes Section::check_watched(const Request& request) {
    const SpriteStore& store = request.store;
    const bool same_sheets = std::exchange(sheets_seen_, store.sheets().version()) == store.sheets().version();
    bool is_stale = false;
    for (Watched& each : watched_) {
        const Location at = sprites_[each.place];
        const PartList* const list = each.shared != nullptr && same_sheets
                                         ? each.shared->find({store, at, store.art(at), store.cell(column::frame, at)})
                                         : nullptr;
        if (list == nullptr) {
            is_stale |= check_shape(request, each);
            continue;
        }
        const Part* const before = parts_[each.place].first;
        set_parts(each.place, *list);
        is_stale |= parts_[each.place].first != before; // A branch here would wait for all of the search.
        each.version.frame = no_frame;
        shares_parts_ = true;
    }
    return is_stale ? change::streams : 0;
}

/// Asks the shape itself for its parts. Returns whether it is a small one, and those have changed.
bool Section::check_shape(const Request& request, Watched& watched) {
    const auto kept_ahead = [&](std::ptrdiff_t ahead) -> const KeptShape& {
        const Watched& later = (&watched)[std::min(ahead, &watched_.back() - &watched)];
        return request.store.shapes()[request.store.cell(column::shape, sprites_[later.place])];
    };
    constexpr std::size_t read_of_a_shape = 192; // In bytes.
    prefetch_all(&kept_ahead(8), 1);
    prefetch_all(reinterpret_cast<const std::byte*>(kept_ahead(4).shape.get()), read_of_a_shape);
    if (const KeptShape& next = kept_ahead(1); next.facts.has_phases) {
        prefetch_all(next.list.parts.data(), std::min<std::size_t>(next.list.parts.size(), 32));
        next.shape->prefetch();
    }
    const Location at = sprites_[watched.place];
    KeptShape& kept = laid_out_shape(request.store, at, request.store.cell(column::frame, at));
    if (const float detail = kept.facts.has_detail ? detail_of(request, at) : 1; detail != watched.detail) {
        watched.detail = detail;
        watched.version.frame = no_frame;
    }
    if (watched.large) {
        update_large(request, at, kept, watched);
        set_parts(watched.place, watched.large->list);
        return false;
    }
    watched.shared = kept.facts.shared;
    set_parts(watched.place, all_parts(request.store, at, kept, watched.detail));
    return std::exchange(watched.version, kept.known) != kept.known;
}

void Section::update_large(const Request& request, Location at, const KeptShape& kept, Watched& watched) {
    Large& large = *watched.large;
    const Chunk& chunk = request.store.chunk(at.chunk());
    const Look look{drawn_placement(request.store, at), drawn_value<property::Tint>(chunk, at.row()),
                    drawn_effects(chunk, at.row()), cut_of(request.store, chunk, at.row())};
    const Look before = std::exchange(large.look, look);
    large.stale =
        (before.placement.origin != look.placement.origin ? change::position : 0) |
        (before.placement.matrix != look.placement.matrix ? change::position | change::frame | change::matrix : 0) |
        (before.tint != look.tint ? change::tint : 0) | (before.effects != look.effects ? change::effects : 0) |
        (before.cut != look.cut ? change::mask : 0);

    const Bounds area = area_in_view(kept.facts.layout, look.placement, request.frustum, look.cut);
    const bool fits = encloses(large.listed, area) && size_of(large.listed) <= 2 * size_of(area);
    if (fits && watched.version == kept.known) {
        return;
    }
    if (!fits) {
        large.listed = watched.version.edit == kept.known.edit && meet(area, large.listed)
                           ? with_room_to_scroll(area, large.listed)
                           : area;
    }
    watched.version = kept.known;
    large.list.detail = watched.detail;
    large.stale = change::streams;
    flipsheet::list_parts(request.store, at, kept, large.listed, large.list);
}

} // namespace flipsheet
