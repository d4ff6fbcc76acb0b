#include "sprites/bulk_write.hpp"
#include "sprites/sprites.hpp"

#include <algorithm>

namespace flipsheet {
namespace {

/// Sprites that were spawned together are usually set together. The values of such a run are one copy.
constexpr std::size_t longest_run = chunk_rows;
/// Other handles are looked up this many at a time, and then each column is written for all of them. So the cache has
/// to hold only the handles, or only one column.
constexpr std::size_t longest_scatter = 131'072;
/// How far ahead a leap in memory is announced.
constexpr std::size_t look_ahead = 32;

/// Whether a property takes any bits as they are. Otherwise its values are floats that must be finite.
template <class P>
constexpr bool takes_any = std::is_same_v<P, property::Position> || std::is_same_v<typename P::Value, Color>;

/// Returns false if a number is not finite. Unless the property takes any, it has then written only some valid values.
template <class P>
bool copy_run(SpriteStore& store, Location run, const std::byte* source, std::size_t stride, std::size_t count) {
    constexpr std::size_t size = sizeof(typename P::Value);
    alignas(64) std::array<std::byte, longest_run * size> packed; // NOLINT: written before it is read.
    if (stride != size) {
        for (std::size_t i = 0; i < count; ++i) {
            std::memcpy(&packed[i * size], source + i * stride, size);
        }
        source = packed.data();
    }
    void* const cells = &store.edit(own_column<P>, run);
    store.mark(run.chunk(), P::changes);
    if constexpr (std::is_same_v<P, property::Position>) {
        const Bounds bounds = sprite_kernels().bounds(source, count, static_cast<Vec2*>(cells));
        if (count == store.chunk(run.chunk()).count) { // Culling then need not read them again.
            store.set_position_bounds(run.chunk(), bounds);
        }
        return is_finite(bounds.low);
    } else if constexpr (takes_any<P>) {
        std::memcpy(cells, source, count * size);
        return true;
    } else {
        return sprite_kernels().copy_finite(source, count * size / sizeof(float), static_cast<float*>(cells));
    }
}

/// For rows whose flips have no bearing on anything else.
void copy_flips(SpriteStore& store, Location run, const std::byte* source, std::size_t stride, std::size_t count,
                Flags bit) {
    Flags* const flags = &store.cell(column::flags, run);
    const auto copy = [=](auto step) {
        Flags any_flipped = 0;
        for (std::size_t i = 0; i < count; ++i) {
            const Flags flipped = (flags[i] ^ (source[i * step] != std::byte{} ? bit : 0)) & bit;
            flags[i] ^= flipped;
            any_flipped |= flipped;
        }
        return any_flipped;
    };
    const Flags flipped = stride == 1 ? copy(std::integral_constant<std::size_t, 1>()) : copy(stride);
    store.note_flags(run.chunk(), flipped);
    store.mark(run.chunk(), changes_of(flipped));
}

} // namespace

bool Targets::are_finite(Strided<const Vec2> values) const noexcept {
    const std::size_t given = within(values.size());
    if (given > 0 && values.stride() == sizeof(Vec2)) {
        return sprite_kernels().are_finite(values.address(first), 2 * given);
    }
    bool finite = true;
    for (std::size_t i = first; i < first + given; ++i) {
        finite &= is_finite(values[i]);
    }
    return finite;
}

std::size_t run_length(const SpriteStore& store, std::span<const SpriteId> ids) noexcept {
    if (ids.size() < 16 || ids[15].index != ids[0].index + 15) {
        return 0;
    }
    const Location first = store.handles().find_unattached(ids[0]);
    const std::size_t count = std::min({ids.size(), longest_run, chunk_rows - first.row(),
                                        HandleTable::page_size - ids[0].index % HandleTable::page_size}) /
                              16 * 16;
    const bool is_run = first && (store.handles().is_regular(ids[0].index / HandleTable::page_size)
                                      ? sprite_kernels().is_sequence(ids.data(), count)
                                      : sprite_kernels().is_run(ids.data(), &store.handles()[ids[0].index], count));
    return is_run ? count : 0;
}

BulkWriter::Result BulkWriter::write(Sprites& sprites, const Targets& targets, const SpriteArrays& values) {
    release_if_oversized(skipped_, sprites.store().size());
    skipped_.clear();
    has_invalid_ = false;
    bool has_any = !values.flips_x.empty() || !values.flips_y.empty();
    for_each_array(values, [&has_any](auto, const auto& array) { has_any |= !array.empty(); });
    if (!has_any) {
        return {};
    }
    if (!targets.run) {
        write_by_handle(sprites, targets.ids, values);
        return {skipped_, has_invalid_};
    }
    FLIPSHEET_ASSERT(targets.run.row() == 0);
    std::size_t done = 0;
    const auto write_up_to = [&](std::size_t end) {
        write_part(sprites,
                   {.run = Location::of(targets.run.chunk(), done), .first = targets.first + done, .count = end - done},
                   values);
        done = end + 1;
    };
    rows_with(sprites.store().chunk(targets.run.chunk()), flag::attached).for_each([&](std::size_t row) {
        write_up_to(row);
        skipped_.push_back(row);
    });
    write_up_to(targets.count);
    return {skipped_, has_invalid_};
}

void BulkWriter::write_by_handle(Sprites& sprites, std::span<const SpriteId> ids, const SpriteArrays& values) {
    const SpriteStore& store = sprites.store();
    std::size_t done = 0;
    const auto scatter_up_to = [&](std::size_t end) {
        if (end > done) {
            look_up(store, ids.subspan(done, end - done));
            write_part(sprites, {ids.subspan(done, end - done), {}, done}, values);
            for (std::size_t i = done; skips_any_ && i < end; ++i) {
                if (locations_[i - done] == 0 && store.find(ids[i])) {
                    skipped_.push_back(i);
                }
            }
            done = end;
        }
    };
    for (std::size_t next = 0; next < ids.size();) {
        if (const std::size_t count = run_length(store, ids.subspan(next)); count > 0) {
            scatter_up_to(next);
            write_part(sprites, {ids.subspan(next, count), store.find(ids[next]), next}, values);
            done = next += count;
        } else {
            // Where there was no run just before, another is unlikely to begin soon.
            next = std::min(ids.size(), next + (next - done < 256 ? 16 : 2 * chunk_rows));
            scatter_up_to(next - done >= longest_scatter ? next : done);
        }
    }
    scatter_up_to(ids.size());
}

void BulkWriter::write_part(Sprites& sprites, const Part& part, const SpriteArrays& values) {
    for_each_array(values, [&]<class P>(P, const auto& array) {
        if constexpr (!std::is_same_v<P, property::Position>) {
            write_column<P>(sprites, part, array);
        }
    });
    // These come late, since a change of scale or rotation has the store forget the bounds that are found with them.
    write_column<property::Position>(sprites, part, values.positions);
    write_flips(sprites, part, values.flips_x, flag::flip_x);
    write_flips(sprites, part, values.flips_y, flag::flip_y);
}

void BulkWriter::look_up(const SpriteStore& store, std::span<const SpriteId> ids) {
    // A game often passes the same handles again, for another value or in the next frame. Comparing them is quicker.
    const bool same_rows = std::exchange(handles_version_, store.handles().version()) == store.handles().version();
    if (same_rows && ids.size() == known_ids_.size() &&
        std::memcmp(ids.data(), known_ids_.data(), ids.size_bytes()) == 0) {
        known_ids_helped_ = true;
        return;
    }
    release_if_oversized(known_ids_, store.size());
    known_ids_.assign(ids.begin(), std::exchange(known_ids_helped_, false) || same_rows ? ids.end() : ids.begin());

    for (const ChunkIndex number : chunks_) {
        arrays_[number] = nullptr;
    }
    chunks_.clear();
    arrays_.resize(std::max(arrays_.size(), store.chunks().size() + 1));
    locations_.release_if_oversized(store.size());
    const HandleTable::Reader handles = store.handles().reader();
    std::uint32_t* const locations = locations_.room_for(ids.size() + look_ahead);
    std::byte** const arrays = arrays_.data();
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (i + look_ahead < ids.size()) [[likely]] {
            handles.prefetch(ids[i + look_ahead]);
        }
        const std::uint32_t place = handles.place_of(ids[i]);
        const Location at{(place & HandleEntry::attached) != 0 ? 0 : place + static_cast<std::uint32_t>(chunk_rows)};
        locations[i] = at.bits;
        if (arrays[at.chunk()] == nullptr) [[unlikely]] {
            arrays[at.chunk()] = reinterpret_cast<std::byte*>(this); // Any pointer will do, until a column is written.
            chunks_.push_back(at.chunk());
        }
    }
    std::fill_n(locations + ids.size(), look_ahead, locations[0]);
    skips_any_ = arrays[0] != nullptr;
}

template <class P>
inline void BulkWriter::write_column(Sprites& sprites, const Part& part, Strided<const typename P::Value> values) {
    const std::size_t count = part.within(values.size());
    if (count == 0) {
        return;
    }
    if (!part.run) {
        scatter<P>(sprites.store(), part, values, count);
    } else if (!copy_run<P>(sprites.store(), part.run, values.address(part.first), values.stride(), count)) {
        has_invalid_ = true;
        for (std::size_t i = 0; !takes_any<P> && i < count; ++i) {
            if (P::is_valid(values[part.first + i])) {
                sprites.set<P>(row_of(part, i), values[part.first + i]);
            }
        }
    }
    const auto needs_notes = [&](ChunkIndex number) {
        return number != 0 && sprites.needs_notes(number - 1, P::changes);
    };
    if ((P::changes & change::family) != 0 &&
        (part.run ? needs_notes(part.run.chunk() + 1) : std::ranges::any_of(chunks_, needs_notes))) {
        for (std::size_t i = 0; i < count; ++i) {
            if (const Location at = row_of(part, i)) {
                sprites.note(at, P::changes);
            }
        }
    }
}

template <class P>
void BulkWriter::scatter(SpriteStore& store, const Part& part, Strided<const typename P::Value> values,
                         std::size_t count) {
    using Value = typename P::Value;
    Value unwanted{};
    for (const ChunkIndex number : chunks_) {
        arrays_[number] = reinterpret_cast<std::byte*>(number == 0 ? &unwanted : store.edit(own_column<P>, number - 1));
        if (number != 0) {
            store.mark(number - 1, P::changes);
        }
    }
    const auto cell = [locations = locations_.data(), arrays = arrays_.data()](std::size_t i) {
        return reinterpret_cast<Value*>(arrays[locations[i] / chunk_rows]) + locations[i] % chunk_rows;
    };
    for (std::size_t i = 0, first = part.first; i < count; ++i) {
        prefetch(cell(i + look_ahead));
        if (const Value value = values[first + i]; P::is_valid(value)) [[likely]] {
            *cell(i) = P::stored(value);
        } else {
            has_invalid_ = true;
        }
    }
}

void BulkWriter::write_flips(Sprites& sprites, const Part& part, Strided<const bool> values, Flags bit) {
    const Flags lock = bit == flag::flip_x ? flag::flip_x_locked : 0;
    const std::size_t count = part.within(values.size());
    if (count > 0 && part.run &&
        !sprites.store().chunk(part.run.chunk()).may_have(lock | flag::in_family | flag::keeps_path)) {
        return copy_flips(sprites.store(), part.run, values.address(part.first), values.stride(), count, bit);
    }
    for (std::size_t i = 0; i < count; ++i) {
        if (const Location at = row_of(part, i)) {
            const Flags wanted = bit * static_cast<Flags>(values[part.first + i]);
            if (const Flags flags = sprites.store().cell(column::flags, at); (flags & lock) == 0) [[likely]] {
                sprites.set_flags(at, bit, wanted);
            } else {
                has_invalid_ |= (flags & bit) != wanted;
            }
        }
    }
}

} // namespace flipsheet
