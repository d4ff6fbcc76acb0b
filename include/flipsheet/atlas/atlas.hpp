#pragma once

#include <flipsheet/atlas/image.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace flipsheet {

/// How a packer turned a frame's pixels when it put them on the page.
enum class Rotation : std::uint8_t { none, clockwise, half, counterclockwise };

/// One picture. Every format becomes this record.
struct Frame {
    int page = 0;
    Rect rect{}; ///< The trimmed pixels as they lie on the page, turned. Empty for a blank frame.
    Rotation rotation = Rotation::none;
    Point offset{}; ///< Where the top left of the upright, trimmed pixels goes in the untrimmed frame.
    Size size{};    ///< Untrimmed and upright.
    Vec2 pivot{};   ///< In pixels from the untrimmed top left. A sprite's position is that of its pivot.

    /// The trimmed pixels, upright, within the untrimmed frame.
    [[nodiscard]] constexpr Rect trimmed() const noexcept {
        const bool sideways = rotation == Rotation::clockwise || rotation == Rotation::counterclockwise;
        return {offset.x, offset.y, sideways ? rect.height : rect.width, sideways ? rect.width : rect.height};
    }

    friend bool operator==(const Frame&, const Frame&) = default;
};

enum class Filter : std::uint8_t {
    nearest,
    linear,
    smooth, ///< Pixel art at any scale and angle: flat texels, with seams one screen pixel wide.
    mipmap, ///< Linear, and steady when zoomed out.
};

/// What a filter finds beyond the edge of a frame. It is never a neighbour on the page.
enum class Edge : std::uint8_t {
    clamp, ///< The edge's own texels: tiles join without seams, and outer edges are hard.
    soft,  ///< Transparency: outlines are smooth, and tiles show seams.
};

struct Sampling {
    Filter filter = Filter::nearest;
    Edge edge = Edge::clamp;
    friend bool operator==(Sampling, Sampling) = default;
};

/// Pages and the frames on them. Immutable; copies, and atlases derived `with_` something, share the pixels.
class FLIPSHEET_API Atlas {
public:
    /// Makes an atlas of images, called *pages*, and the frames that lie on them. Throws `Error` if a page's pixels do
    /// not match its size, or a frame lies outside its page.
    Atlas(std::vector<Image> pages, std::vector<Frame> frames);

    /// The images that the frames lie on.
    [[nodiscard]] std::span<const Image> pages() const noexcept;
    /// The frames, in order of their numbers.
    [[nodiscard]] std::span<const Frame> frames() const noexcept;
    /// How the renderer filters the frames.
    [[nodiscard]] Sampling sampling() const noexcept;
    /// The image whose rows are the colours that a sprite can swap to. It has no size if there is none.
    [[nodiscard]] const Image& palette() const noexcept;
    /// The same frames on the normal maps of the pages; nothing if it has none.
    [[nodiscard]] std::optional<Atlas> normals() const;

    /// A copy that has other frames on the same pages. Throws `Error` if a frame lies outside its page.
    [[nodiscard]] Atlas with_frames(std::vector<Frame> frames) const;
    /// A copy that is drawn with another filter and edge.
    [[nodiscard]] Atlas with_sampling(Sampling sampling) const;
    /// A copy that has a palette. Its row 0 lists colours of the art, and each further row what a sprite may show
    /// instead.
    [[nodiscard]] Atlas with_palette(Image palette) const;
    /// A copy that has a *normal map* for each page, of the same size. Each pixel says which way the art faces there:
    /// red to the right of the upright frame, green up, and blue to the viewer. A clear pixel faces the viewer. Throws
    /// `Error` if they do not match the pages.
    [[nodiscard]] Atlas with_normals(std::vector<Image> maps) const;

    /// Does now, on any thread, the work on pixels that an upload needs, so that a renderer has only to hand them to
    /// GL. It serves for copies that have the same sampling too, and holds a second copy of the frames until they are
    /// uploaded. Throws `Error` if a page has no pixels, or a limit for textures is passed.
    void bake() const;

    /// A frame's `rect` as fractions of its page, for drawing it by other means. Empty if there is no such frame.
    [[nodiscard]] Bounds uv(int frame) const noexcept;
    /// A pixel of a frame, counted from its untrimmed top left, with straight alpha. Transparent outside the
    /// frame, and white within the trimmed part if the page is the host's texture.
    [[nodiscard]] Color pixel(int frame, Point point) const noexcept;
    /// A frame upright and untrimmed, with straight alpha. Throws `Error` if there is no such frame.
    [[nodiscard]] Image image(int frame) const;

private:
    friend struct AtlasData;
    explicit Atlas(std::shared_ptr<const struct AtlasData> data) noexcept;
    std::shared_ptr<const AtlasData> data_;
};

} // namespace flipsheet
