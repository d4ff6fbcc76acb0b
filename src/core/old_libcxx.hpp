#pragma once

// The parts of C++20 that this project uses and libc++ 13 lacks. That is the library of Debian 12's Emscripten, for
// which the build includes this before each of our own source files. No host sees it.

#include <version>

#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 14000
#include <algorithm>
#include <functional>
#include <iterator>
#include <span>
#include <string_view>
#include <utility>

namespace flipsheet::old_libcxx {

/// `function`, applied to the projections of its arguments.
template <class Function, class Projection> constexpr auto on(Function& function, Projection& projection) {
    return [&](auto&&... items) -> decltype(auto) {
        return std::invoke(function, std::invoke(projection, std::forward<decltype(items)>(items))...);
    };
}

template <class T> constexpr auto is(const T& value) {
    return [&](const auto& item) { return item == value; };
}

} // namespace flipsheet::old_libcxx

// NOLINTBEGIN(bugprone-macro-parentheses)
#define FLIPSHEET_ALL(range) std::begin(range), std::end(range)
#define FLIPSHEET_ON(function) flipsheet::old_libcxx::on(function, projection)
/// For those of the form name(range, function, projection).
#define FLIPSHEET_ALGORITHM(name)                                                                                      \
    template <class R, class F = std::less<>, class P = identity>                                                      \
    constexpr auto name(R&& range, F function = {}, P projection = {}) {                                               \
        return std::name(FLIPSHEET_ALL(range), FLIPSHEET_ON(function));                                                \
    }
// NOLINTEND(bugprone-macro-parentheses)

_LIBCPP_BEGIN_NAMESPACE_STD

template <class To, class From> constexpr To bit_cast(const From& from) noexcept {
    return __builtin_bit_cast(To, from);
}

span(string_view&)->span<const char>;

_LIBCPP_END_NAMESPACE_STD

namespace std::ranges {

FLIPSHEET_ALGORITHM(all_of)
FLIPSHEET_ALGORITHM(any_of)
FLIPSHEET_ALGORITHM(none_of)
FLIPSHEET_ALGORITHM(count_if)
FLIPSHEET_ALGORITHM(find_if)
FLIPSHEET_ALGORITHM(find_if_not)
FLIPSHEET_ALGORITHM(is_sorted)
FLIPSHEET_ALGORITHM(max_element)
FLIPSHEET_ALGORITHM(min_element)
FLIPSHEET_ALGORITHM(sort)
FLIPSHEET_ALGORITHM(stable_sort)

template <class R, class F, class P = identity> constexpr void for_each(R&& range, F function, P projection = {}) {
    std::for_each(FLIPSHEET_ALL(range), FLIPSHEET_ON(function));
}

template <class R, class T, class P = identity> constexpr auto find(R&& range, const T& value, P projection = {}) {
    return ranges::find_if(range, flipsheet::old_libcxx::is(value), projection);
}

template <class R, class T, class P = identity> constexpr auto count(R&& range, const T& value, P projection = {}) {
    return ranges::count_if(range, flipsheet::old_libcxx::is(value), projection);
}

template <class R, class F = std::less<>, class P = identity>
constexpr auto min(R&& range, F less = {}, P projection = {}) {
    return *ranges::min_element(range, less, projection);
}

template <class R, class F = std::less<>, class P = identity>
constexpr auto max(R&& range, F less = {}, P projection = {}) {
    return *ranges::max_element(range, less, projection);
}

template <class R, class F = std::less<>, class P = identity>
constexpr auto minmax(R&& range, F less = {}, P projection = {}) {
    const auto [least, most] = std::minmax_element(FLIPSHEET_ALL(range), FLIPSHEET_ON(less));
    return std::pair{*least, *most};
}

template <class R, class T, class F = std::less<>, class P = identity>
constexpr auto lower_bound(R&& range, const T& value, F less = {}, P projection = {}) {
    return std::partition_point(FLIPSHEET_ALL(range),
                                [&](const auto& item) { return less(std::invoke(projection, item), value); });
}

template <class R, class T, class F = std::less<>, class P = identity>
constexpr auto upper_bound(R&& range, const T& value, F less = {}, P projection = {}) {
    return std::partition_point(FLIPSHEET_ALL(range),
                                [&](const auto& item) { return !less(value, std::invoke(projection, item)); });
}

template <class A, class B, class F = std::equal_to<>, class P = identity, class Q = identity>
constexpr bool equal(A&& a, B&& b, F same = {}, P of_a = {}, Q of_b = {}) {
    return std::equal(FLIPSHEET_ALL(a), FLIPSHEET_ALL(b),
                      [&](const auto& x, const auto& y) { return same(std::invoke(of_a, x), std::invoke(of_b, y)); });
}

template <class A, class B> constexpr auto mismatch(A&& a, B&& b) {
    const auto places = std::mismatch(FLIPSHEET_ALL(a), FLIPSHEET_ALL(b));
    struct {
        decltype(places.first) in1;
        decltype(places.second) in2;
    } result{places.first, places.second};
    return result;
}

template <class R, class Out> constexpr void copy(R&& range, Out out) { std::copy(FLIPSHEET_ALL(range), out); }

template <class R, class Out, class F> constexpr void copy_if(R&& range, Out out, F wanted) {
    std::copy_if(FLIPSHEET_ALL(range), out, wanted);
}

template <class R, class Out, class F, class P = identity>
requires requires(Out out) { *out; }
constexpr void transform(R&& range, Out out, F function, P projection = {}) {
    std::transform(FLIPSHEET_ALL(range), out, FLIPSHEET_ON(function));
}

template <class A, class B, class Out, class F>
requires requires(B b) { std::begin(b); }
constexpr void transform(A&& a, B&& b, Out out, F function) {
    std::transform(std::begin(a), std::begin(a) + std::min(std::ssize(a), std::ssize(b)), std::begin(b), out, function);
}

template <class R, class T> constexpr void replace(R&& range, const T& from, const T& to) {
    std::replace(FLIPSHEET_ALL(range), from, to);
}

template <class R, class F, class T> constexpr void replace_if(R&& range, F wanted, const T& to) {
    std::replace_if(FLIPSHEET_ALL(range), wanted, to);
}

template <class R> constexpr void reverse(R&& range) { std::reverse(FLIPSHEET_ALL(range)); }

} // namespace std::ranges

#undef FLIPSHEET_ALGORITHM
#undef FLIPSHEET_ON
#undef FLIPSHEET_ALL
#endif
