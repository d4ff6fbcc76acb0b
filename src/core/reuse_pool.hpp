#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace flipsheet {

/// Values that are too large for a column, which holds their numbers instead. Number 0 is always empty.
/// A value that is removed is only told to `clear()`, so the next one reuses its memory.
template <class Value> class ReusePool {
public:
    Value& operator[](std::uint32_t number) noexcept { return values_[number]; }
    const Value& operator[](std::uint32_t number) const noexcept { return values_[number]; }
    /// Those that are not in use are empty.
    [[nodiscard]] std::span<Value> all() noexcept { return values_; }
    /// Whether none is in use.
    [[nodiscard]] bool empty() const noexcept { return unused_.size() + 1 == values_.size(); }

    /// The value of `number`. If that is 0, it first becomes the number of a new one.
    Value& ensure(std::uint32_t& number) {
        if (number == 0 && unused_.empty()) {
            values_.emplace_back();
            unused_.reserve(values_.capacity());
            number = static_cast<std::uint32_t>(values_.size() - 1);
        } else if (number == 0) {
            number = unused_.back();
            unused_.pop_back();
        }
        return values_[number];
    }
    /// Removes the value of `number`, unless that is 0, and makes it 0.
    void remove(std::uint32_t& number) {
        if (number == 0) {
            return;
        }
        values_[number].clear();
        unused_.push_back(number);
        number = 0;
        if (empty() && unused_.size() > most_kept) {
            *this = {};
        }
    }
    void clear() {
        unused_.clear();
        for (auto number = static_cast<std::uint32_t>(values_.size()); --number > 0;) {
            values_[number].clear();
            unused_.push_back(number);
        }
    }

private:
    static constexpr std::size_t most_kept = 16'384; ///< Once none is in use.

    std::vector<Value> values_ = std::vector<Value>(1);
    std::vector<std::uint32_t> unused_;
};

} // namespace flipsheet
