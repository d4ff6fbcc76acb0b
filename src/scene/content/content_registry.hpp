#pragma once

#include "core/name_table.hpp"
#include "core/pool.hpp"
#include "scene/content/frame_keys.hpp"
#include "scene/content/input_names.hpp"
#include "scene/playback/playback_columns.hpp"
#include "scene/playback/step_table.hpp"

#include <flipsheet/anim/directions.hpp>
#include <flipsheet/anim/state_machine.hpp>
#include <flipsheet/scene/unmatched.hpp>
#include <flipsheet/sheet/sheet.hpp>

#include <deque>

namespace flipsheet {

struct SheetEntry {
    Sheet sheet;
    std::map<std::string, ClipId, std::less<>> clips{}; ///< And sets of directions.
    /// Those that are suspended: they keep their ids until art that has them, or their frames, comes back.
    std::map<std::string, ClipId, std::less<>> missing{};
    FrameKeys keys{sheet};
    std::map<std::string, MachineId, std::less<>> machines{}; ///< Those that its art has, or had.
};

/// A clip as it was added through the scene, so that it can be made again for any version of the art.
struct ClipRecipe {
    Clip clip;
    std::vector<FrameKey> frames;
};

/// A clip, or a set of directions.
struct ClipEntry {
    std::optional<Clip> clip{};
    mutable StepTable::Runs runs{};
    SheetIndex sheet = 0;
    std::optional<Directions> directions{};
    std::string name{};
    std::optional<ClipRecipe> recipe{};
    bool follows_recipe = false;   ///< Otherwise it is the art's own clip of that name, or is missing.
    bool set_aside = false;        ///< It is missing until a snapshot asks for it.
    std::uint64_t added_after = 0; ///< How many updates.
    std::vector<NameId> windows{}; ///< The name of each of the clip's windows.
    // What is built on it. Some of these may be stale.
    std::vector<ClipId> sets{};
    std::vector<MachineId> machines{};
};

struct MachineEntry {
    StateMachine machine;
    InputNames<MachineState::max_parameters> parameters{};
    InputNames<MachineState::max_triggers> triggers{};

    [[nodiscard]] ClipId clip_of(const MachineState& state) const noexcept {
        return machine.desc().states[static_cast<std::size_t>(state.state)].clip;
    }
};

/// A state of one machine as that of another, matched by name. A state that has gone becomes the first.
MachineState carried(const StateMachine& from, const StateMachine& to, const MachineState& state);

/// What a clip's id comes to for one sprite.
struct ResolvedClip {
    std::uint32_t index;
    const ClipEntry& entry;
    std::optional<bool> mirrored; ///< Only a set of directions says.

    [[nodiscard]] const Clip& clip() const noexcept { return *entry.clip; }
};

/// Of clips, and of machines. It bounds the memory that a snapshot's list of them can ask for.
inline constexpr std::size_t max_content = std::size_t{1} << 20U;

/// A scene's sheets, clips and machines. It knows nothing of sprites. What throws has changed nothing.
class ContentRegistry {
public:
    [[nodiscard]] const Pool<SheetId, SheetEntry>& sheets() const noexcept { return sheets_; }
    [[nodiscard]] const Pool<ClipId, ClipEntry>& clips() const noexcept { return clips_; }
    [[nodiscard]] const Pool<MachineId, MachineEntry>& machines() const noexcept { return machines_; }
    /// These two only grow as they are used, and mean the same however far they have.
    [[nodiscard]] StepTable& steps() const noexcept { return steps_; }
    [[nodiscard]] NameTable& names() const noexcept { return names_; }
    /// Chooses as any set of directions with that many facings does. One must have been added.
    [[nodiscard]] const Directions& directions_of_size(std::size_t facings) const noexcept {
        return *directions_by_size_[facings];
    }
    /// Differs after any change.
    [[nodiscard]] std::uint64_t revision() const noexcept { return revision_; }

    /// These throw for a stale id.
    [[nodiscard]] const SheetEntry& sheet(SheetId id) const;
    [[nodiscard]] const ClipEntry& clip(ClipId id) const;
    [[nodiscard]] const Clip& first_facing(ClipId id) const { return resolve(id.index, clip(id), {}).clip(); }
    /// Throws, listing the names that there are, if there is none.
    [[nodiscard]] ClipId clip_named(SheetId sheet, std::string_view name) const;
    [[nodiscard]] MachineId machine_named(SheetId sheet, std::string_view name) const;
    /// Null if there is none.
    [[nodiscard]] ClipId find_clip(SheetIndex sheet, std::string_view name) const noexcept;

    /// The same among those that are missing.
    [[nodiscard]] ClipId find_missing(SheetIndex sheet, std::string_view name) const noexcept;
    [[nodiscard]] bool has_clips_set_aside() const noexcept { return !set_aside_.empty(); }

    [[nodiscard]] ResolvedClip resolve(std::uint32_t clip, const Heading& heading) const noexcept {
        return resolve(clip, clips_[clip], heading);
    }
    [[nodiscard]] ResolvedClip resolve(std::uint32_t clip, const ClipEntry& entry,
                                       const Heading& heading) const noexcept {
        return entry.clip ? ResolvedClip{clip, entry, std::nullopt} : resolve_facing(entry, heading);
    }
    /// Both must outlive the result.
    [[nodiscard]] ClipLookup lookup(const Heading& heading) const {
        return [this, &heading](ClipId id) -> const Clip& { return resolve(id.index, heading).clip(); };
    }

    SheetId add_sheet(Sheet sheet);
    FrameMap replace_sheet(SheetId id, Sheet sheet, Unmatched& unmatched);
    void remove_sheet(SheetIndex index);
    std::vector<int> add_strips(SheetId id, const std::vector<Strip>& strips);
    ClipId add_clip(SheetId id, ClipDesc desc);
    ClipId add_directions(std::string name, const std::vector<ClipId>& facings);
    void remove_clip(std::uint32_t index);
    /// Removes a clip that has a recipe, but keeps the latest few thousand of those for `bring_back`.
    void set_aside(std::uint32_t index);
    /// Returns false unless the clip was set aside, and its frames exist.
    bool bring_back(ClipId id);
    MachineId add_machine(MachineDesc desc);
    void remove_machine(std::uint32_t index);

    /// Whether so much of the step table is dead that it is worth scheduling that many sprites again to clear it.
    [[nodiscard]] bool has_many_dead_steps(std::size_t sprites) const noexcept {
        return dead_steps_ > steps_.size() / 2 + clips_.size() + sprites + 256;
    }
    /// No sprite's countdown may be running.
    void clear_steps();
    /// Frees the removed clips whose marker names the last update's events could point to.
    void forget_events() noexcept;

private:
    [[nodiscard]] ResolvedClip resolve_facing(const ClipEntry& set, const Heading& heading) const noexcept;
    ClipId put_clip(SheetIndex sheet, const Clip& clip);
    void index_machine(MachineId id);
    void adopt_sets_and_machines(SheetIndex sheet);
    void adopt_set(SheetIndex sheet, const FacingSet& set);
    void adopt_machine(SheetIndex sheet, const SheetMachine& machine);
    void put_directions(ClipId id, const Directions& directions);
    void retire(ClipEntry& entry);
    enum class Erasure : std::uint8_t { for_good, suspend };
    void erase_clips(std::vector<ClipId> ids, Erasure how, Unmatched& unmatched);
    void erase_for_good(std::vector<ClipId> ids);
    void erase_clip(ClipId id, Erasure how);
    void resume(ClipId id);
    void check_name_is_free(SheetIndex sheet, const std::string& name, bool may_be_replaced) const;

    Pool<SheetId, SheetEntry> sheets_;
    Pool<ClipId, ClipEntry> clips_;
    Pool<MachineId, MachineEntry> machines_;
    mutable StepTable steps_;
    mutable NameTable names_;
    std::vector<std::optional<Directions>> directions_by_size_;
    std::size_t dead_steps_ = 0;
    std::vector<Clip> retired_;
    std::deque<ClipId> set_aside_;
    std::uint64_t updates_ = 0;
    std::uint64_t revision_ = 0;
};

} // namespace flipsheet
