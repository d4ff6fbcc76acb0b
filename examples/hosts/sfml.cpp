// flipsheet among the drawing of SFML 2, through SFML's own view. docs/hosts.md explains the traps.

#include <flipsheet/flipsheet.hpp>

#include <SFML/Graphics.hpp>
#include <SFML/OpenGL.hpp>

#include <chrono>
#include <cstdio>

namespace {

void fill(sf::RenderTarget& target, const sf::FloatRect& rect, const sf::Color& color) {
    sf::RectangleShape shape({rect.width, rect.height});
    shape.setPosition(rect.left, rect.top);
    shape.setFillColor(color);
    target.draw(shape);
}

/// Draws a scene as SFML would draw its own sprites: through the target's view, and within that view's viewport.
void draw(sf::RenderTarget& target, flipsheet::Renderer& renderer, const flipsheet::Scene& scene) {
    target.setActive(true);
    // SFML sets GL's viewport only when it draws something itself, so it may still be that of the old size.
    const sf::IntRect area = target.getViewport(target.getView());
    glViewport(area.left, static_cast<int>(target.getSize().y) - area.top - area.height, area.width, area.height);
    renderer.draw(scene.sprites(), flipsheet::Mat4::from_columns(target.getView().getTransform().getMatrix()));
}

} // namespace

int main() try {
    // Version 3.3, and not the core profile, in which SFML cannot draw.
    sf::RenderWindow window({480, 320}, "flipsheet in SFML", sf::Style::Default, sf::ContextSettings(0, 0, 0, 3, 3));
    window.setFramerateLimit(60);

    flipsheet::Renderer renderer(sf::Context::getFunction); // Made after the window, so it is destroyed before it.
    flipsheet::Scene scene;
    const flipsheet::SheetId fox = scene.add_sheet(flipsheet::load(FOX_SHEET));
    scene.spawn({.clip = scene.clip(fox, "walk_right"), .scale = {4, 4}});

    for (sf::Clock clock;;) {
        for (sf::Event event{}; window.pollEvent(event);) {
            if (event.type == sf::Event::Closed) {
                return 0; // `window.close()` would destroy the context under the renderer.
            }
        }
        scene.update(std::chrono::microseconds(clock.restart().asMicroseconds()));

        const sf::Vector2f size(window.getSize());
        window.setView(sf::View({0, 0}, size));
        window.clear({40, 44, 60});
        fill(window, {-size.x / 2, 0, size.x, size.y / 2}, {60, 140, 70});
        draw(window, renderer, scene);
        fill(window, {-60, -40, 120, 8}, {220, 50, 50});
        window.display();
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
