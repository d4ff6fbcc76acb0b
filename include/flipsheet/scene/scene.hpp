#pragma once

#include <flipsheet/anim/state_machine.hpp>
#include <flipsheet/scene/attachment.hpp>
#include <flipsheet/scene/event.hpp>
#include <flipsheet/scene/options.hpp>
#include <flipsheet/scene/sprite_desc.hpp>
#include <flipsheet/scene/trail.hpp>
#include <flipsheet/scene/unmatched.hpp>
#include <flipsheet/sheet/sheet.hpp>
#include <flipsheet/sprites/overlay.hpp>
#include <flipsheet/sprites/panel.hpp>

#include <cassert>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace flipsheet {

/// What is behind a `Scene`. Only the library can look inside it.
class SceneCore;

/// Sheets, sprites and the time that animates them. It needs no GL, and is used by one thread at a time, even for
/// `const` calls and drawing. One that was moved from can only be assigned to or destroyed.
///
/// The calls under *Content* and `restore` throw `Error`, and then have changed nothing. No other call throws,
/// unless memory runs out: given a stale handle or a value out of range, it changes nothing and returns the default.
/// `SceneOptions::on_misuse` is told why.
class FLIPSHEET_API Scene {
public:
    /// An empty scene, in which y grows downwards.
    Scene() : Scene(SceneOptions{}) {}
    /// An empty scene with those options.
    explicit Scene(const SceneOptions& options);
    /// Takes over another scene. Its handles, and the objects that refer to it, now belong to this one.
    Scene(Scene&& other) noexcept;
    /// Replaces this scene by another, whose handles and objects now belong to this one.
    Scene& operator=(Scene&& other) noexcept;
    /// Destroys all its sprites and content.
    ~Scene();

    /// \name Content
    /// \{

    /// Adds a sheet, with its clips, sets of facings and machines, and returns its id.
    SheetId add_sheet(Sheet sheet);
    /// Gives a sheet new art while the game runs, and returns what the new art lacks. Sprites keep their handles. Where
    /// a clip's name is still there, it keeps its id, and its sprites stay as far through it as they were. Clips that
    /// were added through the scene stay if their frames exist, even if the new art has one of that name. What the new
    /// art lacks is *missing*, as are the sets of facings and the machines that use it. If later art has it again,
    /// all of these return under their old ids, and their sprites go on.
    Unmatched replace_sheet(SheetId id, Sheet sheet);
    /// Removes a sheet and its clips, and despawns the sprites that show it. A stale id is ignored.
    void remove_sheet(SheetId id);
    /// The sheet that has this id. The reference is valid until the sheet is replaced or removed.
    [[nodiscard]] const Sheet& sheet(SheetId id) const;

    /// Adds a clip to a sheet. It replaces a clip of the same name, which keeps its id and its sprites' phase.
    ClipId add_clip(SheetId sheet, ClipDesc desc);
    /// Cuts further frames from a sheet's images, reusing any that exist, and returns their numbers for a clip.
    std::vector<int> add_strips(SheetId sheet, const std::vector<Strip>& strips);
    /// Joins clips that show one animation from several sides into a *set of facings*, which can be used wherever a
    /// clip can. They go clockwise from the right, and a null one mirrors its opposite. `face` chooses among them. The
    /// set's name belongs to the sheet of its first clip.
    ClipId add_directions(const std::string& name, const std::vector<ClipId>& facings);
    /// Removes a clip, with the sets of facings and machines that use it. Sprites that play it hold their frame.
    void remove_clip(ClipId id);
    /// The id of a sheet's clip or set of facings. Throws `Error` if there is none of that name.
    [[nodiscard]] ClipId clip(SheetId sheet, std::string_view name) const;
    /// The clip that has this id. For a set of facings, it is the clip of the first facing.
    [[nodiscard]] const Clip& clip(ClipId id) const;

    /// Checks a state machine and adds it, for `run` or `spawn`.
    MachineId add_machine(MachineDesc desc);
    /// The id of one of the sheet's own `Sheet::machines`. New art changes it, and the sheet's sets of facings, in
    /// place: a sprite keeps its state, parameters and triggers where their names are still there.
    [[nodiscard]] MachineId machine(SheetId sheet, std::string_view name) const;
    /// Removes a machine. Its sprites go on playing their current clips.
    void remove_machine(MachineId id);

    /// The number that stands for a name in the calls that take a `Name`. Nothing needs to have that name yet.
    [[nodiscard]] NameId name_id(std::string_view name);
    /// \}

    /// \name Sprites
    /// \{

    /// Makes a sprite, and returns its handle. Null if the description has a stale id or a value out of range.
    SpriteId spawn(const SpriteDesc& desc);
    /// Removes a sprite, and all the sprites that are attached to it.
    void despawn(SpriteId id);
    /// Spawns a sprite for each description, and writes its handle to `ids`, as far as both spans go.
    void spawn_many(std::span<const SpriteDesc> descs, std::span<SpriteId> ids);
    /// Despawns each of these sprites.
    void despawn_many(std::span<const SpriteId> ids);
    /// Whether the sprite still exists.
    [[nodiscard]] bool contains(SpriteId id) const noexcept;
    /// Whether the sheet still exists.
    [[nodiscard]] bool contains(SheetId id) const noexcept;
    /// Whether the clip or the set of facings still exists.
    [[nodiscard]] bool contains(ClipId id) const noexcept;
    /// The number of sprites, visible or not.
    [[nodiscard]] std::size_t size() const noexcept;
    /// Replaces what `found` holds by all the sprites of some layers, visible or not, in order of their index.
    void list_sprites(std::vector<SpriteId>& found, LayerRange layers = {}) const;
    /// Everything that there is to draw, to pass to `Renderer::draw`.
    [[nodiscard]] const Sprites& sprites() const noexcept;

    /// Puts the sprite's pivot at a point of the world. A sprite whose position is not finite is not drawn.
    /// It does not move a sprite that inherits its position; `set_local` does.
    void set_position(SpriteId id, Vec2 position);
    /// Sets the position as a jump: a draw with `DrawOptions::interpolation` does not show the way there.
    void teleport(SpriteId id, Vec2 position);
    /// Scales the sprite about its pivot. {1, 1} is the art's own size.
    void set_scale(SpriteId id, Vec2 scale);
    /// Sets the scale at which the current frame, untrimmed, has this size in pixels.
    void set_size(SpriteId id, Vec2 size);
    /// Sets the sprite's angle about its pivot, which is clockwise on screen when y is down.
    void set_rotation(SpriteId id, float radians);
    /// Leans the sprite: a point h pixels above its pivot moves h × tan(`radians`) to the right. The children that
    /// inherit both its scale and its rotation lean with it.
    void set_skew(SpriteId id, float radians);
    /// Sets whether the sprite is mirrored about its pivot: left to right by `x`, and top to bottom by `y`.
    void set_flip(SpriteId id, bool x, bool y = false);
    /// Sets the colour that multiplies the sprite's art. Its alpha is the opacity.
    void set_tint(SpriteId id, Color tint);
    /// Sets all of the sprite's `Effects` at once.
    void set_effects(SpriteId id, const Effects& effects);
    /// Sets the colour that is mixed into the sprite, by its alpha. The other effects stay as they are.
    void set_flash(SpriteId id, Color flash);
    /// Sets the colour of a line around the sprite; `transparent` is none. The other effects stay as they are.
    void set_outline(SpriteId id, Color outline);
    /// Shows the sprite in the colours of a row of its sheet's palette. The other effects stay as they are.
    void set_palette_row(SpriteId id, int row);
    /// Has the sprite add light to what is below it, or not. It keeps its place in its layer's order and draw call.
    void set_additive(SpriteId id, bool additive);
    /// Lifts the sprite's picture, boxes and sockets up the screen, as in a jump. Its position, by which it is sorted,
    /// stays on the ground. The sprite's scale and rotation do not affect it.
    void set_height(SpriteId id, float height);
    /// Gives this sprite a pivot of its own, as a fraction of the size of whatever it shows: {0.5, 1} is the feet.
    /// With nothing, it has each frame's pivot again.
    void set_pivot(SpriteId id, std::optional<Vec2> fraction);
    /// Cuts the sprite and all its descendants to a rectangle, for drawing and picking. That is in pixels right and
    /// down from the sprite's pivot, and moves, turns and scales with it. With nothing, the sprite has no mask again.
    void set_mask(SpriteId id, std::optional<Bounds> area);
    /// Draws the sprite's frame as a nine-slice, a tiled fill or a cropped bar. With nothing, it is a plain frame
    /// again.
    void set_panel(SpriteId id, const std::optional<Panel>& panel);
    /// Draws the sprite's frame stretched over a mesh, whose vertices are measured from the sprite's position. With
    /// nothing, it is a plain frame again.
    void set_mesh(SpriteId id, const std::optional<Mesh>& mesh);
    /// Moves the vertices of the sprite's mesh, which has as many, and keeps the rest of it.
    void set_vertices(SpriteId id, std::span<const Vec2> vertices);
    /// Draws the sprite's frame stretched along the way that it has come. With nothing, it is a plain frame again.
    void set_trail(SpriteId id, const std::optional<Trail>& trail);
    /// Repeats the sprite's frame without end along either of its own axes, as a background does. With neither, it is a
    /// plain frame again.
    void set_repeat(SpriteId id, bool x, bool y = false);
    /// Shows or hides the sprite. A hidden sprite goes on playing, but is not drawn, picked or found by a query.
    void set_visible(SpriteId id, bool visible);
    /// Moves the sprite to a layer. A layer with a greater number is drawn on top.
    void set_layer(SpriteId id, int layer);
    /// Sets the number that orders the sprite in a layer with `Order::depth`, or is added to its y with `Order::y`.
    void set_depth(SpriteId id, float depth);
    /// Gives the sprite a number of the caller's own, which its events carry.
    void set_user(SpriteId id, std::uint64_t user);
    /// Makes the sprite still, showing that frame of its sheet.
    void set_frame(SpriteId id, int frame);

    /// Sets any of several values of many sprites, straight from the caller's own arrays or structs. It does what the
    /// setter for one sprite would, headings first. Each array is used as far as both it and `ids` go.
    void set_many(std::span<const SpriteId> ids, const SpriteArrays& values);
    /// Sets the position of each sprite, as far as both spans go.
    void set_positions(std::span<const SpriteId> ids, std::span<const Vec2> positions);
    /// Sets the position of each sprite from glm's vectors, as far as both spans go.
    void set_positions(std::span<const SpriteId> ids, std::span<const glm::vec2> positions) {
        set_many(ids, {.positions = positions});
    }

    /// The number, within its sheet, of the frame that the sprite shows; -1 for a stale handle.
    [[nodiscard]] int frame(SpriteId id) const noexcept;
    /// The sheet whose frame the sprite shows.
    [[nodiscard]] SheetId sheet_of(SpriteId id) const noexcept;
    /// Where the sprite's pivot is in the world, leaving out its height.
    [[nodiscard]] Vec2 position(SpriteId id) const noexcept;
    /// The position at which a draw with that `DrawOptions::interpolation` shows the sprite, for a camera to follow.
    [[nodiscard]] Vec2 position(SpriteId id, float interpolation) const;
    /// The sprite's position, scale, rotation and flips in the world, with whatever it inherits.
    [[nodiscard]] Transform transform(SpriteId id) const noexcept;
    /// The colour that multiplies the sprite's art, with any tint that it inherits.
    [[nodiscard]] Color tint(SpriteId id) const noexcept;
    /// The sprite's `Effects`, with any flash that it inherits.
    [[nodiscard]] Effects effects(SpriteId id) const noexcept;
    /// How far the sprite is lifted, with any height that it inherits.
    [[nodiscard]] float height(SpriteId id) const noexcept;
    /// The sprite's own pivot, if `set_pivot` gave it one.
    [[nodiscard]] std::optional<Vec2> pivot(SpriteId id) const noexcept;
    /// The sprite's own mask, if `set_mask` gave it one.
    [[nodiscard]] std::optional<Bounds> mask(SpriteId id) const noexcept;
    /// The sprite's panel, if it has one.
    [[nodiscard]] std::optional<Panel> panel(SpriteId id) const;
    /// The sprite's mesh, until that or the sprite changes; null if it has none.
    [[nodiscard]] const Mesh* mesh(SpriteId id) const noexcept;
    /// The sprite's trail, if it has one.
    [[nodiscard]] std::optional<Trail> trail(SpriteId id) const;
    /// False if the sprite is hidden, whether by `set_visible` or through what it is attached to.
    [[nodiscard]] bool visible(SpriteId id) const noexcept;
    /// The layer that the sprite is in.
    [[nodiscard]] int layer(SpriteId id) const noexcept;
    /// The number that orders the sprite within its layer.
    [[nodiscard]] float depth(SpriteId id) const noexcept;
    /// The caller's own number for the sprite.
    [[nodiscard]] std::uint64_t user(SpriteId id) const noexcept;

    /// Sets how a layer is blended, ordered and scrolled. It replaces all the layer's earlier settings.
    void configure_layer(int layer, const Layer& settings);
    /// How a layer is blended, ordered and scrolled.
    [[nodiscard]] Layer layer_settings(int layer) const noexcept;
    /// \}

    /// \name Playing
    /// A change shows at once, with no update between.
    /// \{

    /// Lets time pass for all clips, machines and tweens, and makes a new list of `events`. A step that is negative or
    /// not a number only empties that list.
    void update(AnyTime step);
    /// What happened in the last update. One sprite's events are together, in the order in which they first happened.
    /// The span stays valid, whatever else is called, until the next `update` or `restore`.
    [[nodiscard]] std::span<const Event> events() const noexcept;

    /// Starts a clip on a sprite, unless the sprite has that clip already, even a finished one. Starting it ends any
    /// queue or machine, and moves the sprite to the clip's sheet. Returns whether the sprite now has the clip.
    bool play(SpriteId id, ClipId clip, const Play& how = {});
    /// Starts the clip of that name in the sprite's own sheet, unless it has that already. Returns whether it now has.
    bool play(SpriteId id, Name clip, const Play& how = {});
    /// Plays the current clip again from its start, at the current speed.
    void restart(SpriteId id);
    /// Makes the sprite still, taking away its clip and any queue or machine. Its tweens go on.
    void stop(SpriteId id, Stop show = Stop::hold);
    /// Plays a clip after the current one and those queued before, with their leftover time. An endless clip before it
    /// ends with its loop. On a still or finished sprite it starts now. It ends any machine. False if it is refused.
    bool queue(SpriteId id, ClipId clip, Speed speed = {});
    /// Makes the current loop of the sprite's clip the last, so that the clip plays its outro and finishes.
    void release(SpriteId id);
    /// Sets how fast the sprite's current clip plays: 1 is normal, and a negative speed is backwards.
    void set_speed(SpriteId id, Speed speed);
    /// Pauses or resumes the sprite's clip. Its tweens are not affected.
    void set_paused(SpriteId id, bool paused);
    /// Jumps to a time in the sprite's clip, wrapped or limited to the clip. What is jumped over gives no events.
    void seek(SpriteId id, AnyTime time);
    /// Jumps to a place in the clip's list of frames. One that is out of range, or lasts no time, is ignored.
    void seek_index(SpriteId id, int index);
    /// Jumps `count` frames on in the sprite's clip, or back if it is negative, in the order of playing.
    void step_frames(SpriteId id, int count);
    /// Sets whether the sprite gives an event each time that its clip loops.
    void set_report_loops(SpriteId id, bool report);
    /// Sets whether the sprite gives events for each state that it enters, and each window that opens or closes,
    /// however long the update. What a call such as `trigger` or `play` changes is reported at the start of the next
    /// update. A state that is left in the instant in which it is entered is not reported, nor is anything on
    /// despawning.
    void set_report_states(SpriteId id, bool report);
    /// Turns the sprite to a heading in the world, keeping its phase. The heading holds for later clips too.
    /// While a set of facings plays, it decides `flip_x`.
    void face(SpriteId id, Vec2 heading);

    /// The clip or the set of facings that the sprite has; null for a still sprite.
    [[nodiscard]] ClipId clip_of(SpriteId id) const noexcept;
    /// Where the sprite is in its clip, with its speed; nothing for a still sprite.
    [[nodiscard]] std::optional<Playhead> playhead(SpriteId id) const noexcept;
    /// Whether the sprite's clip has reached its end, and is holding that frame.
    [[nodiscard]] bool finished(SpriteId id) const noexcept;
    /// How far the sprite is through its clip, from 0 to 1. An endless clip goes back each time that it loops.
    [[nodiscard]] double progress(SpriteId id) const noexcept;
    /// Whether the sprite's clip is now within a window, which is a named range of its frames.
    [[nodiscard]] bool in_window(SpriteId id, Name window) const noexcept;
    /// The heading last given to `face`; zero if there was none.
    [[nodiscard]] Vec2 heading(SpriteId id) const noexcept;
    /// The number of the facing that shows, within the set of facings that plays; -1 if none does.
    [[nodiscard]] int facing(SpriteId id) const noexcept;

    /// The speed at which a clip shows `fps` frames a second on average. Not valid for a stale id.
    [[nodiscard]] Speed speed_for_fps(ClipId clip, double fps) const noexcept;
    /// The speed at which a clip takes `time` to finish, or to loop for the first time. Not valid for a stale id.
    [[nodiscard]] Speed speed_for_length(ClipId clip, AnyTime time) const noexcept;
    /// A time within a clip, for `Play::offset`, that keeps sprites out of step. One seed always gives the same time.
    [[nodiscard]] Time random_phase(ClipId clip, std::uint64_t seed) const noexcept;
    /// \}

    /// \name Time groups
    /// \{

    /// Moves the sprite to a time group, from 0 to 255. Each group can be paused or slowed as a whole.
    void set_group(SpriteId id, int group);
    /// The time group that the sprite is in, which may be its parent's.
    [[nodiscard]] int group(SpriteId id) const noexcept;
    /// Pauses or resumes the clips, tweens and triggers' lifetimes of all the sprites in a time group.
    void set_group_paused(int group, bool paused);
    /// Makes a time group run at a multiple, zero or more, of normal time. It multiplies each sprite's own speed.
    void set_group_scale(int group, Speed scale);
    /// A copy of the group's clock, which has its scale and whether it is paused.
    [[nodiscard]] Clock group_clock(int group) const noexcept;
    /// Freezes one sprite's clip, tweens and triggers for `time` of its group's time, or for what remains of a longer
    /// freeze. That also holds for those that start meanwhile.
    void hit_stop(SpriteId id, AnyTime time);
    /// What remains of a sprite's hit-stop, so that a game can hold its own movement too. Zero if it has none.
    [[nodiscard]] Time hit_stop_left(SpriteId id) const noexcept;
    /// Makes one sprite's clips, tweens and triggers run at a multiple, zero or more, of its group's time.
    /// Unlike a speed, it lasts through plays, queues and transitions.
    void set_time_scale(SpriteId id, Speed scale);
    /// The multiple of its group's time at which the sprite runs, with any that it inherits; 1 by default.
    [[nodiscard]] Speed time_scale(SpriteId id) const noexcept;
    /// \}

    /// \name Tweens
    /// A sprite has at most 256 at a time, with 65,536 targets in all.
    /// \{

    /// Starts changing a sprite's properties over time. An update gives an event when the tween ends. Null if the
    /// sprite is stale or a value is out of range.
    TweenId tween(SpriteId id, const Tween& tween);
    /// Starts several steps as one tween. Null if the sprite is stale, a value is out of range, two steps want one
    /// property at once, or a step waits for an endless one.
    TweenId tween_sequence(SpriteId id, const TweenSequence& sequence);
    /// Stops a tween where it is, with no event. A shake, and a height that would have come back, go back at once.
    void cancel_tween(TweenId id);
    /// Does the same for all of a sprite's tweens.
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
    /// Sets a number that the sprite's machine tests, and fires at once any transition that this allows. False if the
    /// sprite has no machine, or that has no such parameter.
    bool set_parameter(SpriteId id, Name name, float value);
    /// Sets one parameter of many sprites, as far as both `ids` and `values` go.
    void set_parameters(std::span<const SpriteId> ids, Name name, Strided<const float> values);
    /// The value of a parameter of the sprite's machine. Nothing if it has no machine, or that has no such parameter.
    [[nodiscard]] std::optional<float> parameter(SpriteId id, Name name) const noexcept;
    /// Sets a trigger of the sprite's machine, which stays set until a transition consumes it. That may be at once.
    /// With a `lifetime`, it is forgotten after that much of the sprite's own time. False if the sprite has no machine,
    /// or that has no such trigger.
    bool trigger(SpriteId id, Name name, std::optional<AnyTime> lifetime = {});
    /// Forgets a trigger that has not been consumed. False if the sprite has no machine, or that has no such trigger.
    bool clear_trigger(SpriteId id, Name name);
    /// The name of the state that the sprite's machine is in; empty if it has no machine.
    [[nodiscard]] std::string_view state(SpriteId id) const noexcept;
    /// \}

    /// \name Geometry
    /// In the world, for the current frame.
    /// \{

    /// The rectangle of the sprite's untrimmed frame, of its text, mesh or pose, or of what its panel's crop leaves.
    [[nodiscard]] std::optional<Box> bounds(SpriteId id) const noexcept;
    /// Where a named box of the sprite's frame is; nothing if that frame lacks it.
    [[nodiscard]] std::optional<Box> box(SpriteId id, Name name) const noexcept;
    /// Where a named box is on the frame of a marker, for an event of the last update. The sprite may have left that
    /// frame since, or despawned at its end, so what a blow hits does not depend on how long the update was.
    /// Nothing if that frame lacks the box, or the event is of another kind.
    [[nodiscard]] std::optional<Box> box(const Event& marker, Name name) const noexcept;
    /// Where a named point of the sprite's frame, or a bone of its skeleton, is; nothing if that frame lacks it.
    [[nodiscard]] std::optional<Vec2> socket(SpriteId id, Name name) const noexcept;
    /// Makes a sprite follow `parent`, be ordered with it and despawn with it. False if it would follow itself.
    bool attach(SpriteId id, SpriteId parent, const Attachment& how = {});
    /// Makes an attached sprite independent again. It stays where it is, and gets back its own tint and flash. This and
    /// `attach` take from its tweens any position, scale, rotation or height that is or was inherited.
    void detach(SpriteId id);
    /// Sets the offset, scale, rotation and flips that an attached sprite has relative to its parent.
    void set_local(SpriteId id, const Transform& local);
    /// The offset, scale, rotation and flips of an attached sprite relative to its parent; the default for any other.
    [[nodiscard]] Transform local(SpriteId id) const noexcept;
    /// The sprite that this one is attached to; null if there is none.
    [[nodiscard]] SpriteId parent(SpriteId id) const noexcept;
    /// Replaces what `found` holds by the sprites that are attached directly to this one, in order of their index.
    void list_children(SpriteId id, std::vector<SpriteId>& found) const;
    /// The topmost sprite that is drawn at a point with at least `alpha`; null if there is none.
    [[nodiscard]] SpriteId pick(Vec2 point, std::uint8_t alpha = 1, LayerRange layers = {}) const;
    /// The topmost sprite that is drawn at a point of the screen, such as the cursor, with at least `alpha`; or null.
    /// Unlike the other searches, it allows for parallax and for layers that are fixed to the screen.
    [[nodiscard]] SpriteId pick_on_screen(const Camera& camera, Vec2 screen, std::uint8_t alpha = 1,
                                          LayerRange layers = {}) const;
    /// The visible sprites whose trimmed frames overlap an area, from the bottom up.
    [[nodiscard]] std::vector<SpriteId> pick_area(const Bounds& area, LayerRange layers = {}) const;
    /// Replaces what `found` holds by the visible sprites that overlap an area, in order of their index. Touching does
    /// not count. It reuses the memory of `found`, and queries with no movement between them share one spatial index.
    void query_area(const Bounds& area, std::vector<SpriteId>& found, const Query& query = {}) const;
    /// Replaces what `found` holds by the visible sprites that overlap a circle, in order of their index.
    void query_circle(Vec2 centre, float radius, std::vector<SpriteId>& found, const Query& query = {}) const;
    /// Lines that show the visible sprites' bounds, pivots, boxes, sockets and bones, to pass to `Renderer::draw`.
    [[nodiscard]] std::vector<Line> debug_lines(const Overlay& overlay = {}) const;
    /// \}

    /// \name Rollback and saves
    /// A snapshot covers sprites, tweens, layers, groups and the allocation of handles, but not content or `events`.
    /// \{

    /// The scene's state as bytes, for `restore`. The same state gives the same bytes on every platform.
    [[nodiscard]] std::vector<std::byte> snapshot() const;
    /// Writes the scene's state in place of what `buffer` holds, reusing its memory.
    void snapshot(std::vector<std::byte>& buffer) const;
    /// Puts the scene back in the state of a snapshot. Throws `Error` if the scene lacks content that it had
    /// then, or has it under other ids. The same calls then give the same handles again, as a rollback needs.
    void restore(std::span<const std::byte> snapshot);
    /// Restores a snapshot whose art may since have changed, as for a saved game. It matches content by name, keeps the
    /// phase of clips whose timing has changed, and returns what it could not match. Handles that were made since stay
    /// stale.
    Unmatched restore_lenient(std::span<const std::byte> snapshot);
    /// A hash of the state that a snapshot holds.
    [[nodiscard]] std::uint64_t checksum() const;
    /// \}

    /// What `Typesetter`, `MapView` and the library's other objects that work on a scene share with it.
    [[nodiscard]] SceneCore& core() noexcept { return std::as_const(*this).core(); }
    /// The same for a scene that is only read. Reading may still bring what the core keeps up to date.
    [[nodiscard]] SceneCore& core() const noexcept {
        assert(core_ != nullptr && "this Scene was moved from");
        return *core_;
    }

private:
    std::unique_ptr<SceneCore> core_;
};

} // namespace flipsheet
