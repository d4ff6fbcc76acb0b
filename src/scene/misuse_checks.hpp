#pragma once

#include "core/diagnostics.hpp"
#include "scene/playback/animation_system.hpp"

#include <flipsheet/scene/attachment.hpp>
#include <flipsheet/scene/sprite_desc.hpp>

namespace flipsheet {

/// Explains the mistakes that calls of `Scene` pass over. It changes nothing, and exists only if the host listens.
/// A stale sprite is no mistake in the calls that a game makes for all its sprites: a game often learns late
/// that one has gone.
class MisuseChecks {
public:
    /// What a sheet has by name.
    enum class Named : std::uint8_t { window, box, socket };

    MisuseChecks(const AnimationSystem& animation, MisuseHandler handler, bool repeat)
        : diagnostics(std::move(handler), repeat), animation_(animation) {}

    Diagnostics diagnostics;

    /// Some sheet must have the name. This sprite's need not, since games ask all their sprites alike.
    void name(std::string_view call, SpriteId id, Named kind, std::string_view name);
    /// For a setter whose value an attached sprite takes from its owner.
    void inherited(std::string_view call, SpriteId id, Inherit what);
    /// For a call that did nothing, because the sprite is stale or else because of `fault`.
    void refused(std::string_view call, SpriteId id, std::string_view fault);
    void flip(std::string_view call, SpriteId id, bool x);
    void many(std::span<const SpriteId> ids, const SpriteArrays& values);
    /// Before the call.
    void play(std::string_view call, SpriteId id, ClipId clip, Speed speed);
    void play_by_name(SpriteId id, std::string_view clip, Speed speed);
    void parameters(std::span<const SpriteId> ids, std::string_view name);
    void parameter(std::string_view call, SpriteId id, std::string_view name);
    void trigger(std::string_view call, SpriteId id, std::string_view name);
    void slice(SpriteId id, std::string_view name);
    void machine(std::string_view call, MachineId id);
    /// After a call that gave null.
    void spawn(const SpriteDesc& desc);
    void attach(SpriteId id, SpriteId owner, const Attachment& how, bool attached);

private:
    using Names = std::set<std::string_view>;

    void input(std::string_view call, SpriteId id, std::string_view kind, std::string_view name, bool is_trigger);
    void clip(std::string_view call, ClipId id);
    void unknown(std::string_view call, std::string_view kind, std::string_view name, const std::string& place,
                 const Names& known);

    const AnimationSystem& animation_;
    std::array<std::set<std::string, std::less<>>, 3> names_; ///< Of each kind, in all the sheets.
    std::optional<std::uint64_t> revision_;                   ///< Of the content, when those were listed.
};

} // namespace flipsheet
