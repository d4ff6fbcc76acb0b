#include "scene/scene_core.hpp"
#include "sprites/queries/frame_geometry.hpp"
#include "sprites/queries/queries.hpp"

// The methods of `Scene` that only forward. The others are with their subjects.
namespace flipsheet {

Scene::Scene(const SceneOptions& options) : core_(std::make_unique<SceneCore>(options)) { core_->link->scene = this; }
Scene::Scene(Scene&& other) noexcept { *this = std::move(other); }
Scene::~Scene() = default;

Scene& Scene::operator=(Scene&& other) noexcept {
    if (core_ && other.core_ && this != &other) {
        core_->link->successor = other.core_->link;
    }
    if (core_ = std::move(other.core_); core_) {
        core_->link->scene = this;
    }
    return *this;
}

// Content

SheetId Scene::add_sheet(Sheet sheet) { return core().editor.add_sheet(std::move(sheet)); }
Unmatched Scene::replace_sheet(SheetId id, Sheet sheet) { return core().editor.replace_sheet(id, std::move(sheet)); }
void Scene::remove_sheet(SheetId id) { core().editor.remove_sheet(id); }
const Sheet& Scene::sheet(SheetId id) const { return core().content.sheet(id).sheet; }
ClipId Scene::add_clip(SheetId sheet, ClipDesc desc) { return core().editor.add_clip(sheet, std::move(desc)); }
std::vector<int> Scene::add_strips(SheetId sheet, const std::vector<Strip>& strips) {
    return core().editor.add_strips(sheet, strips);
}
ClipId Scene::add_directions(const std::string& name, const std::vector<ClipId>& facings) {
    return core().editor.add_facings(name, facings);
}
void Scene::remove_clip(ClipId id) { core().editor.remove_clip(id); }
ClipId Scene::clip(SheetId sheet, std::string_view name) const { return core().content.clip_named(sheet, name); }
const Clip& Scene::clip(ClipId id) const { return core().content.first_facing(id); }
MachineId Scene::add_machine(MachineDesc desc) { return core().content.add_machine(std::move(desc)); }
MachineId Scene::machine(SheetId sheet, std::string_view name) const {
    return core().content.machine_named(sheet, name);
}
void Scene::remove_machine(MachineId id) { core().editor.remove_machine(id); }
NameId Scene::name_id(std::string_view name) { return core().content.names().add(name); }
bool Scene::contains(SheetId id) const noexcept { return core().content.sheets().contains(id); }
bool Scene::contains(ClipId id) const noexcept { return core().content.clips().contains(id); }

// Finding sprites

bool Scene::contains(SpriteId id) const noexcept { return bool{core().store().find(id)}; }
std::size_t Scene::size() const noexcept { return core().store().size(); }
const Sprites& Scene::sprites() const noexcept { return core().sprites(); }
void Scene::list_sprites(std::vector<SpriteId>& found, LayerRange layers) const {
    flipsheet::list_sprites(core().store(), layers, found);
}
void Scene::list_children(SpriteId id, std::vector<SpriteId>& found) const {
    flipsheet::list_children(core().store(), id, found);
}

SpriteId Scene::pick(Vec2 point, std::uint8_t alpha, LayerRange layers) const {
    core().expect(is_finite(point), "pick", "the point is not finite");
    return core().picker.pick(sprites(), point, alpha, layers);
}
SpriteId Scene::pick_on_screen(const Camera& camera, Vec2 screen, std::uint8_t alpha, LayerRange layers) const {
    return core().picker.pick_on_screen(sprites(), camera, screen, alpha, layers);
}
std::vector<SpriteId> Scene::pick_area(const Bounds& area, LayerRange layers) const {
    return core().picker.pick_area(sprites(), area, layers);
}

void Scene::query_area(const Bounds& area, std::vector<SpriteId>& found, const Query& query) const {
    core().expect(!std::isunordered(area.low.x, area.high.x) && !std::isunordered(area.low.y, area.high.y),
                  "query_area", "a side of the area is not a number");
    flipsheet::query_area(sprites(), area, query, found);
    if (!query.box.empty()) {
        core().name_checks.check("query_area", {}, NameChecks::box, query.box);
    }
}

void Scene::query_circle(Vec2 centre, float radius, std::vector<SpriteId>& found, const Query& query) const {
    core().expect(is_finite(centre) && radius >= 0, "query_circle",
                  "the centre is not finite, or the radius is negative or not a number");
    flipsheet::query_circle(sprites(), centre, radius, query, found);
    if (!query.box.empty()) {
        core().name_checks.check("query_circle", {}, NameChecks::box, query.box);
    }
}

// Geometry

std::optional<Box> Scene::bounds(SpriteId id) const noexcept {
    const Location at = core().store().find(id);
    return at ? std::optional(world_bounds(sprites(), at)) : std::nullopt;
}

std::optional<Box> Scene::box(SpriteId id, Name name) const noexcept {
    const Location at = core().store().find(id);
    core().name_checks.check("box", id, NameChecks::box, name);
    return at ? world_box(sprites(), at, name) : std::nullopt;
}

std::optional<Box> Scene::box(const Event& marker, Name name) const noexcept {
    core().name_checks.check("box", marker.sprite, NameChecks::box, name);
    return core().updater.marked_boxes().box(core().animation, marker, name);
}

std::optional<Vec2> Scene::socket(SpriteId id, Name name) const noexcept {
    const Location at = core().store().find(id);
    core().name_checks.check("socket", id, NameChecks::socket, name);
    return at ? world_socket(sprites(), at, name) : std::nullopt;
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
    core().owners.note_snapshot();
    core().snapshots.save(core().animation, buffer);
}

std::uint64_t Scene::checksum() const { return core().snapshots.checksum(core().animation); }
void Scene::restore(std::span<const std::byte> snapshot) { core().restore(snapshot, Matching::exact); }
Unmatched Scene::restore_lenient(std::span<const std::byte> snapshot) {
    return core().restore(snapshot, Matching::by_name);
}

Unmatched SceneCore::restore(std::span<const std::byte> snapshot, Matching matching) {
    const Container container(snapshot);
    Unmatched unmatched = owners.restore(container, [&] { return snapshots.restore(animation, container, matching); });
    updater.clear_events();
    waiting.forget_the_deferred();
    decorator.follow_content(true);
    sprites().note_present();
    ++restores;
    if (matching == Matching::by_name || container.version() < snapshot_version) {
        for (const SheetId id : content.sheets().ids()) {
            if (const std::shared_ptr<SheetContent>& own =
                    surroundings.sheets[static_cast<SheetIndex>(id.index)].content) {
                own->follow_saved_game(unmatched);
            }
        }
    }
    return unmatched;
}

} // namespace flipsheet
