#pragma once

#include "support/art.hpp"
#include "support/clips.hpp"

#include <flipsheet/scene/scene.hpp>

#include <functional>

namespace flipsheet::test {

/// Random content, and random operations on it, which are the same on every platform.
/// The pinned checksum and the stored snapshot come from this, so what it does must never change.
class Script {
public:
    static constexpr Time unit = std::chrono::milliseconds(20);
    static constexpr int frame_count = 6;
    static constexpr std::uint32_t pinned_seed = 1;

    Script(Scene& scene, std::uint32_t seed) : dice(seed), scene_(&scene) {
        for (const char* name : {"a", "b", "c"}) {
            add_sheet(name);
        }
        for (const std::size_t facings : {2U, 4U}) {
            std::vector<ClipId> set;
            for (std::size_t i = 0; i < facings; ++i) {
                set.push_back(i == facings / 2 ? ClipId{} : clips[dice.below(std::size_t{12})]);
            }
            clips.push_back(scene.add_directions("turning" + std::to_string(facings), set));
        }
        machine = scene.add_machine({"machine",
                                     {{"x", dice.of(clips)}, {"y", dice.of(clips), -1.5}, {"z", clips.back(), 0.75}},
                                     {{.to = "z", .trigger = "go"},
                                      {.from = "x", .to = "y", .when = {{"mood", Compare::greater, 0}}, .at_end = true},
                                      {.from = "y", .to = "x", .when = {{"mood", Compare::less, 0}}},
                                      {.from = "y", .to = "z", .at_end = true},
                                      {.from = "z", .to = "x", .at_end = true}}});
        scene.configure_layer(1, {.blend = Blend::additive, .order = Order::y, .z = WorldZ{0.5F, 2}});
    }

    Time random_step() { return dice.one_in(10) ? dice.below(900) * unit / 7 : dice.below(5) * unit / 3; }

    /// Does one thing, to a sprite that may be stale.
    void act() {
        if (sprites.empty() || dice.one_in(6)) {
            return spawn();
        }
        Scene& scene = *scene_;
        const SpriteId id = sprites[sprites.size() - 1 - dice.below(std::min<std::size_t>(sprites.size(), 40))];
        const ClipId clip = dice.of(clips);
        const int number = dice.between(-2, 3);
        const Speed speed = random_speed();
        const Vec2 vector{dice.between(-50, 50), dice.between(-50, 50)};
        const std::array<std::function<void()>, 26> operations{
            [&] { scene.despawn(id); },
            [&] { scene.play(id, clip, {.speed = speed, .despawn_at_end = number == 0}); },
            [&] { scene.queue(id, clip, speed); },
            [&] { scene.queue(id, clip); },
            [&] { scene.restart(id); },
            [&] { scene.stop(id, number > 0 ? Stop::hold : Stop::restore); },
            [&] { scene.release(id); },
            [&] { scene.set_speed(id, speed); },
            [&] { scene.set_paused(id, number == 0); },
            [&] { scene.seek(id, number * 3 * unit); },
            [&] { scene.seek_index(id, number); },
            [&] { scene.step_frames(id, number); },
            [&] { scene.clip_of(id) ? scene.hit_stop(id, number * unit) : void(); },
            [&] { scene.set_group(id, number); },
            [&] { scene.set_group_scale(number, speed); },
            [&] { scene.set_group_paused(number, vector.x > 30); },
            [&] { scene.face(id, vector); },
            [&] { scene.run(id, machine); },
            [&] { scene.set_parameter(id, "mood", static_cast<float>(number)); },
            [&] { scene.trigger(id, "go"); },
            [&] {
                scene.attach(id, dice.of(sprites),
                             {number > 0 ? "hand" : "", vector, number, number == 2, "", first_inherit});
            },
            [&] { scene.attach(id, sprites.back(), {.inherit = first_inherit}); },
            [&] { scene.detach(id); },
            [&] { scene.set_layer(id, number); },
            [&] { scene.set_rotation(id, vector.x / 8); },
            [&] { scene.set_effects(id, {.flash = white, .palette_row = number, .custom = {vector.x}}); },
        };
        dice.of(operations)();
    }

    void run(int rounds) {
        for (int round = 0; round < rounds; ++round) {
            act();
            act();
            scene_->update(random_step());
        }
    }

    Dice dice;
    std::vector<SheetId> sheets;
    std::vector<ClipId> clips;
    MachineId machine;
    std::vector<SpriteId> sprites;

private:
    /// All that a child inherited in the release that wrote the stored snapshot.
    static constexpr Inherit first_inherit = Inherit::usual & ~(Inherit::opacity | Inherit::hit_stop | Inherit::time);

    void add_sheet(const char* name) {
        Sheet art = row_of_frames(frame_count);
        art.name = name;
        for (int frame = 1; frame < frame_count; ++frame) {
            art.set_socket("hand", frame, {frame, 8 - frame});
        }
        sheets.push_back(scene_->add_sheet(art));
        for (int i = 0; i < 4; ++i) {
            ClipDesc desc = random_clip(dice, unit, frame_count);
            desc.name = "clip" + std::to_string(i);
            clips.push_back(scene_->add_clip(sheets.back(), desc));
        }
    }

    Speed random_speed() { return dice.one_in(2) ? 1 : dice.between(-12, 20) / 7.0; }

    void spawn() {
        sprites.push_back(scene_->spawn({.clip = dice.one_in(8) ? ClipId{} : dice.of(clips),
                                         .sheet = dice.of(sheets),
                                         .position = {dice.below(100), dice.below(4)},
                                         .flip_y = dice.one_in(5),
                                         .visible = !dice.one_in(9),
                                         .layer = dice.below(2),
                                         .depth = dice.one_in(4) ? 1.5F : 0,
                                         .user = dice.below(std::uint64_t{3}),
                                         .report_loops = dice.one_in(2),
                                         .play = {random_speed(), random_step(), false, dice.one_in(4)}}));
    }

    Scene* scene_;
};

} // namespace flipsheet::test
