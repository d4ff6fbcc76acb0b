#pragma once

#include "scene/content/content_registry.hpp"
#include "scene/snapshot/archive.hpp"

namespace flipsheet {

/// Lists a scene's content, so that a snapshot's indices can be checked against, or found in, another.
void write_manifest(Writer& out, const ContentRegistry& content);
/// The clips that such a list has, in order.
std::vector<ClipId> listed_clips(Reader manifest);

/// What the indices in a snapshot stand for in a scene. A null id is content that could not be matched.
struct IdRemap {
    struct SheetMatch {
        SheetId id{};
        FrameMap frames{};
    };
    struct ClipMatch {
        ClipId id{};
        std::optional<Clip> old_timing{}; ///< If it has changed: a clip with the intro, loop and outro that it had.
    };
    struct MachineMatch {
        MachineId id{};
        /// The new place of each, or -1.
        std::vector<int> states{};
        std::vector<int> parameters{};
        std::vector<int> triggers{};
    };

    /// By the snapshot's index. Empty where it lists nothing.
    std::vector<std::optional<SheetMatch>> sheets;
    std::vector<std::optional<ClipMatch>> clips;
    std::vector<std::optional<MachineMatch>> machines;
    Unmatched unmatched;
};

enum class Matching {
    exact, ///< By id; throws if anything differs.
    by_name,
};

IdRemap match_ids(Reader manifest, const ContentRegistry& content, Matching matching);

} // namespace flipsheet
