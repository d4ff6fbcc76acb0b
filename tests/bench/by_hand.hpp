#pragma once

#include "bench/contest.hpp"

namespace flipsheet::bench {

/// An instanced renderer as a good programmer would write it for this one game: a countdown for each sprite, one
/// atlas, a radix sort and one mapped buffer. It has no handles and no events, and does not put back any GL state.
std::unique_ptr<Contestant> make_by_hand(const Game& game);

} // namespace flipsheet::bench
