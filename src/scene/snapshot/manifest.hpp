#pragma once

#include "scene/content/content_registry.hpp"
#include "sprites/shapes/shape.hpp"

#include <flipsheet/scene/unmatched.hpp>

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
        SheetId was{};
    };
    struct ClipMatch {
        ClipId id{};
        /// The clip itself if it is the same, or else one with the intro, loop and outro that it had. None for a set.
        std::optional<Clip> timing{};
        bool is_same = false;
        ClipId was{};
    };
    struct MachineMatch {
        MachineId id{};
        std::shared_ptr<const MachineNames> names{}; ///< Those that it had. They are its own if it is the same.
    };

    /// By the snapshot's index. Empty where it lists nothing.
    std::vector<std::optional<SheetMatch>> sheets;
    std::vector<std::optional<ClipMatch>> clips;
    std::vector<std::optional<MachineMatch>> machines;
    Unmatched unmatched;
    bool is_exact = false;

    /// It refers to this. After an exact match, it changes nothing.
    [[nodiscard]] ContentMap for_shapes() const;
};

enum class Matching {
    exact, ///< By id; throws if anything differs.
    by_name,
};

IdRemap match_ids(Reader manifest, const ContentRegistry& content, Matching matching);

} // namespace flipsheet
