#pragma once

// What the readers of skeletons share.

#include "import/parse/tree.hpp"

#include <numbers>

namespace flipsheet::formats {

inline constexpr float whole_turn = 2 * std::numbers::pi_v<float>;

/// The numbers of some things, by their names in a file.
using NumbersByName = std::map<std::string_view, int>;

/// A number that is within ±1,000,000, or `fallback` if it is missing.
float real_or(const Value& value, float fallback);
std::vector<float> reals_of(const Value& list);
/// Degrees, as radians; 0 if it is missing.
float angle_from(const Value& degrees);
/// The same angle, from -π to π.
float short_way(float radians) noexcept;
std::uint8_t channel_of(float share) noexcept;

/// The number of what a value names. Throws `Error` if nothing of that `kind` has the name.
int number_named(const NumbersByName& numbers, const Value& name, std::string_view kind);
/// The one that `LoadOptions::node` names, or else the first.
Value chosen_skeleton(Importer& importer, std::span<const Value> all, const Value& root, std::string_view kind);

/// Adds an image file as a frame, unless it has been added, and returns its number.
int add_picture_once(Importer& importer, File& image, std::string_view name, std::map<const File*, int>& added);

/// Counts its frames against the limits, and makes a skeleton of it. `where` is blamed for any fault.
Skeleton make_skeleton(Importer& importer, SkeletonDesc desc, const Value& where);

/// Leaves one keyframe of a value that never changes, or none if that is its value at rest.
template <class Held> void drop_constant(Keyframes<Held>& keys, const Held& at_rest) {
    if (std::ranges::all_of(keys, [&keys](const Keyframe<Held>& key) { return key.value == keys[0].value; })) {
        keys.resize(keys.empty() || keys[0].value == at_rest ? 0 : 1);
    }
}

} // namespace flipsheet::formats
