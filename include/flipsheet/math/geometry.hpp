#pragma once

#include <flipsheet/core/strided.hpp>

#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>

namespace flipsheet {

// A host's GLM_FORCE_* macros change the alignment and the calling convention of glm's types. So the library is
// compiled against these plain ones, which convert to and from glm's implicitly.

struct Vec2 {
    float x = 0;
    float y = 0;

    constexpr Vec2() noexcept = default;
    /// Takes two numbers of any type, and converts them to floats.
    template <std::convertible_to<float> X, std::convertible_to<float> Y>
    constexpr Vec2(X x_value, Y y_value) noexcept : x(static_cast<float>(x_value)), y(static_cast<float>(y_value)) {}
    /// Converts from glm's vector.
    template <glm::qualifier Q> constexpr Vec2(const glm::vec<2, float, Q>& v) noexcept : x(v.x), y(v.y) {}
    /// Converts to glm's vector.
    template <glm::qualifier Q> operator glm::vec<2, float, Q>() const noexcept { return {x, y}; }

    /// The sum of two vectors.
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) noexcept { return {a.x + b.x, a.y + b.y}; }
    /// The difference of two vectors.
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) noexcept { return {a.x - b.x, a.y - b.y}; }
    /// A vector multiplied by a number.
    friend constexpr Vec2 operator*(Vec2 a, float factor) noexcept { return {a.x * factor, a.y * factor}; }
    /// The vector that points the opposite way.
    friend constexpr Vec2 operator-(Vec2 a) noexcept { return {-a.x, -a.y}; }
    /// Adds a vector to this one.
    constexpr Vec2& operator+=(Vec2 other) noexcept { return *this = *this + other; }
    /// Subtracts a vector from this one.
    constexpr Vec2& operator-=(Vec2 other) noexcept { return *this = *this - other; }
    friend constexpr bool operator==(Vec2, Vec2) = default;
};

template <glm::qualifier Q> inline constexpr bool same_layout<glm::vec<2, float, Q>, Vec2> = true;

/// Column by column, as in glm and OpenGL.
struct Mat4 {
    std::array<float, 16> values{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

    constexpr Mat4() noexcept = default;
    /// Converts from glm's matrix.
    template <glm::qualifier Q> Mat4(const glm::mat<4, 4, float, Q>& matrix) noexcept {
        for (int i = 0; i < 16; ++i) {
            values[static_cast<std::size_t>(i)] = matrix[i / 4][i % 4];
        }
    }
    /// Converts to glm's matrix.
    template <glm::qualifier Q> operator glm::mat<4, 4, float, Q>() const noexcept {
        glm::mat<4, 4, float, Q> matrix(1);
        for (int i = 0; i < 16; ++i) {
            matrix[i / 4][i % 4] = values[static_cast<std::size_t>(i)];
        }
        return matrix;
    }

    /// Copies sixteen floats that lie column by column, such as those of `QMatrix4x4::constData` or
    /// `sf::Transform::getMatrix`.
    [[nodiscard]] static constexpr Mat4 from_columns(const float* sixteen) noexcept {
        Mat4 matrix;
        for (std::size_t i = 0; i < matrix.values.size(); ++i) {
            matrix.values[i] = sixteen[i];
        }
        return matrix;
    }

    friend bool operator==(const Mat4&, const Mat4&) = default;
};

struct Point {
    int x = 0;
    int y = 0;
    friend constexpr bool operator==(Point, Point) = default;
};

struct Size {
    int width = 0;
    int height = 0;
    friend constexpr bool operator==(Size, Size) = default;
};

/// Whole pixels, from the top left.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    /// Whether the rectangle has no pixels.
    [[nodiscard]] constexpr bool empty() const noexcept { return width <= 0 || height <= 0; }
    friend constexpr bool operator==(const Rect&, const Rect&) = default;
};

/// An axis-aligned area of the world.
struct Bounds {
    Vec2 low{};
    Vec2 high{};
    friend constexpr bool operator==(const Bounds&, const Bounds&) = default;
};

/// sRGB, with straight alpha unless its image says otherwise.
struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;
    friend constexpr bool operator==(Color, Color) = default;
};

inline constexpr Color transparent{0, 0, 0, 0};
inline constexpr Color white{255, 255, 255, 255};

} // namespace flipsheet
