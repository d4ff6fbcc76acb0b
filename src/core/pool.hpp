#pragma once

#include "core/free_slots.hpp"

#include <flipsheet/core/id.hpp>

#include <map>
#include <memory>
#include <utility>

namespace flipsheet {

/// Values behind generational handles. A value stays at its address until it is removed.
template <class Handle, class Value> class Pool {
public:
    Handle add(Value value) {
        auto stored = std::make_unique<Value>(std::move(value));
        if (free_.size() == 0) {
            free_.cover(entries_.size() + 1);
            entries_.emplace_back();
            free_.add(static_cast<std::uint32_t>(entries_.size() - 1));
        }
        const std::uint32_t index = free_.take();
        entries_[index] = {std::move(stored), entries_[index].generation + 1};
        return id(index);
    }

    void remove(std::uint32_t index) {
        set_suspended(index, false);
        entries_[index].value.reset();
        free_.add(index);
    }

    /// A suspended value keeps its handle, but counts as absent.
    void set_suspended(std::uint32_t index, bool suspended) {
        std::uint64_t& since = entries_[index].suspended_since;
        if (suspended && since == 0) {
            suspended_.emplace(since = ++suspensions_, index);
        } else if (!suspended) {
            suspended_.erase(std::exchange(since, 0));
        }
    }
    [[nodiscard]] std::size_t suspended_count() const noexcept { return suspended_.size(); }
    /// There is at least one.
    [[nodiscard]] Handle longest_suspended() const noexcept { return id(suspended_.begin()->second); }

    /// Whether the value is there, even if it is suspended.
    [[nodiscard]] bool holds(Handle handle) const noexcept {
        return handle.index < entries_.size() && entries_[handle.index].value && id(handle.index) == handle;
    }
    [[nodiscard]] bool contains(Handle handle) const noexcept {
        return holds(handle) && entries_[handle.index].suspended_since == 0;
    }
    [[nodiscard]] bool is_suspended(Handle handle) const noexcept { return holds(handle) && !contains(handle); }
    [[nodiscard]] Handle id(std::uint32_t index) const noexcept { return {index, entries_[index].generation}; }
    [[nodiscard]] std::size_t size() const noexcept { return entries_.size() - free_.size(); }
    Value& operator[](std::uint32_t index) noexcept { return *entries_[index].value; }
    const Value& operator[](std::uint32_t index) const noexcept { return *entries_[index].value; }

    /// In order of index.
    [[nodiscard]] std::vector<Handle> ids() const {
        std::vector<Handle> all;
        for (std::uint32_t index = 0; index < entries_.size(); ++index) {
            if (contains(id(index))) {
                all.push_back(id(index));
            }
        }
        return all;
    }

private:
    struct Entry {
        std::unique_ptr<Value> value{};
        std::uint32_t generation = 0;
        std::uint64_t suspended_since = 0;
    };

    std::vector<Entry> entries_;
    FreeSlots free_;
    std::map<std::uint64_t, std::uint32_t> suspended_; ///< Their indices, by `suspended_since`.
    std::uint64_t suspensions_ = 0;
};

} // namespace flipsheet
