#pragma once

#include <flipsheet/anim/clip.hpp>
#include <flipsheet/anim/state_machine.hpp>
#include <flipsheet/atlas/atlas.hpp>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace flipsheet {

/// Cells side by side on a page, from left to right.
struct Strip {
    Point start{}; ///< The top left pixel of the first.
    Size cell{};
    int count = 1;
    int page = 0;

    friend bool operator==(const Strip&, const Strip&) = default;
};

/// What loading found out.
struct SheetInfo {
    std::string format{};                       ///< Such as "aseprite" or "grid".
    double scale = 1;                           ///< The resolution that the file declares; 1 once applied.
    std::vector<std::filesystem::path> files{}; ///< Everything that was read.
    std::vector<std::string> warnings{};        ///< What was guessed or ignored.
    std::vector<int> frames_with_pivots{}; ///< Those to which the file gave one, in order. The rest have their centre.
};

/// A rectangle of a frame that can be drawn at any size: its corners stay as they are, and the rest stretches.
struct NineSlice {
    Rect bounds{}; ///< Both are in pixels from the frame's untrimmed top left.
    Rect center{};
    friend bool operator==(const NineSlice&, const NineSlice&) = default;
};

/// By name, then by frame.
template <class Shape> using Shapes = std::map<std::string, std::map<int, Shape>, std::less<>>;

/// One animation drawn from several sides, as the names of its clips. It can be played wherever a clip can.
struct FacingSet {
    std::string name{};
    /// In the order of `Directions`: four are right, down, left, up. An empty one mirrors the facing opposite in x.
    std::vector<std::string> clips{};
};

/// A `State` that names what it plays.
struct SheetState {
    std::string name{};
    std::string clip{}; ///< A clip or a set of facings.
    Speed speed{};
};

/// A `MachineDesc` whose states name what they play. The first state is the initial one.
struct SheetMachine {
    std::string name{};
    std::vector<SheetState> states{};
    std::vector<Transition> transitions{};

    /// The same machine, with the ids that `clip_id` gives for the names of its clips and sets of facings.
    [[nodiscard]] MachineDesc desc(const std::function<ClipId(const std::string&)>& clip_id) const {
        MachineDesc result{.name = name, .transitions = transitions};
        for (const SheetState& state : states) {
            result.states.push_back({state.name, clip_id(state.clip), state.speed});
        }
        return result;
    }
};

/// An atlas, its named clips, sets of facings and state machines, and each frame's boxes and sockets.
/// A call that throws `Error`, as any does for a frame that does not exist, has changed nothing.
class FLIPSHEET_API Sheet {
public:
    /// `frame_names` is empty, which names each frame by its number, or has one for each.
    explicit Sheet(Atlas atlas, std::vector<std::string> frame_names = {});

    std::string name; ///< Identifies it in saved games. `load` sets it to the file's stem.
    SheetInfo info;

    [[nodiscard]] const Atlas& atlas() const noexcept { return atlas_; }
    [[nodiscard]] int frame_count() const noexcept { return static_cast<int>(frame_names_.size()); }
    [[nodiscard]] std::span<const std::string> frame_names() const noexcept { return frame_names_; }
    /// The first frame of that name.
    [[nodiscard]] std::optional<int> find_frame(std::string_view frame_name) const noexcept;
    /// Makes frames of the strips' cells, reusing any that exist, and returns their numbers for a clip.
    std::vector<int> add_strips(const std::vector<Strip>& strips);

    /// Puts the pivot of each frame that it has so far at a fraction of its untrimmed size: {0.5, 1} is the feet.
    void set_pivot(Vec2 fraction);
    void set_sampling(Sampling sampling);
    /// See `Atlas::with_palette`.
    void set_palette(Image palette);

    /// In the order in which they were added. Their names differ.
    [[nodiscard]] std::span<const Clip> clips() const noexcept;
    /// Null if there is none. Valid until the clips change.
    [[nodiscard]] const Clip* find_clip(std::string_view clip_name) const noexcept;
    /// Throws `Error`, listing the names, if there is none.
    [[nodiscard]] const Clip& clip(std::string_view clip_name) const;
    /// Replaces a clip or a set of facings of the same name.
    void add_clip(ClipDesc desc);
    /// Returns whether there was one. Sets of facings and machines that use it go too.
    bool remove_clip(std::string_view clip_name);
    void add_marker(std::string_view clip_name, Marker marker);
    void add_window(std::string_view clip_name, Window window);
    /// Snaps every clip to a game's tick rate; see `Clip::snapped`.
    void snap_clips(int hz);

    /// Replaces a set of the same name. Throws `Error` if its name is empty or that of a clip, if it names a clip
    /// that the sheet lacks, or if `Directions` would refuse it.
    void add_facing_set(FacingSet set);
    /// The sets of facings, by name.
    [[nodiscard]] const std::map<std::string, FacingSet, std::less<>>& facing_sets() const noexcept {
        return facing_sets_;
    }
    /// Replaces a machine of the same name. Throws `Error` if its name is empty, if a state names neither a clip nor
    /// a set of facings of the sheet, or if `StateMachine` would refuse it.
    void add_machine(SheetMachine machine);
    /// The state machines, by name.
    [[nodiscard]] const std::map<std::string, SheetMachine, std::less<>>& machines() const noexcept {
        return machines_;
    }

    /// Boxes and sockets are in pixels from a frame's untrimmed top left.
    void set_box(std::string_view box_name, int frame, Rect box);
    void set_socket(std::string_view socket_name, int frame, Vec2 point);
    [[nodiscard]] std::optional<Rect> box(std::string_view box_name, int frame) const noexcept;
    [[nodiscard]] std::optional<Vec2> socket(std::string_view socket_name, int frame) const noexcept;
    [[nodiscard]] const Shapes<Rect>& boxes() const noexcept { return boxes_; }
    [[nodiscard]] const Shapes<Vec2>& sockets() const noexcept { return sockets_; }
    /// A whole frame's borders have an empty name, and take effect when a sprite is drawn as a panel. An Aseprite
    /// slice's have the slice's name.
    void set_nine_slice(std::string_view slice_name, int frame, const NineSlice& slice);
    [[nodiscard]] const Shapes<NineSlice>& nine_slices() const noexcept { return nine_slices_; }

private:
    struct FrameIndex;
    [[nodiscard]] std::size_t place_of(std::size_t serial) const noexcept;
    Clip& edit_clip(std::string_view clip_name);
    void remove_users_of(std::string_view clip_name);

    Atlas atlas_;
    std::vector<std::string> frame_names_;
    std::shared_ptr<FrameIndex> frame_index_;
    std::map<std::array<int, 5>, int> cells_; ///< The frames that a strip can reuse, among the first `cells_known_`.
    std::size_t cells_known_ = 0;
    /// Those before `first_clip_` were removed. Each clip has a serial number, which grows with its place.
    std::vector<Clip> clips_;
    std::vector<std::size_t> clip_serials_;
    std::size_t first_clip_ = 0;
    std::map<std::string, std::size_t, std::less<>> serials_by_name_;
    Shapes<Rect> boxes_;
    Shapes<Vec2> sockets_;
    Shapes<NineSlice> nine_slices_;
    std::map<std::string, FacingSet, std::less<>> facing_sets_;
    std::map<std::string, SheetMachine, std::less<>> machines_;
};

} // namespace flipsheet
