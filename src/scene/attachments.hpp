#pragma once

#include "scene/players.hpp"
#include "sprites/sprites.hpp"

namespace flipsheet {

struct Family {
    Slot owner = no_slot;
    std::shared_ptr<const Attachment> how{};
    std::vector<Slot> children{}; ///< In order of slot, so that no history shows.
    friend bool operator==(const Family&, const Family&) = default;
};

/// Which sprite follows which, and how.
class Attachments {
public:
    explicit Attachments(const ContentRegistry& library) : library_(&library) {}

    [[nodiscard]] bool empty() const noexcept { return count_ == 0; }
    [[nodiscard]] std::size_t size() const noexcept { return count_; }
    [[nodiscard]] const LazyColumn<Family>& families() const noexcept { return families_; }
    [[nodiscard]] bool shares_clock(Slot slot) const noexcept {
        return families_[slot].how && families_[slot].how->share_clock;
    }
    /// Whether `slot` is `ancestor`, or follows it through any number of others.
    [[nodiscard]] bool descends(Slot slot, Slot ancestor) const noexcept;
    /// The sprite and all that follow it, owners first. Valid until the next call of this or `propagate`.
    std::span<const Slot> tree(Slot root);

    /// These keep the sprites' `Traits` in step. `link` takes a sprite without an owner, `unlink` one with.
    void link(Players& players, Slot slot, Slot owner, const Attachment& how);
    void unlink(Players& players, Slot slot);
    void clear();

    /// Brings the sprite into line with its owner, if it has one, and all that follow it with it.
    void propagate(Sprites& sprites, const Players& players, Slot slot);
    /// The same for all. Returns how many were reached, which is fewer than `size` if there is a cycle.
    std::size_t propagate_all(Sprites& sprites, const Players& players);

private:
    void follow(Sprites& sprites, const Players& players, Slot slot);
    [[nodiscard]] std::uint32_t shared_frame(const Sprites& sprites, const Players& players, Slot slot);

    const ContentRegistry* library_;
    LazyColumn<Family> families_;
    std::size_t count_ = 0;
    std::vector<Slot> tree_;
    std::string name_;
};

/// Whether each value is in its range.
bool is_valid(const Attachment& how) noexcept;

} // namespace flipsheet
