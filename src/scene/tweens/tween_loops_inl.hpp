// The functions of `TweenLoops` that are plain code. This is included once for each kind of processor, within a
// namespace, so it has no include guard. No loop has a branch, so that the compiler makes vector code of it.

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
