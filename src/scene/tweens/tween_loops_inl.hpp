// The functions of `TweenLoops`. This is included once for each kind of processor, within a namespace, so it has no
// include guard. No loop has a branch, so that the compiler makes vector code of it.

inline bool run_tween_clocks(const double* __restrict ticks, std::size_t count, double* __restrict times,
                             std::uint32_t* __restrict are_due) {
    std::uint32_t any = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const double next = times[i] + ticks[i];
        any |= are_due[i] = static_cast<float>(next) >= 0 ? 1 : 0;
        times[i] = next < 0 ? next : times[i];
    }
    return any != 0;
}

inline void find_tween_shares(const Progress* __restrict progress, const double* __restrict times, std::size_t count,
                              float* __restrict shares, std::uint32_t* __restrict are_due) {
    for (std::size_t i = 0; i < count; ++i) {
        shares[i] = progress[i].share_at(times[i]);
        are_due[i] = is_at_an_end(shares[i]);
    }
}

inline CommonBits find_common_bits(const void* words, std::size_t count) {
    CommonBits bits;
    for (std::size_t i = 0; i < count; ++i) {
        std::uint32_t word = 0;
        std::memcpy(&word, static_cast<const std::byte*>(words) + i * sizeof word, sizeof word);
        bits.any |= word;
        bits.all &= word;
    }
    return bits;
}

FLIPSHEET_FLATTEN inline void ease_tween_shares(Ease ease, std::size_t count, float* shares) {
    curve::apply(ease, {shares, count});
}
