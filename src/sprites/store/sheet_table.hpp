#pragma once

#include "core/name_table.hpp"
#include "sprites/store/columns.hpp"

#include <flipsheet/sheet/sheet.hpp>

#include <vector>

namespace flipsheet {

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
    /// The sockets that something has been attached to. A frame that lacks one has NaN.
    std::vector<std::pair<NameId, std::vector<Vec2>>> sockets{};
};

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

    /// Where a frame has a socket; its pivot for the empty name. NaN if the frame lacks it.
    Vec2 socket(SheetIndex index, NameId socket_name, std::uint32_t frame);

private:
    const NameTable* names_;
    std::vector<SheetArt> sheets_;
    std::uint64_t version_ = 0;
};

} // namespace flipsheet
