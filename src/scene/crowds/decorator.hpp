#pragma once

#include "scene/playback/animation_system.hpp"

#include <flipsheet/scene/crowd.hpp>

namespace flipsheet {

/// Knows which names `Crowd` objects hold, and keeps what their decorations draw in step with time and with the
/// content.
class Decorator {
public:
    Decorator(const AnimationSystem& animation, DecorationTable& table) noexcept
        : animation_(animation), table_(table) {}

    /// Returns false if the name is held already.
    bool hold(NameId crowd) { return held_.try_emplace(crowd).second; }
    /// Frees a name, and drops its decorations. The crowd has no members.
    void release(NameId crowd) noexcept;

    [[nodiscard]] std::size_t count(NameId crowd) const noexcept { return held_.find(crowd)->second.size(); }
    /// The decoration is valid.
    void add(NameId crowd, const Decoration& decoration);

    /// Comes after time has passed.
    void follow_time();
    /// Comes after a change of content, or a restore.
    void follow_content(bool is_restored = false);

private:
    struct Kept {
        Decoration desc;
        FrameKey frame; ///< For one that has no clip.
    };

    [[nodiscard]] std::optional<DrawnDecoration> drawn_of(const Kept& kept) const;
    [[nodiscard]] Reach reach_of(const DrawnDecoration& drawn) const noexcept;
    void refresh(NameId crowd, std::span<const Kept> decorations, bool with_reach);

    const AnimationSystem& animation_;
    DecorationTable& table_;
    std::map<NameId, std::vector<Kept>> held_;
    std::vector<DrawnDecoration> drawn_; ///< Working memory.
};

} // namespace flipsheet
