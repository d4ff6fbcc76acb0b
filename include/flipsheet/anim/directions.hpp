#pragma once

#include <flipsheet/core/export.hpp>
#include <flipsheet/core/id.hpp>

#include <span>
#include <vector>

namespace flipsheet {

/// One animation drawn from several sides.
class FLIPSHEET_ANIM_API Directions {
public:
    struct Facing {
        ClipId clip{};
        bool mirrored = false;
    };

    /// Takes the clips of evenly spaced facings, the first to the right and the rest clockwise on screen: four are
    /// right, down, left, up. A null one is the facing opposite in x, mirrored. Throws `Error` if that is missing too.
    explicit Directions(std::span<const ClipId> clips);

    /// The facings in order, with each null one replaced by its mirrored opposite.
    [[nodiscard]] std::span<const Facing> facings() const noexcept { return facings_; }

    /// The number of the facing nearest to a heading (x right, y down). The `current` one, if any, is kept for a
    /// heading of zero and up to 4 degrees past its boundary, so that a heading on the boundary does not flicker.
    [[nodiscard]] int choose(float x, float y, int current = -1) const noexcept;

private:
    struct Axis {
        double x;
        double y;
    };
    std::vector<Facing> facings_;
    std::vector<Axis> axes_;
    double keep_cosine_ = 0;
};

} // namespace flipsheet
