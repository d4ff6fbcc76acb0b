// flipsheet as a game uses it, beside a renderer that was written by hand for that game.

#include "bench/by_hand.hpp"
#include "bench/offscreen.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <numeric>

namespace flipsheet::bench {
namespace {

constexpr std::chrono::microseconds step{step_micros};

/// The plainest calls, which set one array or one sprite at a time, with names as strings; the bulk calls; or a crowd,
/// whose newcomers come in one call or one by one.
enum class Calls { plain, bulk, crowd, crowd_by_one };

class ThroughScene : public Contestant {
public:
    ThroughScene(const Game& game, Calls calls) : calls_(calls), ids_(game.workload.sprites), flips_(ids_.size()) {
        for (int sheet = 0; sheet < game.workload.sheets; ++sheet) {
            add_character(game.workload.side, sheet);
        }
        scene_.configure_layer(0, {game.workload.additive ? Blend::additive : Blend::normal,
                                   game.workload.sorted ? Order::y : Order::sheet});
        if (calls >= Calls::crowd && game.workload.shadows) {
            crowd_.add_decoration({.sheet = characters_[0].sheet, .frame = shadow_row * frame_count, .order = -1});
        }
        for (std::size_t entity = 0; entity < ids_.size(); ++entity) {
            spawn(game, entity);
        }
    }

    void frame(const Game& game) override {
        if (calls_ == Calls::crowd) {
            replace_members(game);
        } else {
            std::ranges::for_each(game.respawned, [&](std::size_t entity) { spawn(game, entity); });
        }
        calls_ == Calls::plain ? set_plainly(game) : set_in_bulk(game);
        scene_.update(step);
        offscreen_.target.clear(backdrop);
        stats_ = renderer_.draw(scene_.sprites(), screen_matrix());
        glFinish();
    }

    Image picture() override { return offscreen_.target.read(); }
    void report(benchmark::State& state) override { state.counters["draw_calls"] = stats_.draw_calls; }

private:
    struct Character {
        SheetId sheet;
        ClipId walk;
        MachineId machine;
    };
    struct Flip {
        bool x = false;
    };

    void add_character(int side, int number) {
        const SheetId sheet = scene_.add_sheet(character(side, number));
        const auto clip = [&](Row row) { return scene_.clip(sheet, std::to_string(row)); };
        const ClipId walk = scene_.add_directions("walk", {clip(east_row), clip(south_row), {}, clip(north_row)});
        const MachineId machine =
            scene_.add_machine({std::to_string(number),
                                {{"walk", walk}, {"idle", clip(shadow_row)}},
                                {{.from = "idle", .to = "walk", .when = {{"speed", Compare::greater, 0}}},
                                 {.from = "walk", .to = "idle", .when = {{"speed", Compare::less, 0}}}}});
        characters_.push_back({sheet, clip(east_row), machine});
    }

    [[nodiscard]] SpriteDesc desc_of(const Game& game, std::size_t entity) const {
        const Character& kind = characters_[static_cast<std::size_t>(game.sheets[entity])];
        const Play play{.speed = game.speeds[entity], .offset = std::chrono::microseconds(game.phases[entity])};
        return game.workload.machines ? SpriteDesc{.machine = kind.machine, .play = play}
                                      : SpriteDesc{.clip = kind.walk, .play = play};
    }

    void spawn(const Game& game, std::size_t entity) {
        const SpriteDesc desc = desc_of(game, entity);
        const SpriteId id = replace(entity, desc);
        if (game.workload.machines && game.workload.speeds) {
            scene_.set_speed(id, desc.play.speed);
        }
        if (game.workload.shadows && calls_ < Calls::crowd) {
            scene_.attach(scene_.spawn({.sheet = characters_[0].sheet, .frame = shadow_row * frame_count}), id,
                          {.order = -1});
        }
    }

    void replace_members(const Game& game) {
        newcomers_.clear();
        std::ranges::transform(game.respawned, std::back_inserter(newcomers_),
                               [&](std::size_t entity) { return desc_of(game, entity); });
        crowd_.replace_many(game.respawned, newcomers_);
        for (std::size_t i = 0; game.workload.machines && game.workload.speeds && i < newcomers_.size(); ++i) {
            scene_.set_speed(crowd_[game.respawned[i]], newcomers_[i].play.speed);
        }
    }

    SpriteId replace(std::size_t entity, const SpriteDesc& desc) {
        if (calls_ >= Calls::crowd) {
            return entity < crowd_.size() ? crowd_.replace(entity, desc) : crowd_.push(desc);
        }
        scene_.despawn(ids_[entity]);
        return ids_[entity] = scene_.spawn(desc);
    }

    void set_plainly(const Game& game) {
        const Workload& workload = game.workload;
        if (!workload.one_by_one) {
            scene_.set_positions(ids_, game.positions);
        }
        for (std::size_t i = 0; (workload.one_by_one || workload.machines) && i < ids_.size(); ++i) {
            if (workload.one_by_one) {
                scene_.set_position(ids_[i], game.positions[i]);
            }
            if (workload.machines) {
                scene_.face(ids_[i], game.headings[i]);
                scene_.set_parameter(ids_[i], "speed", game.speeds[i]);
            } else {
                scene_.set_flip(ids_[i], game.headings[i].x < 0);
            }
        }
        scene_.set_many(ids_, {.scales = game.scales, .rotations = game.rotations, .tints = game.tints});
    }

    void set_in_bulk(const Game& game) {
        SpriteArrays values{
            .positions = game.positions, .scales = game.scales, .rotations = game.rotations, .tints = game.tints};
        if (game.workload.machines) {
            values.headings = game.headings;
            calls_ >= Calls::crowd ? crowd_.set_parameter(parameter_, game.speeds)
                                   : scene_.set_parameters(ids_, parameter_, game.speeds);
        } else if (game.workload.one_by_one) {
            std::ranges::transform(game.headings, flips_.begin(), [](Vec2 heading) { return Flip{heading.x < 0}; });
            values.flips_x = {flips_, &Flip::x};
        }
        calls_ >= Calls::crowd ? crowd_.set(values) : scene_.set_many(ids_, values);
    }

    Offscreen offscreen_;
    Renderer renderer_{host::Context::loader()};
    Scene scene_;
    Crowd crowd_{scene_};
    NameId parameter_ = scene_.name_id("speed");
    Calls calls_;
    std::vector<Character> characters_;
    std::vector<SpriteId> ids_;
    std::vector<Flip> flips_;
    std::vector<SpriteDesc> newcomers_;
    DrawStats stats_;
};

/// A host that keeps its own entities, and has no scene.
class ThroughArrays : public Contestant {
public:
    explicit ThroughArrays(const Game& game)
        : sheet_(character(game.workload.side, 0)), clip_(*sheet_.find_clip("0")), frames_(game.phases.size()) {
        for (const int phase : game.phases) {
            playheads_.push_back(start(clip_, {}, std::chrono::microseconds(phase)));
        }
    }

    void frame(const Game& game) override {
        advance_many({&clip_, 1}, {.playheads = playheads_, .frames = frames_}, step);
        offscreen_.target.clear(backdrop);
        renderer_.draw_arrays(sheet_.atlas(), {.frames = frames_, .positions = game.positions}, screen_matrix());
        glFinish();
    }

    Image picture() override { return offscreen_.target.read(); }

private:
    Offscreen offscreen_;
    Renderer renderer_{host::Context::loader()};
    Sheet sheet_;
    Clip clip_;
    std::vector<Playhead> playheads_;
    std::vector<int> frames_;
};

Image picture_of(const Workload& workload, const MakeContestant& make) {
    Game game(workload);
    const auto contestant = make(game);
    for (int frame = 0; frame < 12; ++frame) {
        game.step();
        contestant->frame(game);
    }
    return contestant->picture();
}

/// Registers "difference/WORKLOAD/NAME", which counts the share of pixels that are not the hand-written renderer's.
void compare_with_hand(const std::string& name, Workload workload, const MakeContestant& make) {
    workload.sprites = 3000;
    // The hand-written renderer draws a newcomer in the place of the one that died, and a scene draws it on top.
    workload.additive = workload.churn;
    add_benchmark("difference/" + workload.name + "/" + name, 1, [=](benchmark::State& state) {
        const auto differs = [](Color a, Color b) {
            return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) > 2 ? 1.0 : 0.0;
        };
        while (state.KeepRunning()) {
            const std::vector<Color> ours = picture_of(workload, make).pixels;
            const std::vector<Color> theirs = picture_of(workload, make_by_hand).pixels;
            const auto all = static_cast<double>(ours.size());
            state.counters["different"] =
                std::transform_reduce(ours.begin(), ours.end(), theirs.begin(), 0.0, std::plus{}, differs) / all;
            state.counters["covered"] = 1 - static_cast<double>(std::ranges::count(ours, backdrop)) / all;
        }
    });
}

void add_games() {
    const auto add = [](const std::string& name, const Workload& workload, const MakeContestant& make) {
        enter(name, {workload}, make);
        compare_with_hand(name, workload, make);
    };
    for (const Workload& workload : game_workloads()) {
        enter("by_hand", {workload}, make_by_hand);
        add("plain_calls", workload,
            [](const Game& game) { return std::make_unique<ThroughScene>(game, Calls::plain); });
        add("bulk_calls", workload, [](const Game& game) { return std::make_unique<ThroughScene>(game, Calls::bulk); });
        add("crowd", workload, [](const Game& game) { return std::make_unique<ThroughScene>(game, Calls::crowd); });
        if (workload.name == "churn") {
            add("crowd_by_one", workload,
                [](const Game& game) { return std::make_unique<ThroughScene>(game, Calls::crowd_by_one); });
        }
        if (workload.name == "plain") {
            add("arrays", workload, [](const Game& game) { return std::make_unique<ThroughArrays>(game); });
        }
    }
}

} // namespace

} // namespace flipsheet::bench

int main(int argc, char** argv) {
    flipsheet::bench::add_games();
    return flipsheet::bench::run_benchmarks(argc, argv);
}
