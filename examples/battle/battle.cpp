#include "battle/battle.hpp"

#include "shell/shell.hpp"

#include <algorithm>
#include <cmath>

using namespace flipsheet;
using namespace std::chrono_literals;

namespace battle {
namespace {

constexpr double fireballs_a_second = 22;
constexpr double blast_seconds = 0.9; // For which it gives light.
constexpr Color firelight{255, 118, 64};

/// The y of the ground between a company and the one before it.
float gap_before(std::size_t company) { return lane_y(company * lanes_in_a_company) - 22; }

/// How often something that happens `rate` times a second does so between two times.
int times_between(double from, double to, double rate) {
    return static_cast<int>(std::floor(to * rate) - std::floor(from * rate));
}

Color mix(Color from, Color to, float share) {
    const auto channel = [share](float a, float b) { return static_cast<std::uint8_t>(std::lerp(a, b, share)); };
    return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b)};
}

} // namespace

Battle::Battle()
    : scene({.on_misuse = shell::report}), props_(assets.load(shell::art("battle/props.sheet.json"))),
      fire_(assets.load(shell::art("battle/fire.sheet.json"))) {
    scene.configure_layer(layer::standing, {.order = Order::y});
    scene.configure_layer(layer::screen, {.order = Order::depth, .fixed_to_screen = true});
    assets.load_map(shell::art("battle/field.tmx"), {.position = {-field.y, 0}});
    sides_.push_back(muster(0, "battle/knights.sheet.json", {120, 200, 255}));
    sides_.push_back(muster(1, "battle/orcs.sheet.json", {255, 100, 90}));
    plant_scenery();
    raise_giant();
}

SpriteDesc Battle::recruit(std::size_t side, SheetId sheet, std::size_t index) {
    return {.machine = scene.machine(sheet, "soldier"),
            .position = state_.armies[side].soldiers[index].position,
            .flip_x = side == 1,
            .play = {.offset = scene.random_phase(scene.clip(sheet, "stand"), index)}};
}

Battle::Side Battle::muster(std::size_t side, const char* file, Color color) {
    const SheetId sheet = assets.load(shell::art(file));
    Crowd crowd(scene);
    while (crowd.size() < lanes * ranks) {
        crowd.push(recruit(side, sheet, crowd.size()));
    }
    crowd.add_decoration({.clip = scene.clip(props_, "shadow"), .layer = layer::ground, .inherit = Inherit::none});
    const int ring = crowd.add_decoration({.clip = scene.clip(props_, "ring"),
                                           .order = 2,
                                           .layer = layer::ground,
                                           .inherit = Inherit::none,
                                           .shown = false});
    const int bar = crowd.add_decoration({.sheet = solid,
                                          .offset = {-4, -18},
                                          .layer = layer::marks,
                                          .inherit = Inherit::none,
                                          .size = Vec2{8, 1},
                                          .tint = color,
                                          .empty_tint = {36, 26, 51},
                                          .shown = false});
    return {sheet, std::move(crowd), ring, bar};
}

/// Trees and braziers stand between the companies, and a forest behind them.
void Battle::plant_scenery() {
    const std::vector<int> frames = scene.clip(scene.clip(props_, "scenery")).desc().frames;
    Dice& dice = state_.dice;
    const auto plant = [&](Vec2 ground) {
        scene.spawn({.sheet = props_, .frame = frames[dice() % frames.size()], .position = to_world(ground)});
    };
    for (std::size_t company = 0; company <= lanes / lanes_in_a_company; ++company) {
        for (const float way : {-1.0F, 1.0F}) {
            const Vec2 foot = braziers_.emplace_back(to_world({field.x / 2 + way * 130, gap_before(company)}));
            scene.attach(scene.spawn({.clip = scene.clip(fire_, "flame")}),
                         scene.spawn({.clip = scene.clip(props_, "brazier"), .position = foot}), {.offset = {0, -10}});
            for (int tree = 0; tree < 12; ++tree) {
                plant({field.x / 2 + way * (170 + 650 * roll(dice)), gap_before(company) + 8 * roll(dice)});
            }
            for (int tree = 0; tree < 40; ++tree) {
                plant({field.x / 2 + way * (860 + 150 * roll(dice)), gap_before(company) + 120 * roll(dice) - 60});
            }
        }
    }
}

void Battle::raise_giant() {
    const SheetId art = assets.load(shell::art("giant.sheet.json"));
    giant_ =
        scene.spawn({.machine = scene.machine(art, "giant"), .position = to_world({field.x / 2 - 90, gap_before(12)})});
    Poser(scene).set_skins(giant_, {"frost"});
    scene.attach(scene.spawn({.clip = scene.clip(fire_, "flame")}), giant_, {.socket = "torch", .scale = {1.6F, 1.6F}});
    const auto mark_ground = [this](const Mesh& mesh, Color tint) {
        const SpriteId mark = scene.spawn({.sheet = solid, .tint = tint, .layer = layer::ground});
        scene.set_mesh(mark, mesh);
        scene.attach(mark, giant_, {.inherit = Inherit::position});
    };
    mark_ground(circle_mesh({26, 9}), {36, 26, 51, 90});
    mark_ground(circle_mesh({72, 36}, 1.5F), {182, 236, 255, 160}); // His reach.
}

void Battle::play(float seconds) {
    const double before = state_.seconds;
    if (past_.empty() || before >= past_.back().first.seconds + 1) {
        past_.emplace_back(state_, scene.snapshot());
        past_.erase(past_.begin(), past_.end() - std::min(std::ssize(past_), std::ptrdiff_t{6}));
    }
    state_.seconds += seconds;
    for (std::size_t side = 0; side < 2; ++side) {
        state_.armies[side].march(state_.armies[1 - side], seconds, state_.dice);
        bury_the_fallen(side);
    }
    for (int left = times_between(before, state_.seconds, fireballs_a_second); left > 0; --left) {
        throw_fireball();
    }
    std::erase_if(state_.blasts, [before](const Blast& blast) { return blast.seconds + blast_seconds < before; });

    const bool has_arrived = giant().x > to_world({field.x / 2 - 30, gap_before(12)}).x;
    scene.set_parameter(giant_, "walking", has_arrived ? 0 : 1);
    if (!has_arrived) {
        scene.set_position(giant_, giant() + to_world({26 * seconds, 0}));
    } else if (times_between(before, state_.seconds, 0.4) > 0) {
        scene.trigger(giant_, "smash");
    }
}

void Battle::bury_the_fallen(std::size_t side) {
    Army& army = state_.armies[side];
    const SheetId sheet = sides_[side].sheet;
    for (std::size_t index = 0; index < army.soldiers.size(); ++index) {
        if (army.soldiers[index].health <= 0) {
            const SpriteId body = scene.spawn({.clip = scene.clip(sheet, "fall"),
                                               .position = army.soldiers[index].position,
                                               .flip_x = side == 1,
                                               .depth = -8});
            scene.tween(body, {.opacity = 0, .duration = 1s, .delay = 2s, .despawn_at_end = true});
            army.reinforce(index, state_.dice);
            sides_[side].crowd.replace(index, recruit(side, sheet, index));
            ++state_.fallen;
        }
    }
}

/// From deep in one army, in an arc, at the first ranks of the other.
void Battle::throw_fireball() {
    Dice& dice = state_.dice;
    const std::size_t side = dice() % 2;
    const std::size_t lane = dice() % lanes;
    const Vec2 target = army(1 - side).ground_of(std::min(lane + dice() % 12, lanes - 1), 1 + dice() % 9);
    const SpriteId ball =
        state_.fireballs.emplace_back(scene.spawn({.clip = scene.clip(fire_, "glow"),
                                                   .position = to_world(army(side).ground_of(lane, 12)),
                                                   .effects = {.additive = true}}));
    scene.tween(ball, {.position = to_world(target), .duration = 1800ms, .name = "landed"});
    scene.tween(ball, {.height = 110, .duration = 900ms, .ease = Ease::out_quad, .yoyo = true});
    const SpriteId trail = scene.spawn({.sheet = solid, .effects = {.additive = true}});
    scene.set_trail(
        trail,
        Trail{.life = 450ms, .widths = {4, 0}, .colors = {{255, 220, 120}, {240, 90, 40, 170}, {140, 30, 60, 0}}});
    scene.attach(trail, ball);
}

/// Its trail stays until it has shrunk away.
void Battle::land(SpriteId fireball) {
    explode(scene.position(fireball), 13);
    scene.list_children(fireball, found_);
    for (const SpriteId trail : found_) {
        scene.detach(trail);
        scene.tween(trail, {.duration = 450ms, .despawn_at_end = true});
    }
    scene.despawn(fireball);
    std::erase(state_.fireballs, fireball);
}

void Battle::explode(Vec2 position, float radius) {
    const Vec2 scale = Vec2{radius, radius} * (1.0F / 13);
    scene.spawn({.clip = scene.clip(fire_, "blast"),
                 .position = position,
                 .scale = scale,
                 .depth = radius,
                 .play = {.despawn_at_end = true}});
    scene.tween(
        scene.spawn(
            {.clip = scene.clip(props_, "scorch"), .position = position, .scale = scale, .layer = layer::ground}),
        {.opacity = 0, .duration = 6s, .despawn_at_end = true});
    state_.blasts.push_back({position, state_.seconds});
    scene.query_circle(position, radius, found_, {.layers = {layer::standing, layer::standing}});
    for (std::size_t side = 0; side < 2; ++side) {
        for (const SpriteId hit : found_) {
            if (const std::optional<std::size_t> index = sides_[side].crowd.index_of(hit)) {
                state_.armies[side].soldiers[*index].health -= 0.1F + 0.4F * roll(state_.dice);
            }
        }
    }
}

void Battle::show(float seconds) {
    for (std::size_t side = 0; side < 2; ++side) {
        const std::vector<Soldier>& soldiers = army(side).soldiers;
        auto& [sheet, crowd, ring, bar] = sides_[side];
        crowd.set({.positions = {soldiers, &Soldier::position}});
        crowd.set_parameter("doing", {soldiers, &Soldier::doing});
        crowd.set_decoration(ring, {.shown = {soldiers, &Soldier::is_selected}});
        crowd.set_decoration(bar, {.shown = {soldiers, &Soldier::is_hurt}, .fills = {soldiers, &Soldier::health}});
    }
    scene.update(shell::Seconds(seconds));
    for (const Event& event : scene.events()) {
        if (event.marker == "landed") {
            land(event.sprite);
        } else if (event.marker == "smash" && event.kind == EventKind::marker) {
            explode(giant() + Vec2{62, 8}, 20);
        }
    }
}

void Battle::rewind() {
    if (!past_.empty()) {
        state_ = past_.front().first;
        scene.restore(past_.front().second);
        past_.clear();
    }
}

std::size_t Battle::select(const Bounds& area) {
    std::vector<Soldier>& knights = state_.armies[0].soldiers;
    std::ranges::for_each(knights, [](Soldier& knight) { knight.is_selected = false; });
    std::size_t count = 0;
    scene.query_area(area, found_, {.layers = {layer::standing, layer::standing}});
    for (const SpriteId id : found_) {
        if (const std::optional<std::size_t> index = sides_[0].crowd.index_of(id)) {
            knights[*index].is_selected = true;
            ++count;
        }
    }
    return count;
}

/// The sun sets and rises again in every minute.
const Lighting& Battle::lighting() {
    const auto dark = static_cast<float>(0.5 - 0.5 * std::cos((state_.seconds + 8) * 0.105));
    lighting_.layers.last = layer::standing;
    lighting_.ambient = mix({165, 155, 175}, {66, 70, 128}, dark);
    lighting_.directional = {{.direction = {1, 0.3F},
                              .color = mix({255, 215, 160}, {150, 60, 50}, dark),
                              .elevation = 0.55F - 0.35F * dark}};
    std::vector<PointLight>& lamps = lighting_.points;
    lamps.clear();
    for (const Vec2 foot : braziers_) {
        const auto flicker = static_cast<float>(1.5 + 0.15 * std::sin(state_.seconds * 11 + foot.x));
        lamps.push_back({foot - Vec2{0, 8}, 100, firelight, flicker * dark, 26});
    }
    for (const SpriteId ball : state_.fireballs) {
        lamps.push_back({scene.position(ball) - Vec2{0, scene.height(ball)}, 56, firelight, dark, 30});
    }
    for (const Blast& blast : state_.blasts) {
        const auto left = static_cast<float>(std::max(1 - (state_.seconds - blast.seconds) / blast_seconds, 0.0));
        lamps.push_back({blast.position, 120, firelight, 3.5F * left, 24});
    }
    lamps.push_back({scene.socket(giant_, "torch").value_or(giant()), 130, {255, 150, 100}, 1.2F * dark, 50});
    return lighting_;
}

} // namespace battle
