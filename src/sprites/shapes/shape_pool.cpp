#include "sprites/shapes/shape_pool.hpp"

namespace flipsheet {

std::vector<std::uint32_t>& ShapePool::unused_of(const ShapeKind& kind) {
    const auto found = std::ranges::find(unused_, &kind, [](const auto& entry) { return entry.first; });
    return (found != unused_.end() ? *found : unused_.emplace_back(&kind, std::vector<std::uint32_t>())).second;
}

Shape& ShapePool::edit(std::uint32_t& number, const ShapeKind& kind) {
    if (kept_[number].kind != &kind) {
        remove(number);
        std::vector<std::uint32_t>& unused = unused_of(kind);
        if (unused.empty()) {
            listed_.resize(kept_.size() + 1);
            kept_.emplace_back().shape = kind.make();
            kept_.back().kind = &kind;
            unused.push_back(static_cast<std::uint32_t>(kept_.size() - 1));
        }
        number = unused.back();
        unused.pop_back();
        ++used_;
        keeping_paths_ += kind.keeps_path ? 1 : 0;
    }
    touch(number);
    return *kept_[number].shape;
}

void ShapePool::forget_parts(KeptShape& kept) noexcept {
    listed_[static_cast<std::size_t>(&kept - kept_.data())] = {};
    kept.list.is_current = false;
    std::ranges::for_each(kept.at_other_details, [](PartList& other) { other.is_current = false; });
}

void ShapePool::remove(std::uint32_t& number) {
    constexpr std::size_t most_kept = 16'384; // Once none is in use.
    if (number == 0) {
        return;
    }
    unused_of(*kept_[number].kind).push_back(number);
    keeping_paths_ -= kept_[number].kind->keeps_path ? 1 : 0;
    number = 0;
    if (--used_ == 0 && kept_.size() > most_kept) {
        kept_ = std::vector<KeptShape>(1);
        listed_ = std::vector<ListedShape>(1);
        unused_.clear();
    }
}

void ShapePool::restart_after(const ShapePool& previous) {
    for (auto& [kind, numbers] : unused_) {
        numbers.clear();
    }
    for (auto number = static_cast<std::uint32_t>(kept_.size()); --number > 0;) {
        unused_of(*kept_[number].kind).push_back(number);
    }
    used_ = keeping_paths_ = 0;
    edits_ = std::max(edits_, previous.edits_);
}

} // namespace flipsheet
