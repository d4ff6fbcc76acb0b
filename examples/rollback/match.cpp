#include "rollback/match.hpp"

#include "shell/shell.hpp"

#include <algorithm>

namespace rollback {
namespace {

using namespace flipsheet;

constexpr float ring_reach = 80;
constexpr float least_gap = 22;

SpriteId add_fighter(Scene& scene, const std::string& name, float x) {
    Sheet art = load(shell::art(name + ".json"));
    art.snap_clips(Ticks::period::den); // The file has milliseconds: 67 becomes exactly 4 ticks.
    art.add_window("idle", {"free", {0, 3}});
    art.add_window("walk", {"free", {0, 5}});
    art.add_window("hurt", {"invulnerable", {0, 2}});
    const SheetId sheet = scene.add_sheet(std::move(art));

    MachineDesc moves{.name = name,
                      .states = {{"idle", scene.clip(sheet, "idle")}, {"walk", scene.clip(sheet, "walk")}}};
    for (const char* move : {"hurt", "punch", "kick"}) {
        moves.states.push_back({move, scene.clip(sheet, move)});
        moves.transitions.push_back({.to = move, .trigger = move});
        moves.transitions.push_back({.from = move, .to = "idle", .at_end = true});
    }
    moves.transitions.push_back({.from = "idle", .to = "walk", .when = {{"pace"}}});
    moves.transitions.push_back({.from = "walk", .to = "idle", .when = {{"pace", Compare::equal, 0}}});

    return scene.spawn({.machine = scene.add_machine(moves), .position = {x, 0}, .flip_x = x > 0});
}

} // namespace

Match::Match()
    : fighters_{add_fighter(scene_, "fighter_fox", -30), add_fighter(scene_, "fighter_frog", 30)},
      spark_(scene_.clip(scene_.add_sheet(load(shell::art("effects.json"))), "spark")) {}

void Match::tick(const Inputs& inputs) {
    control(0, inputs[0]);
    control(1, inputs[1]);
    scene_.update(Ticks(1));

    // Both blows are found before either lands, so that they can trade.
    const std::array blows{blow(0), blow(1)};
    const std::array kicks{scene_.state(fighters_[0]) == "kick", scene_.state(fighters_[1]) == "kick"};
    for (const int player : {0, 1}) {
        if (blows[player]) {
            land(player, kicks[player] ? 17 : 9, *blows[player]);
        }
    }
    keep_in_the_ring();
}

void Match::control(int player, Input input) {
    const SpriteId fighter = fighters_[player];
    float pace = (input == Input::right ? 1.F : 0.F) - (input == Input::left ? 1.F : 0.F);
    scene_.set_parameter(fighter, "pace", pace);
    if (!scene_.in_window(fighter, "free")) {
        const float backwards = player == 0 ? -0.5F : 0.5F;
        pace = scene_.state(fighter) == "hurt" ? backwards : 0;
    } else if (input == Input::punch || input == Input::kick) {
        scene_.trigger(fighter, input == Input::punch ? "punch" : "kick");
    }
    scene_.set_position(fighter, scene_.position(fighter) + Vec2{pace, 0});
}

std::optional<Vec2> Match::blow(int player) const {
    const SpriteId victim = fighters_[1 - player];
    const std::optional<Box> fist = scene_.box(fighters_[player], "hit");
    const std::optional<Box> body = scene_.box(victim, "hurt");
    if (!fist || !body || !fist->overlaps(*body) || scene_.in_window(victim, "invulnerable")) {
        return std::nullopt;
    }
    return (fist->corners[1] + fist->corners[2]) * 0.5F;
}

void Match::land(int player, int damage, Vec2 point) {
    scene_.trigger(fighters_[1 - player], "hurt");
    for (const SpriteId fighter : fighters_) {
        scene_.hit_stop(fighter, Ticks(5));
    }
    scene_.spawn({.clip = spark_, .position = point, .play = {.despawn_at_end = true}});
    ++tally_.blows;
    tally_.health[1 - player] -= damage;
    if (tally_.health[1 - player] <= 0) {
        ++tally_.wins[player];
        tally_.health = Tally{}.health;
    }
}

void Match::keep_in_the_ring() {
    const float overlap = std::max(least_gap - gap(), 0.F) / 2;
    const float fox = std::clamp(scene_.position(fighters_[0]).x - overlap, -ring_reach, ring_reach - least_gap);
    const float frog = std::clamp(scene_.position(fighters_[1]).x + overlap, fox + least_gap, ring_reach);
    scene_.set_position(fighters_[0], {fox, 0});
    scene_.set_position(fighters_[1], {frog, 0});
}

float Match::gap() const { return scene_.position(fighters_[1]).x - scene_.position(fighters_[0]).x; }

void Match::save(Saved& saved) const {
    scene_.snapshot(saved.scene);
    saved.tally = tally_;
}

void Match::restore(const Saved& saved) {
    scene_.restore(saved.scene);
    tally_ = saved.tally;
}

} // namespace rollback
