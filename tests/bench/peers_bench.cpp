// The same frames through SDL2 and SFML, which need a display.
// Each peer gets all the sheets in one texture, so that sorting never breaks its batch.

#include "bench/contest.hpp"

#include <SDL.h>
#include <SFML/Graphics.hpp>
#include <SFML/OpenGL.hpp>

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace flipsheet::bench {
namespace {

/// Frame selection as it is best written by hand: a countdown for each sprite.
struct Countdown {
    int left = 0;
    int frame = 0;

    Countdown() = default;
    explicit Countdown(int phase) : left(frame_micros[0]) { advance(phase); }

    /// Returns whether the frame changed.
    bool advance(int micros = step_micros) {
        left -= micros;
        const bool changed = left <= 0;
        while (left <= 0) {
            frame = (frame + 1) % frame_count;
            left += frame_micros[static_cast<std::size_t>(frame)];
        }
        return changed;
    }
};

std::vector<Countdown> countdowns(const Game& game) { return {game.phases.begin(), game.phases.end()}; }

Image blank_screen() {
    return {screen.width, screen.height, std::vector<Color>(std::size_t{screen.width} * screen.height)};
}

class Sdl : public Contestant {
public:
    explicit Sdl(const Game& game) : clocks_(countdowns(game)) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
            SDL_CreateWindowAndRenderer(64, 64, SDL_WINDOW_HIDDEN, &window_, &renderer_) != 0) {
            throw std::runtime_error(SDL_GetError());
        }
        const Image image = art(game.workload.side, 0, game.workload.sheets);
        texture_ =
            SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, image.width, image.height);
        SDL_UpdateTexture(texture_, nullptr, image.pixels.data(), image.width * 4);
        SDL_SetTextureBlendMode(texture_, SDL_BLENDMODE_BLEND);
        SDL_SetRenderTarget(renderer_, SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET,
                                                         screen.width, screen.height));
        SDL_SetRenderDrawColor(renderer_, backdrop.r, backdrop.g, backdrop.b, 255);
        for (std::uint32_t entity = 0; entity < clocks_.size(); ++entity) {
            order_.push_back({0, entity});
        }
    }

    ~Sdl() override {
        SDL_DestroyRenderer(renderer_);
        SDL_DestroyWindow(window_);
        SDL_Quit();
    }

    void frame(const Game& game) override {
        for (const std::size_t entity : game.respawned) {
            clocks_[entity] = Countdown(game.phases[entity]);
        }
        for (Countdown& clock : clocks_) {
            footsteps_ += clock.advance() && clock.frame == footstep_frame ? 1 : 0;
        }
        SDL_RenderClear(renderer_);
        if (game.workload.sorted) {
            sort(game);
        }
        const int side = game.workload.side;
        const auto size = static_cast<float>(side);
        for (const Place& place : order_) {
            const Vec2 centre = game.positions[place.entity];
            const SDL_Rect source{clocks_[place.entity].frame * side, game.sheets[place.entity] * side, side, side};
            const SDL_FRect target{centre.x - size / 2, centre.y - size / 2, size, size};
            SDL_RenderCopyF(renderer_, texture_, &source, &target);
        }
        SDL_RenderFlush(renderer_);
        glFinish();
        benchmark::DoNotOptimize(footsteps_);
    }

    Image picture() override {
        Image image = blank_screen();
        SDL_RenderReadPixels(renderer_, nullptr, SDL_PIXELFORMAT_RGBA32, image.pixels.data(), screen.width * 4);
        return image;
    }

private:
    struct Place {
        std::uint64_t key;
        std::size_t entity;
    };

    /// Starts from the last frame's order. A positive float's bits order as it does.
    void sort(const Game& game) {
        for (Place& place : order_) {
            place.key =
                std::uint64_t{std::bit_cast<std::uint32_t>(game.positions[place.entity].y)} << 32U | place.entity;
        }
        std::sort(order_.begin(), order_.end(), [](const Place& a, const Place& b) { return a.key < b.key; });
    }

    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    SDL_Texture* texture_ = nullptr;
    std::vector<Countdown> clocks_;
    std::vector<Place> order_;
    int footsteps_ = 0;
};

class Sfml : public Contestant {
public:
    explicit Sfml(const Game& game) : clocks(countdowns(game)), side(game.workload.side) {
        const Image image = art(side, 0, 1);
        if (!target.create(screen.width, screen.height) || !texture.create(image.width, image.height)) {
            throw std::runtime_error("SFML has no context");
        }
        texture.update(reinterpret_cast<const sf::Uint8*>(image.pixels.data()));
    }

    void frame(const Game& game) override {
        target.clear({backdrop.r, backdrop.g, backdrop.b});
        draw(game);
        target.display();
        glFinish();
    }

    Image picture() override {
        Image image = blank_screen();
        const sf::Image read = target.getTexture().copyToImage();
        std::copy_n(reinterpret_cast<const Color*>(read.getPixelsPtr()), image.pixels.size(), image.pixels.begin());
        return image;
    }

protected:
    virtual void draw(const Game& game) = 0;

    sf::RenderTexture target;
    sf::Texture texture;
    std::vector<Countdown> clocks;
    int side;
};

class SfmlSprites : public Sfml {
public:
    explicit SfmlSprites(const Game& game) : Sfml(game) {
        for (std::size_t i = 0; i < clocks.size(); ++i) {
            sf::Sprite& sprite = sprites_.emplace_back(texture, rect(i));
            sprite.setOrigin(static_cast<float>(side) / 2, static_cast<float>(side) / 2);
            sprite.setPosition(game.positions[i].x, game.positions[i].y);
        }
    }

private:
    [[nodiscard]] sf::IntRect rect(std::size_t i) const { return {clocks[i].frame * side, 0, side, side}; }

    void draw(const Game& game) override {
        for (std::size_t i = 0; i < sprites_.size(); ++i) {
            if (clocks[i].advance()) {
                sprites_[i].setTextureRect(rect(i));
            }
            if (game.workload.moved) {
                sprites_[i].setPosition(game.positions[i].x, game.positions[i].y);
            }
            target.draw(sprites_[i]);
        }
    }

    std::vector<sf::Sprite> sprites_;
};

/// Writes only what has changed.
class SfmlArray : public Sfml {
public:
    explicit SfmlArray(const Game& game) : Sfml(game), vertices_(clocks.size() * 4) {
        for (std::size_t i = 0; i < clocks.size(); ++i) {
            place(i, game.positions[i]);
            show(i);
        }
    }

private:
    void set(std::size_t i, sf::Vector2f sf::Vertex::*field, float left, float top) {
        const auto size = static_cast<float>(side);
        sf::Vertex* quad = &vertices_[i * 4];
        quad[0].*field = {left, top};
        quad[1].*field = {left + size, top};
        quad[2].*field = {left + size, top + size};
        quad[3].*field = {left, top + size};
    }
    void place(std::size_t i, Vec2 centre) { set(i, &sf::Vertex::position, centre.x - half_, centre.y - half_); }
    void show(std::size_t i) { set(i, &sf::Vertex::texCoords, static_cast<float>(clocks[i].frame * side), 0); }

    void draw(const Game& game) override {
        const bool moved = game.workload.moved;
        for (std::size_t i = 0; i < clocks.size(); ++i) {
            if (clocks[i].advance()) {
                show(i);
            }
            if (moved) {
                place(i, game.positions[i]);
            }
        }
        target.draw(vertices_.data(), vertices_.size(), sf::Quads, &texture);
    }

    std::vector<sf::Vertex> vertices_;
    float half_ = static_cast<float>(side) / 2;
};

} // namespace
} // namespace flipsheet::bench

int main(int argc, char** argv) {
    using namespace flipsheet::bench;
    std::vector<Workload> workloads = shared_workloads();
    enter("sdl2", workloads, [](const Game& game) { return std::make_unique<Sdl>(game); });
    std::erase_if(workloads, [](const Workload& workload) { return workload.sorted; });
    enter("sfml_sprites", workloads, [](const Game& game) { return std::make_unique<SfmlSprites>(game); });
    enter("sfml_array", workloads, [](const Game& game) { return std::make_unique<SfmlArray>(game); });
    return run_benchmarks(argc, argv);
}
