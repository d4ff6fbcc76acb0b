#pragma once

#include "core/name_table.hpp"
#include "sprites/store/columns.hpp"

#include <flipsheet/sheet/sheet.hpp>

#include <algorithm>
#include <vector>

namespace flipsheet {

class PartSource;

/// What sprites need of one sheet, in arrays by frame.
struct SheetArt {
    const Sheet* sheet = nullptr;
    std::span<const Frame> frames{};
    std::uint64_t order = 0;    ///< Greater for a sheet that was added later.
    std::vector<float> radii{}; ///< How far from its pivot each frame draws.
    /// The same, or as far as any of the frame's boxes goes if that is further.
    std::vector<float> search_radii{};
    float min_radius = std::numeric_limits<float>::max();
    float max_radius = 0;
    float max_search_radius = 0;
    float max_diagonal = 0;       ///< Of any frame, untrimmed, or any nine-slice.
    float max_pivot_fraction = 0; ///< The furthest that any pivot is from its frame's top left, in frames.
    std::shared_ptr<const PartSource> source{}; ///< It stays through new art.
    /// The sockets that something has been attached to. A frame that lacks one has NaN.
    std::vector<std::pair<NameId, std::vector<Vec2>>> sockets{};
};

/// A frame's pivot, as a fraction of its untrimmed size.
inline Vec2 pivot_fraction(const Frame& frame) noexcept {
    return {frame.pivot.x / static_cast<float>(std::max(frame.size.width, 1)),
            frame.pivot.y / static_cast<float>(std::max(frame.size.height, 1))};
}

/// The sheets that sprites can show, by the index of their id.
class SheetTable {
public:
    explicit SheetTable(const NameTable& names) : names_(&names) {}

    const SheetArt& operator[](SheetIndex index) const noexcept { return sheets_[index]; }
    /// One more than the greatest index, used or not.
    [[nodiscard]] std::size_t capacity() const noexcept { return sheets_.size(); }
    [[nodiscard]] std::string_view name(NameId id) const noexcept { return names_->text(id); }
    /// Differs after any change.
    [[nodiscard]] std::uint64_t version() const noexcept { return version_; }
    [[nodiscard]] std::vector<Atlas> atlases() const;

    /// Adds a sheet on top of the others, or gives one new art. The sheet stays at its address until it is removed.
    void set(SheetIndex index, const Sheet& sheet);
    /// For a sheet that has only gained frames.
    void extend(SheetIndex index);
    void remove(SheetIndex index) noexcept;
    void set_source(SheetIndex index, std::shared_ptr<const PartSource> source) noexcept {
        sheets_[index].source = std::move(source);
    }

    /// Where a frame has a socket, whose name is not empty. NaN if the frame lacks it.
    Vec2 socket(SheetIndex index, NameId socket_name, std::uint32_t frame);

private:
    const NameTable* names_;
    std::vector<SheetArt> sheets_;
    std::uint64_t version_ = 0;
};

} // namespace flipsheet
