#include "sprites/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sprites/kernels_vector.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace flipsheet::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void cull(const Frustum& view, const Vec2* centres, const float* radii, std::size_t count, std::uint8_t* bits) {
    const hn::CappedTag<float, 8> d;
    const std::size_t lanes = hn::Lanes(d);
    const Frustum frustum = view; // A copy, which the stores cannot alias.
    const std::size_t whole = count / 8 * 8;
    for (std::size_t first = 0; first < whole; first += 8) {
        unsigned byte = 0;
        for (std::size_t i = first; i < first + 8; i += lanes) {
            hn::Vec<decltype(d)> x;
            hn::Vec<decltype(d)> y;
            hn::LoadInterleaved2(d, &centres[i].x, x, y);
            const auto radius = hn::LoadU(d, radii + i);
            const auto at = [&](const Frustum::Form& form) HWY_ATTR {
                return hn::Add(hn::Add(hn::Mul(hn::Set(d, form.per_x), x), hn::Mul(hn::Set(d, form.per_y), y)),
                               hn::Set(d, form.base));
            };
            const auto within = [&](const Frustum::Form& form, float slack) HWY_ATTR {
                return hn::Lt(hn::Sub(hn::Abs(at(form)), at(frustum.w)), hn::Mul(radius, hn::Set(d, slack)));
            };
            std::array<std::uint8_t, 8> seen{};
            hn::StoreMaskBits(d, hn::And(within(frustum.x, frustum.slack.x), within(frustum.y, frustum.slack.y)),
                              seen.data());
            byte |= unsigned{seen[0]} << (i - first);
        }
        bits[first / 8] = static_cast<std::uint8_t>(byte);
    }
    scalar_sprite_kernels.cull(frustum, centres + whole, radii + whole, count - whole, bits + whole / 8);
}

bool is_run(const SpriteId* ids, const Tag* tags, std::size_t count) {
    // As little-endian words, an id is its index and then its generation, and a tag its generation and then its group.
    const hn::CappedTag<std::uint64_t, 8> d;
    const auto alive_and_group = hn::Set(d, 0xFFFF'0000'0001U);
    const auto wanted = hn::Set(d, std::uint64_t{tags[0].group} << 32U | 1U);
    auto slots = hn::Iota(d, ids[0].index);
    auto differences = hn::Zero(d);
    for (std::size_t i = 0; i < count; i += hn::Lanes(d)) {
        const auto id = hn::LoadU(d, reinterpret_cast<const std::uint64_t*>(ids + i));
        const auto tag = hn::LoadU(d, reinterpret_cast<const std::uint64_t*>(tags + i));
        differences = hn::Or(differences, hn::Xor(id, hn::Or(hn::ShiftLeft<32>(tag), slots)));
        differences = hn::Or(differences, hn::Xor(hn::And(tag, alive_and_group), wanted));
        slots = hn::Add(slots, hn::Set(d, hn::Lanes(d)));
    }
    return hn::AllTrue(d, hn::Eq(differences, hn::Zero(d)));
}

} // namespace flipsheet::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace flipsheet {

HWY_EXPORT(cull);
HWY_EXPORT(is_run);

const SpriteKernels vector_sprite_kernels{
    [](const Frustum& frustum, auto centres, auto radii, auto count, auto bits) {
        HWY_DYNAMIC_DISPATCH(cull)(frustum, centres, radii, count, bits);
    },
    [](auto ids, auto tags, auto count) { return HWY_DYNAMIC_DISPATCH(is_run)(ids, tags, count); }};

} // namespace flipsheet
#endif
