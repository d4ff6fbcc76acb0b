#pragma once

#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#include <algorithm>
#include <cstdint>

namespace flipsheet::formats {

/// Of up to four bytes.
constexpr std::uint32_t little_endian(std::string_view bytes) noexcept {
    std::uint32_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        value |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * i);
    }
    return value;
}

/// A part of the file, read from its start as little-endian numbers.
class Bytes {
public:
    Bytes(std::string_view bytes, std::size_t offset, std::string_view name)
        : rest_(bytes), offset_(offset), name_(name) {}

    [[nodiscard]] std::size_t offset() const { return offset_; }
    [[nodiscard]] bool empty() const { return rest_.empty(); }
    [[noreturn]] void fail(std::string_view cause, ErrorCode code = ErrorCode::corrupt) const {
        throw Error(code, concat("byte ", offset_, ": ", cause));
    }

    std::string_view take(std::uint64_t count) {
        if (count > rest_.size()) {
            fail(concat("the ", name_, " ends too soon"));
        }
        const std::string_view taken = rest_.substr(0, static_cast<std::size_t>(count));
        rest_.remove_prefix(taken.size());
        offset_ += taken.size();
        return taken;
    }
    std::string_view rest() { return take(rest_.size()); }

    /// A part that starts with its own size, without that.
    Bytes sized_part(std::string_view name) { return part(std::max(u32(), std::uint32_t{4}) - 4, name); }
    Bytes part(std::uint32_t size, std::string_view name) {
        const std::size_t start = offset_;
        return {take(size), start, name};
    }

    std::uint8_t u8() { return static_cast<std::uint8_t>(take(1)[0]); }
    int u16() { return static_cast<int>(little_endian(take(2))); }
    int i16() { return static_cast<std::int16_t>(u16()); }
    std::uint32_t u32() { return little_endian(take(4)); }
    int i32() { return static_cast<std::int32_t>(u32()); }
    std::string_view string() { return take(static_cast<std::uint64_t>(u16())); }

private:
    std::string_view rest_;
    std::size_t offset_;
    std::string_view name_;
};

} // namespace flipsheet::formats
