#pragma once

#include <flipsheet/core/name.hpp>

#include <array>
#include <cstring>
#include <string_view>

namespace flipsheet {

/// The names of one machine's parameters, or of its triggers, laid out to be searched for every sprite in every frame.
template <std::size_t Capacity> class InputNames {
public:
    /// `text` outlives this.
    void add(NameId id, std::string_view text) noexcept {
        ids_[size_] = id;
        names_[size_++] = {digest(text), text};
    }
    [[nodiscard]] std::size_t size() const noexcept { return size_; }

    /// The name's place; `size()` if it is not there.
    [[nodiscard]] std::size_t find(const Name& name) const noexcept {
        return name.is_text() ? find_text(name.text()) : find_id(name.id());
    }

private:
    [[nodiscard]] std::size_t find_id(NameId id) const noexcept {
        std::size_t place = 0;
        while (place < size_ && ids_[place] != id) {
            ++place;
        }
        return place;
    }
    [[nodiscard]] std::size_t find_text(std::string_view text) const noexcept {
        const std::uint64_t wanted = digest(text);
        std::size_t place = 0;
        for (; place < size_; ++place) {
            const Text& name = names_[place];
            if (name.digest == wanted && name.text.size() == text.size() && (text.size() <= 8 || name.text == text)) {
                break;
            }
        }
        return place;
    }

    struct Text {
        std::uint64_t digest;
        std::string_view text;
    };

    /// The first and last bytes. With the length, that is all of a name of up to eight.
    static std::uint64_t digest(std::string_view text) noexcept {
        if (text.size() < 4) {
            const auto byte = [text](std::size_t i) { return std::uint64_t{static_cast<unsigned char>(text[i])}; };
            return text.empty() ? 0 : byte(0) | byte(text.size() / 2) << 8U | byte(text.size() - 1) << 16U;
        }
        std::uint32_t first = 0;
        std::uint32_t last = 0;
        std::memcpy(&first, text.data(), sizeof first);
        std::memcpy(&last, text.data() + text.size() - sizeof last, sizeof last);
        return std::uint64_t{first} << 32U | last;
    }

    std::size_t size_ = 0;
    std::array<NameId, Capacity> ids_{};
    std::array<Text, Capacity> names_{};
};

} // namespace flipsheet
