#include "scene/due.hpp"

namespace flipsheet {

std::size_t find_due_scalar(const std::uint64_t* due, std::size_t count, std::uint64_t now, std::uint16_t* places) {
    std::size_t found = 0;
    for (std::size_t i = 0; i < count; ++i) {
        places[found] = static_cast<std::uint16_t>(i);
        found += static_cast<std::int64_t>(now - due[i]) >= 0 ? 1 : 0;
    }
    return found;
}

FindDue due_kernel([[maybe_unused]] bool vectorised) noexcept {
#ifdef FLIPSHEET_HIGHWAY
    if (vectorised) {
        return find_due_vector;
    }
#endif
    return find_due_scalar;
}

} // namespace flipsheet
