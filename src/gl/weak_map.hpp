#pragma once

#include <memory>
#include <unordered_map>
#include <utility>

namespace flipsheet::gl {

/// A value for each of some shared objects, for as long as that object lives.
template <class Value> class WeakMap {
public:
    Value* find(const void* key) {
        const auto found = entries_.find(key);
        return found != entries_.end() && !found->second.key.expired() ? &found->second.value : nullptr;
    }

    /// Whether it still has the value of an object that lay at that address, and is gone.
    [[nodiscard]] bool has_outlived(const void* key) { return entries_.contains(key) && find(key) == nullptr; }

    template <class Key> Value& insert(const std::shared_ptr<Key>& key, Value value) {
        return entries_.insert_or_assign(key.get(), Entry{key, std::move(value)}).first->second.value;
    }

    template <class Visit> void for_each(Visit visit) {
        for (auto& [key, entry] : entries_) {
            visit(entry.value);
        }
    }

    /// Drops the values whose object is gone, and those that `unwanted` picks. Returns whether there were any.
    template <class Predicate> bool prune(Predicate unwanted) {
        return std::erase_if(entries_, [&](const auto& entry) {
                   return entry.second.key.expired() || unwanted(entry.second.value);
               }) > 0;
    }
    bool prune() {
        return prune([](const Value&) { return false; });
    }

private:
    struct Entry {
        std::weak_ptr<const void> key;
        Value value;
    };
    std::unordered_map<const void*, Entry> entries_;
};

} // namespace flipsheet::gl
