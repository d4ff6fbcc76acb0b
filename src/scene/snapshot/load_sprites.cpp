#include "scene/snapshot/load.hpp"
#include "scene/spawning.hpp"
#include "sprites/parts/edit_parts.hpp"

namespace flipsheet {

void Loader::read_handles() {
    Reader in = snapshot_->section("SLOT");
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
    std::size_t placed = 0;
    while (!in.done()) {
        const auto layer = in.read<std::int32_t>();
        const std::span<const std::byte> slots = in.take(std::uint64_t{in.read<std::uint32_t>()} * sizeof(Slot));
        const bool by_sheet = store().buckets().settings(layer).order == Order::sheet;
        SheetIndex sheet = 0;
        const auto add_members = [&] {
            add_rows(in, layer, sheet, members_);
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
    in.require(placed == store().size(), "a sprite is missing from the order");
}

/// Gives sprites that are kept their rows, in the bucket for that layer and sheet.
void Loader::add_rows(const Reader& in, int layer, SheetIndex sheet, std::span<const Slot> members) {
    HandleTable& handles = store().handles();
    const SlotArrays arrays = slots_;
    const Reader slot_section = snapshot_->section("SLOT");
    while (!members.empty()) {
        in.require(store().has_room(layer, sheet), "it has too many layers");
        const auto [first, count] = store().add_rows(layer, sheet, members.size());
        const Chunk& chunk = store().chunk(first.chunk());
        SheetIndex* const sheets = chunk.values(column::sheet) + first.row();
        Flags* const flags = chunk.values(column::flags) + first.row();
        std::uint32_t* const frames = chunk.values(column::frame) + first.row();
        Vec2* const positions = chunk.values(column::position) + first.row();
        Flags any_flags = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const Slot slot = members[i];
            const std::size_t place = page_places_[slot / HandleTable::page_size] + slot % HandleTable::page_size;
            const IdRemap::SheetMatch& match = *remap_->sheets[value_at<SheetIndex>(arrays.sheets, place)];
            const auto frame = value_at<std::uint32_t>(arrays.frames, place);
            in.require(handles[slot].place == Location::none, "a sprite is in the order twice");
            slot_section.require(frame < match.frames.size(), "a sprite shows a frame that its sheet lacks");
            handles.place(slot, Location::of(first.chunk(), first.row() + i));
            sheets[i] = static_cast<SheetIndex>(match.id.index);
            any_flags |= flags[i] = stored::to_flags(value_at<std::uint8_t>(arrays.flags, place));
            frames[i] = carried(match.frames, frame);
            positions[i] = value_at<Vec2>(arrays.positions, place);
        }
        std::copy_n(members.begin(), count, chunk.values(column::slot) + first.row());
        for (std::size_t start = 0, end = 0; start < count; start = end) {
            end =
                std::find_if(sheets + start, sheets + count, [&](SheetIndex other) { return other != sheets[start]; }) -
                sheets;
            store().count_sheet(first.chunk(), sheets[start], static_cast<int>(end - start));
        }
        store().note_flags(first.chunk(), any_flags);
        members = members.subspan(count);
    }
}

void Loader::read_looks() const {
    read_records<StoredStyle>("STYL", [this](const Reader& in, Location at, const StoredStyle& style) {
        in.require(is_finite(style.scale) && is_finite(style.rotation), "a scale or rotation is not a number");
        store().set(column::scale, at, canonical(style.scale));
        store().set(column::rotation, at, style.rotation);
        store().set(column::tint, at, style.tint);
    });
    read_records<Effects>("EFCT", [this](const Reader&, Location at, const Effects& effects) {
        store().set(column::effects, at, effects);
    });
    read_records<float>("DPTH", [this](const Reader& in, Location at, float depth) {
        in.require(is_finite(depth), "a depth is not a number");
        store().set(column::depth, at, depth);
    });
    read_records<float>("HGHT", [this](const Reader& in, Location at, float height) {
        in.require(is_finite(height), "a height is not a number");
        store().set(column::height, at, canonical(height));
    });
    read_records<std::uint64_t>(
        "USER", [this](const Reader&, Location at, std::uint64_t user) { store().set(column::user, at, user); });
}

void Loader::read_attachments() const {
    Hierarchy& hierarchy = animation_->state.sprites.hierarchy();
    NameTable& names = animation_->content.names();
    const auto id_of = [&names](std::string_view name) { return name.empty() ? NameId{} : names.add(name); };
    read_records<StoredAttachment>("ATCH", [&](const Reader& in, Location at, const StoredAttachment& how) {
        if (const Location parent = find(in, how.parent)) {
            in.require(is_valid_attachment(how.order, {how.offset}, Inherit::usual) &&
                           !store().has(at, flag::attached) && !(how.share_clock && store().has(at, flag::animated)),
                       "an attachment breaks the rules");
            hierarchy.link(store(), at, parent, how.order,
                           {{canonical(how.offset)}, id_of(how.socket), id_of(how.clip_prefix), how.share_clock});
        }
    });
    snapshot_->section("ATCH").require(hierarchy.is_acyclic(store()), "sprites are attached in a cycle");
    read_records<StoredLink>("LINK", [this](const Reader& in, Location at, const StoredLink& more) {
        in.require(is_valid_attachment(0, more.local, more.inherit) && is_finite(more.height),
                   "an attachment breaks the rules");
        if (store().has(at, flag::attached)) {
            const LinkSettings link = animation_->state.sprites.link(at);
            Transform local = more.local;
            local.position = link.local.position;
            Hierarchy::set_link(store(), at,
                                {canonical(local), link.socket, link.clip_prefix, link.share_clock, more.inherit,
                                 canonical(more.height), more.tint, more.flash});
        }
    });
}

void Loader::read_parts() const {
    read_records<Vec2>("PIVT", [this](const Reader& in, Location at, Vec2 pivot) {
        in.require(is_valid_pivot(pivot), "a pivot is out of range");
        set_pivot(store(), at, pivot);
    });
    read_records<Panel>("PANL", [this](const Reader& in, Location at, const Panel& panel) {
        in.require(is_valid(panel), "a panel is out of range");
        edit_composite<Panel>(store(), at) = panel;
    });
    read_records<FixedParts>("TEXT", [this](const Reader& in, Location at, const FixedParts& stored) {
        const FrameMap& frames =
            remap_->sheets[value_at<SheetIndex>(slots_.sheets, place_of(in, store().slot(at)))]->frames;
        FixedParts& text = edit_composite<FixedParts>(store(), at) = stored;
        in.require(is_finite(text.box.high - text.box.low) && text.shown >= 0, "a text is out of range");
        for (Part& part : text.parts) {
            in.require(is_finite(part.offset), "a letter is out of range");
            part.frame = part.frame < frames.size() ? frames[part.frame] : no_frame;
        }
        text.summarise();
    });
    read_records<SourcedParts>("TILE", [this](const Reader&, Location at, const SourcedParts& parts) {
        edit_composite<SourcedParts>(store(), at) = parts;
    });
}

} // namespace flipsheet
