#include "scene/snapshot/load.hpp"

#include "scene/snapshot/records.hpp"

#include <cmath>
#include <utility>

namespace flipsheet {
namespace {

using enum SlotState;

template <class Value> Value value_at(std::span<const std::byte> column, std::size_t row) {
    Value value;
    std::memcpy(&value, column.data() + row * sizeof value, sizeof value);
    return value;
}

template <class Match>
const Match& listed(const Reader& in, const std::vector<std::optional<Match>>& matches, std::uint32_t index) {
    in.require(index < matches.size() && matches[index], "it uses content that it does not list");
    return *matches[index];
}

class Loader {
public:
    Loader(const Container& snapshot, const IdRemap& remap, const ContentRegistry& library, Stage& stage,
           LoadScratch& scratch)
        : snapshot_(snapshot), content_(remap), library_(library), stage_(stage), players_(stage.players),
          states_(scratch.states), members_(scratch.members), to_show_(scratch.to_show) {}

    void run(const Stage& current) {
        players_.clear();
        stage_.attachments.clear();
        stage_.users.clear();
        to_show_.clear();

        Table& table = read_slots(current.sprites);
        read_looks(table);
        read_order();
        stage_.sprites.finish_loading();
        read_settings_of_time();
        read_attachments();
        read_players(table);
        read_programs();
        snapshot_.section("ATCH").require(stage_.attachments.propagate_all(stage_.sprites, players_) ==
                                              stage_.attachments.size(),
                                          "sprites are attached in a cycle");
        for (const Slot slot : rephased_) {
            if (players_.has_queue_or_machine(slot)) {
                to_review_.push_back(slot);
            }
        }
        for (const Slot slot : to_review_) {
            stage_.review_release(library_, slot);
            to_show_.push_back(slot);
        }
        for (const Slot slot : to_show_) {
            stage_.reschedule(slot);
        }
    }

private:
    /// Reads a slot's number. Returns `no_slot` if its sprite was dropped.
    Slot read_slot(Reader& in) const { return find_slot(in, in.read<Slot>()); }

    [[nodiscard]] Slot find_slot(const Reader& in, Slot slot) const {
        in.require(slot < states_.size() && states_[slot] != vacant, "it names a sprite that does not exist");
        return states_[slot] == dropped ? no_slot : slot;
    }

    /// Calls `use(in, slot, value)` for each record of a sprite that is kept.
    template <class Value, class Use> void read_sparse(std::string_view tag, Use use) const {
        for (Reader in = snapshot_.section(tag); !in.done();) {
            const Slot slot = read_slot(in);
            auto value = in.read<Value>();
            if (slot != no_slot) {
                use(in, slot, std::move(value));
            }
        }
    }

    Table& read_slots(const Sprites& current) {
        Reader in = snapshot_.section("SLOT");
        const std::uint64_t count = in.read<std::uint32_t>();
        const auto generations = in.take(count * sizeof(std::uint32_t));
        const auto sheets = in.take(count * sizeof(SheetIndex));
        flags_ = in.take(count);
        const auto frames = in.take(count * sizeof(std::uint32_t));
        const auto positions = in.take(count * sizeof(Vec2));

        Table& table = stage_.sprites.begin_loading(current, flags_.size());
        std::ranges::copy(positions, std::as_writable_bytes(std::span(table.positions)).begin());
        states_.resize(flags_.size());
        for (Slot slot = 0; slot < flags_.size(); ++slot) {
            Tag tag{value_at<std::uint32_t>(generations, slot)};
            const IdRemap::SheetMatch* sheet =
                tag.alive() ? &listed(in, content_.sheets, value_at<SheetIndex>(sheets, slot)) : nullptr;
            if (sheet != nullptr && sheet->id) {
                const auto frame = value_at<std::uint32_t>(frames, slot);
                in.require(frame < sheet->frames.size(), "a sprite shows a frame that its sheet lacks");
                table.tags[slot] = {tag.generation, 0, static_cast<SheetIndex>(sheet->id.index)};
                table.frames[slot] = carried(sheet->frames, frame);
                table.features[slot] = value_at<Features>(flags_, slot) & stored::features;
                states_[slot] = kept;
            } else {
                table.tags[slot] = {tag.generation + (tag.alive() ? 1 : 0)};
                table.frames[slot] = 0;
                table.features[slot] = 0;
                table.positions[slot] = {};
                states_[slot] = tag.alive() ? dropped : vacant;
            }
        }
        return table;
    }

    void read_looks(Table& table) {
        read_sparse<Style>("STYL", [&](const Reader& in, Slot slot, const Style& style) {
            in.require(is_finite(style), "a scale or rotation is not a number");
            table.styles.set(slot, style);
            table.features[slot] |= feature::styled;
        });
        read_sparse<Effects>("EFCT", [&](const Reader&, Slot slot, const Effects& effects) {
            table.effects.set(slot, effects);
            table.features[slot] |= feature::effects;
        });
        read_sparse<float>("DPTH", [&](const Reader& in, Slot slot, float depth) {
            in.require(std::isfinite(depth), "a depth is not a number");
            table.depths.set(slot, depth);
        });
        read_sparse<std::uint64_t>("USER",
                                   [&](const Reader&, Slot slot, std::uint64_t user) { stage_.users.set(slot, user); });
    }

    void read_order() {
        for (Reader in = snapshot_.section("LAYR"); !in.done();) {
            const auto record = in.read<LayerRecord>();
            const Layer layer{record.blend, record.order, record.has_z ? std::optional(record.z) : std::nullopt};
            in.require(is_valid(layer), "a layer's settings are out of range");
            stage_.sprites.configure_layer(record.layer, layer);
        }
        Reader in = snapshot_.section("ORDR");
        while (!in.done()) {
            const auto layer = in.read<std::int32_t>();
            members_.clear();
            const std::span<const std::byte> slots = in.take(std::uint64_t{in.read<std::uint32_t>()} * sizeof(Slot));
            for (std::size_t rank = 0; rank < slots.size() / sizeof(Slot); ++rank) {
                if (const Slot slot = find_slot(in, value_at<Slot>(slots, rank)); slot != no_slot) {
                    in.require(std::exchange(states_[slot], enrolled) == kept, "a sprite is in the order twice");
                    members_.push_back(slot);
                }
            }
            in.require(stage_.sprites.enrol(layer, members_), "it has too many layers");
        }
        in.require(std::ranges::count(states_, kept) == 0, "a sprite is missing from the order");
    }

    void read_settings_of_time() {
        for (Reader in = snapshot_.section("CLCK"); !in.done();) {
            Clock& clock = players_.group(in.read<std::uint8_t>()).clock;
            in(clock);
            in.require(clock.scale.raw() >= 0, "a group's scale is negative");
        }
        read_sparse<Traits>("TRAI",
                            [&](const Reader&, Slot slot, Traits traits) { players_.traits.set(slot, traits); });
        read_sparse<Heading>("HEAD", [&](const Reader& in, Slot slot, const Heading& heading) {
            in.require(heading.facing < std::max<int>(heading.facings, 1), "a facing is out of range");
            players_.headings.set(slot, heading);
        });
    }

    void read_attachments() {
        for (Reader in = snapshot_.section("ATCH"); !in.done();) {
            const Slot slot = read_slot(in);
            const Slot owner = read_slot(in);
            const auto how = in.read<Attachment>();
            if (slot != no_slot && owner != no_slot) {
                in.require(is_valid(how) && !players_.traits[slot].attached &&
                               !(how.share_clock && stage_.sprites.has(slot, feature::driven)),
                           "an attachment breaks the rules");
                stage_.attachments.link(players_, slot, owner, how);
            }
        }
    }

    void read_players(Table& table) {
        players_.make_seats(table.features);
        Reader in = snapshot_.section("PLAY");
        for (Slot slot = 0; slot < states_.size(); ++slot) {
            if (states_[slot] == vacant || (value_at<Features>(flags_, slot) & feature::driven) == 0) {
                continue;
            }
            const auto record = unpack_record<PlayRecord>(in.take(PlayRecord::size).data());
            const ClipId clip = listed(in, content_.clips, record.clip).id;
            if (states_[slot] == dropped) {
                continue;
            }
            if (const Seat seat = players_.take_seat(slot); clip) {
                add_player(in, table, seat, clip, record);
            } else {
                stage_.make_still(slot);
            }
        }
    }

    void add_player(const Reader& in, Table& table, Seat seat, ClipId clip, const PlayRecord& record) {
        const Slot slot = seat.slot();
        const auto flag = [&](PlayRecord::Flag bit) { return (record.flags & bit) != 0; };
        const IdRemap::SheetMatch& still = listed(in, content_.sheets, record.still_sheet);
        const IdRemap::ClipMatch& old_shown = listed(in, content_.clips, record.shown_clip);
        const Shown shown = library_.show(clip.index, players_.headings[slot]);
        seat.clip() = clip.index;
        Player& player = seat.player();
        player.playhead = {Time{record.position},    Speed::from_raw(record.speed), record.fraction,
                           flag(PlayRecord::paused), flag(PlayRecord::finished),    flag(PlayRecord::released),
                           flag(PlayRecord::fresh)};
        player.anchor = seat.group.now;
        player.despawn_at_end = flag(PlayRecord::despawn_at_end);
        if (still.id) {
            in.require(record.still_frame < still.frames.size(), "a sprite had a frame that its sheet lacks");
            player.still_frame = carried(still.frames, record.still_frame);
            player.still_sheet = static_cast<SheetIndex>(still.id.index);
        } else {
            player.still_frame = table.frames[slot];
            player.still_sheet = table.tags[slot].sheet;
        }
        if (old_shown.old_timing || old_shown.id.index != shown.index || shown.entry.sheet != table.tags[slot].sheet) {
            const Clip& timing = old_shown.old_timing
                                     ? *old_shown.old_timing
                                     : library_.show((old_shown.id ? old_shown.id : clip).index, {}).clip();
            player.playhead = rephase(timing, shown.clip(), player.playhead);
            rephased_.push_back(slot);
            to_show_.push_back(slot);
        }
        const ClipTimeline& timeline = ClipTimeline::of(shown.clip());
        const std::int64_t position = player.playhead.position.count();
        in.require(player.playhead.speed.valid() &&
                       position == timeline.fold(position, timeline.cycles_for(player.playhead)),
                   "a playhead is out of range");
        const std::uint32_t frame = players_.schedule(seat, shown.entry);
        table.frames[slot] = shown.entry.sheet == table.tags[slot].sheet ? frame : table.frames[slot];
    }

    void read_programs() {
        read_sparse<Time>("HOLD", [&](const Reader&, Slot slot, Time hold) {
            if (players_.has(slot)) {
                players_.seat(slot).player().anchor = after(players_.seat(slot).group.now, hold);
                to_show_.push_back(slot);
            }
        });
        read_sparse<std::vector<Cue>>("QUEU", [&](const Reader& in, Slot slot, const std::vector<Cue>& cues) {
            for (const Cue& cue : cues) {
                const ClipId clip = listed(in, content_.clips, cue.clip.index).id;
                if (clip && players_.has(slot)) {
                    players_.queues.edit(slot).push_back({clip, cue.speed, players_[slot].despawn_at_end});
                    to_show_.push_back(slot);
                } else if (players_.has(slot)) {
                    to_review_.push_back(slot);
                }
            }
        });
        for (Reader in = snapshot_.section("MACH"); !in.done();) {
            const Slot slot = read_slot(in);
            const IdRemap::MachineMatch& machine = listed(in, content_.machines, in.read<std::uint32_t>());
            const MachineState state = read_machine_state(in, machine);
            if (slot == no_slot || !players_.has(slot)) {
                continue;
            }
            if (state.state >= 0) {
                in.require(players_.queues[slot].empty() && !players_[slot].despawn_at_end,
                           "a machine's sprite has other plans");
                run_machine(slot, {machine.id, state});
            } else {
                to_review_.push_back(slot);
            }
        }
    }

    static MachineState read_machine_state(Reader& in, const IdRemap::MachineMatch& machine) {
        const auto number = in.read<std::uint32_t>();
        in.require(number < machine.states.size(), "a machine has no such state");
        MachineState state{machine.states[number]};
        const auto triggers = in.read<std::uint32_t>();
        for (std::size_t bit = 0; bit < machine.triggers.size(); ++bit) {
            state.triggers |= machine.triggers[bit] < 0 ? 0 : (triggers >> bit & 1U) << machine.triggers[bit];
        }
        for (const int place : machine.parameters) {
            const auto value = in.read<float>();
            in.require(!std::isnan(value), "a parameter is not a number");
            if (place >= 0) {
                state.parameters[static_cast<std::size_t>(place)] = value;
            }
        }
        return state;
    }

    /// A state may play another clip than it did.
    void run_machine(Slot slot, const MachineUse& use) {
        players_.machines.set(slot, use);
        const ClipId clip = clip_of_state(library_.machines()[use.id.index], use.state);
        if (const Seat seat = players_.seat(slot); seat.clip() != clip.index) {
            const Clip& before = players_.shown(slot).clip();
            seat.clip() = clip.index;
            seat.player().playhead = rephase(before, players_.shown(slot).clip(), seat.player().playhead);
            to_review_.push_back(slot);
        }
    }

    const Container& snapshot_;
    const IdRemap& content_;
    const ContentRegistry& library_;
    Stage& stage_;
    Players& players_;
    std::vector<SlotState>& states_;
    std::vector<Slot>& members_;
    std::vector<Slot>& to_show_;  ///< Those whose player has changed since it was scheduled.
    std::vector<Slot> rephased_;  ///< This and the next are empty unless content has changed.
    std::vector<Slot> to_review_; ///< For `Stage::review_release`.
    std::span<const std::byte> flags_;
};

} // namespace

void load_stage(const Container& snapshot, const IdRemap& remap, const ContentRegistry& library, const Stage& current,
                Stage& stage, LoadScratch& scratch) {
    Loader(snapshot, remap, library, stage, scratch).run(current);
}

} // namespace flipsheet
