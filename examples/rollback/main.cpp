// Two fighters over a slow network. The frog's input arrives late, so the game guesses it; when a guess turns out
// wrong, it rewinds and replays. The fox fights by itself until a key is pressed. match.cpp has the rules.

#include "rollback/match.hpp"
#include "shell/captions.hpp"

#include <cstdio>
#include <deque>
#include <random>

namespace {

using rollback::Input;
using rollback::Inputs;
using rollback::Match;

constexpr std::size_t latency = 8; // In ticks.

/// What the other machine sends for a tick: its input, and the state that it had before it.
struct Packet {
    Input input;
    std::uint64_t checksum;
    Match::Tally tally;
};

/// The local side of the game.
class Session {
public:
    Match match;
    int rollbacks = 0;
    int agreed = 0; ///< Ticks whose state was that of the other machine.
    int disagreed = 0;

    /// Goes ahead on the guess that the frog still does what it was last known to do.
    void tick(Input local) { run(unconfirmed_.emplace_back(Step{.inputs = {local, last_known_}})); }

    /// The truth about the oldest tick that was guessed.
    void receive(const Packet& packet) {
        const Step& oldest = unconfirmed_.front();
        ++(oldest.checksum == packet.checksum && oldest.before.tally == packet.tally ? agreed : disagreed);
        last_known_ = packet.input;
        if (oldest.inputs[1] != packet.input) {
            ++rollbacks;
            match.restore(oldest.before);
            for (Step& step : unconfirmed_) {
                step.inputs[1] = packet.input;
                run(step);
            }
        }
        unconfirmed_.pop_front();
    }

private:
    struct Step {
        Inputs inputs{};
        Match::Saved before{};
        std::uint64_t checksum = 0;
    };

    void run(Step& step) {
        match.save(step.before);
        step.checksum = match.scene().checksum();
        match.tick(step.inputs);
    }

    std::deque<Step> unconfirmed_;
    Input last_known_ = Input::none;
};

/// Closes in, then strikes or backs off. It changes its mind a few times a second.
struct Bot {
    Input forwards;
    Input backwards;
    std::minstd_rand dice;
    Input input = Input::none;

    Input choose(const Match& match) {
        if (dice() % 9 == 0) {
            const std::array close_up{Input::punch, Input::punch, Input::kick, backwards, backwards, Input::none};
            input = match.gap() > 36 ? forwards : close_up[dice() % close_up.size()];
        }
        return input;
    }
};

Input read_input(const shell::Window& window) {
    for (const auto& [key, input] :
         {std::pair{'J', Input::punch}, {'K', Input::kick}, {'A', Input::left}, {'D', Input::right}}) {
        if (window.held(key)) {
            return input;
        }
    }
    return Input::none;
}

void draw_ring(const shell::Window& window, const flipsheet::Camera& camera, const Match::Tally& tally) {
    const auto [width, height] = window.size();
    window.clear({215, 184, 140});
    window.clear({58, 46, 82}, {0, 0, width, static_cast<int>(camera.to_screen({0, -7}).y)});
    for (const int player : {0, 1}) {
        const int full = width * 2 / 5;
        const int left = full * tally.health[player] / Match::full_health;
        const int x = player == 0 ? width / 20 : width - width / 20 - full;
        window.clear({36, 26, 51}, {x, height / 12, full, height / 30});
        window.clear({255, 223, 94}, {player == 0 ? x + full - left : x, height / 12, left, height / 30});
    }
}

} // namespace

int main(int argc, char** argv) try {
    shell::Window window("rollback", argc, argv);
    flipsheet::Renderer renderer(window.loader(), {.on_misuse = shell::report});
    shell::Captions captions;

    Session session;
    Match remote; // Stands for the other machine. It knows both inputs at once, so it never guesses.
    std::deque<Packet> network;
    Bot fox{Input::right, Input::left, std::minstd_rand(11)};
    Bot frog{Input::left, Input::right, std::minstd_rand(5)};
    bool playing = false;
    flipsheet::Time owed{};

    window.run([&](shell::Seconds elapsed) {
        const Input keys = read_input(window);
        playing = playing || keys != Input::none;
        for (owed += flipsheet::to_time(elapsed); owed >= rollback::Ticks(1); owed -= rollback::Ticks(1)) {
            const Inputs inputs{playing ? keys : fox.choose(session.match), frog.choose(remote)};
            network.push_back({inputs[1], remote.scene().checksum(), remote.tally()});
            remote.tick(inputs);

            session.tick(inputs[0]);
            if (network.size() > latency) {
                session.receive(network.front());
                network.pop_front();
            }
        }

        const Match& match = session.match;
        const flipsheet::Camera camera = window.camera(120, {0, -28});
        draw_ring(window, camera, match.tally());
        renderer.draw(match.scene().sprites(), camera.matrix());
        renderer.draw(match.scene().debug_lines({.bounds = false}), camera.matrix());

        captions.add({0.05F, 0}, "fox " + std::to_string(match.tally().wins[0]));
        captions.add({0.95F, 0}, "frog " + std::to_string(match.tally().wins[1]));
        captions.add({0, 1}, "a d walk\nj punch\nk kick");
        captions.add({1, 1}, "the frog is " + std::to_string(latency) + " ticks late\n" +
                                 std::to_string(session.rollbacks) + " rollbacks\n" +
                                 (session.disagreed == 0 ? "checksums agree" : "out of sync!"));
        captions.draw(renderer, window);
    });
    std::printf("%d blows, %d rollbacks, %d ticks in sync, %d out of sync\n", session.match.tally().blows,
                session.rollbacks, session.agreed, session.disagreed);
    return session.disagreed == 0 ? 0 : 1;
} catch (const std::exception& error) {
    return shell::fail(error);
}
