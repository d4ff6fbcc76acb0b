#pragma once

#include "core/free_slots.hpp"
#include "core/memory.hpp"
#include "sprites/store/columns.hpp"

#include <array>
#include <memory>
#include <optional>

namespace flipsheet {

/// What a handle leads to.
struct HandleEntry {
    /// Set in `place` for an attached sprite, so that a setter finds that out with no further load.
    static constexpr std::uint32_t attached = 1U << 31U;

    std::uint32_t generation = 0;         ///< Odd while the slot holds a sprite.
    std::uint32_t place = Location::none; ///< A `Location`, and the bit above.

    [[nodiscard]] bool alive() const noexcept { return generation % 2 == 1; }
    [[nodiscard]] Location location() const noexcept { return {place & ~attached}; }
};

/// Hands out handles, lowest slot first, and finds their rows.
///
/// Slots come in pages. When a page's last sprite goes, the page is *collapsed*: its memory is freed, and all its slots
/// take the greatest of their generations, so stale handles stay stale. That does not depend on the order of
/// despawning.
class HandleTable {
public:
    static constexpr std::size_t page_size = 1024;
    static constexpr std::size_t max_slots = std::size_t{1} << 30U;
    /// These pages are never collapsed, so a small scene never frees or allocates any.
    static constexpr std::size_t permanent_pages = 4;

    /// A copy of what a lookup needs, which a loop can keep in registers. It holds until a handle is added or removed.
    struct Reader {
        HandleEntry* const* entries;
        std::size_t slots;

        /// `HandleEntry::place`, which is `Location::none` for a stale handle.
        [[nodiscard]] std::uint32_t place_of(SpriteId id) const noexcept {
            if (id.index >= slots) [[unlikely]] {
                return Location::none;
            }
            const HandleEntry entry = entries[id.index / page_size][id.index % page_size];
            return entry.generation == id.generation ? entry.place : Location::none;
        }
        void prefetch(SpriteId id) const noexcept {
            if (id.index < slots) [[likely]] {
                flipsheet::prefetch(&entries[id.index / page_size][id.index % page_size]);
            }
        }
    };
    [[nodiscard]] Reader reader() const noexcept { return {entries_.data(), slots_}; }

    /// Of slots, used or not.
    [[nodiscard]] std::size_t slots() const noexcept { return slots_; }
    [[nodiscard]] std::size_t size() const noexcept { return slots_ - free_.size(); }
    [[nodiscard]] const HandleEntry& operator[](Slot slot) const noexcept {
        return entries_[slot / page_size][slot % page_size];
    }

    /// No location for a stale handle.
    [[nodiscard]] Location find(SpriteId id) const noexcept {
        const std::uint32_t place = reader().place_of(id);
        return {place == Location::none ? place : place & ~HandleEntry::attached};
    }
    /// No location for a stale handle or an attached sprite.
    [[nodiscard]] Location find_unattached(SpriteId id) const noexcept {
        const std::uint32_t place = reader().place_of(id);
        return {(place & HandleEntry::attached) != 0 ? Location::none : place};
    }

    /// Differs whenever any handle leads elsewhere.
    [[nodiscard]] std::uint64_t version() const noexcept { return version_; }
    /// Whether all the slots of a page have one generation and consecutive rows, as after spawning a crowd.
    [[nodiscard]] bool is_regular(std::size_t page) const noexcept;

    /// No generation that it has ever held or given out is greater.
    [[nodiscard]] std::uint32_t highest_generation() const noexcept { return highest_; }
    /// It is even, and every new handle's generation is greater.
    std::uint32_t generation_floor = 0;

    SpriteId add(Location at);
    /// For a live handle. It need not wait to read the entry, which is seldom in the cache.
    void remove(SpriteId id);
    /// Ends a live handle of a root, and gives its slot and its row a new one.
    SpriteId renew(SpriteId id, Location at) noexcept { return occupy(id.index, id.generation + 1, at); }
    void move(Slot slot, Location to) noexcept {
        HandleEntry& entry = edit(slot);
        entry.place = (entry.place & HandleEntry::attached) | to.bits;
    }
    void set_attached(Slot slot, bool attached) noexcept {
        edit(slot).place = (*this)[slot].location().bits | (attached ? HandleEntry::attached : 0);
    }

    [[nodiscard]] std::size_t pages() const noexcept { return pages_.size(); }
    /// The generation of all the slots of a page, if it is collapsed.
    [[nodiscard]] std::optional<std::uint32_t> collapsed(std::size_t page) const noexcept {
        return pages_[page].entries ? std::nullopt : std::optional(pages_[page].generation);
    }

    /// Replaces all handles. `fill(page, entries)` writes a page's generations and returns nothing, or returns the
    /// generation of a collapsed page. Each live slot is then given its row with `place`.
    template <class Fill> void load(std::size_t slots, Fill fill) {
        resize_for_loading(slots);
        for (std::size_t page = 0; page < pages_.size(); ++page) {
            if (!pages_[page].entries) {
                expand(page);
            }
            finish_loading(page, fill(page, entries_[page]));
        }
    }
    void place(Slot slot, Location at) noexcept { entries_[slot / page_size][slot % page_size].place = at.bits; }

private:
    using Entries = std::array<HandleEntry, page_size>;
    enum class Regular : std::uint8_t { unknown, no, yes };
    struct Page {
        std::unique_ptr<Entries> entries{};
        std::uint32_t generation = 0; ///< Of all its slots, while it has no `entries`.
        std::uint32_t live = 0;
        mutable Regular regular = Regular::unknown;
    };

    HandleEntry& edit(Slot slot) noexcept {
        pages_[slot / page_size].regular = Regular::unknown;
        ++version_;
        return entries_[slot / page_size][slot % page_size];
    }
    /// `generation` is the slot's while it is vacant.
    SpriteId occupy(Slot slot, std::uint32_t generation, Location at) noexcept {
        generation = std::max(generation, generation_floor) + 1;
        edit(slot) = {generation, at.bits};
        highest_ = std::max(highest_, generation);
        return {slot, generation};
    }
    void add_free_slots(std::size_t slots);
    void expand(std::size_t page);
    void collapse(std::size_t page);
    void resize_for_loading(std::size_t slots);
    void finish_loading(std::size_t page, std::optional<std::uint32_t> collapsed_generation);

    std::vector<HandleEntry*> entries_; ///< For each page. Collapsed ones share a page of vacant slots.
    std::size_t slots_ = 0;
    std::vector<Page> pages_;
    std::vector<std::unique_ptr<Entries>> spare_;
    FreeSlots free_;
    std::uint64_t version_ = 0;
    std::uint32_t highest_ = 0;
};

} // namespace flipsheet
