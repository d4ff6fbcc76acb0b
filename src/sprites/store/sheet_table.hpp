#pragma once

#include "core/name_table.hpp"
#include "sprites/store/columns.hpp"

#include <flipsheet/sheet/sheet.hpp>

#include <memory>
#include <vector>

namespace flipsheet {

struct ShapeKind;
struct Unmatched;

/// What a sheet's shapes are made from, beyond its frames: a font, a tile map or a skeleton.
class SheetContent {
public:
    virtual ~SheetContent() = default;
    /// The sheet has been given new art, or more frames.
    virtual void follow_art(const Sheet& /*sheet*/) {}
    /// The sprites have been replaced by those of a saved game, which may have been made with other content.
    virtual void follow_saved_game(Unmatched& /*unmatched*/) {}
    /// It has asked for this, with `SheetTable::ask_to_tidy`. It may drop frames that it has added.
    virtual void tidy() {}
    /// How far from a frame's pivot the shape that the sheet gives its sprites may draw.
    [[nodiscard]] virtual float reach_of(int /*frame*/) const noexcept { return 0; }
    /// Whether its frames lie side by side along edges within them, as diamonds do. No filter may open a seam there.
    [[nodiscard]] virtual bool frames_interlock() const noexcept { return false; }
};

/// What sprites need of one sheet.
struct SheetArt {
    const Sheet* sheet = nullptr;
    std::span<const Frame> frames{};
    const Atlas* atlas = nullptr; ///< What is drawn from: the sheet's, or one in which its content has added frames.
    std::uint64_t version = 0;    ///< That of the table, when `atlas` last changed.
    std::uint64_t order = 0;      ///< Greater for a sheet that was added later.
    std::vector<float> radii{};   ///< How far from its pivot each frame draws, or has a box or a socket.
    float max_radius = 0;
    /// From the top left of any frame: an area that holds all that, one that holds its pivot, and one for its size.
    Bounds extent{}, pivots{}, sizes{};
    std::shared_ptr<SheetContent> content{}; ///< It stays through new art.
    const ShapeKind* shape = nullptr; ///< That of its sprites, unless they have another. It goes with the content.
    const ShapeKind* frame_shape = nullptr; ///< It takes the place of that for some frames.
    /// The sockets that have been asked for. A frame that lacks one has NaN.
    std::vector<std::pair<NameId, std::vector<Vec2>>> sockets{};
};

/// How far beyond its frame a sprite may draw, for an outline, a soft edge and snapping.
inline constexpr float drawn_margin = 2;

/// No point of one area is further than this from any point of the other.
float greatest_distance(const Bounds& a, const Bounds& b) noexcept;

/// The sheets that sprites can show, by the index of their id.
class SheetTable {
public:
    explicit SheetTable(const NameTable& names) : names_(&names) {}

    const SheetArt& operator[](SheetIndex index) const noexcept { return sheets_[index]; }
    /// One more than the greatest index, used or not.
    [[nodiscard]] std::size_t capacity() const noexcept { return sheets_.size(); }
    [[nodiscard]] std::string_view text(Name name) const noexcept { return names_->text(name); }
    /// Differs after any change.
    [[nodiscard]] std::uint64_t version() const noexcept { return version_; }
    [[nodiscard]] std::vector<Atlas> atlases() const;
    [[nodiscard]] bool any_gives_shapes() const noexcept {
        return std::ranges::any_of(sheets_, [](const SheetArt& art) { return art.shape != nullptr; }) ||
               any_has_frame_shapes();
    }
    [[nodiscard]] bool any_has_frame_shapes() const noexcept { return with_frame_shapes_ > 0; }

    /// Adds a sheet on top of the others, or gives one new art. The sheet stays at its address until it is removed.
    void set(SheetIndex index, const Sheet& sheet);
    /// For a sheet that has only gained frames. Returns whether they go beyond the measurements of the others.
    bool extend(SheetIndex index);
    void remove(SheetIndex index) noexcept;
    /// The atlas begins with the sheet's own frames, and stays at its address until the sheet changes.
    void draw_from(SheetIndex index, const Atlas& atlas) noexcept {
        sheets_[index].atlas = &atlas;
        sheets_[index].version = ++version_;
    }
    void ask_to_tidy() noexcept { is_untidy_ = true; }
    /// Tidies all content, if any has asked for that, and returns whether it has.
    bool tidy();
    void set_content(SheetIndex index, std::shared_ptr<SheetContent> content,
                     const ShapeKind* shape = nullptr) noexcept {
        sheets_[index].shape = shape;
        sheets_[index].content = std::move(content);
    }

    /// Where a frame has a socket; nothing if it lacks it.
    std::optional<Vec2> socket(SheetIndex index, Name name, std::uint32_t frame);

private:
    const NameTable* names_;
    std::vector<SheetArt> sheets_;
    std::uint64_t version_ = 0;
    std::size_t with_frame_shapes_ = 0;
    bool is_untidy_ = false;
};

} // namespace flipsheet
