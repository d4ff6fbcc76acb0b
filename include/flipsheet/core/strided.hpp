#pragma once

#include <cstddef>
#include <cstring>
#include <iterator>
#include <type_traits>

namespace flipsheet {

/// Whether the bytes of a `From` can be read as a `To`. It is also true for `glm::vec2` and `Vec2`.
template <class From, class To> inline constexpr bool same_layout = std::is_same_v<From, To>;

/// A view of values that lie a fixed number of bytes apart, such as one member of each struct in an array.
/// It lets a bulk call read or write the caller's own structs, with no copy. The default is empty.
template <class Value> class Strided {
    static constexpr bool read_only = std::is_const_v<Value>;
    using Plain = std::remove_const_t<Value>;
    using Byte = std::conditional_t<read_only, const std::byte, std::byte>;
    template <class Item> using Readable = std::enable_if_t<same_layout<std::remove_const_t<Item>, Plain>>;

public:
    constexpr Strided() noexcept = default;

    /// `size` values from `first` on, `stride` bytes apart. With a stride of zero they are all the same one.
    template <class Item, class = Readable<Item>>
    Strided(Item* first, std::size_t size, std::size_t stride) noexcept
        : first_(reinterpret_cast<Byte*>(first)), size_(size), stride_(stride) {}

    /// All the items of an array, a vector or a span.
    template <class Items, class Item = std::remove_pointer_t<decltype(std::data(std::declval<Items&>()))>,
              class = Readable<Item>>
    // NOLINTNEXTLINE(bugprone-forwarding-reference-overload): a `Strided` has no `data`, so it is never taken here.
    Strided(Items&& items) noexcept : Strided(std::data(items), std::size(items), sizeof(Item)) {}

    /// One member of each item, as in `{enemies, &Enemy::position}`.
    template <class Items, class Member, class Struct>
    Strided(Items&& items, Member Struct::*member) noexcept
        : Strided(std::empty(items) ? nullptr : &(std::data(items)->*member), std::size(items),
                  sizeof(*std::data(items))) {}

    /// The number of values.
    [[nodiscard]] std::size_t size() const noexcept { return size_; }
    /// Whether there are no values.
    [[nodiscard]] bool empty() const noexcept { return size_ == 0; }
    /// The number of bytes from the start of one value to the start of the next.
    [[nodiscard]] std::size_t stride() const noexcept { return stride_; }
    /// Where value `i` begins.
    [[nodiscard]] Byte* address(std::size_t i) const noexcept { return first_ + i * stride_; }

    /// A copy of value `i`, which must exist.
    [[nodiscard]] Plain operator[](std::size_t i) const noexcept {
        Plain value;
        std::memcpy(static_cast<void*>(&value), address(i), sizeof value);
        return value;
    }
    /// Replaces value `i`, which must exist.
    void set(std::size_t i, const Plain& value) const noexcept { std::memcpy(address(i), &value, sizeof value); }

private:
    Byte* first_ = nullptr;
    std::size_t size_ = 0;
    std::size_t stride_ = 0;
};

} // namespace flipsheet
