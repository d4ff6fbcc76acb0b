#pragma once

#include "scene/snapshot/archive.hpp"

#include <array>

namespace flipsheet {

/// Begins a snapshot. The sections of state follow, and then `close_container`.
void open_container(Writer& out, std::span<const std::byte> manifest);
void close_container(Writer& out);

/// The sections of a snapshot that is whole and of a version that can be read. Throws `Error` otherwise.
class Container {
public:
    explicit Container(std::span<const std::byte> snapshot);

    /// Empty if there is no such section.
    [[nodiscard]] Reader section(std::string_view tag) const noexcept;

private:
    static constexpr auto tags =
        std::to_array<std::string_view>({"CONT", "PAGE", "SLOT", "STYL", "EFCT", "DPTH", "USER", "LAYR", "SCRL", "ORDR",
                                         "CLCK", "TRAI", "HEAD", "ATCH", "PLAY", "HOLD", "QUEU", "MACH", "HGHT", "LINK",
                                         "PIVT", "PANL", "TEXT", "TILE", "SHRD", "PACE", "LIFE", "RPRT", "TWEN"});
    std::array<Reader, tags.size()> sections_;
};

} // namespace flipsheet
