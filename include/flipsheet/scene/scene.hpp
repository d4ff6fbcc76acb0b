#pragma once

#include <flipsheet/anim/state_machine.hpp>
#include <flipsheet/scene/attachment.hpp>
#include <flipsheet/scene/event.hpp>
#include <flipsheet/scene/options.hpp>
#include <flipsheet/scene/sprite_desc.hpp>
#include <flipsheet/scene/unmatched.hpp>
#include <flipsheet/sheet/sheet.hpp>
#include <flipsheet/sprites/overlay.hpp>
#include <flipsheet/sprites/panel.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace flipsheet {

/// Sheets, sprites and the time that animates them. It needs no GL, and is used by one thread at a time, even for
/// `const` calls and drawing. One that was moved from can only be assigned to or destroyed.
///
/// The calls under *Content* and `restore` throw `Error`, and then have changed nothing. No other call throws,
/// unless memory runs out: given a stale handle or a value out of range, it changes nothing and returns the default.
/// `SceneOptions::on_misuse` is told why.
class FLIPSHEET_API Scene {
public:
    Scene();
    explicit Scene(const SceneOptions& options);
    Scene(Scene&& other) noexcept;
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();

    /// \name Content
    /// \{
    SheetId add_sheet(Sheet sheet);
    /// New art for a running game. Sprites keep their handles and, where the name is still there, their clip,
    /// with its id, and their phase. Clips that were added through the scene stay if their frames exist, even over
    /// the new art's of the same name. What the new art lacks is missing, with the sets of directions and machines that
    /// use it, until later art has it again. Then all return under their old ids, and their sprites go on.
    Unmatched replace_sheet(SheetId id, Sheet sheet);
    /// Removes its clips and despawns the sprites that show it. A stale id is ignored.
    void remove_sheet(SheetId id);
    /// Valid until the sheet is replaced or removed.
    [[nodiscard]] const Sheet& sheet(SheetId id) const;

    /// A clip of the same name is replaced, and keeps its id and its sprites' phase.
    ClipId add_clip(SheetId sheet, ClipDesc desc);
    /// See `Sheet::add_strips`.
    std::vector<int> add_strips(SheetId sheet, const std::vector<Strip>& strips);
    /// A set of facings (see `Directions`), which can be used wherever a clip can. `face` chooses among them.
    /// It is named within the sheet of its first clip.
    ClipId add_directions(std::string name, const std::vector<ClipId>& facings);
    /// Sprites that play it hold their frame. Sets of directions and machines that use it go too.
    void remove_clip(ClipId id);
    /// The id of a clip or a set of directions.
    [[nodiscard]] ClipId clip(SheetId sheet, std::string_view name) const;
    /// For a set of directions, the clip of its first facing.
    [[nodiscard]] const Clip& clip(ClipId id) const;

    MachineId add_machine(MachineDesc desc);
    /// The id of one of the sheet's own `Sheet::machines`. New art changes it, and the sheet's sets of facings, in
    /// place: a sprite keeps its state, parameters and triggers where their names are still there.
    [[nodiscard]] MachineId machine(SheetId sheet, std::string_view name) const;
    /// Its sprites play on without it.
    void remove_machine(MachineId id);

    /// The number that stands for a name in the calls that take a `NameId`. Nothing needs to have that name yet.
    [[nodiscard]] NameId name_id(std::string_view name);
    /// \}

    /// \name Sprites
    /// \{
    /// Null if the clip, machine, sheet, frame, group or speed is not valid.
    SpriteId spawn(const SpriteDesc& desc);
    /// Takes the sprites attached to it along.
    void despawn(SpriteId id);
    /// Spawns a sprite for each description, and writes its handle to `ids`, as far as both spans go.
    void spawn_many(std::span<const SpriteDesc> descs, std::span<SpriteId> ids);
    void despawn_many(std::span<const SpriteId> ids);
    /// Makes room for the handles of `count` sprites. It is never needed: a growing scene does not copy its sprites.
    void reserve(std::size_t count);
    [[nodiscard]] bool contains(SpriteId id) const noexcept;
    [[nodiscard]] bool contains(SheetId id) const noexcept;
    [[nodiscard]] bool contains(ClipId id) const noexcept;
    [[nodiscard]] std::size_t size() const noexcept;
    /// Replaces what `found` holds by all the sprites of some layers, visible or not, in order of their index.
    void list_sprites(std::vector<SpriteId>& found, LayerRange layers = {}) const;
    /// For `Renderer::draw`.
    [[nodiscard]] const Sprites& sprites() const noexcept;

    /// A sprite whose position is not finite is not drawn.
    void set_position(SpriteId id, Vec2 position);
    void set_scale(SpriteId id, Vec2 scale);
    /// Sets the scale at which the current frame, untrimmed, has this size in pixels.
    void set_size(SpriteId id, Vec2 size);
    void set_rotation(SpriteId id, float radians);
    void set_flip(SpriteId id, bool x, bool y = false);
    void set_tint(SpriteId id, Color tint);
    void set_effects(SpriteId id, const Effects& effects);
    /// Sets the flash, and leaves the other effects as they are.
    void set_flash(SpriteId id, Color flash);
    /// Sets the outline, and leaves the other effects as they are.
    void set_outline(SpriteId id, Color outline);
    /// Sets the palette row, and leaves the other effects as they are.
    void set_palette_row(SpriteId id, int row);
    /// Lifts the sprite's picture, boxes and sockets up the screen, as in a jump. Its position, by which it is sorted,
    /// stays on the ground. The sprite's scale and rotation do not affect it.
    void set_height(SpriteId id, float height);
    /// Gives this sprite a pivot of its own, as a fraction of the size of whatever it shows: {0.5, 1} is the feet.
    /// With nothing, it has each frame's pivot again.
    void set_pivot(SpriteId id, std::optional<Vec2> fraction);
    /// Draws the sprite's frame as a nine-slice, a tiled fill or a cropped bar. With nothing, it is a plain frame
    /// again.
    void set_panel(SpriteId id, const std::optional<Panel>& panel);
    void set_visible(SpriteId id, bool visible);
    void set_layer(SpriteId id, int layer);
    void set_depth(SpriteId id, float depth);
    void set_user(SpriteId id, std::uint64_t user);
    /// Makes the sprite still, showing that frame of its sheet.
    void set_frame(SpriteId id, int frame);

    /// Sets any of several values of many sprites, straight from the caller's own arrays or structs. It does what the
    /// setter for one sprite would, headings first. Each array is used as far as both it and `ids` go.
    void set_many(std::span<const SpriteId> ids, const SpriteArrays& values);
    /// These are `set_many` for one value.
    void set_positions(std::span<const SpriteId> ids, std::span<const Vec2> positions);
    void set_positions(std::span<const SpriteId> ids, std::span<const glm::vec2> positions) {
        set_many(ids, {.positions = positions});
    }
    void set_scales(std::span<const SpriteId> ids, std::span<const Vec2> scales);
    void set_rotations(std::span<const SpriteId> ids, std::span<const float> radians);
    void set_tints(std::span<const SpriteId> ids, std::span<const Color> tints);

    /// The frame's number in its sheet; -1 for a stale handle.
    [[nodiscard]] int frame(SpriteId id) const noexcept;
    [[nodiscard]] SheetId sheet_of(SpriteId id) const noexcept;
    [[nodiscard]] Vec2 position(SpriteId id) const noexcept;
    [[nodiscard]] Transform transform(SpriteId id) const noexcept;
    [[nodiscard]] Color tint(SpriteId id) const noexcept;
    [[nodiscard]] Effects effects(SpriteId id) const noexcept;
    /// How far the sprite is lifted, with any height that it inherits.
    [[nodiscard]] float height(SpriteId id) const noexcept;
    /// The sprite's own pivot, if `set_pivot` gave it one.
    [[nodiscard]] std::optional<Vec2> pivot(SpriteId id) const noexcept;
    /// The sprite's panel, if it has one.
    [[nodiscard]] std::optional<Panel> panel(SpriteId id) const;
    [[nodiscard]] bool visible(SpriteId id) const noexcept;
    [[nodiscard]] int layer(SpriteId id) const noexcept;
    [[nodiscard]] float depth(SpriteId id) const noexcept;
    [[nodiscard]] std::uint64_t user(SpriteId id) const noexcept;

    /// Sets how a layer is blended and ordered.
    void configure_layer(int layer, const Layer& settings);
    [[nodiscard]] Layer layer_settings(int layer) const noexcept;
    /// \}

    /// \name Playing
    /// A change shows at once, with no update between.
    /// \{
    /// Lets time pass. A step that is negative or not a number only empties `events`.
    void update(AnyTime step);
    /// Those of the last update; a sprite's are together, in order of first time. The span stays valid, whatever
    /// else is called, until the next `update` or `restore`.
    [[nodiscard]] std::span<const Event> events() const noexcept;

    /// Does nothing if the sprite has this clip already, even a finished one. Otherwise it ends any queue or
    /// machine, and moves the sprite to the clip's sheet. Returns whether the sprite now has the clip.
    bool play(SpriteId id, ClipId clip, const Play& how = {});
    /// Finds the name in the sprite's own sheet.
    bool play(SpriteId id, std::string_view clip, const Play& how = {});
    /// Plays the current clip again from its start, at the current speed.
    void restart(SpriteId id);
    /// Takes away the clip, and any queue or machine.
    void stop(SpriteId id, Stop show = Stop::hold);
    /// Plays `clip` after everything before it, with the leftover time; an endless clip then ends with its loop.
    /// If the sprite is still or finished it starts now. It ends a machine.
    bool queue(SpriteId id, ClipId clip, Speed speed = {});
    /// Lets the clip leave its loop, play its outro and finish.
    void release(SpriteId id);
    void set_speed(SpriteId id, Speed speed);
    void set_paused(SpriteId id, bool paused);
    /// These three are those of `Playhead`.
    void seek(SpriteId id, AnyTime time);
    void seek_index(SpriteId id, int index);
    void step_frames(SpriteId id, int count);
    void set_report_loops(SpriteId id, bool report);
    /// Whether the sprite gives events for each state that it enters, and each window that opens or closes, however
    /// long the update. What a call such as `trigger` or `play` changes is reported at the start of the next update.
    /// A state that is left in the instant in which it is entered is not reported, nor is anything on despawning.
    void set_report_states(SpriteId id, bool report);
    /// Turns the sprite to a heading in the world, keeping its phase. The heading holds for later clips too.
    /// While a set of directions plays, it decides `flip_x`.
    void face(SpriteId id, Vec2 heading);

    /// Null for a still sprite.
    [[nodiscard]] ClipId clip_of(SpriteId id) const noexcept;
    [[nodiscard]] std::optional<Playhead> playhead(SpriteId id) const noexcept;
    [[nodiscard]] bool finished(SpriteId id) const noexcept;
    [[nodiscard]] double progress(SpriteId id) const noexcept;
    [[nodiscard]] bool in_window(SpriteId id, std::string_view window) const noexcept;
    [[nodiscard]] bool in_window(SpriteId id, NameId window) const noexcept;
    /// The heading last given to `face`; zero if there was none.
    [[nodiscard]] Vec2 heading(SpriteId id) const noexcept;
    /// The number of the facing that shows, within the set of directions that plays; -1 if none does.
    [[nodiscard]] int facing(SpriteId id) const noexcept;

    /// The functions of these names in playhead.hpp, for a clip's id. The speeds are not valid for a stale one.
    [[nodiscard]] Speed speed_for_fps(ClipId clip, double fps) const noexcept;
    [[nodiscard]] Speed speed_for_length(ClipId clip, AnyTime time) const noexcept;
    [[nodiscard]] Time random_phase(ClipId clip, std::uint64_t seed) const noexcept;
    /// \}

    /// \name Time groups
    /// \{
    void set_group(SpriteId id, int group);
    [[nodiscard]] int group(SpriteId id) const noexcept;
    void set_group_paused(int group, bool paused);
    /// Zero or more. It multiplies each sprite's own speed.
    void set_group_scale(int group, Speed scale);
    /// A copy of the group's clock, which has its scale and whether it is paused.
    [[nodiscard]] Clock group_clock(int group) const noexcept;
    /// Freezes one sprite's clip, tweens and triggers for `time` of its group's time, or for what remains of a longer
    /// freeze. It does nothing to a sprite that has neither a clip nor a tween.
    void hit_stop(SpriteId id, AnyTime time);
    /// Makes one sprite's clips, tweens and triggers run at a multiple, zero or more, of its group's time.
    /// Unlike a speed, it lasts through plays, queues and transitions.
    void set_time_scale(SpriteId id, Speed scale);
    /// What `set_time_scale` last set; 1 by default.
    [[nodiscard]] Speed time_scale(SpriteId id) const noexcept;
    /// \}

    /// \name Tweens
    /// A sprite has at most 256 at a time, with 65,536 targets in all.
    /// \{
    /// Starts a tween. An update gives an event when it ends. Null if the sprite is stale or a value is out of range.
    TweenId tween(SpriteId id, const Tween& tween);
    /// The same for several steps. Also null if two steps want one property at once, or if one waits for an endless
    /// one.
    TweenId tween_sequence(SpriteId id, const TweenSequence& sequence);
    /// Stops a tween where it is, with no event.
    void cancel_tween(TweenId id);
    /// Stops all of a sprite's tweens where they are, with no events.
    void cancel_tweens(SpriteId id);
    /// Gives the sprite the tween's last values now. Its event, and any despawning, come at the start of the next
    /// update in which the sprite is not frozen or paused.
    void finish_tween(TweenId id);
    /// Whether that tween is running, or waiting for its delay.
    [[nodiscard]] bool tweening(TweenId id) const noexcept;
    /// Whether the sprite has any tween.
    [[nodiscard]] bool tweening(SpriteId id) const noexcept;
    /// \}

    /// \name State machines
    /// \{
    /// Hands the sprite to a machine, in its first state with all parameters zero.
    bool run(SpriteId id, MachineId machine);
    /// These return false if the sprite has no machine, or that has no such name.
    bool set_parameter(SpriteId id, std::string_view name, float value);
    bool set_parameter(SpriteId id, NameId name, float value);
    bool trigger(SpriteId id, std::string_view name);
    bool trigger(SpriteId id, NameId name);
    /// Sets a trigger that is forgotten if no transition has consumed it within `lifetime` of the sprite's own time.
    bool trigger(SpriteId id, std::string_view name, AnyTime lifetime);
    /// The same, by the name's number.
    bool trigger(SpriteId id, NameId name, AnyTime lifetime);
    /// Forgets a trigger that has not been consumed. False if the sprite has no machine, or that has no such trigger.
    bool clear_trigger(SpriteId id, std::string_view name);
    /// The same, by the name's number.
    bool clear_trigger(SpriteId id, NameId name);
    /// Sets one parameter of many sprites, as far as both `ids` and `values` go.
    void set_parameters(std::span<const SpriteId> ids, NameId name, Strided<const float> values);
    /// Nothing if the sprite has no machine, or that has no such parameter.
    [[nodiscard]] std::optional<float> parameter(SpriteId id, std::string_view name) const noexcept;
    [[nodiscard]] std::optional<float> parameter(SpriteId id, NameId name) const noexcept;
    /// The state's name; empty without a machine.
    [[nodiscard]] std::string_view state(SpriteId id) const noexcept;
    /// \}

    /// \name Geometry
    /// In the world, for the current frame.
    /// \{
    /// The untrimmed frame; or the area of the sprite's text, or what its panel's crop leaves.
    [[nodiscard]] std::optional<Box> bounds(SpriteId id) const noexcept;
    [[nodiscard]] std::optional<Box> box(SpriteId id, std::string_view name) const noexcept;
    [[nodiscard]] std::optional<Box> box(SpriteId id, NameId name) const noexcept;
    [[nodiscard]] std::optional<Vec2> socket(SpriteId id, std::string_view name) const noexcept;
    [[nodiscard]] std::optional<Vec2> socket(SpriteId id, NameId name) const noexcept;
    /// From now on the sprite follows `owner`, and is ordered with it. False if it would follow itself.
    bool attach(SpriteId id, SpriteId owner, const Attachment& how = {});
    /// Leaves the sprite where it is, with its own tint and flash.
    /// This and `attach` take from its tweens any position, scale, rotation or height that is or was inherited.
    void detach(SpriteId id);
    /// Sets the local transform of an attached sprite, whose `position` is the attachment's `offset`.
    void set_local(SpriteId id, const Transform& local);
    /// The local transform of an attached sprite; the default for any other.
    [[nodiscard]] Transform local(SpriteId id) const noexcept;
    /// The sprite that this one is attached to; null if there is none.
    [[nodiscard]] SpriteId parent(SpriteId id) const noexcept;
    /// Replaces what `found` holds by the sprites that are attached directly to this one, in order of their index.
    void list_children(SpriteId id, std::vector<SpriteId>& found) const;
    /// The topmost sprite that is drawn at a point with at least `alpha`; null if there is none.
    [[nodiscard]] SpriteId pick(Vec2 point, std::uint8_t alpha = 1, LayerRange layers = {}) const;
    /// The same for a point of the screen, such as the cursor. It allows for each layer's parallax, and for layers that
    /// are fixed to the screen; the other searches take a point among each layer's own positions.
    [[nodiscard]] SpriteId pick_on_screen(const Camera& camera, Vec2 screen, std::uint8_t alpha = 1,
                                          LayerRange layers = {}) const;
    /// The visible sprites whose trimmed frames overlap an area, from the bottom up.
    [[nodiscard]] std::vector<SpriteId> pick_area(const Bounds& area, LayerRange layers = {}) const;
    /// Replaces what `found` holds by the visible sprites that overlap an area, in order of their index. Touching does
    /// not count. These two are for hit tests: they reuse the memory of `found`, and many in a row share one index.
    void query_area(const Bounds& area, std::vector<SpriteId>& found, const Query& query = {}) const;
    /// The same for a circle.
    void query_circle(Vec2 centre, float radius, std::vector<SpriteId>& found, const Query& query = {}) const;
    /// An overlay of the visible sprites, for `Renderer::draw`.
    [[nodiscard]] std::vector<Line> debug_lines(const Overlay& overlay = {}) const;
    /// \}

    /// \name Rollback and saves
    /// These cover sprites, tweens, layers, groups and the allocation of handles, but not content or `events`.
    /// \{
    /// The same state gives the same bytes on every platform.
    [[nodiscard]] std::vector<std::byte> snapshot() const;
    /// Replaces what `buffer` holds, reusing its memory.
    void snapshot(std::vector<std::byte>& buffer) const;
    /// Needs all the content that the scene had then, under the same ids. Drop any handles made since.
    void restore(std::span<const std::byte> snapshot);
    /// For saved games: matches content by name, and keeps the phase of clips whose timing has changed.
    Unmatched restore_lenient(std::span<const std::byte> snapshot);
    /// A hash of the state that a snapshot holds.
    [[nodiscard]] std::uint64_t checksum() const;
    /// \}

private:
    friend struct SceneAccess;
    struct Impl;
    [[nodiscard]] Impl& impl() const noexcept;

    std::unique_ptr<Impl> impl_;
};

} // namespace flipsheet
