#pragma once

#include <flipsheet/core/id.hpp>

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace flipsheet {

/// Gives each name a number that never changes.
class NameTable {
public:
    NameTable() { add(""); }
    NameTable(const NameTable&) = delete;
    NameTable& operator=(const NameTable&) = delete;

    NameId add(std::string_view name) {
        if (const std::optional<NameId> known = find(name)) {
            return *known;
        }
        const auto added = ids_.emplace(name, static_cast<NameId>(texts_.size())).first;
        texts_.emplace_back(added->first);
        return added->second;
    }
    [[nodiscard]] std::optional<NameId> find(std::string_view name) const noexcept {
        const auto found = ids_.find(name);
        return found == ids_.end() ? std::nullopt : std::optional(found->second);
    }
    /// Empty for a number that this table did not give.
    [[nodiscard]] std::string_view text(NameId id) const noexcept {
        return static_cast<std::size_t>(id) < texts_.size() ? texts_[static_cast<std::size_t>(id)] : "";
    }

private:
    std::map<std::string, NameId, std::less<>> ids_;
    std::vector<std::string_view> texts_;
};

} // namespace flipsheet
