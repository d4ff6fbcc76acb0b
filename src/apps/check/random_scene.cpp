#include "apps/check/random_scene.hpp"

#include <algorithm>

namespace flipsheet::check {

RandomScene::RandomScene(std::uint32_t seed) : dice_(seed), fancy_(seed % 4 != 0) {
    for (int count = dice_.between(1, 12); count > 0; --count) {
        add_sheet();
    }
    for (int layer = 0; layer < layer_count; ++layer) {
        const Blend blend = dice_.one_in(3) ? Blend::cutout : static_cast<Blend>(dice_.below(4));
        layers_[layer] = {.blend = blend, .order = static_cast<Order>(dice_.below(3))};
        scene.configure_layer(layer, layers_[layer]);
    }
    for (int i = 0; i < 70; ++i) {
        spawn();
    }
}

void RandomScene::change_something() {
    const std::size_t which = dice_.below(sprites_.size());
    auto& [id, desc, sheet, flash] = sprites_[which];
    switch (dice_.below(fancy_ ? 9 : 6)) {
    case 0: scene.set_position(id, desc.position = any_position()); break;
    case 1: scene.set_frame(id, desc.frame = dice_.below(cels_per_sheet)); break;
    case 2: scene.set_flip(id, desc.flip_x = dice_.one_in(2), desc.flip_y = dice_.one_in(2)); break;
    case 3: scene.set_depth(id, desc.depth = any(-4, 4, 1)); break;
    case 4: scene.set_visible(id, desc.visible = !desc.visible); break;
    case 5:
        scene.despawn(id);
        sprites_.erase(sprites_.begin() + static_cast<std::ptrdiff_t>(which));
        spawn();
        break;
    case 6: scene.set_tint(id, desc.tint = any_color(200)); break;
    case 7: scene.set_rotation(id, desc.rotation = any(-7, 7, 50)); break;
    default: scene.set_effects(id, {.flash = flash = any_color(120)}); break;
    }
}

void RandomScene::paint(Compositor& compositor) const {
    std::vector<Sprite> bottom_up = sprites_;
    std::ranges::stable_sort(bottom_up, {}, [&](const Sprite& sprite) {
        const SpriteDesc& desc = sprite.desc;
        const std::array keys{static_cast<float>(sprite.sheet), desc.position.y + desc.depth, desc.depth};
        return std::pair{desc.layer, keys[static_cast<std::size_t>(layers_[desc.layer].order)]};
    });
    for (const auto& [id, desc, sheet, flash] : bottom_up) {
        if (desc.visible) {
            compositor.paint(cels_[sheet][desc.frame],
                             {desc.position, desc.scale, desc.rotation, desc.flip_x, desc.flip_y}, desc.tint, flash,
                             layers_[desc.layer].blend);
        }
    }
}

float RandomScene::any(int least, int most, int steps) {
    return static_cast<float>(dice_.between(least * steps, most * steps)) / static_cast<float>(steps);
}

/// Coarse in y, so that there are ties, and never on a half pixel.
Vec2 RandomScene::any_position() { return {any(-8, 72, 4) + 0.125F, any(-2, 18, 1) * 4 + 0.25F}; }

Color RandomScene::any_color(std::uint8_t alpha) {
    const auto level = [&] { return static_cast<std::uint8_t>(dice_.below(256)); };
    return {level(), level(), level(), alpha};
}

/// Each cel is stored trimmed on a page of its own, and half of them turned clockwise.
void RandomScene::add_sheet() {
    constexpr std::array<std::uint8_t, 6> alphas{0, 90, 200, 255, 255, 255};
    std::vector<Image> pages;
    std::vector<Frame> frames;
    std::vector<Cel>& cels = cels_.emplace_back();
    for (int page = 0; page < cels_per_sheet; ++page) {
        const Rect part{dice_.below(3), dice_.below(3), dice_.between(2, 9), dice_.between(2, 9)};
        const Size size{part.x + part.width + dice_.below(3), part.y + part.height + dice_.below(3)};
        const bool turned = dice_.one_in(2);
        Cel cel{filled(size.width, size.height), {any(0, size.width, 2), any(0, size.height, 2)}};
        Image stored = turned ? filled(part.height, part.width) : filled(part.width, part.height);
        for (int y = 0; y < part.height; ++y) {
            for (int x = 0; x < part.width; ++x) {
                const Color color = any_color(dice_.of(alphas));
                cel.image.at(part.x + x, part.y + y) = color;
                (turned ? stored.at(part.height - 1 - y, x) : stored.at(x, y)) = color;
            }
        }
        frames.push_back({page,
                          {0, 0, stored.width, stored.height},
                          turned ? Rotation::clockwise : Rotation::none,
                          {part.x, part.y},
                          size,
                          cel.pivot});
        pages.push_back(std::move(stored));
        cels.push_back(std::move(cel));
    }
    sheets_.push_back(scene.add_sheet(Sheet(Atlas(std::move(pages), std::move(frames)))));
}

void RandomScene::spawn() {
    const std::size_t sheet = dice_.below(sheets_.size());
    SpriteDesc desc{.sheet = sheets_[sheet],
                    .frame = dice_.below(cels_per_sheet),
                    .position = any_position(),
                    .flip_x = dice_.one_in(3),
                    .flip_y = dice_.one_in(5),
                    .layer = dice_.below(layer_count),
                    .depth = any(-2, 2, 1) * 4};
    if (fancy_ && dice_.one_in(2)) {
        desc.scale = {any(1, 3, 10), any(1, 3, 10) * (dice_.one_in(8) ? -1.F : 1.F)};
        desc.rotation = any(-7, 7, 50);
        desc.tint = any_color(dice_.one_in(2) ? 255 : 200);
    }
    sprites_.push_back({scene.spawn(desc), desc, sheet, transparent});
}

} // namespace flipsheet::check
