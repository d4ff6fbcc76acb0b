#pragma once

#include "scene/playback/controls.hpp"

namespace flipsheet {

/// The calls that drive one sprite's state machine. See the functions of `Scene` with these names.
/// A `Name` is a `NameId` or a `std::string_view`.
class MachineControls {
public:
    /// `store` is that of `animation`. Naming it spares each call a load.
    MachineControls(const AnimationSystem& animation, SpriteStore& store) noexcept
        : animation_(animation), store_(store) {}

    bool run(SpriteId id, MachineId machine) const;

    template <class Name> bool set_parameter(SpriteId id, Name name, float value) const {
        const Input input = find(id, name, &MachineEntry::parameters);
        if (input.entry == nullptr || value_of(input) == value) {
            return input.entry != nullptr;
        }
        return change_parameter(animation_, input, value);
    }
    void set_parameters(std::span<const SpriteId> ids, NameId name, const Strided<const float>& values) const;
    template <class Name> [[nodiscard]] std::optional<float> parameter(SpriteId id, Name name) const noexcept {
        const Input input = find(id, name, &MachineEntry::parameters);
        return input.entry != nullptr ? std::optional(value_of(input)) : std::nullopt;
    }
    /// A `lifetime` is not negative.
    template <class Name> bool trigger(SpriteId id, Name name, std::optional<Time> lifetime = {}) const {
        const Input input = find(id, name, &MachineEntry::triggers);
        return input.entry != nullptr && fire(input, lifetime);
    }
    template <class Name> bool clear_trigger(SpriteId id, Name name) const {
        const Input input = find(id, name, &MachineEntry::triggers);
        return input.entry != nullptr && forget(input);
    }
    [[nodiscard]] std::string_view state(SpriteId id) const noexcept;

private:
    /// A parameter or a trigger of one sprite's machine.
    struct Input {
        const MachineEntry* entry; ///< Null if there is no such sprite, machine or name.
        Location at;
        std::uint32_t place;
    };

    template <class Name, class Names>
    [[nodiscard]] Input find(SpriteId id, Name name, Names MachineEntry::*names) const noexcept {
        const Location at = store_.find(id);
        const MachineEntry* entry = machine_at(at);
        const std::size_t place = entry != nullptr ? (entry->*names).find(name) : 0;
        return {entry != nullptr && place < (entry->*names).size() ? entry : nullptr, at,
                static_cast<std::uint32_t>(place)};
    }
    [[nodiscard]] const MachineEntry* machine_at(Location at) const noexcept {
        const std::uint32_t index = at ? store_.get(column::machine, at) : no_machine;
        return index != no_machine ? &animation_.content.machines()[index] : nullptr;
    }
    [[nodiscard]] float& value_of(Input parameter) const noexcept {
        return store_.cell(Column<float>{static_cast<std::uint8_t>(column::parameters[0].index + parameter.place)},
                           parameter.at);
    }

    FLIPSHEET_NOINLINE static bool change_parameter(const AnimationSystem& animation, Input input, float value);
    bool fire(Input input, std::optional<Time> lifetime) const;
    bool forget(Input input) const;
    template <class Change> void change_machine(Input input, Change change) const;

    const AnimationSystem& animation_;
    SpriteStore& store_;
};

} // namespace flipsheet
