#include "scene/misuse_checks.hpp"
#include "scene/playback/controls.hpp"
#include "scene/spawning.hpp"

namespace flipsheet {
namespace {

using Named = MisuseChecks::Named;

constexpr std::array<std::string_view, 3> named_words{"window", "box", "socket"};

template <class Map> std::set<std::string_view> keys_of(const Map& map) {
    std::set<std::string_view> keys;
    std::ranges::transform(map, std::inserter(keys, keys.end()),
                           [](const auto& entry) { return std::string_view(entry.first); });
    return keys;
}

std::set<std::string_view> names_in(const Sheet& sheet, Named kind) {
    if (kind != Named::window) {
        return kind == Named::box ? keys_of(sheet.boxes()) : keys_of(sheet.sockets());
    }
    std::set<std::string_view> names;
    for (const Clip& clip : sheet.clips()) {
        for (const Window& window : clip.desc().windows) {
            names.insert(window.name);
        }
    }
    return names;
}

std::string title_of(const Sheet& sheet) { return concat("sheet '", sheet.name, "'"); }

} // namespace

/// Lists the known names that begin most like the unknown one.
void MisuseChecks::unknown(std::string_view call, std::string_view kind, std::string_view name,
                           const std::string& place, const Names& known) {
    constexpr std::size_t most_listed = 6;
    std::vector<std::string_view> nearest(known.begin(), known.end());
    std::ranges::stable_sort(nearest, std::greater(), [name](std::string_view other) {
        return std::ranges::mismatch(other, name).in1 - other.begin();
    });
    std::string list = nearest.empty() ? "none" : "";
    for (std::size_t i = 0; i < std::min(nearest.size(), most_listed); ++i) {
        list += concat(i == 0 ? "'" : ", '", nearest[i], "'");
    }
    diagnostics.tell(call, "no ", kind, " '", name, "' in ", place, "; it has ", list,
                     nearest.size() > most_listed ? " and more" : "");
}

void MisuseChecks::name(std::string_view call, SpriteId id, Named kind, std::string_view name) {
    const ContentRegistry& content = animation_.content;
    if (std::exchange(revision_, content.revision()) != content.revision()) {
        names_ = {};
        for (const SheetId sheet : content.sheets().ids()) {
            for (const Named each : {Named::window, Named::box, Named::socket}) {
                const Names names = names_in(content.sheet(sheet).sheet, each);
                names_[static_cast<std::size_t>(each)].insert(names.begin(), names.end());
            }
        }
    }
    const auto& all = names_[static_cast<std::size_t>(kind)];
    const std::string_view word = named_words[static_cast<std::size_t>(kind)];
    if (all.contains(name)) {
        return;
    }
    if (const Location at = animation_.store().find(id)) {
        const Sheet& sheet = *animation_.store().art(at).sheet;
        unknown(call, word, name, title_of(sheet), names_in(sheet, kind));
    } else if (!id) {
        unknown(call, word, name, "the scene", {all.begin(), all.end()});
    }
}

void MisuseChecks::refused(std::string_view call, SpriteId id, std::string_view fault) {
    diagnostics.tell(call, animation_.store().find(id) ? fault : "the sprite's id is null, or it has despawned");
}

void MisuseChecks::inherited(std::string_view call, SpriteId id, Inherit what) {
    const SpriteStore& store = animation_.store();
    if (const Location at = store.find(id); at && inherits(store, at, what)) {
        diagnostics.tell(call, "a sprite of ", title_of(*store.art(at).sheet),
                         " is attached, and takes that value from its owner; set it there, use set_local, or leave it "
                         "out of `inherit`");
    }
}

void MisuseChecks::flip(std::string_view call, SpriteId id, bool x) {
    inherited(call, id, Inherit::flip);
    const SpriteStore& store = animation_.store();
    if (const Location at = animation_.state.sprites.find_unless_inherited(id, Inherit::flip);
        at && store.has(at, flag::flip_x_locked) && store.has(at, flag::flip_x) != x) {
        diagnostics.tell(call, "the set of directions '", animation_.content.clips()[animation_.read(at).clip].name,
                         "' decides flip_x; turn the sprite with face");
    }
}

void MisuseChecks::many(std::span<const SpriteId> ids, const SpriteArrays& values) {
    const std::size_t placed =
        std::max({values.positions.size(), values.scales.size(), values.rotations.size(), values.flips_y.size()});
    for (std::size_t i = 0; animation_.state.sprites.hierarchy().size() > 0 && i < std::min(ids.size(), placed); ++i) {
        const auto given = [i](const auto& array, Inherit what) { return i < array.size() ? what : Inherit::none; };
        inherited("set_many", ids[i],
                  given(values.positions, Inherit::position) | given(values.scales, Inherit::scale) |
                      given(values.rotations, Inherit::rotation) | given(values.flips_y, Inherit::flip));
    }
    for (std::size_t i = 0; i < std::min(ids.size(), values.flips_x.size()); ++i) {
        flip("set_many", ids[i], values.flips_x[i]);
    }
}

void MisuseChecks::clip(std::string_view call, ClipId id) {
    const auto& clips = animation_.content.clips();
    if (clips.is_suspended(id)) {
        diagnostics.tell(call, "the clip '", clips[id.index].name, "' is missing from the art that was last loaded");
    } else if (!clips.contains(id)) {
        diagnostics.tell(call, "the clip's id is null, or its clip or sheet was removed");
    }
}

void MisuseChecks::machine(std::string_view call, MachineId id) {
    const auto& machines = animation_.content.machines();
    if (machines.is_suspended(id)) {
        diagnostics.tell(call, "a clip of the machine '", machines[id.index].machine.desc().name,
                         "' is missing from the art that was last loaded");
    } else if (!machines.contains(id)) {
        diagnostics.tell(call, "the machine's id is null, or it or one of its clips was removed");
    }
}

void MisuseChecks::play(std::string_view call, SpriteId id, ClipId clip, Speed speed) {
    const Location at = animation_.store().find(id);
    if (!at) {
        return;
    }
    const MachineEntry* entry = animation_.machine(at);
    if (!animation_.content.clips().contains(clip)) {
        this->clip(call, clip);
    } else if (!speed.valid()) {
        diagnostics.tell(call, "the speed is not a number, or is out of range");
    } else if (shares_clock(animation_.store(), at)) {
        diagnostics.tell(call, "the sprite shares its owner's clock; play the clip on the owner");
    } else if (entry != nullptr && (call != "play" || animation_.read(at).clip != clip.index)) {
        diagnostics.tell(call, "it ends the machine '", entry->machine.desc().name, "'; to keep that, reach '",
                         animation_.content.clips()[clip.index].name,
                         "' by a trigger, and to end it quietly, call stop first");
    }
}

void MisuseChecks::play_by_name(SpriteId id, std::string_view clip, Speed speed) {
    if (const Location at = animation_.store().find(id)) {
        const SheetEntry& entry = animation_.content.sheets()[animation_.store().cell(column::sheet, at)];
        const auto found = entry.clips.find(clip);
        found != entry.clips.end() ? play("play", id, found->second, speed)
                                   : unknown("play", "clip", clip, title_of(entry.sheet), keys_of(entry.clips));
    }
}

void MisuseChecks::input(std::string_view call, SpriteId id, std::string_view kind, std::string_view name,
                         bool is_trigger) {
    const Location at = animation_.store().find(id);
    const MachineEntry* entry = at ? animation_.machine(at) : nullptr;
    if (entry != nullptr) {
        const std::vector<std::string>& names = is_trigger ? entry->machine.triggers() : entry->machine.parameters();
        if (std::ranges::count(names, name) == 0) {
            unknown(call, kind, name, concat("machine '", entry->machine.desc().name, "'"),
                    {names.begin(), names.end()});
        }
    } else if (at) {
        diagnostics.tell(call, "a sprite of ", title_of(*animation_.store().art(at).sheet), " has no machine for '",
                         name, "'; give it one with run, and note that play, queue and stop end it");
    }
}

void MisuseChecks::parameter(std::string_view call, SpriteId id, std::string_view name) {
    input(call, id, "parameter", name, false);
}
void MisuseChecks::trigger(std::string_view call, SpriteId id, std::string_view name) {
    input(call, id, "trigger", name, true);
}
void MisuseChecks::slice(SpriteId id, std::string_view name) {
    const Sheet& sheet = *animation_.store().art(animation_.store().find(id)).sheet;
    if (!name.empty() && !sheet.nine_slices().contains(name)) {
        unknown("set_panel", "nine-slice", name, title_of(sheet), keys_of(sheet.nine_slices()));
    }
}
void MisuseChecks::parameters(std::span<const SpriteId> ids, std::string_view name) {
    std::ranges::for_each(ids, [&](SpriteId id) { parameter("set_parameters", id, name); });
}

void MisuseChecks::spawn(const SpriteDesc& desc) {
    const ContentRegistry& content = animation_.content;
    const auto tell = [this](const auto&... parts) { diagnostics.tell("spawn", parts...); };
    const bool still = !desc.clip && !desc.machine;
    if (desc.clip && desc.machine) {
        tell("it was given both a clip and a machine; give one of them");
    } else if (desc.clip && !content.clips().contains(desc.clip)) {
        clip("spawn", desc.clip);
    } else if (desc.machine && !content.machines().contains(desc.machine)) {
        machine("spawn", desc.machine);
    } else if (desc.clip && !desc.play.speed.valid()) {
        tell("the speed is not a number, or is out of range");
    } else if (still && !content.sheets().contains(desc.sheet)) {
        tell("it was given no clip, no machine and no sheet that the scene has");
    } else if (still && (desc.frame < 0 || desc.frame >= content.sheet(desc.sheet).sheet.frame_count())) {
        const Sheet& sheet = content.sheet(desc.sheet).sheet;
        tell("no frame ", desc.frame, " in ", title_of(sheet), "; it has ", sheet.frame_count(), ", numbered from 0");
    } else if (!is_time_group(desc.group)) {
        tell("no time group ", desc.group, "; they run from 0 to ", time_group_count - 1);
    } else if (!is_finite(desc.scale) || !is_finite(desc.rotation) || !is_finite(desc.depth) ||
               !is_finite(desc.height)) {
        tell("the scale, the rotation, the depth or the height is not finite");
    } else {
        tell(
            "the scene is at its limit of layers or of sprites; to order many sprites, use one layer and their depths");
    }
}

void MisuseChecks::attach(SpriteId id, SpriteId owner, const Attachment& how, bool attached) {
    const SpriteStore& store = animation_.store();
    if (!store.find(id) || !store.find(owner)) {
        return;
    }
    if (!attached) {
        diagnostics.tell("attach", is_valid(how) ? "the sprite would follow itself"
                                                 : "the order must be from -100 to 100, the local transform finite, "
                                                   "and `inherit` made of its named values");
    } else if (const Sheet& sheet = *store.art(store.find(owner)).sheet;
               !how.socket.empty() && !sheet.sockets().contains(how.socket)) {
        unknown("attach", "socket", how.socket, title_of(sheet), keys_of(sheet.sockets()));
    }
}

} // namespace flipsheet
