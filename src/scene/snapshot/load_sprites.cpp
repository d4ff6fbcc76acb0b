#include "scene/snapshot/load.hpp"

namespace flipsheet {
namespace {

/// Those of the bucket that has these slots, which take the next record of the section `OWNL` if it is theirs.
OwnSettings read_own_settings(Reader& in, std::span<const std::byte> slots) {
    if (in.done() || slots.empty() || !std::ranges::equal(Reader(in).take(sizeof(Slot)), slots.first(sizeof(Slot)))) {
        return {};
    }
    in.take(sizeof(Slot));
    const auto own = in.read<OwnSettings>();
    in.require(is_finite(own.parallax) && own.blend < Blend::cutout, "a map layer's settings are out of range");
    return own;
}

} // namespace

void Loader::read_handles() {
    Reader in = slot_section_ = snapshot_->section("SLOT");
    const std::uint64_t count = in.read<std::uint32_t>();
    slots_ = {in.take(count * sizeof(std::uint32_t)), in.take(count * sizeof(SheetIndex)), in.take(count),
              in.take(count * sizeof(std::uint32_t)), in.take(count * sizeof(Vec2))};

    Reader pages = snapshot_->section("PAGE");
    const std::uint64_t total = count + pages.rest().size() / 8 * std::uint64_t{HandleTable::page_size};
    pages.require(total <= HandleTable::max_slots, "it has too many slots");
    page_places_.clear();
    std::size_t place = 0;
    store().handles().load(static_cast<std::size_t>(total), [&](std::size_t page, HandleEntry* entries) {
        const auto size = static_cast<std::size_t>(
            std::min<std::uint64_t>(HandleTable::page_size, total - page * HandleTable::page_size));
        if (!pages.done() && Reader(pages).read<std::uint32_t>() == page) {
            pages.take(sizeof(std::uint32_t));
            const auto generation = pages.read<std::uint32_t>();
            pages.require(generation % 2 == 0 && page >= HandleTable::permanent_pages && size == HandleTable::page_size,
                          "a page of slots cannot be collapsed");
            page_places_.push_back(no_place);
            return std::optional(generation);
        }
        pages.require(place + size <= count, "its pages are out of order");
        page_places_.push_back(static_cast<std::uint32_t>(place));
        for (std::size_t i = 0; i < size; ++i, ++place) {
            entries[i] = {value_at<std::uint32_t>(slots_.generations, place)};
            if (entries[i].alive() && !listed(in, remap_->sheets, value_at<SheetIndex>(slots_.sheets, place)).id) {
                ++entries[i].generation; // It is dropped.
            }
        }
        return std::optional<std::uint32_t>();
    });
    pages.require(pages.done(), "its pages are out of order");
}

void Loader::read_layers() {
    for (Reader in = snapshot_->section("LAYR"); !in.done();) {
        const auto record = in.read<LayerRecord>();
        const Layer layer{record.blend, record.order, record.has_z ? std::optional(record.z) : std::nullopt};
        in.require(is_valid(layer), "a layer's settings are out of range");
        store().configure_layer(record.layer, layer);
    }
    for (Reader in = snapshot_->section("SCRL"); !in.done();) {
        const auto number = in.read<std::int32_t>();
        Layer layer = store().buckets().settings(number);
        in(layer.parallax, layer.fixed_to_screen);
        in.require(is_valid(layer), "a layer's settings are out of range");
        store().configure_layer(number, layer);
    }
}

void Loader::read_order() {
    Reader in = snapshot_->section("ORDR");
    Reader own_settings = snapshot_->section("OWNL");
    std::size_t placed = read_crowds();
    while (!in.done()) {
        const auto layer = in.read<std::int32_t>();
        const std::span<const std::byte> slots = in.take(std::uint64_t{in.read<std::uint32_t>()} * sizeof(Slot));
        const bool by_sheet = store().buckets().settings(layer).order == Order::sheet;
        const OwnSettings settings = read_own_settings(own_settings, slots);
        SheetIndex sheet = 0;
        const auto add_members = [&] {
            add_rows(in, layer, sheet, settings, members_);
            placed += members_.size();
            members_.clear();
        };
        members_.clear();
        for (std::size_t i = 0; i < slots.size() / sizeof(Slot); ++i) {
            const auto slot = value_at<Slot>(slots, i);
            const SheetId own = remap_->sheets[value_at<SheetIndex>(slots_.sheets, place_of(in, slot))]->id;
            if (!own) {
                continue;
            }
            if (own.index != sheet && by_sheet) {
                add_members();
            }
            sheet = static_cast<SheetIndex>(own.index);
            members_.push_back(slot);
        }
        add_members();
    }
    own_settings.require(own_settings.done(), "it names a sprite that begins no part of the order");
    in.require(placed == store().size(), "a sprite is missing from the order");
}

/// Gives sprites that are kept their rows, in the bucket for that layer and sheet.
void Loader::add_rows(const Reader& in, int layer, SheetIndex sheet, const OwnSettings& own,
                      std::span<const Slot> members) {
    while (!members.empty()) {
        in.require(store().has_room(layer, sheet, own), "it has too many layers");
        const auto [first, count] = store().add_rows(layer, sheet, members.size(), own);
        fill_rows(in, first, members.first(count));
        members = members.subspan(count);
    }
}

/// Gives new rows, from `first` on, the values that the section `SLOT` has for their sprites.
void Loader::fill_rows(const Reader& in, Location first, std::span<const Slot> members) {
    HandleTable& handles = store().handles();
    const SlotArrays arrays = slots_;
    const std::size_t count = members.size();
    const Chunk& chunk = store().chunk(first.chunk());
    SheetIndex* const sheets = chunk.values(column::sheet) + first.row();
    Flags* const flags = chunk.values(column::flags) + first.row();
    std::uint32_t* const frames = chunk.values(column::frame) + first.row();
    Vec2* const positions = chunk.values(column::position) + first.row();
    SpriteId* const ids = chunk.values(column::id) + first.row();
    Flags any_flags = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const Slot slot = members[i];
        const std::size_t place = page_places_[slot / HandleTable::page_size] + slot % HandleTable::page_size;
        const IdRemap::SheetMatch& match = *remap_->sheets[value_at<SheetIndex>(arrays.sheets, place)];
        const auto frame = value_at<std::uint32_t>(arrays.frames, place);
        in.require(handles[slot].place == Location::none, "a sprite is in the order twice");
        slot_section_.require(frame < match.frames.size(), "a sprite shows a frame that its sheet lacks");
        handles.place(slot, Location::of(first.chunk(), first.row() + i));
        ids[i] = {slot, handles[slot].generation};
        sheets[i] = static_cast<SheetIndex>(match.id.index);
        any_flags |= flags[i] = stored::to_flags(value_at<std::uint8_t>(arrays.flags, place));
        frames[i] = carried(match.frames, frame);
        positions[i] = value_at<Vec2>(arrays.positions, place);
    }
    for (std::size_t start = 0, end = 0; start < count; start = end) {
        end = std::find_if(sheets + start, sheets + count, [&](SheetIndex other) { return other != sheets[start]; }) -
              sheets;
        store().count_sheet(first.chunk(), sheets[start], static_cast<int>(end - start));
    }
    store().note_flags(first.chunk(), any_flags);
}

void Loader::read_properties() const {
    property::All::for_each([this]<class P>(P) {
        read_records<typename P::Value>(
            P::tag, [this](const Reader& in, Location at, const auto& value) { this->set<P>(in, at, value); });
    });
}

void Loader::read_shapes(std::string_view tag, const ShapeKind& kind) const {
    const ContentMap content = remap_->for_shapes();
    for (Reader in = snapshot_->section(tag); !in.done();) {
        const auto slot = in.read<Slot>();
        if (const Location at = find(in, slot)) {
            Shape& shape = animation_->state.sprites.edit_shape(at, kind);
            shape.load(in);
            shape.follow_frames(remap_->sheets[value_at<SheetIndex>(slots_.sheets, place_of(in, slot))]->frames);
            shape.follow_content(content);
        } else {
            kind.make()->load(in);
        }
    }
}

void Loader::link(const Reader& in, Location at, const StoredLink& stored) {
    in.require(is_valid_link(stored.order, stored.inherit) && !store().has(at, flag::attached) &&
                   !(stored.share_clock && store().has(at, flag::animated)) &&
                   (!has_any(stored.inherit, Inherit::position) || is_finite(store().cell(column::position, at))),
               "an attachment breaks the rules");
    if (!find(in, stored.parent)) {
        return orphans_.push_back(store().id(at));
    }
    NameTable& names = animation_->content.names();
    animation_->state.sprites.link(
        at, {stored.parent, no_slot, stored.inherit, static_cast<std::int8_t>(stored.order), stored.share_clock},
        {names.add(stored.socket), names.add(stored.clip_prefix)});
}

/// A sprite in a cycle descends from no root.
void Loader::check_for_cycles() {
    std::size_t unreached = 0;
    store().for_each_row(flag::attached, flag::attached, [&](Location) { ++unreached; });
    store().for_each_row(flag::in_family, flag::has_children,
                         [&](Location root) { unreached -= animation_->state.sprites.subtree(root).size() - 1; });
    snapshot_->section("CHLD").require(unreached == 0, "sprites are attached in a cycle");
}

} // namespace flipsheet
