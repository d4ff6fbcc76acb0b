#pragma once

#include "scene/snapshot/archive.hpp"

#include <array>

namespace flipsheet {

/// Begins a snapshot. The sections of state follow, and then `close_envelope`.
void open_envelope(Writer& out, std::span<const std::byte> catalogue);
void close_envelope(Writer& out);

/// The sections of a snapshot that is whole and of a version that can be read. Throws `Error` otherwise.
class Envelope {
public:
    explicit Envelope(std::span<const std::byte> snapshot);

    /// Empty if there is no such section.
    [[nodiscard]] Reader section(std::string_view tag) const noexcept;

private:
    static constexpr std::array<std::string_view, 16> tags{"CONT", "SLOT", "STYL", "EFCT", "DPTH", "USER",
                                                           "LAYR", "ORDR", "CLCK", "TRAI", "HEAD", "ATCH",
                                                           "PLAY", "HOLD", "QUEU", "MACH"};
    std::array<Reader, tags.size()> sections_;
};

} // namespace flipsheet
