#include "sprites/store/handles.hpp"

namespace flipsheet {
namespace {

constexpr std::size_t most_spare_pages = 32;

/// It is never written.
HandleEntry* vacant_page() noexcept {
    static constexpr std::array<HandleEntry, HandleTable::page_size> entries{};
    return const_cast<HandleEntry*>(entries.data());
}

constexpr std::size_t pages_for(std::size_t slots) noexcept {
    return (slots + HandleTable::page_size - 1) / HandleTable::page_size;
}

} // namespace

/// Grows the table to that many slots.
void HandleTable::add_free_slots(std::size_t slots) {
    entries_.resize(pages_for(slots), vacant_page());
    pages_.resize(pages_for(slots));
    free_.cover(slots);
    for (; slots_ < slots; ++slots_) {
        free_.add(static_cast<Slot>(slots_));
    }
}

bool HandleTable::is_regular(std::size_t page) const noexcept {
    if (pages_[page].regular == Regular::unknown) {
        const HandleEntry* entries = entries_[page];
        std::uint32_t i = 1;
        while (i < page_size && entries[i].generation == entries[0].generation &&
               entries[i].place == entries[0].place + i) {
            ++i;
        }
        pages_[page].regular = i == page_size ? Regular::yes : Regular::no;
    }
    return pages_[page].regular == Regular::yes;
}

SpriteId HandleTable::add(Location at) {
    FLIPSHEET_ASSERT(size() < max_slots);
    if (free_.size() == 0) {
        add_free_slots(slots_ + 1);
    }
    const Slot slot = free_.take();
    if (!pages_[slot / page_size].entries) [[unlikely]] {
        expand(slot / page_size);
    }
    ++pages_[slot / page_size].live;
    return occupy(slot, (*this)[slot].generation, at);
}

void HandleTable::remove(SpriteId id) {
    FLIPSHEET_ASSERT(find(id));
    edit(id.index) = {id.generation + 1};
    free_.add(id.index);
    if (const std::size_t page = id.index / page_size; --pages_[page].live == 0 && page >= permanent_pages) {
        collapse(page);
    }
}

void HandleTable::expand(std::size_t page) {
    std::unique_ptr<Entries>& entries = pages_[page].entries;
    FLIPSHEET_ASSERT(!entries);
    if (spare_.empty()) {
        entries = std::make_unique<Entries>();
    } else {
        entries = std::move(spare_.back());
        spare_.pop_back();
    }
    entries->fill({pages_[page].generation});
    entries_[page] = entries->data();
}

void HandleTable::collapse(std::size_t page) {
    add_free_slots(std::max(slots_, (page + 1) * page_size)); // A collapsed page is always a whole one.
    std::unique_ptr<Entries> entries = std::move(pages_[page].entries);
    pages_[page].generation = std::ranges::max(*entries, {}, &HandleEntry::generation).generation;
    entries_[page] = vacant_page();
    if (spare_.size() < most_spare_pages) {
        spare_.push_back(std::move(entries));
    }
}

void HandleTable::resize_for_loading(std::size_t slots) {
    entries_.resize(pages_for(slots), vacant_page());
    pages_.resize(pages_for(slots));
    free_.clear();
    free_.cover(slots);
    slots_ = slots;
    ++version_;
}

void HandleTable::finish_loading(std::size_t page, std::optional<std::uint32_t> collapsed_generation) {
    Entries& entries = *pages_[page].entries;
    const std::size_t count = std::min(page_size, slots_ - page * page_size);
    std::fill(entries.begin() + static_cast<std::ptrdiff_t>(collapsed_generation ? 0 : count), entries.end(),
              HandleEntry{collapsed_generation.value_or(0)});
    pages_[page].regular = Regular::unknown;
    const std::size_t free_before = free_.size();
    for (std::size_t i = 0; i < count; ++i) {
        highest_ = std::max(highest_, entries[i].generation);
        if (!entries[i].alive()) {
            free_.add(static_cast<Slot>(page * page_size + i));
        }
    }
    pages_[page].live = static_cast<std::uint32_t>(count - (free_.size() - free_before));
    if (pages_[page].live == 0 && page >= permanent_pages) {
        collapse(page);
    }
}

} // namespace flipsheet
