#pragma once

#include "sprites/store/sprite_store.hpp"

namespace flipsheet {

/// Null unless the sprite is drawn as that kind of composite.
template <class Kind> const Kind* find_composite(const SpriteStore& store, Location at) noexcept {
    const std::uint32_t number = at ? store.get(column::parts, at).composite : 0;
    return number != 0 ? std::get_if<Kind>(&store.composites()[number].kind) : nullptr;
}

/// Makes the sprite that kind of composite, unless it is one, and marks it as changed.
/// The reference holds until another composite is added.
template <class Kind> Kind& edit_composite(SpriteStore& store, Location at) {
    auto& kind = store.composites().ensure(store.edit(column::parts, at).composite).kind;
    store.set_flags(at, flag::in_parts, flag::in_parts);
    store.mark(at.chunk(), column::parts.changes);
    return std::holds_alternative<Kind>(kind) ? std::get<Kind>(kind) : kind.template emplace<Kind>();
}

/// The sprite is drawn as its frame again.
void remove_composite(SpriteStore& store, Location at);
/// Sets `FixedParts::shown`, if the sprite has fixed parts. `count` is not NaN.
void show_first_parts(SpriteStore& store, Location at, float count);
/// Nothing stands for the frame's own.
void set_pivot(SpriteStore& store, Location at, std::optional<Vec2> fraction);
/// Gives a sheet a source, or takes it away with null, and has all sprites that are in parts looked at again.
void set_part_source(SpriteStore& store, SheetIndex sheet, std::shared_ptr<const PartSource> source);

bool is_valid(const Panel& panel) noexcept;
/// Whether a fraction can be a pivot.
bool is_valid_pivot(Vec2 fraction) noexcept;

} // namespace flipsheet
