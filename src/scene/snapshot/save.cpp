#include "scene/snapshot/save.hpp"

#include "scene/snapshot/records.hpp"

namespace flipsheet {
namespace {

/// Writes `field(row)` for each row, with nothing between.
template <class Row, class Field> void write_column(Writer& out, const std::vector<Row>& rows, Field field) {
    std::byte* next = out.claim(rows.size() * sizeof(field(rows.front())));
    for (const Row& row : rows) {
        const auto value = field(row);
        std::memcpy(next, &value, sizeof value);
        next += sizeof value;
    }
}

template <class Value> void write_sparse(Writer& out, std::string_view tag, const LazyColumn<Value>& column) {
    out.section(tag, [&] { column.for_each([&](Slot slot, const Value& value) { out(slot, value); }); });
}

void write_slots(Writer& out, const Table& table) {
    out(static_cast<std::uint32_t>(table.tags.size()));
    write_column(out, table.tags, [](Tag tag) { return tag.generation; });
    write_column(out, table.tags, [](Tag tag) { return tag.sheet; });
    write_column(out, table.features, [](Features bits) { return static_cast<Features>(bits & stored::features); });
    out.bytes(std::as_bytes(std::span(table.frames)));
    out.bytes(std::as_bytes(std::span(table.positions)));
}

void write_order(Writer& out, const Groups& groups) {
    for (const GroupIndex index : groups.bottom_up()) {
        const Group& group = groups[index];
        out(std::int32_t{group.layer}, static_cast<std::uint32_t>(group.size));
        std::byte* next = out.claim(group.size * sizeof(Slot));
        for (const Slot slot : group.members) {
            if (slot != no_slot) {
                std::memcpy(next, &slot, sizeof slot);
                next += sizeof slot;
            }
        }
    }
}

std::uint16_t flags_of(const Player& player, const Playhead& playhead) {
    return static_cast<std::uint16_t>(
        (playhead.paused ? PlayRecord::paused : 0) | (playhead.finished ? PlayRecord::finished : 0) |
        (playhead.released ? PlayRecord::released : 0) | (playhead.fresh ? PlayRecord::fresh : 0) |
        (player.despawn_at_end ? PlayRecord::despawn_at_end : 0));
}

/// Returns whether any is in a hit-stop.
bool write_players(Writer& out, const ContentRegistry& library, const Stage& stage) {
    const Players& players = stage.players;
    const std::size_t count = stage.sprites.count(feature::driven);
    std::byte* next = out.claim(count * PlayRecord::size);
    bool any_held = false;
    players.for_each(stage.sprites.table().tags.size(), [&](Slot slot, const TimeGroup& group, std::size_t place) {
        const Player& player = group.players[place];
        const std::uint32_t clip = group.clips[place];
        const Tick now = group.now;
        const Shown shown = library.show(clip, players.headings[slot]);
        const Playhead playhead = Players::playhead_at(player, shown.clip(), now);
        const PlayRecord record{
            playhead.position.count(), playhead.speed.raw(), playhead.fraction,         clip, shown.index,
            player.still_frame,        player.still_sheet,   flags_of(player, playhead)};
        pack_record(record, next);
        next += PlayRecord::size;
        any_held |= between(now, player.anchor) > Time::zero();
    });
    return any_held;
}

void write_holds(Writer& out, const Stage& stage) {
    for (Slot slot = 0; slot < stage.sprites.table().tags.size(); ++slot) {
        if (stage.players.has(slot) && stage.players.hold(slot) > Time::zero()) {
            out(slot, stage.players.hold(slot));
        }
    }
}

void write_machines(Writer& out, const ContentRegistry& library, const Players& players) {
    players.machines.for_each([&](Slot slot, const MachineUse& use) {
        out(slot, use.id.index, std::int32_t{use.state.state}, use.state.triggers);
        out.bytes(
            std::as_bytes(std::span(use.state.parameters).first(library.machines()[use.id.index].parameters().size())));
    });
}

} // namespace

void save_stage(Writer& out, const ContentRegistry& library, const Stage& stage) {
    const Table& table = stage.sprites.table();
    const Players& players = stage.players;
    out.section("SLOT", [&] { write_slots(out, table); });
    write_sparse(out, "STYL", table.styles);
    write_sparse(out, "EFCT", table.effects);
    write_sparse(out, "DPTH", table.depths);
    write_sparse(out, "USER", stage.users);
    out.section("LAYR", [&] {
        for (const auto& [number, layer] : stage.sprites.groups().layers()) {
            out(LayerRecord{number, layer.blend, layer.order, layer.z.has_value(), layer.z.value_or(WorldZ{})});
        }
    });
    out.section("ORDR", [&] { write_order(out, stage.sprites.groups()); });
    out.section("CLCK", [&] {
        for (std::size_t number = 0; number < players.groups.size(); ++number) {
            if (players.groups[number].clock != Clock{}) {
                out(static_cast<std::uint8_t>(number), players.groups[number].clock);
            }
        }
    });
    out.section("TRAI", [&] {
        players.traits.for_each([&](Slot slot, Traits traits) {
            if (traits.group != 0 || traits.report_loops) {
                out(slot, traits);
            }
        });
    });
    write_sparse(out, "HEAD", players.headings);
    out.section("ATCH", [&] {
        stage.attachments.families().for_each([&](Slot slot, const Family& family) {
            if (family.how) {
                out(slot, family.owner, *family.how);
            }
        });
    });
    bool any_held = false;
    out.section("PLAY", [&] { any_held = write_players(out, library, stage); });
    if (any_held) {
        out.section("HOLD", [&] { write_holds(out, stage); });
    }
    write_sparse(out, "QUEU", players.queues);
    out.section("MACH", [&] { write_machines(out, library, players); });
}

} // namespace flipsheet
