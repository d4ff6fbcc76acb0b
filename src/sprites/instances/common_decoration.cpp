#include "sprites/instances/common_decoration.hpp"
#include "sprites/instances/decoration_streams.hpp"

namespace flipsheet {
namespace {

/// For a section that has two instances for each top.
std::optional<CommonDecoration> common_to(const SpriteStore& store, const Section& section) noexcept {
    if (!section.is_plain() || section.sprite_pieces().empty() || section.decorations().all().size() != 1) {
        return std::nullopt;
    }
    const Chunk& chunk = store.chunk(section.chunk());
    const stream::DecorationReader reader(store, chunk, section.decorations().all()[0]);
    const std::optional<Vec2> offset = reader.common_offset();
    const bool follows = offset && reader.values == nullptr && chunk.values(own_column<property::Pivot>) == nullptr &&
                         (reader.inherits(Inherit::height) || chunk.values(own_column<property::Height>) == nullptr);
    return follows ? std::optional(CommonDecoration{reader.decoration, *offset}) : std::nullopt;
}

} // namespace

std::optional<CommonDecoration> CommonDecoration::of(const SpriteStore& store, const Batch& batch) noexcept {
    if (!batch.reordered || batch.group_size != 2 || batch.sections.empty()) {
        return std::nullopt;
    }
    const std::optional<CommonDecoration> first = common_to(store, *batch.sections[0]);
    const auto has_it = [&](const Section* section) {
        const std::optional<CommonDecoration> own = common_to(store, *section);
        return own && own->drawn == first->drawn;
    };
    return first && std::ranges::all_of(batch.sections, has_it) ? first : std::nullopt;
}

} // namespace flipsheet
