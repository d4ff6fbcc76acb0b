#pragma once

#include "core/archive.hpp"

namespace flipsheet {

/// The version of the format that is written. Every earlier one is read too.
inline constexpr std::uint32_t snapshot_version = 2;

/// Begins a snapshot. The sections of state follow, and then `close_container`.
void open_container(Writer& out, std::span<const std::byte> manifest);
void close_container(Writer& out);

/// The sections of a snapshot that is whole and of a version that can be read. Throws `Error` otherwise.
class Container {
public:
    explicit Container(std::span<const std::byte> snapshot);

    [[nodiscard]] std::uint32_t version() const noexcept { return version_; }
    /// Empty if there is no such section.
    [[nodiscard]] Reader section(std::string_view tag) const noexcept;
    /// Throws unless each section that may not be skipped has been asked for.
    void check_all_were_read() const;

private:
    struct Section {
        std::string_view tag;
        Reader reader;
        mutable bool was_read = false;
    };
    static constexpr std::size_t most_sections = 128;

    std::uint32_t version_ = 0;
    std::size_t end_ = 0;
    std::array<Section, most_sections> sections_{};
    std::size_t count_ = 0;
};

} // namespace flipsheet
