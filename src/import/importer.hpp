#pragma once

#include "atlas/pack/packer.hpp"
#include "import/parse/encoding.hpp"
#include "import/parse/names.hpp"
#include "import/parse/strings.hpp"
#include "import/source_files.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <variant>

namespace flipsheet::formats {

struct Pair {
    double x = 0;
    double y = 0;
};

/// A frame in a descriptor's own numbers, which need be neither whole nor sane.
struct Region {
    int page = 0;
    Pair at{};      ///< On the page.
    Pair trimmed{}; ///< The size of its pixels, upright.
    Rotation rotation = Rotation::none;
    Pair offset{};
    std::optional<Pair> size{};  ///< Untrimmed.
    std::optional<Pair> pivot{}; ///< In pixels.
    bool flip_x = false;         ///< The whole frame is shown mirrored.
    bool flip_y = false;
};

using AnyShape = std::variant<Rect, Vec2, NineSlice>;

/// What a descriptor says of an image.
struct PageDesc {
    std::string_view named{};
    Pair size{}; ///< Zero if it does not say.
    bool premultiplied = false;
    bool is_only = true; ///< A descriptor's only image may be found by the descriptor's own name.
    std::string_view normal_map{};
};

/// What every format fills in. It keeps the limits, and decodes pages only when all else has been found right.
/// A format adds either pages and regions on them, or pictures.
class Importer : public SourceFiles {
public:
    explicit Importer(const LoadOptions& load_options);

    const LoadOptions& options;
    const Limits& limits;
    Sampling sampling;
    std::optional<Skeleton> skeleton;
    std::vector<FacingSet> facing_sets;
    std::vector<SheetMachine> machines;
    /// The sheet files that led to the file being read, outermost first.
    std::vector<std::filesystem::path> referrers;

    /// Throws `Error` if so many more frames would be over the limit.
    void expect_frames(std::uint64_t count) const;
    /// Counts decoded pixels, and throws `Error` at the limit.
    void spend_pixels(std::uint64_t count);
    /// Counts the frames of clips, markers, boxes and sockets, and throws `Error` at the limit.
    void spend_entries(std::uint64_t count, std::string_view name = {});

    /// Checks an image against the limits without decoding it.
    Size measure(const File& image);
    /// Decodes an image that has been measured, without its key colours, and frees the file.
    Image decode(File& image);
    /// The normal map that the options give an image of that size, measured; null if they give none.
    File* find_normal_map(const std::filesystem::path& image, Size size);
    /// As `decode`, with straight alpha, and it keeps the file. For null, the image has no pixels.
    [[nodiscard]] Image decode_normal_map(const File* map) const;
    void report_progress(std::size_t done, std::size_t total) const;

    /// The same image gives the same page.
    int add_page(File& image, bool premultiplied = false);
    int add_page(const File& descriptor, const PageDesc& page);
    [[nodiscard]] Size page_size(int page) const { return pages_[page].size; }

    /// Adds a part of a page as a frame, and returns its number.
    int add_region(std::string_view name, const Region& region);
    /// Adds an image of its own as a frame, and returns its number.
    int add_picture(std::string_view name, const Image& picture, const Image& normals = {});

    [[nodiscard]] int frame_count() const { return static_cast<int>(frames_.size()); }
    /// Its size and its trim are final, but not its place on a page.
    [[nodiscard]] const Frame& frame(int number) const { return frames_[number]; }
    [[nodiscard]] const std::string& frame_name(int frame) const { return names_[frame]; }
    void set_pivot(int frame, Vec2 pivot) {
        frames_[frame].pivot = pivot;
        with_pivots_.insert(frame);
    }
    /// For clips that have no timing of their own.
    void set_duration(int frame, Time duration) { durations_[frame] = duration; }
    /// A further name of a frame, for `add_numbered_clips`.
    void add_alias(std::string_view name, int frame) { aliases_.emplace_back(to_utf8(name), frame); }
    /// Moves frame i to `places[i]`.
    void reorder(std::span<const int> places);

    /// Gives it the default duration and name if it has none, and another name if its own is taken.
    void add_clip(ClipDesc clip);
    /// The clip `default`, of every frame.
    void add_default_clip(Durations durations = {}, int repeat = 0);
    /// Adobe Animate puts four digits straight after a symbol's name, which may itself end in a digit.
    void note_exporter(std::string_view credit);
    /// The most digits that a frame's number has.
    [[nodiscard]] std::size_t most_digits() const { return most_digits_; }
    /// Makes clips of those frames whose names end in numbers.
    void add_numbered_clips(std::span<const int> frames);
    void add_numbered_clips();
    /// Warns if a clip's frames, which have these numbers, repeat one or seem to lack one.
    void check_numbers(std::string_view clip, std::span<const int> frames, std::span<const double> numbers);
    [[nodiscard]] bool has_clips() const { return !clips_.empty(); }

    /// A box, a socket or a nine-slice, on a range of frames.
    void add_shape(const std::string& name, IndexRange frames, const AnyShape& shape);

    /// A frame's own borders, which are so far in from its left, top, right and bottom.
    void add_borders(int frame, const std::array<double, 4>& borders);

    Sheet finish() &&;

private:
    struct Page {
        File* file;
        Size size;
        bool premultiplied;
        Pair declared{}; ///< The size that a descriptor gives, if that is another.
        File* normal_map = nullptr;
    };
    struct Shape {
        std::string name;
        IndexRange frames;
        AnyShape shape;
    };

    [[nodiscard]] Image keyed(Image image) const;
    int add_frame(std::string_view name, const Frame& frame);
    int whole(double number, std::string_view frame_name);
    void fit_to_page(Frame& frame, std::string_view name);
    File* open_normal_map(const std::filesystem::path& path, Size size);
    [[nodiscard]] std::vector<Image> decode_normal_maps() const;
    void add_mirrored_pages(std::vector<Image>& pages, std::vector<Image>& normal_maps);
    Atlas make_atlas();

    std::vector<Page> pages_;
    std::map<const File*, int> page_numbers_;
    std::optional<Packer> packer_;
    std::vector<Frame> frames_;
    std::vector<std::string> names_;
    std::set<int> with_pivots_;
    std::map<int, Time> durations_;
    std::vector<std::pair<std::string, int>> aliases_;
    std::map<int, std::array<bool, 2>> mirrored_; ///< In x and in y, on the page.
    std::vector<ClipDesc> clips_;
    UniqueNames clip_names_;
    std::vector<Shape> shapes_;
    std::uint64_t pixels_ = 0;
    std::uint64_t entries_ = 0;
    std::size_t most_digits_ = std::string_view::npos;
    bool rounded_ = false;
};

inline constexpr std::string_view nine_slice_warning =
    "nine-slice borders take effect only when the sprite is drawn as a panel";

/// The numbers from `first` to `last`.
std::vector<int> frames_in(IndexRange range);

/// A product that stops at the largest value instead of wrapping.
std::uint64_t times(std::uint64_t a, std::uint64_t b) noexcept;
inline std::uint64_t area_of(Size size) noexcept { return times(size.width, size.height); }

} // namespace flipsheet::formats
