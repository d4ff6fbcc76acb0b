#include "scene/scene_impl.hpp"
#include "scene/spawning.hpp"
#include "sprites/view/queries.hpp"
#include "sprites/view/shapes.hpp"

namespace flipsheet {
namespace {

using Checks = MisuseChecks;

constexpr Speed invalid_speed = Speed::from_raw(Speed::limit + 1);

} // namespace

Scene::Scene() : Scene(SceneOptions{}) {}
Scene::Scene(const SceneOptions& options) : impl_(std::make_unique<Impl>(options)) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

// Content

SheetId Scene::add_sheet(Sheet sheet) { return impl().editor().add_sheet(std::move(sheet)); }
Unmatched Scene::replace_sheet(SheetId id, Sheet sheet) { return impl().editor().replace_sheet(id, std::move(sheet)); }
void Scene::remove_sheet(SheetId id) { impl().editor().remove_sheet(id); }
const Sheet& Scene::sheet(SheetId id) const { return impl().content.sheet(id).sheet; }
ClipId Scene::add_clip(SheetId sheet, ClipDesc desc) { return impl().editor().add_clip(sheet, std::move(desc)); }
std::vector<int> Scene::add_strips(SheetId sheet, const std::vector<Strip>& strips) {
    return impl().editor().add_strips(sheet, strips);
}
ClipId Scene::add_directions(std::string name, const std::vector<ClipId>& facings) {
    return impl().content.add_directions(std::move(name), facings);
}
void Scene::remove_clip(ClipId id) { impl().editor().remove_clip(id); }
ClipId Scene::clip(SheetId sheet, std::string_view name) const { return impl().content.clip_named(sheet, name); }
const Clip& Scene::clip(ClipId id) const { return impl().content.first_facing(id); }
MachineId Scene::add_machine(MachineDesc desc) { return impl().content.add_machine(std::move(desc)); }
MachineId Scene::machine(SheetId sheet, std::string_view name) const {
    return impl().content.machine_named(sheet, name);
}
void Scene::remove_machine(MachineId id) { impl().editor().remove_machine(id); }
NameId Scene::name_id(std::string_view name) { return impl().content.names().add(name); }
bool Scene::contains(SheetId id) const noexcept { return impl().content.sheets().contains(id); }
bool Scene::contains(ClipId id) const noexcept { return impl().content.clips().contains(id); }

// Sprites

SpriteId Scene::spawn(const SpriteDesc& desc) {
    return impl().check_failure(flipsheet::spawn(impl().animation, desc), &Checks::spawn, desc);
}
void Scene::spawn_many(std::span<const SpriteDesc> descs, std::span<SpriteId> ids) {
    std::ranges::transform(descs.first(std::min(descs.size(), ids.size())), ids.begin(),
                           [this](const SpriteDesc& desc) { return spawn(desc); });
}
void Scene::despawn(SpriteId id) { flipsheet::despawn(impl().animation, id); }
void Scene::despawn_many(std::span<const SpriteId> ids) { flipsheet::despawn_many(impl().animation, ids); }
void Scene::reserve(std::size_t count) { impl().store().handles().reserve(std::min(count, HandleTable::max_slots)); }
bool Scene::contains(SpriteId id) const noexcept { return bool{impl().store().find(id)}; }
std::size_t Scene::size() const noexcept { return impl().store().size(); }
const Sprites& Scene::sprites() const noexcept { return impl().sprites(); }
void Scene::list_sprites(std::vector<SpriteId>& found, LayerRange layers) const {
    flipsheet::list_sprites(impl().store(), layers, found);
}

void Scene::set_position(SpriteId id, Vec2 position) {
    impl().check_failure(impl().sprites().set_position(id, position), &Checks::inherited, "set_position", id,
                         Inherit::position);
}
void Scene::set_scale(SpriteId id, Vec2 scale) {
    impl().sprites().set_scale(id, scale);
    impl().check(&Checks::inherited, "set_scale", id, Inherit::scale);
}
void Scene::set_size(SpriteId id, Vec2 size) {
    impl().sprites().set_size(id, size);
    impl().check(&Checks::inherited, "set_size", id, Inherit::scale);
}
void Scene::set_rotation(SpriteId id, float radians) {
    impl().sprites().set_rotation(id, radians);
    impl().check(&Checks::inherited, "set_rotation", id, Inherit::rotation);
}
void Scene::set_flip(SpriteId id, bool x, bool y) {
    impl().check_failure(impl().sprites().set_flip(id, x, y), &Checks::flip, "set_flip", id, x);
}
void Scene::set_tint(SpriteId id, Color tint) { impl().sprites().set_tint(id, tint); }
void Scene::set_effects(SpriteId id, const Effects& effects) { impl().sprites().set_effects(id, effects); }
void Scene::set_visible(SpriteId id, bool visible) { impl().sprites().set_visible(id, visible); }
void Scene::set_layer(SpriteId id, int layer) {
    impl().sprites().set_layer(id, layer);
    impl().check(&Checks::inherited, "set_layer", id, Inherit::layer);
}
void Scene::set_depth(SpriteId id, float depth) { impl().sprites().set_depth(id, depth); }
void Scene::set_user(SpriteId id, std::uint64_t user) { impl().sprites().set(column::user, id, user); }
void Scene::set_frame(SpriteId id, int frame) { impl().playback().set_frame(id, frame); }

void Scene::set_many(std::span<const SpriteId> ids, const SpriteArrays& values) {
    impl().playback().face_many(ids, values.headings);
    impl().sprites().set_many(ids, values);
    impl().check(&Checks::many, ids, values);
}
void Scene::set_positions(std::span<const SpriteId> ids, std::span<const Vec2> positions) {
    set_many(ids, {.positions = positions});
}
void Scene::set_scales(std::span<const SpriteId> ids, std::span<const Vec2> scales) {
    set_many(ids, {.scales = scales});
}
void Scene::set_rotations(std::span<const SpriteId> ids, std::span<const float> radians) {
    set_many(ids, {.rotations = radians});
}
void Scene::set_tints(std::span<const SpriteId> ids, std::span<const Color> tints) { set_many(ids, {.tints = tints}); }

int Scene::frame(SpriteId id) const noexcept { return impl().sprites().frame(id); }
SheetId Scene::sheet_of(SpriteId id) const noexcept {
    return contains(id) ? impl().content.sheets().id(impl().sprites().get(column::sheet, id)) : SheetId{};
}
Vec2 Scene::position(SpriteId id) const noexcept { return impl().sprites().get(column::position, id); }
Transform Scene::transform(SpriteId id) const noexcept { return impl().sprites().transform(id); }
Color Scene::tint(SpriteId id) const noexcept { return impl().sprites().get(column::tint, id); }
Effects Scene::effects(SpriteId id) const noexcept { return impl().sprites().get(column::effects, id); }
bool Scene::visible(SpriteId id) const noexcept {
    return (impl().sprites().get(column::flags, id) & flag::invisible) == 0;
}
int Scene::layer(SpriteId id) const noexcept { return impl().sprites().layer(id); }
float Scene::depth(SpriteId id) const noexcept { return impl().sprites().get(column::depth, id); }
std::uint64_t Scene::user(SpriteId id) const noexcept { return impl().sprites().get(column::user, id); }
void Scene::configure_layer(int layer, const Layer& settings) { impl().sprites().configure_layer(layer, settings); }
Layer Scene::layer_settings(int layer) const noexcept { return impl().store().buckets().settings(layer); }

// Playing

void Scene::update(AnyTime step) {
    impl().content.forget_events();
    impl().updater.update(impl().animation, step);
}
std::span<const Event> Scene::events() const noexcept { return impl().updater.events(); }
bool Scene::play(SpriteId id, ClipId clip, const Play& how) {
    impl().check(&Checks::play, "play", id, clip, how.speed);
    const bool playing = impl().playback().play(id, clip, how);
    if (!playing) {
        impl().waiting.defer({.sprite = id, .clip = clip, .how = how});
    }
    return playing;
}
bool Scene::play(SpriteId id, std::string_view clip, const Play& how) {
    impl().check(&Checks::play_by_name, id, clip, how.speed);
    const bool playing = impl().playback().play(id, clip, how);
    if (!playing && contains(id)) {
        const ClipId missing = impl().content.find_missing(impl().sprites().get(column::sheet, id), clip);
        impl().waiting.defer({.sprite = id, .clip = missing, .how = how});
    }
    return playing;
}
void Scene::restart(SpriteId id) { impl().playback().restart(id); }
void Scene::stop(SpriteId id, Stop show) { impl().playback().stop(id, show); }
bool Scene::queue(SpriteId id, ClipId clip, Speed speed) {
    impl().check(&Checks::play, "queue", id, clip, speed);
    return impl().playback().queue(id, clip, speed);
}
void Scene::release(SpriteId id) { impl().playback().change_playhead(id, flipsheet::release); }
void Scene::set_speed(SpriteId id, Speed speed) { impl().playback().set_speed(id, speed); }
void Scene::set_paused(SpriteId id, bool paused) {
    impl().playback().change_playhead(id, [paused](const Clip&, Playhead& playhead) { playhead.paused = paused; });
}
void Scene::seek(SpriteId id, AnyTime time) { impl().playback().change_playhead(id, flipsheet::seek, time); }
void Scene::seek_index(SpriteId id, int index) { impl().playback().change_playhead(id, flipsheet::seek_index, index); }
void Scene::step_frames(SpriteId id, int count) {
    impl().playback().change_playhead(id, flipsheet::step_frames, count);
}
void Scene::set_report_loops(SpriteId id, bool report) { impl().sprites().set(column::report_loops, id, report); }
void Scene::face(SpriteId id, Vec2 heading) { impl().playback().face(id, heading); }

ClipId Scene::clip_of(SpriteId id) const noexcept { return impl().playback().clip_of(id); }
std::optional<Playhead> Scene::playhead(SpriteId id) const noexcept { return impl().playback().playhead(id); }
bool Scene::finished(SpriteId id) const noexcept { return playhead(id).value_or(Playhead{}).finished; }
double Scene::progress(SpriteId id) const noexcept { return impl().playback().progress(id); }
bool Scene::in_window(SpriteId id, std::string_view window) const noexcept {
    return impl().check_failure(impl().playback().in_window(id, window), &Checks::name, "in_window", id,
                                Checks::Named::window, window);
}
bool Scene::in_window(SpriteId id, NameId window) const noexcept {
    return impl().check_failure(impl().playback().in_window(id, window), &Checks::name, "in_window", id,
                                Checks::Named::window, window);
}
Vec2 Scene::heading(SpriteId id) const noexcept { return impl().playback().heading(id); }
int Scene::facing(SpriteId id) const noexcept { return impl().playback().facing(id); }

Speed Scene::speed_for_fps(ClipId clip, double fps) const noexcept {
    return contains(clip) ? flipsheet::speed_for_fps(this->clip(clip), fps) : invalid_speed;
}
Speed Scene::speed_for_length(ClipId clip, AnyTime time) const noexcept {
    return contains(clip) ? flipsheet::speed_for_length(this->clip(clip), time) : invalid_speed;
}
Time Scene::random_phase(ClipId clip, std::uint64_t seed) const noexcept {
    return contains(clip) ? flipsheet::random_phase(this->clip(clip), seed) : Time{};
}

// Time groups

void Scene::set_group(SpriteId id, int group) { impl().playback().set_group(id, group); }
int Scene::group(SpriteId id) const noexcept { return impl().sprites().get(column::time_group, id); }
void Scene::set_group_paused(int group, bool paused) { impl().playback().set_group_paused(group, paused); }
void Scene::set_group_scale(int group, Speed scale) { impl().playback().set_group_scale(group, scale); }
Clock Scene::group_clock(int group) const noexcept { return impl().playback().group_clock(group); }
void Scene::hit_stop(SpriteId id, AnyTime time) { impl().playback().hit_stop(id, time); }
Time Scene::hit_stop_left(SpriteId id) const noexcept { return Time{sprites().get(column::hold, id)}; }

// State machines

bool Scene::run(SpriteId id, MachineId machine) {
    const bool running = impl().check_failure(impl().machines().run(id, machine), &Checks::machine, "run", machine);
    if (!running) {
        impl().waiting.defer({.sprite = id, .machine = machine});
    }
    return running;
}
bool Scene::set_parameter(SpriteId id, std::string_view name, float value) {
    return impl().check_failure(impl().machines().set_parameter(id, name, value), &Checks::parameter, "set_parameter",
                                id, name);
}
bool Scene::set_parameter(SpriteId id, NameId name, float value) {
    return impl().check_failure(impl().machines().set_parameter(id, name, value), &Checks::parameter, "set_parameter",
                                id, name);
}
void Scene::set_parameters(std::span<const SpriteId> ids, NameId name, Strided<const float> values) {
    impl().machines().set_parameters(ids, name, values);
    impl().check(&Checks::parameters, ids, name);
}
std::optional<float> Scene::parameter(SpriteId id, std::string_view name) const noexcept {
    return impl().check_failure(impl().machines().parameter(id, name), &Checks::parameter, "parameter", id, name);
}
std::optional<float> Scene::parameter(SpriteId id, NameId name) const noexcept {
    return impl().check_failure(impl().machines().parameter(id, name), &Checks::parameter, "parameter", id, name);
}
bool Scene::trigger(SpriteId id, std::string_view name) {
    return impl().check_failure(impl().machines().trigger(id, name), &Checks::trigger, "trigger", id, name);
}
bool Scene::trigger(SpriteId id, NameId name) {
    return impl().check_failure(impl().machines().trigger(id, name), &Checks::trigger, "trigger", id, name);
}
std::string_view Scene::state(SpriteId id) const noexcept { return impl().machines().state(id); }

// Geometry

std::optional<Box> Scene::bounds(SpriteId id) const noexcept { return world_bounds(sprites(), id); }
std::optional<Box> Scene::box(SpriteId id, std::string_view name) const noexcept {
    return impl().check_failure(world_box(sprites(), id, name), &Checks::name, "box", id, Checks::Named::box, name);
}
std::optional<Box> Scene::box(SpriteId id, NameId name) const noexcept {
    return impl().check_failure(world_box(sprites(), id, impl().content.names().text(name)), &Checks::name, "box", id,
                                Checks::Named::box, name);
}
std::optional<Vec2> Scene::socket(SpriteId id, std::string_view name) const noexcept {
    return impl().check_failure(world_socket(sprites(), id, name), &Checks::name, "socket", id, Checks::Named::socket,
                                name);
}
std::optional<Vec2> Scene::socket(SpriteId id, NameId name) const noexcept {
    return impl().check_failure(world_socket(sprites(), id, name), &Checks::name, "socket", id, Checks::Named::socket,
                                name);
}
bool Scene::attach(SpriteId id, SpriteId owner, const Attachment& how) {
    const bool attached = flipsheet::attach(impl().animation, id, owner, how);
    impl().check(&Checks::attach, id, owner, how, attached);
    return attached;
}
void Scene::detach(SpriteId id) { flipsheet::detach(impl().animation, id); }
SpriteId Scene::parent(SpriteId id) const noexcept { return sprites().parent(id); }
void Scene::list_children(SpriteId id, std::vector<SpriteId>& found) const {
    flipsheet::list_children(impl().store(), id, found);
}

SpriteId Scene::pick(Vec2 point, std::uint8_t alpha, LayerRange layers) const {
    return impl().picker.pick(sprites(), point, alpha, layers);
}
SpriteId Scene::pick_on_screen(const Camera& camera, Vec2 screen, std::uint8_t alpha, LayerRange layers) const {
    return impl().picker.pick_on_screen(sprites(), camera, screen, alpha, layers);
}
std::vector<SpriteId> Scene::pick_area(const Bounds& area, LayerRange layers) const {
    return impl().picker.pick_area(sprites(), area, layers);
}
void Scene::query_area(const Bounds& area, std::vector<SpriteId>& found, const Query& query) const {
    flipsheet::query_area(sprites(), area, query, found);
    impl().check_failure(query.box == NameId{}, &Checks::name, "query_area", SpriteId{}, Checks::Named::box, query.box);
}
void Scene::query_circle(Vec2 centre, float radius, std::vector<SpriteId>& found, const Query& query) const {
    flipsheet::query_circle(sprites(), centre, radius, query, found);
    impl().check_failure(query.box == NameId{}, &Checks::name, "query_circle", SpriteId{}, Checks::Named::box,
                         query.box);
}
std::vector<Line> Scene::debug_lines(const Overlay& overlay) const {
    return flipsheet::debug_lines(sprites(), overlay);
}

// Rollback and saves

std::vector<std::byte> Scene::snapshot() const {
    std::vector<std::byte> buffer;
    snapshot(buffer);
    return buffer;
}
void Scene::snapshot(std::vector<std::byte>& buffer) const {
    impl().owners.note_snapshot();
    impl().snapshots.save(impl().animation, buffer);
}
std::uint64_t Scene::checksum() const { return impl().snapshots.checksum(impl().animation); }
void Scene::restore(std::span<const std::byte> snapshot) { impl().restore(snapshot, Matching::exact); }
Unmatched Scene::restore_lenient(std::span<const std::byte> snapshot) {
    return impl().restore(snapshot, Matching::by_name);
}

} // namespace flipsheet
