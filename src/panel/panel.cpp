#include "panel/panel_shape.hpp"
#include "panel/repeat_shape.hpp"
#include "scene/scene_core.hpp"

namespace flipsheet {

void Scene::set_panel(SpriteId id, const std::optional<Panel>& panel) {
    SceneCore& own = core();
    const Location at =
        own.accept("set_panel", id,
                   unless(!panel || is_valid(*panel),
                          "the size or a border is negative, or a number is not finite or is beyond a million"));
    const auto* current = find_shape<PanelShape>(own.store(), at);
    if (at && panel && (current == nullptr || current->panel != *panel)) {
        own.sprites().edit_shape<PanelShape>(at).panel = *panel;
        own.name_checks.check_own("set_panel", at, NameChecks::nine_slice, panel->slice);
    } else if (current != nullptr && !panel) {
        own.sprites().remove_shape(at);
    }
}

std::optional<Panel> Scene::panel(SpriteId id) const {
    const auto* shape = find_shape<PanelShape>(core().store(), core().store().find(id));
    return shape != nullptr ? std::optional(shape->panel) : std::nullopt;
}

void Scene::set_repeat(SpriteId id, bool x, bool y) {
    SceneCore& own = core();
    const Location at = own.store().find(id);
    const auto* current = find_shape<RepeatShape>(own.store(), at);
    if (at && (x || y) && (current == nullptr || current->along != std::array{x, y})) {
        own.sprites().edit_shape<RepeatShape>(at).along = {x, y};
    } else if (current != nullptr && !x && !y) {
        own.sprites().remove_shape(at);
    }
}

Sheet solid_sheet() {
    std::vector<Image> pages{Image{.width = 1, .height = 1, .pixels = {white}}};
    Sheet sheet(Atlas(std::move(pages), {Frame{.rect = {0, 0, 1, 1}, .size = {1, 1}}}));
    sheet.name = "solid";
    return sheet;
}

} // namespace flipsheet
