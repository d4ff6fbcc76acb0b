#include "sprites/kernels.hpp"

#include <flipsheet/core/strided.hpp>

#include <cstdlib>
#include <cstring>
#include <span>

namespace flipsheet {
namespace {

template <class Test> void write_bits(std::size_t count, std::uint8_t* bits, Test test) {
    for (std::size_t first = 0; first < count; first += 8) {
        unsigned byte = 0;
        for (std::size_t i = 0; i < 8; ++i) {
            byte |= (test(first + i) ? 1U : 0U) << i;
        }
        bits[first / 8] = static_cast<std::uint8_t>(byte);
    }
}

void cull(const Frustum& frustum, const Vec2* positions, const float* radii, float radius, std::size_t count,
          std::uint8_t* inside, std::uint8_t* nearby) {
    write_bits(count, inside, [&](std::size_t row) { return frustum.sees(positions[row], 0); });
    write_bits(count, nearby,
               [&](std::size_t row) { return frustum.sees(positions[row], radii != nullptr ? radii[row] : radius); });
}

void match_flags(const Flags* flags, std::size_t count, Flags mask, Flags wanted, std::uint8_t* bits) {
    write_bits(count, bits, [=](std::size_t row) { return (flags[row] & mask) == wanted; });
}

bool is_run(const SpriteId* ids, const HandleEntry* entries, std::size_t count) {
    for (std::uint32_t i = 0; i < count; ++i) {
        if (ids[i] != SpriteId{ids[0].index + i, entries[i].generation} || entries[i].place != entries[0].place + i) {
            return false;
        }
    }
    return true;
}

bool is_sequence(const SpriteId* ids, std::size_t count) {
    for (std::uint32_t i = 0; i < count; ++i) {
        if (ids[i] != SpriteId{ids[0].index + i, ids[0].generation}) {
            return false;
        }
    }
    return true;
}

Bounds bounds_of(const void* positions, std::size_t count, Vec2* copy) {
    const Strided<const Vec2> points(static_cast<const Vec2*>(positions), count, sizeof(Vec2));
    Bounds all{points[0], points[0]};
    Vec2 products{}; // Zero times a number is zero, unless the number is not finite.
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 point = points[i];
        if (copy != nullptr) {
            copy[i] = point;
        }
        all = {{std::min(all.low.x, point.x), std::min(all.low.y, point.y)},
               {std::max(all.high.x, point.x), std::max(all.high.y, point.y)}};
        products += point * 0;
    }
    return {all.low + products, all.high + products};
}

bool are_finite(const std::byte* numbers, std::size_t count) {
    constexpr std::uint32_t exponent = 0x7F800000U;
    std::uint32_t faults = 0; // With no branch, the compiler makes vector code of this.
    for (std::size_t i = 0; i < count; ++i) {
        std::uint32_t bits = 0;
        std::memcpy(&bits, numbers + i * sizeof bits, sizeof bits);
        faults |= (bits & exponent) == exponent ? 1 : 0;
    }
    return faults == 0;
}

bool copy_finite(const std::byte* from, std::size_t count, float* to) {
    if (!are_finite(from, count)) {
        return false;
    }
    for (std::size_t i = 0; i < count; ++i) {
        float number = 0;
        std::memcpy(&number, from + i * sizeof number, sizeof number);
        to[i] = number + 0.0F;
    }
    return true;
}

void quantise(const float* keys, std::size_t count, float low, float scale, float last, std::uint32_t* numbers) {
    for (std::size_t i = 0; i < count; ++i) {
        numbers[i] = static_cast<std::uint32_t>(std::min(last, std::max(0.0F, (keys[i] - low) * scale)));
    }
}

void find_cells(WrappedGrid grid, const Vec2* positions, std::size_t count, std::uint32_t* cells) {
    std::transform(positions, positions + count, cells, [grid](Vec2 position) { return grid.cell_of(position); });
}

void matrices(const Vec2* scales, const float* angles, std::size_t count, Mat2* out) {
    std::transform(scales, scales + count, angles, out,
                   [](Vec2 scale, float angle) { return matrix_of({.scale = scale, .rotation = angle}, YAxis::down); });
}

} // namespace

const SpriteKernels scalar_sprite_kernels{cull,       match_flags, is_run,   is_sequence, bounds_of,
                                          are_finite, copy_finite, quantise, find_cells,  matrices};

#ifdef FLIPSHEET_HIGHWAY
bool use_vector_kernels() noexcept {
    static const bool chosen = std::getenv("FLIPSHEET_SCALAR") == nullptr;
    return chosen;
}
const SpriteKernels& sprite_kernels() noexcept {
    return use_vector_kernels() ? vector_sprite_kernels : scalar_sprite_kernels;
}
#else
const SpriteKernels& sprite_kernels() noexcept { return scalar_sprite_kernels; }
#endif

} // namespace flipsheet
