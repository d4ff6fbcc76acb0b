#include "sprites/shapes/part.hpp"

namespace flipsheet {

void PartList::summarise() {
    // Each of these gathers the bits in which any part differs from a plain one.
    using Words = std::array<std::uint64_t, 2>;
    constexpr auto identity = std::bit_cast<Words>(Mat2{});
    std::uint64_t matrices = 0;
    std::uint32_t tints = 0;
    instances = static_cast<std::uint32_t>(swarm != nullptr ? swarm->size() : parts.size());
    vertex_records = 0;
    first_mesh = nullptr;
    needs = swarm != nullptr ? change::matrix | change::tint | (swarm->adds_light() ? change::additive : 0) : 0;
    cropped = false;
    sheets.clear();
    for (const Part& part : parts) {
        const auto matrix = std::bit_cast<Words>(part.matrix);
        matrices |= (matrix[0] ^ identity[0]) | (matrix[1] ^ identity[1]);
        tints |= ~std::bit_cast<std::uint32_t>(part.tint);
        if (part.additive || part.cropped) {
            needs |= part.additive ? change::additive : 0;
            cropped |= part.cropped;
        }
        if (part.sheet != no_sheet && std::ranges::count(sheets, part.sheet) == 0) {
            sheets.push_back(part.sheet);
        }
        if (part.mesh != nullptr) {
            instances += static_cast<std::uint32_t>(part.mesh->layout->facets.size() - 1);
            first_mesh = first_mesh != nullptr ? first_mesh : part.mesh;
            vertex_records += part.mesh->records();
            needs |= part.mesh->layout->is_colored ? change::tint : 0;
        }
    }
    needs |= (matrices != 0 ? change::matrix : 0) | (tints != 0 ? change::tint : 0);
}

} // namespace flipsheet
