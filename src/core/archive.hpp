#pragma once

#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

// Values to the bytes of a snapshot, and back. A struct lists its fields once, for both ways, in a specialisation of
// `Fields`.
namespace flipsheet {

static_assert(std::endian::native == std::endian::little, "snapshots are copied to and from memory as little-endian");

/// Has `static void list(auto& archive, auto& value)`.
template <class Struct> struct Fields;

template <class Value>
concept Number = std::is_arithmetic_v<Value> || std::is_enum_v<Value>;

/// Overwrites a buffer from its start. Numbers are little-endian; text and lists follow a 32-bit count.
class Writer {
public:
    explicit Writer(std::vector<std::byte>& buffer) noexcept : buffer_(buffer) {}

    template <class... Values> void operator()(const Values&... values) { (put(values), ...); }

    /// The next `count` bytes, for the caller to fill at once.
    std::byte* claim(std::size_t count) {
        size_ += count;
        if (size_ > buffer_.size()) {
            buffer_.resize(std::max(size_, std::min(size_ + 4096, buffer_.capacity())));
        }
        return buffer_.data() + size_ - count;
    }

    void bytes(std::span<const std::byte> source) { std::ranges::copy(source, claim(source.size())); }

    /// Writes a tag, a size and what `body` writes; or nothing, if that is nothing.
    template <class Body> void section(std::string_view tag, Body body) {
        const std::size_t start = size_;
        bytes(std::as_bytes(std::span(tag)));
        put(std::uint64_t{0});
        const std::size_t content = size_;
        body();
        const std::uint64_t size = size_ - content;
        std::memcpy(&buffer_[content - sizeof size], &size, sizeof size);
        size_ = size == 0 ? start : size_;
    }

    [[nodiscard]] std::span<const std::byte> written() const noexcept { return {buffer_.data(), size_}; }
    void finish() { buffer_.resize(size_); }

private:
    template <class Value> void put(const Value& value) {
        if constexpr (Number<Value>) {
            std::memcpy(claim(sizeof value), &value, sizeof value);
        } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
            put(static_cast<std::uint32_t>(value.size()));
            bytes(std::as_bytes(std::span(value)));
        } else if constexpr (requires { value.capacity(); }) {
            put(static_cast<std::uint32_t>(value.size()));
            std::ranges::for_each(value, [this](const auto& item) { this->put(item); });
        } else {
            Fields<Value>::list(*this, value);
        }
    }

    std::vector<std::byte>& buffer_;
    std::size_t size_ = 0;
};

/// Reads what a `Writer` wrote, trusting none of it.
class Reader {
public:
    Reader() = default;
    /// `offset` is where the bytes are in the snapshot, for messages. `version` is that of its format.
    Reader(std::span<const std::byte> bytes, std::string_view section, std::size_t offset,
           std::uint32_t version = 0) noexcept
        : rest_(bytes), section_(section), end_(offset + bytes.size()), version_(version) {}

    template <class... Values> void operator()(Values&... values) { (get(values), ...); }
    template <class Value> Value read() {
        Value value{};
        get(value);
        return value;
    }

    std::span<const std::byte> take(std::uint64_t count) {
        require(count <= rest_.size(), "it ends too early");
        const std::span<const std::byte> taken = rest_.first(static_cast<std::size_t>(count));
        rest_ = rest_.subspan(taken.size());
        return taken;
    }

    [[nodiscard]] std::span<const std::byte> rest() const noexcept { return rest_; }
    [[nodiscard]] std::uint32_t version() const noexcept { return version_; }
    [[nodiscard]] bool done() const noexcept { return rest_.empty(); }
    [[nodiscard]] std::size_t offset() const noexcept { return end_ - rest_.size(); }

    void require(bool condition, const char* cause) const {
        if (!condition) [[unlikely]] {
            refuse(ErrorCode::corrupt, cause);
        }
    }
    [[noreturn]] void refuse(ErrorCode code, std::string_view cause) const {
        throw Error(code, concat("snapshot, ", section_, ", byte ", offset(), ": ", cause));
    }

private:
    template <class Value> void get(Value& value) {
        if constexpr (std::is_same_v<Value, bool>) {
            value = read<std::uint8_t>() != 0;
        } else if constexpr (Number<Value>) {
            std::memcpy(&value, take(sizeof value).data(), sizeof value);
        } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
            const std::span<const std::byte> text = take(read<std::uint32_t>());
            value = std::string_view(reinterpret_cast<const char*>(text.data()), text.size());
        } else if constexpr (requires { value.capacity(); }) {
            value.clear();
            for (auto count = read<std::uint32_t>(); count > 0; --count) {
                value.push_back(read<typename Value::value_type>());
            }
        } else {
            Fields<Value>::list(*this, value);
        }
    }

    std::span<const std::byte> rest_;
    std::string_view section_;
    std::size_t end_ = 0;
    std::uint32_t version_ = 0;
};

#define FLIPSHEET_FIELDS(Struct, ...)                                                                                  \
    template <> struct Fields<Struct> {                                                                                \
        static void list(auto& archive, auto& it) { archive(__VA_ARGS__); }                                            \
    }

template <class Value> struct Fields<std::optional<Value>> {
    static void list(Writer& out, const std::optional<Value>& value) { value ? out(true, *value) : out(false); }
    static void list(Reader& in, std::optional<Value>& value) {
        value = in.read<bool>() ? std::optional(in.read<Value>()) : std::nullopt;
    }
};

template <class Value, std::size_t Size> struct Fields<std::array<Value, Size>> {
    static void list(auto& archive, auto& values) {
        for (auto& value : values) {
            archive(value);
        }
    }
};

/// For a record of numbers, of which there are many: its room is checked once, and not for each field.
template <class Record> void pack_record(const Record& record, std::byte* bytes) noexcept {
    auto put = [&bytes](auto... fields) {
        ((std::memcpy(bytes, &fields, sizeof fields), bytes += sizeof fields), ...);
    };
    Fields<Record>::list(put, record);
}

template <class Record> inline Record unpack_record(const std::byte* bytes) noexcept {
    auto get = [&bytes](auto&... fields) {
        ((std::memcpy(&fields, bytes, sizeof fields), bytes += sizeof fields), ...);
    };
    Record record{};
    Fields<Record>::list(get, record);
    return record;
}

} // namespace flipsheet
