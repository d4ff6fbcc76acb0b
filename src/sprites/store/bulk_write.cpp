#include "sprites/store/bulk_write.hpp"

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

/// Returns false, having written nothing, if a value is refused.
template <bool Checked, class Value>
bool copy_run(SpriteStore& store, const Column<Value>& column, Location run, const std::byte* source,
              std::size_t stride, std::size_t count) {
    constexpr std::size_t floats_per_value = std::is_same_v<Value, Vec2> ? 2 : 1;
    static_assert(floats_per_value * sizeof(float) == sizeof(Value));
    alignas(64) std::array<float, longest_run * floats_per_value> numbers; // NOLINT: written before it is read.
    const auto* const packed = reinterpret_cast<const std::byte*>(numbers.data());
    if (stride != sizeof(Value)) {
        for (std::size_t i = 0; i < count; ++i) {
            std::memcpy(&numbers[i * floats_per_value], source + i * stride, sizeof(Value));
        }
        source = packed;
    }
    if (Checked && !store.kernels().copy_finite(source, count * floats_per_value, numbers.data())) {
        return false;
    }
    std::memmove(static_cast<void*>(&store.edit(column, run)), Checked ? packed : source, count * sizeof(Value));
    store.mark(run.chunk(), column.changes);
    return true;
}

template <bool Checked, class Value>
void write_one(SpriteStore& store, const Column<Value>& column, Location at, Value value) {
    if constexpr (Checked) {
        at = is_finite(value) ? at : Location{};
        value = canonical(value);
    }
    if (at) {
        store.set(column, at, value);
    }
}

} // namespace

std::size_t run_length(const SpriteStore& store, std::span<const SpriteId> ids) noexcept {
    if (ids.size() < 16 || ids[15].index != ids[0].index + 15) {
        return 0;
    }
    const Location first = store.handles().find_unattached(ids[0]);
    const std::size_t count = std::min({ids.size(), longest_run, chunk_rows - first.row(),
                                        HandleTable::page_size - ids[0].index % HandleTable::page_size}) /
                              16 * 16;
    const bool is_run = first && (store.handles().is_regular(ids[0].index / HandleTable::page_size)
                                      ? store.kernels().is_sequence(ids.data(), count)
                                      : store.kernels().is_run(ids.data(), &store.handles()[ids[0].index], count));
    return is_run ? count : 0;
}

std::span<const std::size_t> BulkWriter::write(SpriteStore& store, std::span<const SpriteId> ids,
                                               const SpriteArrays& values) {
    release_if_oversized(skipped_, store.size());
    skipped_.clear();
    std::size_t done = 0;
    const auto scatter_up_to = [&](std::size_t end) {
        if (end > done) {
            look_up(store, ids.subspan(done, end - done));
            write_part(store, {ids.subspan(done, end - done), done, {}}, values);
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
            write_part(store, {ids.subspan(next, count), next, store.find(ids[next])}, values);
            done = next += count;
        } else {
            // Where there was no run just before, another is unlikely to begin soon.
            next = std::min(ids.size(), next + (next - done < 256 ? 16 : 2 * chunk_rows));
            scatter_up_to(next - done >= longest_scatter ? next : done);
        }
    }
    scatter_up_to(ids.size());
    return skipped_;
}

void BulkWriter::write_part(SpriteStore& store, const Part& part, const SpriteArrays& values) {
    write_column<false>(store, part, column::position, values.positions);
    write_column<true>(store, part, column::scale, values.scales);
    write_column<true>(store, part, column::rotation, values.rotations);
    write_column<false>(store, part, column::tint, values.tints);
    write_column<true>(store, part, column::depth, values.depths);
    write_flips(store, part, values.flips_x, flag::flip_x);
    write_flips(store, part, values.flips_y, flag::flip_y);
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

/// `Checked` values must be finite.
template <bool Checked, class Value>
inline void BulkWriter::write_column(SpriteStore& store, const Part& part, const Column<Value>& column,
                                     Strided<const Value> values) {
    if (values.size() <= part.first) {
        return;
    }
    const std::size_t count = std::min(part.ids.size(), values.size() - part.first);
    if (!part.run) {
        scatter<Checked>(store, part, column, values, count);
    } else if (!copy_run<Checked>(store, column, part.run, values.address(part.first), values.stride(), count)) {
        for (std::size_t i = 0; i < count; ++i) {
            write_one<Checked>(store, column, store.find(part.ids[i]), values[part.first + i]);
        }
    }
}

template <bool Checked, class Value>
void BulkWriter::scatter(SpriteStore& store, const Part& part, const Column<Value>& column, Strided<const Value> values,
                         std::size_t count) {
    Value unwanted{};
    for (const ChunkIndex number : chunks_) {
        arrays_[number] = reinterpret_cast<std::byte*>(number == 0 ? &unwanted : store.edit(column, number - 1));
        if (number != 0) {
            store.mark(number - 1, column.changes);
        }
    }
    const auto cell = [locations = locations_.data(), arrays = arrays_.data()](std::size_t i) {
        return reinterpret_cast<Value*>(arrays[locations[i] / chunk_rows]) + locations[i] % chunk_rows;
    };
    for (std::size_t i = 0, first = part.first; i < count; ++i) {
        prefetch(cell(i + look_ahead));
        if constexpr (!Checked) {
            *cell(i) = values[first + i];
        } else if (const Value value = values[first + i]; is_finite(value)) [[likely]] {
            *cell(i) = canonical(value);
        }
    }
}

void BulkWriter::write_flips(SpriteStore& store, const Part& part, Strided<const bool> values, Flags bit) const {
    const Flags lock = bit == flag::flip_x ? flag::flip_x_locked : 0;
    const std::size_t count = std::min(part.ids.size(), values.size() - std::min(values.size(), part.first));
    for (std::size_t i = 0; i < count; ++i) {
        if (part.run || locations_[i] != 0) {
            const Location at{static_cast<std::uint32_t>(part.run ? part.run.bits + i : locations_[i] - chunk_rows)};
            store.set_flags(at, store.has(at, lock) ? 0 : bit,
                            static_cast<Flags>(bit * static_cast<unsigned>(values[part.first + i])));
        }
    }
}

} // namespace flipsheet
