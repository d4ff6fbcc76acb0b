#include "gl/gl_fixture.hpp"
#include "support/random.hpp"
#include "support/threads.hpp"

#include <flipsheet/scene/crowd.hpp>

#include <future>

namespace flipsheet::test {
namespace {

/// Enough sprites for several jobs, with something in every stream. Most of their frames are blank, so that those
/// which are not can be seen.
class Multitude {
public:
    /// Unless it `is_varied`, they are plain, and each has the same one decoration.
    Multitude(const SceneOptions& options, Order order, bool is_varied) : scene(options) {
        Image image = filled(2 * 64, 2, transparent);
        std::ranges::copy(std::array{red, green, blue, yellow}, image.pixels.begin());
        const std::array sheets{scene.add_sheet(grid(image, {.cell = {2, 2}})),
                                scene.add_sheet(grid(image, {.cell = {2, 1}}))};
        scene.configure_layer(0, {.order = order});
        crowd_.add_decoration({.sheet = sheets[0], .frame = is_varied ? 9 : 1, .offset = {1, 1}, .order = -1});
        const int bar = is_varied ? crowd_.add_decoration({.sheet = sheets[1], .offset = {0, -2}, .shown = false}) : 0;
        for (std::size_t i = 0; i < 70'000; ++i) {
            const SpriteId id =
                crowd_.push({.sheet = dice_.of(sheets), .frame = dice_.below(64), .flip_x = dice_.one_in(2)});
            switch (is_varied ? dice_.below(200) : -1) {
            case 0: scene.set_pivot(id, Vec2{dice_.below(4), 1}); break;
            case 1: scene.set_rotation(id, 1); break;
            case 2: scene.set_tint(id, yellow); break;
            case 3: scene.set_flash(id, blue); break;
            case 4: scene.attach(scene.spawn({.sheet = sheets[0], .frame = 1}), id, {.offset = {2, 0}}); break;
            case 5: scene.set_panel(id, Panel{.size = Vec2{4, 4}, .center = Fill::tile}); break;
            case 6: crowd_.set_shown(bar, i, true); break;
            default: break;
            }
        }
    }

    void march() {
        std::vector<Vec2> positions(crowd_.size());
        std::ranges::generate(positions, [this] { return Vec2{dice_.between(-4, 67), dice_.below(64)}; });
        crowd_.set({.positions = positions});
    }

    Scene scene;

private:
    Crowd crowd_{scene};
    Dice dice_{7};
};

using Workers = GlTest;

TEST_F(Workers, DrawThePixelsThatOneThreadDoes) {
    for (const auto& [order, is_varied] : {std::pair(Order::sheet, true), {Order::y, true}, {Order::y, false}}) {
        std::size_t jobs_run = 0;
        Multitude alone({}, order, is_varied);
        Multitude shared({.parallel_for = on_threads(3, jobs_run)}, order, is_varied);
        alone.march();
        shared.march();
        const Image expected = shot(alone.scene);
        EXPECT_GT(std::ranges::count(expected.pixels, is_varied ? red : blue), 100);
        EXPECT_TRUE(alike(shot(shared.scene), expected));
        EXPECT_GE(jobs_run, 20U);
    }
}

TEST_F(Workers, AnAtlasIsBakedOnOneThreadWhileAnotherDrawsIt) {
    const Atlas atlas = single(filled(1024, 1024, green));
    const std::future<void> loading = std::async(std::launch::async, [atlas] { atlas.bake(); });
    EXPECT_TRUE(alike(shot(atlas, {at(-960, -960)}), filled(64, 64, green)));
}

} // namespace
} // namespace flipsheet::test
