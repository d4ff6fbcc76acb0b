#pragma once

#include "sprites/store/columns.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace flipsheet {

/// Which sprites may use a sheet, a clip or a machine, so that changing one costs its users and not all sprites.
///
/// Most scenes never change their content, so it is built by the first change. From then on sprites are only added to
/// it, and it is dropped again when keeping it has cost as much as building it.
class UserIndex {
public:
    enum Kind : std::uint8_t { sheet, clip, machine };

    [[nodiscard]] bool is_built() const noexcept { return budget_ > 0; }
    /// The caller then adds every use.
    void start_building() {
        drop();
        budget_ = ~std::size_t{0};
    }
    void finish_building() {
        budget_ = entries_.size() + 4096;
        entries_.reserve(entries_.size() + budget_); // So that no later frame allocates.
    }
    void drop() noexcept { *this = {}; }

    /// Does nothing unless it is built.
    void add(Kind kind, std::uint32_t index, Slot slot) {
        if (is_built()) [[unlikely]] {
            std::vector<std::uint32_t>& heads = heads_[kind];
            heads.resize(std::max<std::size_t>(heads.size(), index + 1), end);
            entries_.push_back({slot, std::exchange(heads[index], static_cast<std::uint32_t>(entries_.size()))});
            spend(1);
        }
    }
    /// Appends every user. It may also append repeats, former users and vacant slots.
    void find(Kind kind, std::uint32_t index, std::vector<Slot>& slots) const {
        for (auto entry = index < heads_[kind].size() ? heads_[kind][index] : end; entry != end;
             entry = entries_[entry].next) {
            slots.push_back(entries_[entry].slot);
        }
    }
    /// Counts work that a fresh index would have spared.
    void spend(std::size_t work) noexcept {
        budget_ -= std::min(work, budget_);
        if (budget_ == 0) {
            drop();
        }
    }

private:
    static constexpr std::uint32_t end = ~std::uint32_t{0};
    struct Entry {
        Slot slot;
        std::uint32_t next;
    };

    std::array<std::vector<std::uint32_t>, 3> heads_{};
    std::vector<Entry> entries_;
    std::size_t budget_ = 0;
};

} // namespace flipsheet
