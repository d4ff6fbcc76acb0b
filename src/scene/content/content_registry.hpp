#pragma once

#include "scene/content/frame_map.hpp"
#include "scene/content/pool.hpp"
#include "scene/step_table.hpp"
#include "sprites/table.hpp"

#include <flipsheet/anim/directions.hpp>
#include <flipsheet/anim/state_machine.hpp>
#include <flipsheet/scene/scene.hpp>
#include <flipsheet/sheet/sheet.hpp>

namespace flipsheet {

/// Which way a sprite was last turned.
struct Heading {
    Vec2 towards{};          ///< With y down.
    std::uint8_t facing = 0; ///< What was chosen then, from a set of this many `facings`.
    std::uint8_t facings = 0;

    [[nodiscard]] std::size_t choose(const Directions& set) const noexcept {
        return set.facings().size() == facings ? facing : static_cast<std::size_t>(set.choose(towards.x, towards.y));
    }
    friend bool operator==(const Heading&, const Heading&) = default;
};

struct SheetEntry {
    Sheet sheet;
    std::map<std::string, ClipId, std::less<>> clips{}; ///< And sets of directions.
    std::vector<Strip> strips{};                        ///< Those cut since it was added. All fit.
};

/// A clip, or a set of directions.
struct ClipEntry {
    std::optional<Clip> clip{};
    StepTable::Runs runs{};
    SheetIndex sheet = 0;
    std::optional<Directions> directions{};
    std::string name{};
    bool outlives_art = false;     ///< It was added through the scene, not with its sheet.
    std::uint64_t added_after = 0; ///< How many updates.
};

/// What a clip's id comes to for one sprite.
struct Shown {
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
    [[nodiscard]] const Pool<MachineId, StateMachine>& machines() const noexcept { return machines_; }
    [[nodiscard]] const StepTable& steps() const noexcept { return steps_; }
    /// Differs after any change.
    [[nodiscard]] std::uint64_t revision() const noexcept { return revision_; }

    /// These throw for a stale id.
    [[nodiscard]] const SheetEntry& sheet(SheetId id) const;
    [[nodiscard]] const ClipEntry& clip(ClipId id) const;
    /// Null if there is none.
    [[nodiscard]] ClipId find_clip(SheetIndex sheet, std::string_view name) const noexcept;

    [[nodiscard]] Shown show(std::uint32_t clip, const Heading& heading) const noexcept {
        const ClipEntry& entry = clips_[clip];
        return entry.clip ? Shown{clip, entry, std::nullopt} : show_facing(entry, heading);
    }
    /// Both must outlive the result.
    [[nodiscard]] ClipLookup lookup(const Heading& heading) const {
        return [this, &heading](ClipId id) -> const Clip& { return show(id.index, heading).clip(); };
    }

    SheetId add_sheet(Sheet sheet);
    FrameMap replace_sheet(SheetId id, Sheet sheet, Unmatched& unmatched);
    void remove_sheet(SheetIndex index);
    std::vector<int> add_strips(SheetId id, const std::vector<Strip>& strips);
    ClipId add_clip(SheetId id, ClipDesc desc);
    ClipId add_directions(std::string name, const std::vector<ClipId>& facings);
    void remove_clip(std::uint32_t index);
    MachineId add_machine(MachineDesc desc);
    void remove_machine(std::uint32_t index);

    /// Rebuilds the step table if most of it is dead. Returns whether it did, which moves every step.
    bool tidy_steps();
    /// Frees the removed clips whose marker names the last update's events could point to.
    void forget_events() noexcept;

private:
    [[nodiscard]] Shown show_facing(const ClipEntry& set, const Heading& heading) const noexcept;
    ClipId put_clip(SheetIndex sheet, const Clip& clip);
    void retire(ClipEntry& entry);
    void erase_clip(std::uint32_t index);
    void erase_orphans(Unmatched& unmatched);
    void check_name_is_free(SheetIndex sheet, const std::string& name, bool may_be_replaced) const;

    Pool<SheetId, SheetEntry> sheets_;
    Pool<ClipId, ClipEntry> clips_;
    Pool<MachineId, StateMachine> machines_;
    StepTable steps_;
    std::size_t dead_steps_ = 0;
    std::vector<Clip> retired_;
    std::uint64_t updates_ = 0;
    std::uint64_t revision_ = 0;
};

} // namespace flipsheet
