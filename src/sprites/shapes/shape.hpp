#pragma once

#include "math/geometry_fields.hpp"
#include "sheet/frame_map.hpp"
#include "sprites/shapes/part.hpp"
#include "sprites/store/sheet_table.hpp"

#include <flipsheet/sprites/overlay.hpp>

#include <functional>

namespace flipsheet {

class AnimationSystem;
class SpriteStore;
class Shape;

/// The measurements of a sprite's *picture*, which is its frame or its shape. In pixels from the picture's top left.
struct Layout {
    Vec2 size{};
    Vec2 pivot{};
    Bounds bounds{}; ///< What `Scene::bounds` gives.
    Bounds drawn{};  ///< What searches test.
    Bounds extent{}; ///< It holds all that is drawn.
};

/// A place where something can be attached, in a sprite's own pixels.
struct Socket {
    Vec2 point{};
    Vec2 direction{1, 0}; ///< A unit vector, along which the x axis of what is attached goes.
};

/// The frame of a marker that a sprite has passed.
struct PassedFrame {
    Location at{};
    std::uint32_t frame = 0;
};

/// The sprite that a shape is asked about.
struct ShapeContext {
    const SpriteStore& store;
    Location at;
    const SheetArt& art;
    std::uint32_t frame;
    float detail = 1;     ///< About how many pixels of the screen one of its own takes, if it `has_detail`.
    PassedFrame passed{}; ///< For `Shape::box`, a sprite that is taken to be at the start of that frame.
};

/// Where content has gone. Each function gives a null id, or `no_frame`, for what is lost.
struct ContentMap {
    std::function<SheetId(SheetId)> sheet = std::identity();
    std::function<std::uint32_t(SheetId, std::uint32_t)> frame = [](SheetId, std::uint32_t same) { return same; };
    std::function<ClipId(ClipId)> clip = std::identity();
};

/// Keeps lists of parts for shapes that look alike, so that a sprite's can be found without asking its own shape.
class SharedParts {
public:
    /// What the sprite's shape would now list; or null, if that is not kept here.
    virtual const PartList* find(const ShapeContext& sprite) = 0;

protected:
    ~SharedParts() = default;
};

/// A shape that has more is *large*.
inline constexpr std::size_t most_parts_of_a_small_shape = 256;

/// What a shape comes to, for one version of it.
struct ShapeFacts {
    Layout layout{};
    /// How much further from its pivot it may reach when the sprite shows another frame.
    float other_frames = 0;
    /// It has so many parts that a view lists only those near it.
    bool is_large = false;
    /// Its `phase` may change.
    bool has_phases = false;
    /// Its parts depend on `ShapeContext::detail`.
    bool has_detail = false;
    /// Its layout is the same for all its phases, so what `Scene::bounds` gives and searches test follows its parts.
    bool is_measured_by_parts = false;
    /// It reaches no further than its sheet says that its frames do.
    bool stays_within_frames = false;
    /// Unless it is null, its parts may be found there, until it is edited or any sheet changes.
    SharedParts* shared = nullptr;
    /// If it draws at places of the world, wherever its sprite now is, this holds all of those.
    std::optional<Bounds> left_behind{};
    /// How many letters it has, if it shows only the first `property::Letters` of them.
    std::size_t letters = 0;
};

/// One class of shapes.
struct ShapeKind {
    std::string_view tag; ///< Of its section in a snapshot.
    std::unique_ptr<Shape> (*make)();
    bool fits_any_sheet = false; ///< Otherwise a sprite that goes to another sheet loses it.
    /// A query finds it only if it names layers, and then only where it has a part.
    bool is_scenery = false;
    /// It may draw frames that are not those of its sprite's `Sheet`, so it is told of changes to any.
    bool borrows = false;
    bool is_fluid = false;   ///< As in `flag::fluid`.
    bool keeps_path = false; ///< As in `flag::keeps_path`.
    /// Unless this is null, each sprite of a sheet for which it is true has such a shape, if it has no other.
    bool (*is_for)(const Sheet&) = nullptr;
    /// Unless this is null, that holds only while the sprite shows a frame for which this is true.
    bool (*is_for_frame)(const Sheet&, int) = nullptr;
    /// What a sheet has as its content, if the kind is for all of its sprites.
    std::shared_ptr<SheetContent> (*make_content)(const AnimationSystem&) = nullptr;
};

/// All that this build has, for reading snapshots. They are listed above the folders that define them.
std::span<const ShapeKind* const> shape_kinds() noexcept;

/// What a sprite draws in place of its frame, as any number of parts. In all else it is still one sprite. Its layout
/// and its parts are kept, and are asked for again only when it is edited, or its sprite's frame or its phase changes.
///
/// A class of shapes also has a `static const ShapeKind kind`. Its objects are reused, so whoever gets one from
/// `Sprites::edit_shape` sets all of it.
class Shape {
public:
    virtual ~Shape() = default;

    /// Comes before `list`, which may rely on what this leaves in the shape.
    virtual ShapeFacts lay_out(const ShapeContext& sprite) = 0;
    /// Appends, from the bottom up, at least the parts that reach into `area`, whose sides may be as far as ±1e30.
    /// Both are measured from the pivot of its layout.
    virtual void list(const ShapeContext& sprite, const Bounds& area, std::vector<Part>& parts) const = 0;
    /// `list` is about to be called, so it asks for any memory of its own that that will write.
    virtual void prefetch() const noexcept {}
    /// What it draws in place of any parts, until this is called again; or null.
    [[nodiscard]] virtual const Swarm* swarm(const ShapeContext& /*sprite*/) const { return nullptr; }
    /// A socket that it has beside those of its frame. It has just been laid out, as for the next two.
    [[nodiscard]] virtual std::optional<Socket> socket(const ShapeContext& /*sprite*/,
                                                       std::string_view /*name*/) const {
        return std::nullopt;
    }
    [[nodiscard]] virtual std::optional<Box> box(const ShapeContext& /*sprite*/, std::string_view /*name*/) const {
        return std::nullopt;
    }
    /// Appends what the debug overlay shows of it.
    virtual void sketch(const ShapeContext& /*sprite*/, const Overlay& /*overlay*/,
                        std::vector<Line>& /*lines*/) const {}
    /// A number that differs whenever its parts have changed by themselves, as those of animated tiles do.
    [[nodiscard]] virtual std::uint64_t phase(const ShapeContext& /*sprite*/) const { return 0; }
    /// Whether it goes by the shared clock of its sprite's time group.
    [[nodiscard]] virtual bool is_timed() const noexcept { return false; }
    /// For a shape that `borrows`, when any content may have changed.
    virtual void follow_content(const ContentMap& /*content*/) {}
    /// For a shape that holds the numbers of frames, when those have changed.
    virtual void follow_frames(const FrameMap& /*frames*/) {}

    /// For a kind that `is_for` some sheets, sets all of it to what a new sprite has.
    virtual void reset() {}
    virtual void save(Writer& out) const = 0;
    /// Replaces all of it by what `save` wrote, trusting none of that.
    virtual void load(Reader& in) = 0;
};

template <class Kind> std::unique_ptr<Shape> make_shape() { return std::make_unique<Kind>(); }

} // namespace flipsheet
