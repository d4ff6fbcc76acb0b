#pragma once

#include <flipsheet/anim/state_machine.hpp>
#include <flipsheet/atlas/atlas.hpp>
#include <flipsheet/pose/pose.hpp>
#include <flipsheet/sheet/emitter.hpp>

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

    /// The machine as a `MachineDesc`, with the ids that `clip_id` gives for the names of its clips and sets of
    /// facings.
    [[nodiscard]] MachineDesc desc(const std::function<ClipId(const std::string&)>& clip_id) const {
        MachineDesc result{.name = name, .transitions = transitions};
        for (const SheetState& state : states) {
            result.states.push_back({state.name, clip_id(state.clip), state.speed});
        }
        return result;
    }
};

/// A frame that has no pixels, and stands for a stretch of one of a skeleton's animations.
struct PoseFrame {
    int animation = 0;
    Time start{};
    Time end{};
    Vec2 origin{}; ///< That of the skeleton, in pixels from the frame's top left.

    /// The moment that is a `share` of the way through it, as in `FramePlace`.
    [[nodiscard]] PoseLayer at(double share) const noexcept {
        return {animation, start + to_time(std::chrono::duration<double, Time::period>(end - start) * share)};
    }
};

struct BakedEffect;

/// An atlas, its named clips, sets of facings and state machines, and each frame's boxes and sockets.
/// A call that throws `Error`, as any does for a frame that does not exist, has changed nothing.
class FLIPSHEET_API Sheet {
public:
    /// Makes a sheet of an atlas, with no clips. `frame_names` has a name for each frame, or is empty, which names each
    /// by its number.
    explicit Sheet(Atlas atlas, std::vector<std::string> frame_names = {});

    std::string name; ///< Identifies it in saved games. `load` sets it to the file's stem.
    SheetInfo info;

    /// The sheet's pictures.
    [[nodiscard]] const Atlas& atlas() const noexcept { return atlas_; }
    /// The number of frames, which are numbered from 0.
    [[nodiscard]] int frame_count() const noexcept { return static_cast<int>(frame_names_.size()); }
    /// The name of each frame, in order of their numbers.
    [[nodiscard]] std::span<const std::string> frame_names() const noexcept { return frame_names_; }
    /// The number of the first frame of that name; nothing if there is none.
    [[nodiscard]] std::optional<int> find_frame(std::string_view frame_name) const noexcept;
    /// Makes frames of the strips' cells, reusing any that exist, and returns their numbers for a clip.
    std::vector<int> add_strips(const std::vector<Strip>& strips);

    /// A sheet of the same frames, skeleton and effects, as they are in another atlas, with no clips, boxes or sockets.
    [[nodiscard]] Sheet bare(Atlas atlas) const;

    /// Gives the sheet a skeleton, whose items show the frames that it has. Each animation becomes a clip of new pose
    /// frames, which are named as in `walk@0`. Throws `Error` if it has a skeleton already, if it lacks a frame, or if
    /// that would make over 1,048,576 frames.
    void set_skeleton(Skeleton skeleton);
    /// Null if it has none.
    [[nodiscard]] const Skeleton* skeleton() const noexcept { return poses_ ? &poses_->skeleton : nullptr; }
    /// Null unless that is a pose frame.
    [[nodiscard]] const PoseFrame* pose_frame(int frame) const noexcept {
        const bool is_one = poses_ && frame >= poses_->first && frame - poses_->first < std::ssize(poses_->frames);
        return is_one ? &poses_->frames[static_cast<std::size_t>(frame - poses_->first)] : nullptr;
    }

    /// Adds a particle effect, as a clip of new effect frames, which are named as in `fire@0`. Its particles play their
    /// clips as those are now. Throws `Error` if a clip has its name already, if it names a clip that the sheet lacks
    /// or that has no pictures, or if a value is out of range.
    void add_effect(ParticleEffect effect);
    /// The particle effects, in the order in which they were added.
    [[nodiscard]] std::span<const ParticleEffect> effects() const noexcept { return effects_.all; }
    /// Null unless that is an effect frame.
    [[nodiscard]] const EffectFrame* effect_frame(int frame) const noexcept {
        const auto place = static_cast<std::size_t>(frame) - effects_.first_frame;
        return place < effects_.frames.size() && effects_.frames[place] ? &*effects_.frames[place] : nullptr;
    }
    /// Whether a frame is neither a pose frame nor an effect frame, which only a sprite can show.
    [[nodiscard]] bool is_picture(int frame) const noexcept {
        return pose_frame(frame) == nullptr && effect_frame(frame) == nullptr;
    }

    /// Puts the pivot of each frame that it has so far at a fraction of its untrimmed size: {0.5, 1} is the feet.
    void set_pivot(Vec2 fraction);
    /// Sets how the renderer filters the sheet's frames.
    void set_sampling(Sampling sampling);
    /// Gives the sheet a palette. Its row 0 lists colours of the art, and each further row what a sprite may show
    /// instead; see `Effects::palette_row`.
    void set_palette(Image palette);
    /// Gives each of the sheet's pages a normal map, by which lights shade it; see `Atlas::with_normals`.
    void set_normals(std::vector<Image> maps);

    /// The clips, in the order in which they were added. No two have the same name.
    [[nodiscard]] std::span<const Clip> clips() const noexcept;
    /// The clip of that name, or null. The pointer is valid until the sheet's clips change.
    [[nodiscard]] const Clip* find_clip(std::string_view clip_name) const noexcept;
    /// The clip of that name. Throws `Error`, listing the names that there are, if there is none.
    [[nodiscard]] const Clip& clip(std::string_view clip_name) const;
    /// Checks a clip and adds it. It replaces a clip or a set of facings of the same name.
    void add_clip(ClipDesc desc);
    /// Removes a clip, with the sets of facings and machines that use it. Returns whether there was one of that name.
    bool remove_clip(std::string_view clip_name);
    /// Adds a marker to a clip, which then gives an event whenever playback enters that place.
    void add_marker(std::string_view clip_name, Marker marker);
    /// Adds a window, which is a named range of its frames, to a clip.
    void add_window(std::string_view clip_name, Window window);
    /// Makes each frame of every clip last a whole number of updates of a game that runs at `hz` a second.
    void snap_clips(int hz);

    /// Adds a set of facings, or replaces the one of that name. Throws `Error` if its name is empty or that of a clip,
    /// if it names a clip that the sheet lacks, or if `Directions` would refuse it.
    void add_facing_set(FacingSet set);
    /// The sets of facings, by name.
    [[nodiscard]] const std::map<std::string, FacingSet, std::less<>>& facing_sets() const noexcept {
        return facing_sets_;
    }
    /// Adds a state machine, or replaces the one of that name. Throws `Error` if its name is empty, if a state names
    /// neither a clip nor a set of facings of the sheet, or if `StateMachine` would refuse it.
    void add_machine(SheetMachine machine);
    /// The state machines, by name.
    [[nodiscard]] const std::map<std::string, SheetMachine, std::less<>>& machines() const noexcept {
        return machines_;
    }

    /// Gives a frame a named rectangle, in pixels from its untrimmed top left.
    void set_box(std::string_view box_name, int frame, Rect box);
    /// Gives a frame a named point, in pixels from its untrimmed top left.
    void set_socket(std::string_view socket_name, int frame, Vec2 point);
    /// A frame's box of that name, in pixels from its untrimmed top left; nothing if it has none.
    [[nodiscard]] std::optional<Rect> box(std::string_view box_name, int frame) const noexcept;
    /// A frame's socket of that name, in pixels from its untrimmed top left; nothing if it has none.
    [[nodiscard]] std::optional<Vec2> socket(std::string_view socket_name, int frame) const noexcept;
    /// All the boxes, by name and then by frame.
    [[nodiscard]] const Shapes<Rect>& boxes() const noexcept { return boxes_; }
    /// All the sockets, by name and then by frame.
    [[nodiscard]] const Shapes<Vec2>& sockets() const noexcept { return sockets_; }
    /// Gives a frame the borders that keep their size when it is drawn as a panel. The name is empty for the borders of
    /// a whole frame, and is the slice's for those of an Aseprite slice.
    void set_nine_slice(std::string_view slice_name, int frame, const NineSlice& slice);
    /// All the nine-slices, by name and then by frame.
    [[nodiscard]] const Shapes<NineSlice>& nine_slices() const noexcept { return nine_slices_; }

private:
    struct FrameIndex;
    struct Poses {
        Skeleton skeleton;
        int first;
        std::vector<PoseFrame> frames;
    };
    struct Particles {
        std::vector<ParticleEffect> all;
        std::vector<std::shared_ptr<const BakedEffect>> baked;
        std::size_t first_frame = 0;
        std::vector<std::optional<EffectFrame>> frames; ///< From that one on.
    };
    friend BakedEffect;
    void add_blank_frames(const Frame& blank, std::span<const std::string> names);
    [[nodiscard]] std::size_t place_of(std::size_t serial) const noexcept;
    Clip& edit_clip(std::string_view clip_name);
    void remove_users_of(std::string_view clip_name);

    Atlas atlas_;
    std::vector<std::string> frame_names_;
    std::shared_ptr<FrameIndex> frame_index_;
    std::shared_ptr<const Poses> poses_;
    Particles effects_;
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
