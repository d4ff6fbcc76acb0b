#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace flipsheet {

/// A name as a number, from `Scene::name_id`. It spares a call the comparing of text. It holds for every sheet and
/// machine of that scene, through reloads. The default is the empty name.
enum class NameId : std::uint32_t {};

/// The name of a clip, parameter, trigger, socket, box or window, as a call takes it: any string, or a `NameId`.
/// Like a `std::string_view`, it does not copy the text. The default is the empty name.
class Name {
public:
    constexpr Name() noexcept = default;
    /// The name that has that number.
    constexpr Name(NameId id) noexcept : size_or_id_(static_cast<std::size_t>(id)) {}
    /// The name that is spelt so.
    template <std::convertible_to<std::string_view> Text> constexpr Name(const Text& text) noexcept {
        const std::string_view view = text;
        text_ = view.empty() ? nullptr : view.data();
        size_or_id_ = view.size();
    }

    /// Whether it is the empty name.
    [[nodiscard]] constexpr bool empty() const noexcept { return size_or_id_ == 0; }
    /// Whether it was given as text that is not empty. Otherwise it is a number.
    [[nodiscard]] constexpr bool is_text() const noexcept { return text_ != nullptr; }
    /// Its text, if `is_text`.
    [[nodiscard]] constexpr std::string_view text() const noexcept { return {text_, size_or_id_}; }
    /// Its number, unless `is_text`.
    [[nodiscard]] constexpr NameId id() const noexcept { return static_cast<NameId>(size_or_id_); }

private:
    const char* text_ = nullptr;
    std::size_t size_or_id_ = 0;
};

} // namespace flipsheet
