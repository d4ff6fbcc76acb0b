#include "scene/name_checks.hpp"

namespace flipsheet {
namespace {

constexpr std::array<std::string_view, 7> kind_words{"window", "box", "socket", "nine-slice", "bone", "slot", "skin"};

std::set<std::string_view> keys_of(const auto& map) {
    std::set<std::string_view> keys;
    std::ranges::transform(map, std::inserter(keys, keys.end()),
                           [](const auto& entry) { return std::string_view(entry.first); });
    return keys;
}

/// Adds the names of its boxes, and of the slots that may show them.
void add_box_names(const SkeletonDesc& skeleton, std::set<std::string_view>& names) {
    for (const ItemDesc& item : skeleton.items) {
        if (item.kind == ItemDesc::Kind::box) {
            names.insert(item.name);
        }
    }
    const auto add_slot = [&](const SlotDesc& slot, int item) {
        if (item >= 0 && skeleton.items[item].kind == ItemDesc::Kind::box) {
            names.insert(slot.name);
        }
    };
    std::ranges::for_each(skeleton.bone_slots, [&](const SlotDesc& slot) { add_slot(slot, slot.item); });
    for (const AnimationDesc& animation : skeleton.animations) {
        for (const SlotKeys& keys : animation.slot_keys) {
            std::ranges::for_each(keys.item,
                                  [&](const auto& key) { add_slot(skeleton.bone_slots[keys.slot], key.value); });
        }
    }
    std::ranges::for_each(skeleton.nested, [&](const Skeleton& nested) { add_box_names(nested.desc(), names); });
}

std::set<std::string_view> names_in(const Sheet& sheet, NameChecks::Kind kind) {
    static const SkeletonDesc no_skeleton;
    const SkeletonDesc& skeleton = sheet.skeleton() != nullptr ? sheet.skeleton()->desc() : no_skeleton;
    std::set<std::string_view> names;
    const auto add = [&names](const auto& things) {
        std::ranges::for_each(things, [&names](const auto& thing) { names.insert(thing.name); });
    };
    switch (kind) {
    case NameChecks::window:
        std::ranges::for_each(sheet.clips(), [&](const Clip& clip) { add(clip.desc().windows); });
        break;
    case NameChecks::box: add_box_names(skeleton, names = keys_of(sheet.boxes())); break;
    case NameChecks::socket: names = keys_of(sheet.sockets()); [[fallthrough]];
    case NameChecks::bone: add(skeleton.bones); break;
    case NameChecks::nine_slice: return keys_of(sheet.nine_slices());
    case NameChecks::slot: add(skeleton.bone_slots); break;
    case NameChecks::skin: add(skeleton.skins); break;
    }
    return names;
}

std::string title_of(const Sheet& sheet) { return concat("sheet '", sheet.name, "'"); }

} // namespace

/// Lists the known names that begin most like the unknown one.
void NameChecks::unknown(std::string_view call, std::string_view kind, std::string_view name, const std::string& place,
                         const Names& known) {
    constexpr std::size_t most_listed = 6;
    std::vector<std::string_view> nearest(known.begin(), known.end());
    std::ranges::stable_sort(nearest, std::greater(), [name](std::string_view other) {
        return std::ranges::mismatch(other, name).in1 - other.begin();
    });
    std::string list = nearest.empty() ? "none" : "";
    for (std::size_t i = 0; i < std::min(nearest.size(), most_listed); ++i) {
        list += concat(i == 0 ? "'" : ", '", nearest[i], "'");
    }
    diagnostics_.tell(call, "no ", kind, " '", name, "' in ", place, "; it has ", list,
                      nearest.size() > most_listed ? " and more" : "");
}

void NameChecks::check_all_sheets(std::string_view call, SpriteId id, Kind kind, std::string_view name) {
    const ContentRegistry& content = animation_.content;
    if (std::exchange(revision_, content.revision()) != content.revision()) {
        names_ = {};
        for (const SheetId sheet : content.sheets().ids()) {
            for (const Kind each : {window, box, socket}) {
                const Names names = names_in(content.sheet(sheet).sheet, each);
                names_[each].insert(names.begin(), names.end());
            }
        }
    }
    if (names_[kind].contains(name)) {
        return;
    }
    if (const Location at = animation_.store().find(id)) {
        const Sheet& sheet = *animation_.store().art(at).sheet;
        unknown(call, kind_words[kind], name, title_of(sheet), names_in(sheet, kind));
    } else if (!id) {
        unknown(call, kind_words[kind], name, "the scene", {names_[kind].begin(), names_[kind].end()});
    }
}

void NameChecks::check_own(std::string_view call, Location at, Kind kind, std::string_view name) {
    if (diagnostics_ && !name.empty()) {
        const Sheet& sheet = *animation_.store().art(at).sheet;
        if (const Names known = names_in(sheet, kind); !known.contains(name)) {
            unknown(call, kind_words[kind], name, title_of(sheet), known);
        }
    }
}

void NameChecks::unknown_clip(std::string_view call, SheetIndex sheet, Name name) {
    if (diagnostics_) {
        const SheetEntry& entry = animation_.content.sheets()[sheet];
        Names known = keys_of(entry.clips);
        std::erase_if(known, [&](std::string_view each) { return !animation_.content.find_clip(sheet, each); });
        unknown(call, "clip", animation_.content.names().text(name), title_of(entry.sheet), known);
    }
}

void NameChecks::unknown_input(std::string_view call, Location at, bool is_trigger, Name name) {
    if (!diagnostics_) {
        return;
    }
    const std::string_view text = animation_.content.names().text(name);
    if (const MachineEntry* entry = animation_.machine(at)) {
        const std::vector<std::string>& names = is_trigger ? entry->machine.triggers() : entry->machine.parameters();
        unknown(call, is_trigger ? "trigger" : "parameter", text, concat("machine '", entry->machine.desc().name, "'"),
                {names.begin(), names.end()});
    } else {
        diagnostics_.tell(call, "a sprite of ", title_of(*animation_.store().art(at).sheet), " has no machine for '",
                          text, "'; give it one with run, and note that play, queue and stop end it");
    }
}

} // namespace flipsheet
