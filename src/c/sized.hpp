#pragma once

#include "c/calls.hpp"

#include <algorithm>
#include <cstring>
#include <vector>

namespace flipsheet::c {

// Structs that have a `struct_size`. A program that was compiled against an earlier header has shorter ones.

template <class Desc> using Init = void (*)(Desc* desc, std::size_t size);

/// The size that a `struct_size` of 0 stands for: that of the struct when it was first released. It is to be
/// specialised for a struct that grows.
template <class Desc> constexpr std::size_t first_size = sizeof(Desc);

template <class Desc> std::size_t size_of(const Desc& desc) {
    const std::size_t size = desc.struct_size != 0 ? desc.struct_size : first_size<Desc>;
    expect(size >= offsetof(Desc, struct_size) + sizeof desc.struct_size && size <= sizeof(Desc),
           "a `struct_size` is not known to this library: either the struct was not started from its `fls_default_` "
           "function, or the program was compiled for a later flipsheet");
    return size;
}

/// For an `fls_init_` function: `fill` sets the defaults that are not zero.
template <class Desc, class Fill> void write_defaults(Desc* desc, std::size_t size, Fill fill) noexcept {
    Desc whole;
    std::memset(&whole, 0, sizeof whole);
    if constexpr (requires { whole.struct_size; }) {
        whole.struct_size = static_cast<std::uint32_t>(size);
    }
    fill(whole);
    if (desc != nullptr) {
        std::memset(desc, 0, size);
        std::memcpy(desc, &whole, std::min(size, sizeof whole));
    }
}
template <class Desc> void write_defaults(Desc* desc, std::size_t size) noexcept {
    write_defaults(desc, size, [](Desc&) {});
}

/// A description with all of this library's fields. Those that the program lacks, or all for null, are the defaults.
template <class Desc> Desc complete(const Desc* desc, Init<Desc> init) {
    Desc whole;
    init(&whole, sizeof whole);
    if (desc != nullptr) {
        std::memcpy(&whole, desc, size_of(*desc));
        whole.struct_size = sizeof whole;
    }
    return whole;
}

/// What `convert` makes of each of an array of descriptions.
template <class Desc, class Convert>
auto convert_each(const Desc* descs, std::size_t count, const char* name, Convert convert) {
    std::vector<decltype(convert(descs))> all;
    const std::size_t step = count > 0 ? size_of(*given(descs, name)) : 0;
    for (std::size_t i = 0; i < count; ++i) {
        all.push_back(convert(reinterpret_cast<const Desc*>(reinterpret_cast<const std::byte*>(descs) + i * step)));
    }
    return all;
}

/// Writes as much of a description as the program has room for. `fill` sets what differs from the defaults.
template <class Desc, class Fill> void fill_in(Desc* out, Init<Desc> init, Fill fill) {
    const std::size_t size = size_of(*given(out, "the description"));
    Desc whole = complete<Desc>(nullptr, init);
    fill(whole);
    whole.struct_size = out->struct_size;
    std::memcpy(out, &whole, size);
}

} // namespace flipsheet::c
