#pragma once

#include "scene/script.hpp"

#include <flipsheet/text/text.hpp>

namespace flipsheet::test {

/// A `Script` that also uses tweens, inheritance, time scales, windows, trigger lifetimes, panels and text.
/// A stored snapshot has this content, so that must never change.
class CombatScript : public Script {
public:
    CombatScript(Scene& scene, std::uint32_t seed) : Script(scene, seed), scene_(&scene) {
        std::vector<ClipId> blows;
        for (const SheetId sheet : sheets) {
            ClipDesc desc = random_clip(dice, unit, frame_count);
            const int last = static_cast<int>(desc.frames.size()) - 1;
            desc.name = "blow";
            desc.windows = {{"combo", {dice.between(0, last), last}}, {"early", {0, 0}}};
            blows.push_back(clips.emplace_back(scene.add_clip(sheet, desc)));
        }
        fighter_ = scene.add_machine(
            {"fighter",
             {{"one", blows[0]}, {"two", blows[1], 1.25}, {"three", blows[2], -1}},
             {{.from = "one", .to = "two", .trigger = "go", .window = "combo"},
              {.from = "two", .to = "three", .trigger = "go", .keep_phase = true, .window = "early"},
              {.from = "two", .to = "one", .when = {{"mood", Compare::greater, 0}}, .window = "combo"},
              {.from = "two", .to = "two", .trigger = "again", .at_end = true},
              {.from = "three", .to = "one", .at_end = true}}});
        type_ = std::make_shared<Typesetter>(scene, grid_font(row_of_frames(3), "ab?"));
    }

    void act() {
        if (sprites.empty() || dice.one_in(3)) {
            return Script::act();
        }
        Scene& scene = *scene_;
        const SpriteId id = recent();
        const SpriteId other = recent();
        const int number = dice.between(0, 4);
        const Vec2 vector{dice.between(-50, 50), dice.between(-50, 50)};
        const Time time = random_step();
        const Attachment how{.socket = dice.one_in(3) ? "hand" : "",
                             .offset = vector,
                             .order = number - 2,
                             .inherit = static_cast<Inherit>(dice.below(4096)),
                             .rotation = vector.x / 32};
        const TweenSequence sequence{
            {random_tween(), random_tween(), random_tween()}, dice.between(0, 2), dice.one_in(3)};
        const TweenId known = tweens_[tweens_.size() - 1 - dice.below(std::min<std::size_t>(tweens_.size(), 6))];
        const std::array<std::function<void()>, 24> operations{
            [&] { tweens_.push_back(scene.tween(id, sequence.steps[0])); },
            [&] { tweens_.push_back(scene.tween(id, sequence.steps[1])); },
            [&] { tweens_.push_back(scene.tween(known.sprite, sequence.steps[2])); },
            [&] { tweens_.push_back(scene.tween_sequence(id, sequence)); },
            [&] { scene.cancel_tween(known); },
            [&] { scene.finish_tween(known); },
            [&] { scene.hit_stop(known.sprite, time); },
            [&] { scene.set_time_scale(id, number / 3.0); },
            [&] { scene.attach(id, other, how); },
            [&] {
                scene.set_local(id, {vector, {1, 2}, 1, number == 0});
            },
            [&] { scene.set_height(id, vector.y); },
            [&] {
                scene.set_flash(id, {1, 2, 3, static_cast<std::uint8_t>(number * 60)});
            },
            [&] { scene.set_pivot(id, number > 0 ? std::optional(vector * 0.01F) : std::nullopt); },
            [&] {
                scene.set_panel(id, Panel{vector, Borders{1, 2, 1, 2}, Fill::tile});
            },
            [&] { scene.run(id, fighter_); },
            [&] { scene.run(id, fighter_) && scene.trigger(id, "go", time); },
            [&] { scene.trigger(id, "go", time); },
            [&] { scene.trigger(id, "again", time * 9); },
            [&] { scene.set_parameter(id, "mood", vector.x); },
            [&] { scene.clear_trigger(id, "go"); },
            [&] { scene.set_report_states(id, number > 0); },
            [&] { scene.play(id, clips[clips.size() - 1 - static_cast<std::size_t>(number)], {.in_step = true}); },
            [&] { sprites.push_back(type_->spawn("ab ba", {.position = vector}, {.width = 20})); },
            [&] { sprites.push_back(scene.spawn({.machine = fighter_, .group = number % 2, .report_states = true})); },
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

private:
    SpriteId recent() { return sprites[sprites.size() - 1 - dice.below(std::min<std::size_t>(sprites.size(), 12))]; }

    template <class Value> std::optional<Value> sometimes(Value value) {
        return dice.one_in(4) ? std::optional(value) : std::nullopt;
    }

    Tween random_tween() {
        const Vec2 vector{dice.between(-99, 99) / 7.0, dice.between(-99, 99) / 7.0};
        const Color color{static_cast<std::uint8_t>(dice.below(256)), 9, 200,
                          static_cast<std::uint8_t>(dice.below(3) * 100)};
        const std::array easings{Easing(static_cast<Ease>(dice.below(31))), Easing(static_cast<Ease>(dice.below(31))),
                                 Easing::steps(3), Easing::bezier(0.3F, -0.5F, 0.6F, 1.4F)};
        return {sometimes(vector),
                sometimes(vector * 0.1F),
                sometimes(vector.x),
                std::nullopt,
                sometimes(color),
                sometimes(vector.y / 9),
                sometimes(color),
                sometimes(vector.y),
                sometimes(vector.x),
                {std::nullopt, sometimes(vector.x)},
                sometimes(vector.y),
                dice.below(30) * unit / 3,
                dice.of(easings),
                dice.one_in(2) ? Time{} : dice.below(9) * unit / 3,
                dice.one_in(4) ? dice.below(4) : 1,
                dice.one_in(4),
                dice.one_in(3),
                dice.one_in(6) ? 3 : 0,
                dice.one_in(5),
                dice.one_in(9),
                dice.one_in(2) ? "named" : ""};
    }

    Scene* scene_;
    MachineId fighter_;
    std::shared_ptr<Typesetter> type_;
    std::vector<TweenId> tweens_{TweenId{}};
};

} // namespace flipsheet::test
