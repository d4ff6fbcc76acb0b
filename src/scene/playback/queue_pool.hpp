#pragma once

#include <flipsheet/anim/sequence.hpp>

#include <vector>

namespace flipsheet {

/// The queues of cues, which are too large for a column. Number 0 is always empty. Memory is kept for reuse.
class QueuePool {
public:
    std::vector<Cue>& operator[](std::uint32_t number) noexcept { return queues_[number]; }
    const std::vector<Cue>& operator[](std::uint32_t number) const noexcept { return queues_[number]; }

    std::uint32_t add() {
        if (unused_.empty()) {
            queues_.emplace_back();
            return static_cast<std::uint32_t>(queues_.size() - 1);
        }
        const std::uint32_t number = unused_.back();
        unused_.pop_back();
        return number;
    }
    void remove(std::uint32_t number) {
        queues_[number].clear();
        unused_.push_back(number);
        if (unused_.size() + 1 == queues_.size() && unused_.size() > most_kept) {
            *this = {};
        }
    }
    void clear() {
        unused_.clear();
        for (auto number = static_cast<std::uint32_t>(queues_.size()); --number > 0;) {
            queues_[number].clear();
            unused_.push_back(number);
        }
    }

private:
    static constexpr std::size_t most_kept = 16'384; ///< Once none is in use.

    std::vector<std::vector<Cue>> queues_ = std::vector<std::vector<Cue>>(1);
    std::vector<std::uint32_t> unused_;
};

} // namespace flipsheet
