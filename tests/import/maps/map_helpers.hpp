#pragma once

#include "import/helpers.hpp"
#include "import/maps/map_fixtures.hpp"

#include <flipsheet/import/map.hpp>

namespace flipsheet::test {

/// Loads one of the fixtures, with some of their files added or replaced.
inline TileMap map_fixture(const std::string& name, Archive changed = {}, MapOptions options = {}) {
    changed.insert(map_fixtures().begin(), map_fixtures().end());
    options.read = reading(changed).read;
    return load_map(name, options);
}

/// The fixture `name`, with every `from` made `to`.
inline Archive map_edit(const std::string& name, std::string_view from, std::string_view to) {
    return {{name, replaced(map_fixtures().at(name), from, to)}};
}

} // namespace flipsheet::test
