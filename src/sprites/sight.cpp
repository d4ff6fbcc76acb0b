#include "sprites/sight.hpp"

#include "sprites/kernels.hpp"

#include <cmath>
#include <cstring>

namespace flipsheet {
namespace {

constexpr std::size_t chunk_bytes = chunk_size / 8;

Frustum frustum_of(const Mat4& matrix) {
    const auto row = [&](std::size_t number) {
        return Frustum::Form{matrix.values[number], matrix.values[number + 4], matrix.values[number + 12]};
    };
    const auto slope = [&](std::size_t number) { return std::hypot(row(number).per_x, row(number).per_y); };
    return {row(0), row(1), row(3), {slope(0) + slope(3), slope(1) + slope(3)}};
}

std::uint64_t word_at(const std::uint8_t* bytes) {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

std::size_t count_bits(const std::uint8_t* chunk) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < chunk_bytes; i += 8) {
        count += std::popcount(word_at(chunk + i));
    }
    return count;
}

} // namespace

void Sight::update(const Sprites& sprites, const Mat4& view_projection) {
    const Table& table = sprites.table();
    const std::span<const ChunkVersions> chunks = sprites.chunks();
    if (table.tags.size() < slots_) { // A restore has taken slots away.
        bits_.clear();
        in_view_ = 0;
        matrix_.reset();
    }
    slots_ = table.tags.size();
    bits_.resize(chunks.size() * chunk_bytes + 1);
    const Version since = matrix_ == view_projection ? seen_ : 0;
    matrix_ = view_projection;
    seen_ = sprites.version();

    const Frustum frustum = frustum_of(view_projection);
    const SpriteKernels& kernels = sprite_kernels(sprites.vectorised());
    for (std::size_t chunk = 0; chunk < chunks.size(); ++chunk) {
        if (chunks[chunk][place_stream] <= since && chunks[chunk][style_stream] <= since) {
            continue;
        }
        const std::size_t first = chunk * chunk_size;
        std::array<std::uint8_t, chunk_bytes> fresh{};
        kernels.cull(frustum, &table.positions[first], &table.reaches[first], std::min(chunk_size, slots_ - first),
                     fresh.data());
        if (std::uint8_t* old = &bits_[chunk * chunk_bytes]; std::memcmp(old, fresh.data(), chunk_bytes) != 0) {
            in_view_ += count_bits(fresh.data()) - count_bits(old);
            std::ranges::copy(fresh, old);
            ++revision_;
        }
    }
}

void Sight::filter(std::span<const Slot> slots, std::vector<Slot>& seen) const {
    make_room(seen, slots.size());
    seen.resize(slots.size());
    const auto beyond = static_cast<Slot>((bits_.size() - 1) * 8);
    const std::uint8_t* bits = bits_.data();
    Slot* end = seen.data();
    for (const Slot member : slots) {
        const Slot slot = std::min(member, beyond);
        *end = slot;
        end += (bits[slot / 8] >> (slot % 8)) & 1U;
    }
    seen.resize(static_cast<std::size_t>(end - seen.data()));
}

void Sight::filter(const Sprites& sprites, GroupIndex group, std::vector<Slot>& seen) const {
    const Group& all = sprites.groups()[group];
    if (!all.ascending || in_view_ + slots_ / 64 > all.size / 4) {
        return filter(all.members, seen);
    }
    seen.clear();
    make_room(seen, all.size);
    for (std::size_t byte = 0; byte + 1 < bits_.size(); byte += 8) {
        for (std::uint64_t word = word_at(&bits_[byte]); word != 0; word &= word - 1) {
            const auto slot = static_cast<Slot>(byte * 8 + std::countr_zero(word));
            if (sprites.table().tags[slot].group == group) {
                seen.push_back(slot);
            }
        }
    }
}

} // namespace flipsheet
