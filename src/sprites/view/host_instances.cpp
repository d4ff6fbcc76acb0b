#include "sprites/view/host_instances.hpp"

namespace flipsheet {
namespace {

constexpr Instance default_instance;

/// Replaces an array that is too short by one that repeats a value. Returns whether it was long enough.
template <class Value> bool complete(Strided<const Value>& values, std::size_t count, const Value& otherwise) noexcept {
    const bool given = values.size() >= count;
    values = given ? values : Strided<const Value>(&otherwise, count, 0);
    return given;
}

template <class Record, class Make> void write_each(Range range, Record* out, Make make) noexcept {
    for (std::size_t i = range.first; i < range.end; ++i) {
        *out++ = make(i);
    }
}

} // namespace

HostInstances::HostInstances(const InstanceArrays& arrays) noexcept : arrays_(arrays) {
    const Transform& transform = default_instance.transform;
    complete(arrays_.positions, size(), transform.position);
    has_flips_ |= complete(arrays_.flips_x, size(), transform.flip_x);
    has_flips_ |= complete(arrays_.flips_y, size(), transform.flip_y);
    has_styles_ |= complete(arrays_.scales, size(), transform.scale);
    has_styles_ |= complete(arrays_.rotations, size(), transform.rotation);
    has_styles_ |= complete(arrays_.tints, size(), default_instance.tint);
    has_effects_ = complete(arrays_.effects, size(), default_instance.effects);
}

HostInstances::HostInstances(std::span<const Instance> instances) noexcept : has_flips_(true) {
    const Instance& first = instances.empty() ? default_instance : instances.front();
    const auto each = [&]<class Value>(const Value& member) {
        return Strided<const Value>(&member, instances.size(), sizeof first);
    };
    const Transform& transform = first.transform;
    arrays_ = {each(first.frame),      each(transform.position), each(transform.scale), each(transform.rotation),
               each(transform.flip_x), each(transform.flip_y),   each(first.tint),      each(first.effects)};
    for (const Instance& instance : instances) {
        has_styles_ |= !same_bits(StyleRecord{instance.transform.scale, instance.transform.rotation, instance.tint},
                                  StyleRecord{});
        has_effects_ |= !same_bits(instance.effects, default_instance.effects);
    }
}

void HostInstances::write(Range range, Vec2* out) const noexcept {
    if (arrays_.positions.stride() == sizeof(Vec2)) {
        std::memcpy(static_cast<void*>(out), arrays_.positions.address(range.first),
                    (range.end - range.first) * sizeof(Vec2));
        return;
    }
    write_each(range, out, [positions = arrays_.positions](std::size_t i) { return positions[i]; });
}

void HostInstances::write(Range range, const Quad* table, SheetLookup sheet, Quad* out) const noexcept {
    const auto write_with = [&](auto quad_of) {
        write_each(range, out, [=, frames = arrays_.frames](std::size_t i) {
            const auto frame = static_cast<std::uint32_t>(frames[i]);
            return frame < sheet.frames ? quad_of(i, sheet.first + frame) : Quad{};
        });
    };
    if (has_flips_) {
        write_with([table, x = arrays_.flips_x, y = arrays_.flips_y](std::size_t i, QuadCode code) {
            return decode(table, code | (QuadCode{x[i]} | QuadCode{y[i]} << 1U) << Quad::mirror_shift);
        });
    } else {
        write_with([table](std::size_t, QuadCode code) { return table[code]; });
    }
}

void HostInstances::write(Range range, const FrameWindow* table, SheetLookup sheet, FrameWindow* out) const noexcept {
    write_each(range, out, [=, frames = arrays_.frames](std::size_t i) {
        const auto frame = static_cast<std::uint32_t>(frames[i]);
        return frame < sheet.frames ? table[sheet.first + frame] : FrameWindow{};
    });
}

void HostInstances::write(Range range, StyleRecord* out) const noexcept {
    write_each(range, out, [arrays = arrays_](std::size_t i) {
        return StyleRecord{arrays.scales[i], arrays.rotations[i], arrays.tints[i]};
    });
}

void HostInstances::write(Range range, SheetLookup sheet, CostlyEffects& costly, EffectsRecord* out) const noexcept {
    write_each(range, out, [&](std::size_t i) {
        const EffectsRecord record = sheet.record_of(arrays_.effects[i]);
        costly.note(record);
        return record;
    });
}

} // namespace flipsheet
