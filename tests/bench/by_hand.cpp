#include "bench/by_hand.hpp"

#include "bench/offscreen.hpp"

#include <glad/gl.h>

#include <cmath>
#include <numeric>

namespace flipsheet::bench {
namespace {

constexpr const char* vertex_shader = R"(#version 330
layout(location = 0) in vec2 position;
layout(location = 1) in vec4 texels;
layout(location = 2) in vec3 scale_and_angle;
layout(location = 3) in vec4 tint;
uniform vec2 screen;
uniform sampler2D atlas;
out vec2 uv;
out vec4 color;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 local = (corner - 0.5) * abs(texels.zw - texels.xy) * scale_and_angle.xy;
    float c = cos(scale_and_angle.z), s = sin(scale_and_angle.z);
    gl_Position = vec4(((position + mat2(c, s, -s, c) * local) / screen * 2.0 - 1.0) * vec2(1, -1), 0, 1);
    uv = mix(texels.xy, texels.zw, corner) / vec2(textureSize(atlas, 0));
    color = vec4(tint.rgb * tint.a, tint.a);
})";

constexpr const char* fragment_shader = R"(#version 330
uniform sampler2D atlas;
in vec2 uv;
in vec4 color;
out vec4 result;
void main() { result = texture(atlas, uv) * color; })";

struct Plain {
    Vec2 position;
    std::array<std::uint16_t, 4> texels;
};

struct Styled {
    Vec2 position;
    std::array<std::uint16_t, 4> texels;
    Vec2 scale;
    float angle;
    Color tint;
};

struct Countdown {
    int left = 0; ///< In microseconds of the clip, as is `step`.
    int step = 0;
    std::uint16_t index = 0;
    std::uint16_t first_row = 0;
};

Row row_for(Vec2 heading, float speed) {
    if (speed < 0) {
        return shadow_row;
    }
    const int up_or_down = south_row + static_cast<int>(heading.y < 0);
    return static_cast<Row>(up_or_down * static_cast<int>(std::abs(heading.x) <= std::abs(heading.y)));
}

/// A game has only the code that it needs, so each combination is compiled apart.
template <bool IsStyled, bool IsSorted, bool HasMachines, bool HasShadows, bool HasFlips>
class ByHand : public Contestant {
    using Sprite = std::conditional_t<IsStyled, Styled, Plain>;

public:
    explicit ByHand(const Game& game)
        : side_(game.workload.side), countdowns_(game.workload.sprites), unsorted_(countdowns_.size()),
          keys_(countdowns_.size()), spare_keys_(countdowns_.size()) {
        for (std::size_t entity = 0; entity < countdowns_.size(); ++entity) {
            spawn(game, entity);
        }
        set_up_program();
        set_up_buffer();
        set_up_texture(art(side_, 0, game.workload.sheets * character_rows));
        glEnable(GL_BLEND);
        glBlendFunc(GL_ONE, game.workload.additive ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
    }

    void frame(const Game& game) override {
        for (const std::size_t entity : game.respawned) {
            spawn(game, entity);
        }
        offscreen_.target.clear(backdrop);
        auto* first = static_cast<Sprite*>(
            glMapBufferRange(GL_ARRAY_BUFFER, 0, buffer_size(), GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT));
        const auto count = static_cast<GLsizei>(fill(game, first) - first);
        glUnmapBuffer(GL_ARRAY_BUFFER);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
        glFinish();
    }

    Image picture() override { return offscreen_.target.read(); }

private:
    void spawn(const Game& game, std::size_t entity) {
        Countdown countdown{.left = frame_micros[0] - game.phases[entity],
                            .step = static_cast<int>(std::lround(game.speeds[entity] * step_micros)),
                            .first_row = static_cast<std::uint16_t>(game.sheets[entity] * character_rows)};
        while (countdown.left <= 0) {
            countdown.left += frame_micros[++countdown.index];
        }
        countdowns_[entity] = countdown;
    }

    static std::array<std::uint16_t, 4> texels_of(int side, int column, int row, bool flip) {
        const int left = (column + static_cast<int>(flip)) * side;
        const int right = (column + static_cast<int>(!flip)) * side;
        return {static_cast<std::uint16_t>(left), static_cast<std::uint16_t>(row * side),
                static_cast<std::uint16_t>(right), static_cast<std::uint16_t>((row + 1) * side)};
    }

    static Sprite animate(const Game& game, std::size_t entity, int side, Countdown& countdown) {
        countdown.left -= countdown.step;
        const int due = static_cast<int>(countdown.left <= 0);
        countdown.index = static_cast<std::uint16_t>(static_cast<unsigned>(countdown.index + due) % frame_count);
        countdown.left += due * frame_micros[countdown.index];

        const Row row = HasMachines ? row_for(game.headings[entity], game.speeds[entity]) : east_row;
        const bool flip = (HasFlips || HasMachines) && (row == east_row) & (game.headings[entity].x < 0);
        const auto texels = texels_of(side, countdown.index, countdown.first_row + row, flip);
        if constexpr (IsStyled) {
            return {game.positions[entity], texels, game.scales[entity], game.rotations[entity], game.tints[entity]};
        } else {
            return {game.positions[entity], texels};
        }
    }

    static Sprite* emit(const Sprite& sprite, int side, Sprite* out) {
        if constexpr (HasShadows) {
            Sprite shadow = sprite;
            shadow.texels = texels_of(side, 0, shadow_row, sprite.texels[0] > sprite.texels[2]);
            *out++ = shadow;
        }
        *out++ = sprite;
        return out;
    }

    Sprite* fill(const Game& game, Sprite* out) {
        const int side = side_;
        const auto margin = static_cast<float>(side);
        std::size_t kept = 0;
        for (std::size_t entity = 0; entity < countdowns_.size(); ++entity) {
            const Sprite sprite = animate(game, entity, side, countdowns_[entity]);
            const Vec2 at = sprite.position;
            if (at.x < -margin || at.y < -margin || at.x > screen.width + margin || at.y > screen.height + margin) {
                continue;
            }
            if constexpr (IsSorted) {
                unsorted_[kept] = sprite;
                keys_[kept] = std::uint64_t{static_cast<std::uint32_t>((at.y + margin) * 4096)} << 32U | kept;
                ++kept;
            } else {
                out = emit(sprite, side, out);
            }
        }
        if constexpr (IsSorted) {
            sort_by_digit(kept, 32);
            sort_by_digit(kept, 43);
            for (std::size_t i = 0; i < kept; ++i) {
                out = emit(unsorted_[static_cast<std::uint32_t>(keys_[i])], side, out);
            }
        }
        return out;
    }

    void sort_by_digit(std::size_t count, unsigned shift) {
        std::array<std::uint32_t, 2048> starts{};
        const auto keys = std::span(keys_).first(count);
        for (const std::uint64_t key : keys) {
            ++starts[(key >> shift) % starts.size()];
        }
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
        for (const std::uint64_t key : keys) {
            spare_keys_[starts[(key >> shift) % starts.size()]++] = key;
        }
        keys_.swap(spare_keys_);
    }

    [[nodiscard]] GLsizeiptr buffer_size() const {
        return static_cast<GLsizeiptr>(sizeof(Sprite) * countdowns_.size() * (HasShadows ? 2 : 1));
    }

    static void set_up_program() {
        const GLuint program = glCreateProgram();
        for (const auto& [kind, text] :
             {std::pair<GLenum, const char*>{GL_VERTEX_SHADER, vertex_shader}, {GL_FRAGMENT_SHADER, fragment_shader}}) {
            const GLuint shader = glCreateShader(kind);
            glShaderSource(shader, 1, &text, nullptr);
            glCompileShader(shader);
            glAttachShader(program, shader);
        }
        glLinkProgram(program);
        glUseProgram(program);
        glUniform2f(glGetUniformLocation(program, "screen"), screen.width, screen.height);
    }

    void set_up_buffer() const {
        GLuint name = 0;
        glGenVertexArrays(1, &name);
        glBindVertexArray(name);
        glGenBuffers(1, &name);
        glBindBuffer(GL_ARRAY_BUFFER, name);
        glBufferData(GL_ARRAY_BUFFER, buffer_size(), nullptr, GL_STREAM_DRAW);
        const auto attribute = [](GLuint index, GLint size, GLenum type, std::size_t offset) {
            // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer.
            const auto* pointer = reinterpret_cast<const void*>(offset);
            glVertexAttribPointer(index, size, type, type == GL_UNSIGNED_BYTE ? GL_TRUE : GL_FALSE, sizeof(Sprite),
                                  pointer);
            glVertexAttribDivisor(index, 1);
            glEnableVertexAttribArray(index);
        };
        attribute(0, 2, GL_FLOAT, offsetof(Sprite, position));
        attribute(1, 4, GL_UNSIGNED_SHORT, offsetof(Sprite, texels));
        if constexpr (IsStyled) {
            attribute(2, 3, GL_FLOAT, offsetof(Styled, scale));
            attribute(3, 4, GL_UNSIGNED_BYTE, offsetof(Styled, tint));
        } else {
            glVertexAttrib3f(2, 1, 1, 0);
            glVertexAttrib4f(3, 1, 1, 1, 1);
        }
    }

    static void set_up_texture(const Image& image) {
        GLuint name = 0;
        glGenTextures(1, &name);
        glBindTexture(GL_TEXTURE_2D, name);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.pixels.data());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }

    Offscreen offscreen_;
    int side_;
    std::vector<Countdown> countdowns_;
    std::vector<Sprite> unsorted_;
    std::vector<std::uint64_t> keys_;
    std::vector<std::uint64_t> spare_keys_;
};

template <bool... Known> std::unique_ptr<Contestant> make(const Game& game) {
    const Workload& workload = game.workload;
    const std::array choices{workload.styled, workload.sorted, workload.machines, workload.shadows,
                             workload.one_by_one};
    if constexpr (sizeof...(Known) == choices.size()) {
        return std::make_unique<ByHand<Known...>>(game);
    } else {
        return choices[sizeof...(Known)] ? make<Known..., true>(game) : make<Known..., false>(game);
    }
}

} // namespace

std::unique_ptr<Contestant> make_by_hand(const Game& game) { return make<>(game); }

} // namespace flipsheet::bench
