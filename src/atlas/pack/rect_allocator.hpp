#pragma once

#include <flipsheet/math/geometry.hpp>

#include <optional>
#include <set>
#include <vector>

namespace flipsheet {

/// Gives out rectangles of one square page, and takes them back. It keeps them within a small *extent* at the top left,
/// so that a texture need cover only that.
///
/// The page is a tree of cuts. A rectangle takes a strip of its own height from some free part, and the left end of
/// that. When both sides of a cut are free again, they are one part again.
class RectAllocator {
public:
    using Handle = int;

    explicit RectAllocator(int side);

    /// Nothing if there is no room.
    std::optional<Handle> place(Size size);
    [[nodiscard]] Point corner(Handle handle) const noexcept { return {parts_[handle].rect.x, parts_[handle].rect.y}; }
    void remove(Handle handle);

    /// It holds all the rectangles. `place` widens it only if it must. The caller may set it to any that holds them.
    Size extent{};

private:
    static constexpr Handle none = -1;
    struct Part {
        Rect rect;
        Handle whole = none; ///< That it was cut from.
        Handle rest = none;  ///< The other side of that cut.
    };

    Handle add(const Part& part);
    /// Cuts a part that is not free down to `kept`, frees what is left over, and returns the kept side.
    Handle cut(Handle whole, const Rect& kept, const Rect& left_over);

    std::vector<Part> parts_;
    std::vector<Handle> unused_;
    std::set<std::pair<int, Handle>> free_; ///< By height.
};

} // namespace flipsheet
