#pragma once

#include "scene/snapshot/load.hpp"

namespace flipsheet {

/// Saves and restores a stage. What it keeps between calls only saves time.
class Snapshots {
public:
    void save(const ContentRegistry& library, const Stage& stage, std::vector<std::byte>& buffer);
    std::uint64_t checksum(const ContentRegistry& library, const Stage& stage);
    /// Loads into a spare stage and then swaps, so a failure changes nothing.
    Unmatched restore(const ContentRegistry& library, Stage& stage, std::span<const std::byte> snapshot,
                      Matching matching);

private:
    std::span<const std::byte> manifest(const ContentRegistry& library);

    std::optional<std::uint64_t> revision_; ///< Of the library that the next two describe.
    std::vector<std::byte> manifest_;
    std::optional<IdRemap> identity_;
    std::vector<std::byte> bytes_;
    std::optional<Stage> spare_;
    LoadScratch scratch_;
};

} // namespace flipsheet
