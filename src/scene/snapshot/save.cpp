#include "scene/snapshot/save.hpp"
#include "scene/playback/sprite_time.hpp"
#include "scene/snapshot/records.hpp"
#include "scene/tweens/motion.hpp"

namespace flipsheet {
namespace {

template <class Value> void put_value(std::byte* column, std::size_t place, const Value& value) noexcept {
    std::memcpy(column + place * sizeof value, &value, sizeof value);
}

/// Calls `visit(slot, entry)` for each slot that the section `SLOT` has, in order.
template <class Visit> void for_each_stored_slot(const HandleTable& handles, Visit visit) {
    for (std::size_t page = 0; page < handles.pages(); ++page) {
        const auto first = static_cast<Slot>(page * HandleTable::page_size);
        const std::size_t count =
            handles.collapsed(page) ? 0 : std::min(HandleTable::page_size, handles.slots() - first);
        const HandleEntry* entries = &handles[first];
        for (Slot i = 0; i < count; ++i) {
            visit(first + i, entries[i]);
        }
    }
}

class Saver {
public:
    Saver(Writer& out, const AnimationSystem& animation) : out_(out), animation_(animation), store_(animation.store()) {
        for (const Chunk& chunk : store_.chunks()) {
            present_ |= chunk.present;
        }
    }

    void run() {
        out_.section("PAGE", [this] { write_collapsed_pages(); });
        out_.section("SLOT", [this] { write_slots(); });
        property::All::for_each([this]<class P>(P) {
            if constexpr (!std::is_same_v<P, property::Position>) {
                write_column(P::tag, own_column<P>);
            }
        });
        out_.section("LAYR", [this] {
            for (const auto& [number, layer] : store_.buckets().layers()) {
                out_(LayerRecord{number, layer.blend, layer.order, layer.z.has_value(), layer.z.value_or(WorldZ{})});
            }
        });
        out_.section("SCRL", [this] {
            for (const auto& [number, layer] : store_.buckets().layers()) {
                if (layer.parallax != Layer{}.parallax || layer.fixed_to_screen) {
                    out_(std::int32_t{number}, layer.parallax, layer.fixed_to_screen);
                }
            }
        });
        out_.section("ORDR", [this] { write_order(); });
        out_.section("OWNL", [this] { write_own_settings(); });
        out_.section("CRWD", [this] { save_crowds(out_, animation_); });
        for (std::size_t number = 0; number < column::decorations.size(); ++number) {
            write_column(decoration_tags[number], column::decorations[number]);
        }
        out_.section("CLCK", [this] {
            for (std::size_t number = 0; number < animation_.state.clocks.size(); ++number) {
                if (animation_.state.clocks[number] != Clock{}) {
                    out_(static_cast<std::uint8_t>(number), animation_.state.clocks[number]);
                }
            }
        });
        write_records("TRAI", has(column::time_group) || has(column::report_loops), [this](Location at) {
            return StoredTraits{static_cast<std::uint8_t>(own_time_of(store_, at).group),
                                store_.get(column::report_loops, at)};
        });
        write_records("HEAD", has(column::heading), [this](Location at) { return animation_.heading(at); });
        write_section("CHLD", has(column::link), [this](Slot slot, Location at) { write_link(slot, at); });
        out_.section("PLAY", [this] { write_playbacks(); });
        write_column("HOLD", column::hold);
        write_records(
            "QUEU", has(column::queue), [this](Location at) -> auto& { return animation_.queue(at); });
        write_section("MACH", has(column::machine), [this](Slot slot, Location at) { write_machine(slot, at); });
        write_section("FADE", has(column::fades), [this](Slot slot, Location at) { write_fades(slot, at); });
        write_column("STIL", column::still_share);
        write_column("RELS", column::released_at);
        write_shapes();
        write_timing();
        out_.section("TWEN", [this] { write_tweens(); });
    }

private:
    template <class Value> [[nodiscard]] bool has(const Column<Value>& column) const noexcept {
        return present_.contains(column.index);
    }

    /// Calls `write(slot, location)` for each sprite, unless the section is not `needed`.
    template <class Write> void write_section(std::string_view tag, bool needed, Write write) {
        if (needed) {
            out_.section(tag, [&] {
                for_each_stored_slot(store_.handles(), [&](Slot slot, HandleEntry entry) {
                    if (entry.alive()) {
                        write(slot, entry.location());
                    }
                });
            });
        }
    }
    /// A record for each sprite for which `read(location)` is not the default.
    template <class Read> void write_records(std::string_view tag, bool needed, Read read) {
        write_section(tag, needed, [&](Slot slot, Location at) {
            if (const auto& value = read(at); value != std::remove_cvref_t<decltype(value)>{}) {
                out_(slot, value);
            }
        });
    }
    template <class Value> void write_column(std::string_view tag, const Column<Value>& column) {
        write_section(tag, has(column), [&](Slot slot, Location at) {
            if (const Value value = store_.get(column, at); !same_bits(value, column.initial)) {
                out_(slot, value);
            }
        });
    }

    void write_shapes() {
        for (const ShapeKind* kind : shape_kinds()) {
            write_section(kind->tag, store_.shapes().has_any(*kind), [&](Slot slot, Location at) {
                if (const KeptShape& kept = store_.shapes()[store_.get(column::shape, at)]; kept.kind == kind) {
                    out_(slot);
                    kept.shape->save(out_);
                }
            });
        }
    }

    void write_timing() {
        const SceneState& state = animation_.state;
        out_.section("SHRD", [&] {
            for (std::size_t group = 0; group < state.shared_times.size(); ++group) {
                if (const std::optional<Time>& time = state.shared_times[group]) {
                    out_(static_cast<std::uint8_t>(group), *time);
                }
            }
        });
        out_.section("BEAT", [&] {
            if (state.since_beat != Time::zero()) {
                out_(state.since_beat);
            }
        });
        write_section("PACE", has(column::time_rate) || has(column::own_time), [this](Slot slot, Location at) {
            const std::uint32_t fraction = store_.get(column::time_fraction, at);
            if (const Speed scale = own_time_of(store_, at).scale; scale != Speed{} || fraction != 0) {
                out_(slot, scale, fraction);
            }
        });
        write_section("LIFE", !state.signals.empty(), [this](Slot slot, Location at) {
            if (const std::vector<TriggerTimer>& timers = animation_.signals(at).timers; !timers.empty()) {
                out_(slot, store_.cell(column::machine, at), timers);
            }
        });
        write_section("RPRT", !state.signals.empty(),
                      [this](Slot slot, Location at) { write_report(slot, animation_.signals(at)); });
    }

    /// As a `StoredReport`.
    void write_report(Slot slot, const Signals& signals) {
        if (signals.reports) {
            out_(slot, signals.entered,
                 animation_.content.clips().contains(signals.clip) ? std::optional(signals.clip.index) : std::nullopt,
                 static_cast<std::uint32_t>(signals.open.size()));
            for (const NameId name : signals.open) {
                out_(animation_.content.names().text(name));
            }
        }
    }

    void write_tweens() {
        if (animation_.state.last_tween == 0) {
            return;
        }
        out_(animation_.state.last_tween);
        for_each_stored_slot(store_.handles(), [this](Slot slot, HandleEntry entry) {
            if (!entry.alive() || !store_.has(entry.location(), flag::tweened)) {
                return;
            }
            const TweenClock& clock = store_.cell(column::tween_clock, entry.location());
            const TweenList& list = animation_.state.tweens[clock.list];
            out_(slot, static_cast<std::uint32_t>(list.tracks.size()));
            for (Track track : list.tracks) {
                track.elapsed = std::min(track.elapsed + time_slept(store_, entry.location()), never - 1);
                out_(StoredTrack{track, animation_.content.tween_names().text(track.name)}, track.start,
                     track.is_implied);
                std::ranges::for_each(list.segments_of(track), [this](const Segment& segment) { out_(segment); });
            }
        });
    }

    void write_collapsed_pages() {
        for (std::size_t page = 0; page < store_.handles().pages(); ++page) {
            if (const std::optional<std::uint32_t> generation = store_.handles().collapsed(page)) {
                out_(static_cast<std::uint32_t>(page), *generation);
                ++collapsed_pages_;
            }
        }
    }

    void write_slots() {
        const std::size_t count = store_.handles().slots() - collapsed_pages_ * HandleTable::page_size;
        out_(static_cast<std::uint32_t>(count));
        std::byte* const generations = out_.claim(count * 19);
        std::byte* const sheets = generations + count * sizeof(std::uint32_t);
        std::byte* const flags = sheets + count * sizeof(SheetIndex);
        std::byte* const frames = flags + count;
        std::byte* const positions = frames + count * sizeof(std::uint32_t);
        std::size_t place = 0;
        std::size_t animated = 0;
        const auto put = [&](SheetIndex sheet, Flags bits, std::uint32_t frame, Vec2 position) {
            put_value(sheets, place, sheet);
            put_value(flags, place, stored::from_flags(bits));
            put_value(frames, place, frame);
            put_value(positions, place++, position);
            animated += (bits & flag::animated) != 0 ? 1 : 0;
        };
        for_each_stored_slot(store_.handles(), [&, chunks = store_.chunks().data()](Slot, HandleEntry entry) {
            put_value(generations, place, entry.generation);
            if (!entry.alive()) {
                return put(0, 0, 0, {});
            }
            const Chunk& chunk = chunks[entry.location().chunk()];
            const std::size_t row = entry.location().row();
            const bool follows =
                (chunk.flags(row) & flag::attached) != 0 && chunk.values(column::link)[row].share_clock;
            put(chunk.values(column::sheet)[row], chunk.flags(row), follows ? 0 : chunk.values(column::frame)[row],
                chunk.values(column::position)[row]);
        });
        animated_ = animated;
    }

    void write_order() {
        for (const BucketIndex number : store_.buckets().bottom_up()) {
            const DrawBucket& bucket = store_.buckets()[number];
            std::uint32_t size = 0;
            for (const ChunkIndex index : bucket.ordinary_chunks()) {
                size += store_.chunk(index).count - store_.chunk(index).gaps;
            }
            if (size > 0) {
                out_(std::int32_t{bucket.layer}, size);
            }
            for (const ChunkIndex index : bucket.ordinary_chunks()) {
                const Chunk& chunk = store_.chunk(index);
                const RowList rows(rows_with(chunk, flag::gap, 0), chunk.count);
                rows.for_each([ids = chunk.values(column::id), next = out_.claim(rows.size() * sizeof(Slot))](
                                  std::size_t place, std::size_t row) { put_value(next, place, ids[row].index); });
            }
        }
    }

    /// A bucket is named by the first slot in its part of the order.
    void write_own_settings() {
        for (const BucketIndex number : store_.buckets().bottom_up()) {
            if (const DrawBucket& bucket = store_.buckets()[number]; bucket.own != OwnSettings{}) {
                Location first = Location::of(bucket.chunks.front(), 0);
                while (store_.has(first, flag::gap)) {
                    first = Location::of(first.chunk(), first.row() + 1);
                }
                out_(store_.slot(first), bucket.own);
            }
        }
    }

    void write_link(Slot slot, Location at) {
        if (store_.has(at, flag::attached)) {
            const Link& link = store_.cell(column::link, at);
            const auto [socket, prefix] = store_.get(column::link_names, at);
            const NameTable& names = animation_.content.names();
            out_(slot, StoredLink{link.parent, link.inherit, link.order, link.share_clock, names.text(socket),
                                  names.text(prefix)});
        }
    }

    void write_playbacks() {
        std::byte* next = out_.claim(animated_ * PlayRecord::size);
        for_each_stored_slot(store_.handles(), [&](Slot, HandleEntry entry) {
            const Location at = entry.location();
            if (!entry.alive() || !store_.has(at, flag::animated)) {
                return;
            }
            const Playback playback = animation_.read(at);
            const Playhead& playhead = playback.playhead;
            const AnimationState& own = store_.cell(column::animation, at);
            const std::uint32_t shown =
                store_.has(at, flag::flip_x_locked) ? animation_.resolve(at, own.clip).index : own.clip;
            pack_record(PlayRecord{playhead.position.count(), playhead.speed.raw(), playhead.fraction, own.clip, shown,
                                   own.still_frame, own.still_sheet, flags_of(playback)},
                        next);
            next += PlayRecord::size;
        });
    }

    void write_fades(Slot slot, Location at) {
        if (const std::span<const Fade> all = animation_.fades(at).all(); !all.empty()) {
            out_(slot, static_cast<std::uint32_t>(all.size()));
            for (const Fade& fade : all) {
                out_(StoredFade{fade.clip ? std::optional(fade.clip.index) : std::nullopt, fade});
            }
        }
    }

    void write_machine(Slot slot, Location at) {
        if (const MachineEntry* entry = animation_.machine(at)) {
            const MachinePlace place = store_.cell(column::machine_place, at);
            out_(slot, store_.cell(column::machine, at), place.state, place.triggers);
            for (std::size_t i = 0; i < entry->parameters.size(); ++i) {
                out_(store_.cell(column::parameters[i], at));
            }
        }
    }

    Writer& out_;
    const AnimationSystem& animation_;
    const SpriteStore& store_;
    ColumnSet present_; ///< The columns that any chunk has.
    std::size_t collapsed_pages_ = 0;
    std::size_t animated_ = 0;
};

} // namespace

void save_state(Writer& out, const AnimationSystem& animation) { Saver(out, animation).run(); }

} // namespace flipsheet
