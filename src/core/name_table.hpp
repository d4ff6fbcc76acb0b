#pragma once

#include <flipsheet/core/name.hpp>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace flipsheet {

/// Gives each name a number that never changes.
class NameTable {
public:
    NameTable() = default;
    NameTable(NameTable&&) = default;
    NameTable& operator=(NameTable&&) = default;

    [[nodiscard]] std::size_t size() const noexcept { return ids_.size(); }

    NameId add(Name name) {
        if (const std::optional<NameId> known = find(name)) {
            return *known;
        }
        const auto added = ids_.emplace(name.text(), static_cast<NameId>(texts_.size())).first;
        texts_.emplace_back(added->first);
        return added->second;
    }
    [[nodiscard]] std::optional<NameId> find(Name name) const noexcept {
        if (!name.is_text()) {
            return name.id();
        }
        const auto found = ids_.find(name.text());
        return found == ids_.end() ? std::nullopt : std::optional(found->second);
    }
    /// Empty for a number that this table did not give.
    [[nodiscard]] std::string_view text(Name name) const noexcept {
        const auto number = static_cast<std::size_t>(name.id());
        return name.is_text() ? name.text() : (number < texts_.size() ? texts_[number] : "");
    }

private:
    std::map<std::string, NameId, std::less<>> ids_;
    std::vector<std::string_view> texts_{""};
};

} // namespace flipsheet
