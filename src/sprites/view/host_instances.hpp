#pragma once

#include "sprites/view/instance_records.hpp"
#include "sprites/view/row_list.hpp"

#include <span>

namespace flipsheet {

/// Turns the sprites of a host that keeps its own entities into what the vertex shader reads, as `InstanceWriter` does
/// for a scene's. Each call writes the records of a range of them, in order, and never reads `out`.
class HostInstances {
public:
    explicit HostInstances(const InstanceArrays& arrays) noexcept;
    explicit HostInstances(std::span<const Instance> instances) noexcept;

    [[nodiscard]] std::size_t size() const noexcept { return arrays_.frames.size(); }
    [[nodiscard]] bool has_styles() const noexcept { return has_styles_; }
    [[nodiscard]] bool has_effects() const noexcept { return has_effects_; }

    void write(Range range, Vec2* out) const noexcept;
    /// A frame that the sheet lacks gets a blank record.
    void write(Range range, const Quad* table, SheetLookup sheet, Quad* out) const noexcept;
    void write(Range range, const FrameWindow* table, SheetLookup sheet, FrameWindow* out) const noexcept;
    void write(Range range, StyleRecord* out) const noexcept;
    void write(Range range, SheetLookup sheet, CostlyEffects& costly, EffectsRecord* out) const noexcept;

private:
    InstanceArrays arrays_; ///< Each has a value for every sprite.
    bool has_flips_ = false;
    bool has_styles_ = false;
    bool has_effects_ = false;
};

} // namespace flipsheet
