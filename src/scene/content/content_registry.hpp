#pragma once

#include "core/name_table.hpp"
#include "core/pool.hpp"
#include "scene/content/content_entries.hpp"

namespace flipsheet {

/// Of clips, and of machines. It bounds the memory that a snapshot's list of them can ask for.
inline constexpr std::size_t max_content = std::size_t{1} << 20U;

/// Some slots. Each comes after all those that it is built on.
struct ContentSet {
    std::vector<ClipId> clips{};
    std::set<MachineId> machines{};
};

/// A scene's sheets, clips and machines. It knows nothing of sprites. What throws has changed nothing.
/// In the pools, what is missing is suspended.
class ContentRegistry {
public:
    [[nodiscard]] const Pool<SheetId, SheetEntry>& sheets() const noexcept { return sheets_; }
    [[nodiscard]] const Pool<ClipId, ClipEntry>& clips() const noexcept { return clips_; }
    [[nodiscard]] const Pool<MachineId, MachineEntry>& machines() const noexcept { return machines_; }
    /// It grows as it is used, and means the same however far it has.
    [[nodiscard]] StepTable& steps() const noexcept { return steps_; }
    /// It grows as it is used, and means the same however far it has.
    [[nodiscard]] NameTable& names() const noexcept { return names_; }
    /// Those of tweens are apart, since an update may number them anew.
    [[nodiscard]] NameTable& tween_names() const noexcept { return tween_names_; }
    /// Chooses as any set with that many facings does. One must have been added.
    [[nodiscard]] const Directions& facings_of_size(std::size_t size) const noexcept { return *facings_by_size_[size]; }
    /// Differs after any change.
    [[nodiscard]] std::uint64_t revision() const noexcept { return revision_; }

    /// Throws for a stale id.
    [[nodiscard]] const SheetEntry& sheet(SheetId id) const;
    /// The clip itself, or that of a set's first facing. Throws for a stale id.
    [[nodiscard]] const Clip& first_facing(ClipId id) const;
    /// Throws, listing the clips that there are, if there is none.
    [[nodiscard]] ClipId clip_named(SheetId sheet, std::string_view name) const;
    /// Throws, listing the machines that there are, if there is none.
    [[nodiscard]] MachineId machine_named(SheetId sheet, std::string_view name) const;
    /// Null if there is none of that name. It may be missing.
    [[nodiscard]] ClipId find_slot(SheetIndex sheet, std::string_view name) const noexcept;
    /// Null if there is none of that name, or it is missing.
    [[nodiscard]] ClipId find_clip(SheetIndex sheet, std::string_view name) const noexcept;
    /// Those slots, with the sets of facings and the machines that are built on them.
    [[nodiscard]] ContentSet with_dependants(const std::vector<ClipId>& slots) const;
    /// All the slots of a sheet, with what is built on them.
    [[nodiscard]] ContentSet content_of(SheetId id) const;

    [[nodiscard]] ResolvedClip resolve(std::uint32_t clip, const Heading& heading) const noexcept {
        const ClipEntry& entry = clips_[clip];
        return entry.clip ? ResolvedClip{clip, entry, std::nullopt} : resolve_facing(entry, heading);
    }
    /// This and `heading` must outlive the result.
    [[nodiscard]] ClipLookup lookup(const Heading& heading) const {
        return [this, &heading](ClipId id) -> const Clip& { return resolve(id.index, heading).clip(); };
    }

    SheetId add_sheet(Sheet sheet);
    /// Returns where the old art's frames have gone.
    FrameMap replace_sheet(SheetId id, Sheet sheet);
    void remove_sheet(SheetId id);
    std::vector<int> add_strips(SheetId id, const std::vector<Strip>& strips);
    ClipId add_clip(SheetId id, ClipDesc desc);
    ClipId add_facings(const std::string& name, const std::vector<ClipId>& facings);
    void remove_clip(ClipId id);
    MachineId add_machine(MachineDesc desc);
    void remove_machine(MachineId id);

    /// Empties the slot of a clip that has a recipe, and keeps that for `bring_back`.
    void keep_for_restores(ClipId id);
    /// Returns false unless the clip was kept for restores, and its frames exist.
    bool bring_back(ClipId id);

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
    void check_room_for(const Sheet& sheet) const;
    void fill_slots(SheetId id);

    // content_slots.cpp
    ClipId open_slot(SheetIndex sheet, const std::string& name);
    ClipId put_clip(SheetIndex sheet, const Clip& clip);
    ClipId put_facings(SheetIndex sheet, const std::string& name, const Directions& set);
    MachineId put_machine(MachineId id, StateMachine machine);
    void empty_slot(ClipId id);
    void unlink_machine(MachineId id);
    void review(const ContentSet& slots);
    void erase(const ContentSet& slots);
    void forget_old_slots(std::size_t newly_missing);

    Pool<SheetId, SheetEntry> sheets_;
    Pool<ClipId, ClipEntry> clips_;
    Pool<MachineId, MachineEntry> machines_;
    mutable StepTable steps_;
    mutable NameTable names_;
    mutable NameTable tween_names_;
    std::vector<std::optional<Directions>> facings_by_size_;
    std::size_t dead_steps_ = 0;
    std::vector<Clip> retired_;
    std::uint64_t updates_ = 0;
    std::uint64_t revision_ = 0;
};

} // namespace flipsheet
