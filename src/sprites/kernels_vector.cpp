#include "sprites/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sprites/kernels_vector.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "sprites/mask_bits_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace flipsheet::HWY_NAMESPACE {

void cull(const Frustum& view, const Vec2* positions, const float* own_radii, float radius, std::size_t count,
          std::uint8_t* inside, std::uint8_t* nearby) {
    const hn::CappedTag<float, 8> d;
    const Frustum frustum = view; // A copy, which the stores cannot alias.
    for (std::size_t first = 0; first < count; first += 8) {
        unsigned inside_bits = 0;
        unsigned nearby_bits = 0;
        for (std::size_t i = 0; i < 8; i += hn::Lanes(d)) {
            hn::Vec<decltype(d)> x;
            hn::Vec<decltype(d)> y;
            const auto radii = own_radii != nullptr ? hn::LoadU(d, own_radii + first + i) : hn::Set(d, radius);
            hn::LoadInterleaved2(d, &positions[first + i].x, x, y);
            const auto at = [&](const Frustum::Form& form) HWY_ATTR {
                return hn::Add(hn::Add(hn::Mul(hn::Set(d, form.per_x), x), hn::Mul(hn::Set(d, form.per_y), y)),
                               hn::Set(d, form.base));
            };
            const auto beyond_x = hn::Sub(hn::Abs(at(frustum.x)), at(frustum.w));
            const auto beyond_y = hn::Sub(hn::Abs(at(frustum.y)), at(frustum.w));
            inside_bits |= mask_bits(d, hn::And(hn::Lt(beyond_x, hn::Zero(d)), hn::Lt(beyond_y, hn::Zero(d)))) << i;
            nearby_bits |= mask_bits(d, hn::And(hn::Lt(beyond_x, hn::Mul(radii, hn::Set(d, frustum.slack.x))),
                                                hn::Lt(beyond_y, hn::Mul(radii, hn::Set(d, frustum.slack.y)))))
                           << i;
        }
        inside[first / 8] = static_cast<std::uint8_t>(inside_bits);
        nearby[first / 8] = static_cast<std::uint8_t>(nearby_bits);
    }
}

void match_flags(const Flags* flags, std::size_t count, Flags mask, Flags wanted, std::uint8_t* bits) {
    const hn::CappedTag<Flags, 8> d;
    for (std::size_t first = 0; first < count; first += 8) {
        unsigned byte = 0;
        for (std::size_t i = 0; i < 8; i += hn::Lanes(d)) {
            const auto masked = hn::And(hn::LoadU(d, flags + first + i), hn::Set(d, mask));
            byte |= mask_bits(d, hn::Eq(masked, hn::Set(d, wanted))) << i;
        }
        bits[first / 8] = static_cast<std::uint8_t>(byte);
    }
}

bool is_run(const SpriteId* ids, const HandleEntry* entries, std::size_t count) {
    // As little-endian words, an id is its index and then its generation, and an entry its generation and then its
    // place.
    const hn::CappedTag<std::uint64_t, 8> d;
    auto slots = hn::Iota(d, ids[0].index);
    auto places = hn::Iota(d, entries[0].place);
    auto differences = hn::Zero(d);
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        const auto id = hn::LoadU(d, reinterpret_cast<const std::uint64_t*>(ids + i));
        const auto entry = hn::LoadU(d, reinterpret_cast<const std::uint64_t*>(entries + i));
        differences = hn::Or(differences, hn::Xor(id, hn::Or(hn::ShiftLeft<32>(entry), slots)));
        differences = hn::Or(differences, hn::Xor(hn::ShiftRight<32>(entry), places));
        slots = hn::Add(slots, hn::Set(d, hn::Lanes(d)));
        places = hn::Add(places, hn::Set(d, hn::Lanes(d)));
    }
    return hn::AllTrue(d, hn::Eq(differences, hn::Zero(d)));
}

bool is_sequence(const SpriteId* ids, std::size_t count) {
    const hn::CappedTag<std::uint64_t, 8> d;
    auto wanted = hn::Iota(d, std::uint64_t{ids[0].generation} << 32U | ids[0].index);
    auto differences = hn::Zero(d);
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        differences =
            hn::Or(differences, hn::Xor(hn::LoadU(d, reinterpret_cast<const std::uint64_t*>(ids + i)), wanted));
        wanted = hn::Add(wanted, hn::Set(d, hn::Lanes(d)));
    }
    return hn::AllTrue(d, hn::Eq(differences, hn::Zero(d)));
}

Bounds bounds_of(const void* positions, std::size_t count, Vec2* copy) {
    // Even lanes have x, and odd lanes y. The last vector overlaps the one before.
    const hn::CappedTag<float, 8> d;
    const std::size_t per_vector = hn::Lanes(d) / 2;
    if (per_vector == 0 || count < 2 * per_vector) {
        return scalar_sprite_kernels.bounds(positions, count, copy);
    }
    const auto* const numbers = static_cast<const float*>(positions);
    auto low = hn::LoadU(d, numbers);
    auto high = low;
    auto products = hn::Zero(d);
    for (std::size_t i = 0; i < count; i += 2 * per_vector) {
        const std::size_t next = std::min(i, count - 2 * per_vector);
        const auto first = hn::LoadU(d, numbers + 2 * next);
        const auto second = hn::LoadU(d, numbers + 2 * (next + per_vector));
        if (copy != nullptr) {
            hn::StoreU(first, d, &copy[next].x);
            hn::StoreU(second, d, &copy[next + per_vector].x);
        }
        low = hn::Min(low, hn::Min(first, second));
        high = hn::Max(high, hn::Max(first, second));
        products = hn::Or(products, hn::Or(hn::Mul(first, hn::Zero(d)), hn::Mul(second, hn::Zero(d))));
    }
    std::array<Vec2, 8> extremes{};
    hn::StoreU(hn::Add(low, products), d, &extremes[0].x);
    hn::StoreU(hn::Add(high, products), d, &extremes[per_vector].x);
    return scalar_sprite_kernels.bounds(extremes.data(), 2 * per_vector, nullptr);
}

bool are_finite(const std::byte* numbers, std::size_t count) {
    const hn::ScalableTag<float> d;
    const std::size_t lanes = hn::Lanes(d);
    auto products = hn::Zero(d); // Zero times a number is zero, unless the number is not finite.
    std::size_t i = 0;
    for (; i + 4 * lanes <= count; i += 4 * lanes) {
        const auto product = [&](std::size_t vector) HWY_ATTR {
            return hn::Mul(hn::LoadU(d, reinterpret_cast<const float*>(numbers) + i + vector * lanes), hn::Zero(d));
        };
        products = hn::Or(products, hn::Or(hn::Or(product(0), product(1)), hn::Or(product(2), product(3))));
    }
    return scalar_sprite_kernels.are_finite(numbers + i * sizeof(float), count - i) &&
           hn::AllTrue(d, hn::Eq(products, hn::Zero(d)));
}

bool copy_finite(const std::byte* from, std::size_t count, float* to) {
    const hn::ScalableTag<float> d;
    const std::size_t lanes = hn::Lanes(d);
    std::size_t i = 0;
    for (; i + 2 * lanes <= count; i += 2 * lanes) {
        const auto first = hn::LoadU(d, reinterpret_cast<const float*>(from) + i);
        const auto second = hn::LoadU(d, reinterpret_cast<const float*>(from) + i + lanes);
        if (!hn::AllTrue(d, hn::Eq(hn::Mul(first, hn::Zero(d)), hn::Mul(second, hn::Zero(d))))) {
            return false;
        }
        hn::StoreU(hn::Add(first, hn::Zero(d)), d, to + i);
        hn::StoreU(hn::Add(second, hn::Zero(d)), d, to + i + lanes);
    }
    return scalar_sprite_kernels.copy_finite(from + i * sizeof(float), count - i, to + i);
}

void quantise(const float* keys, std::size_t count, float low, float scale, float last, std::uint32_t* numbers) {
    const hn::ScalableTag<float> d;
    const hn::RebindToSigned<decltype(d)> whole;
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
        const auto scaled = hn::Mul(hn::Sub(hn::LoadU(d, keys + i), hn::Set(d, low)), hn::Set(d, scale));
        const auto limited = hn::Min(hn::Max(scaled, hn::Zero(d)), hn::Set(d, last));
        hn::StoreU(hn::ConvertTo(whole, limited), whole, reinterpret_cast<std::int32_t*>(numbers) + i);
    }
    scalar_sprite_kernels.quantise(keys + i, count - i, low, scale, last, numbers + i);
}

void find_cells(WrappedGrid grid, const Vec2* positions, std::size_t count, std::uint32_t* cells) {
    const hn::ScalableTag<float> d;
    const hn::RebindToSigned<decltype(d)> whole;
    const auto column_bits = static_cast<int>(std::countr_zero(grid.columns));
    const auto limit = hn::Set(d, WrappedGrid::most_cells);
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
        auto x = hn::Zero(d);
        auto y = x;
        hn::LoadInterleaved2(d, &positions[i].x, x, y);
        x = hn::Clamp(hn::Mul(x, hn::Set(d, grid.cells_per_unit)), hn::Neg(limit), limit);
        y = hn::Clamp(hn::Mul(y, hn::Set(d, grid.cells_per_unit)), hn::Neg(limit), limit);
        const auto column =
            hn::And(hn::ConvertTo(whole, x), hn::Set(whole, static_cast<std::int32_t>(grid.columns - 1)));
        const auto row = hn::And(hn::ConvertTo(whole, y), hn::Set(whole, static_cast<std::int32_t>(grid.rows - 1)));
        hn::StoreU(hn::Or(hn::ShiftLeftSame(row, column_bits), column), whole,
                   reinterpret_cast<std::int32_t*>(cells) + i);
    }
    scalar_sprite_kernels.find_cells(grid, positions + i, count - i, cells + i);
}

void matrices(const Vec2* scales, const float* angles, std::size_t count, Mat2* out) {
    namespace series = turn_series;
    const hn::CappedTag<float, 8> d;
    const hn::RebindToSigned<decltype(d)> whole;
    const std::size_t end = count - count % hn::Lanes(d);
    // This is `turn_of` in two loops, since the processor overlaps short chains of operations better than a long one.
    alignas(32) std::array<float, chunk_rows> rests;           // NOLINT: written before it is read.
    alignas(32) std::array<std::int32_t, chunk_rows> quarters; // NOLINT
    for (std::size_t i = 0; i < end; i += hn::Lanes(d)) {
        prefetch_beyond(angles + i, chunk_rows * sizeof(float)); // Most likely those of the next call.
        prefetch(scales + i);
        prefetch(out + i);
        prefetch(out + i + hn::Lanes(d) / 2);
        auto x = hn::LoadU(d, angles + i);
        x = hn::IfThenElseZero(hn::Lt(hn::Abs(x), hn::Set(d, series::greatest_angle)), x);
        const auto steps = hn::ConvertTo(
            whole, hn::Add(hn::Mul(x, hn::Set(d, series::quarters_per_radian)), hn::CopySign(hn::Set(d, 0.5F), x)));
        for (const float term : series::quarter) {
            x = hn::Sub(x, hn::Mul(hn::ConvertTo(d, steps), hn::Set(d, term)));
        }
        hn::Store(x, d, &rests[i]);
        hn::Store(steps, whole, &quarters[i]);
    }
    for (std::size_t i = 0; i < end; i += hn::Lanes(d)) {
        const auto x = hn::Load(d, &rests[i]);
        const auto square = hn::Mul(x, x);
        const auto sum = [&](const std::array<float, 4>& terms) HWY_ATTR {
            auto total = hn::Set(d, terms[0]);
            for (const float term : {terms[1], terms[2], terms[3], 1.0F}) {
                total = hn::Add(hn::Mul(total, square), hn::Set(d, term));
            }
            return total;
        };
        const auto rest_sin = hn::Mul(sum(series::sin), x);
        const auto rest_cos = sum(series::cos);
        const auto after = [&](auto steps) HWY_ATTR { // SVE's vectors cannot be captured by value.
            const auto value =
                hn::IfThenElse(hn::RebindMask(d, hn::TestBit(steps, hn::Set(whole, 1))), rest_cos, rest_sin);
            return hn::IfThenElse(hn::RebindMask(d, hn::TestBit(steps, hn::Set(whole, 2))), hn::Sub(hn::Zero(d), value),
                                  value);
        };
        const auto sin = after(hn::Load(whole, &quarters[i]));
        const auto cos = after(hn::Add(hn::Load(whole, &quarters[i]), hn::Set(whole, 1)));
        hn::Vec<decltype(d)> wide;
        hn::Vec<decltype(d)> tall;
        hn::LoadInterleaved2(d, &scales[i].x, wide, tall);
        hn::StoreInterleaved4(hn::Mul(cos, wide), hn::Mul(sin, wide), hn::Mul(hn::Sub(hn::Zero(d), sin), tall),
                              hn::Mul(cos, tall), d, &out[i].x.x);
    }
    scalar_sprite_kernels.matrices(scales + end, angles + end, count - end, out + end);
}

} // namespace flipsheet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flipsheet {

HWY_EXPORT(cull);
HWY_EXPORT(match_flags);
HWY_EXPORT(is_run);
HWY_EXPORT(is_sequence);
HWY_EXPORT(bounds_of);
HWY_EXPORT(are_finite);
HWY_EXPORT(copy_finite);
HWY_EXPORT(quantise);
HWY_EXPORT(find_cells);
HWY_EXPORT(matrices);

const SpriteKernels vector_sprite_kernels{
    [](const Frustum& frustum, auto... arguments) { return HWY_DYNAMIC_DISPATCH(cull)(frustum, arguments...); },
    FLIPSHEET_DISPATCH(match_flags),
    FLIPSHEET_DISPATCH(is_run),
    FLIPSHEET_DISPATCH(is_sequence),
    FLIPSHEET_DISPATCH(bounds_of),
    FLIPSHEET_DISPATCH(are_finite),
    FLIPSHEET_DISPATCH(copy_finite),
    FLIPSHEET_DISPATCH(quantise),
    FLIPSHEET_DISPATCH(find_cells),
    FLIPSHEET_DISPATCH(matrices)};

} // namespace flipsheet
#endif
