#include "support/clips.hpp"

#include <gtest/gtest.h>

#include <map>
#include <utility>

namespace flipsheet::test {
namespace {

/// Plays a clip the slow, obvious way: a list of showings, walked an eighth of a tick at a time.
class SlowPlayer {
public:
    SlowPlayer(ClipDesc desc, int eighths) : desc_(std::move(desc)), speed_(eighths) {
        list_showings();
        if (speed_ < 0) {
            place_ = showings_.size();
            retreat();
        } else {
            announce();
            settle();
        }
    }

    void set_speed(int eighths) { speed_ = eighths; }

    void run(std::int64_t ticks) {
        if (speed_ != 0 && finished_ && (speed_ < 0) != at_start()) {
            finished_ = false;
            offset_ -= speed_ < 0 ? 1 : 0;
        }
        if (speed_ < 0 && !finished_) {
            finish_if_at_start();
        }
        for (std::int64_t tick = 0; tick < ticks; ++tick) {
            ++now_;
            for (int i = 0; i < std::abs(speed_) && !finished_; ++i) {
                move_an_eighth();
            }
        }
    }

    [[nodiscard]] int index() const { return showings_[place_].index; }
    [[nodiscard]] bool finished() const { return finished_; }

    /// The times of everything that has happened, by kind and marker.
    std::map<std::pair<EventKind, int>, std::vector<std::int64_t>> log;

private:
    struct Showing {
        int index;
        bool loops = false;
    };

    void list_showings() {
        const bool reversed = desc_.direction == Direction::reverse || desc_.direction == Direction::pingpong_reverse;
        const int last = static_cast<int>(desc_.frames.size()) - 1;
        const IndexRange loop = desc_.loop.value_or(IndexRange{0, last});
        const bool bounces = desc_.direction >= Direction::pingpong && loop.first != loop.last;
        const int way = reversed ? -1 : 1;
        const int from = reversed ? loop.last : loop.first;
        const int to = reversed ? loop.first : loop.last;
        const auto show = [&](int first, int end, int step) {
            for (int index = first; index != end; index += step) {
                showings_.push_back({index});
            }
        };
        show(reversed ? last : 0, from, way);
        loop_start_ = showings_.size();
        const int endless_passes = bounces ? 2 : 1;
        for (int pass = 0; pass < (endless() ? endless_passes : desc_.repeat); ++pass) {
            if (bounces && pass % 2 == 1) {
                show(to - way, from - way, -way);
                continue;
            }
            const std::size_t turn = bounces && pass > 0 ? 1 : 0;
            const std::size_t first = showings_.size() - turn;
            show(from + way * static_cast<int>(turn), to + way, way);
            showings_[first].loops = pass > 0;
        }
        if (!endless()) {
            show(to + way, reversed ? -1 : last + 1, way);
        } else if (bounces) {
            showings_.pop_back();
        }
    }

    [[nodiscard]] bool endless() const { return desc_.repeat == 0; }
    [[nodiscard]] std::int64_t duration(std::size_t place) const {
        return desc_.durations[static_cast<std::size_t>(showings_[place].index)].count() * 8;
    }
    [[nodiscard]] bool at_start() const {
        std::int64_t before = offset_;
        for (std::size_t place = 0; place < place_; ++place) {
            before += duration(place);
        }
        return before == 0;
    }

    void note(EventKind kind, int marker = -1) { log[{kind, marker}].push_back(now_); }

    void announce() {
        for (std::size_t i = 0; i < desc_.markers.size(); ++i) {
            if (desc_.markers[i].index == index()) {
                note(EventKind::marker, static_cast<int>(i));
            }
        }
    }

    void finish(int way) {
        note(EventKind::finished);
        finished_ = true;
        while (duration(place_) == 0) {
            place_ -= static_cast<std::size_t>(way);
        }
        offset_ = way > 0 ? duration(place_) : 0;
    }

    void settle() {
        while (offset_ == duration(place_)) {
            const bool wraps = place_ + 1 == showings_.size();
            if (wraps && !endless()) {
                return finish(1);
            }
            place_ = wraps ? loop_start_ : place_ + 1;
            offset_ = 0;
            if (wraps || showings_[place_].loops) {
                note(EventKind::looped);
            }
            announce();
        }
    }

    void retreat() {
        do {
            const bool wraps = endless() && place_ == loop_start_;
            if (wraps || (place_ < showings_.size() && showings_[place_].loops)) {
                note(EventKind::looped);
            }
            place_ = (wraps ? showings_.size() : place_) - 1;
            announce();
        } while (duration(place_) == 0);
        offset_ = duration(place_) - 1;
    }

    void finish_if_at_start() {
        if (!at_start() || (endless() && place_ >= loop_start_)) {
            return;
        }
        while (place_ > 0) {
            --place_;
            announce();
        }
        finish(-1);
    }

    void move_an_eighth() {
        if (speed_ > 0) {
            ++offset_;
            return settle();
        }
        if (--offset_ < 0) {
            retreat();
        }
        finish_if_at_start();
    }

    ClipDesc desc_;
    int speed_;
    std::vector<Showing> showings_;
    std::size_t loop_start_ = 0;
    std::size_t place_ = 0;
    std::int64_t offset_ = 0;
    std::int64_t now_ = 0;
    bool finished_ = false;
};

/// Takes from the model's log what it noted in a step that began at `begin`, as records.
std::vector<ClipEvent> take_records(SlowPlayer& model, std::int64_t begin) {
    std::vector<ClipEvent> records;
    for (const auto& [key, times] : std::exchange(model.log, {})) {
        records.push_back(
            {key.first, key.second, {}, std::ssize(times), Time{times.front() - begin}, Time{times.back() - begin}});
    }
    std::ranges::stable_sort(records, {}, &ClipEvent::first);
    return records;
}

/// An even number of eighths, which leaves the odd ones to stand for "just before".
int random_speed(Dice& dice) { return dice.between(1, 14) * (dice.one_in(3) ? -2 : 2); }

TEST(Model, AnySplitOfAStepAgreesWithASlowPlayer) {
    for (std::uint32_t seed = 0; seed < 3000; ++seed) {
        SCOPED_TRACE(seed);
        Dice dice(seed);
        const ClipDesc desc = random_clip(dice, Time{1}, 10);
        const Clip clip(desc);
        const int first_speed = random_speed(dice);
        SlowPlayer model(desc, first_speed);
        Playhead playhead = start(clip, first_speed / 8.0);
        for (std::int64_t now = 0; now < 120;) {
            const int step = dice.one_in(8) ? dice.below(60) : dice.below(4);
            const int part = dice.between(0, step);
            const Playhead before = playhead;
            Playhead split = playhead;
            advance(clip, split, Time{part});
            advance(clip, split, Time{step - part});
            std::vector<ClipEvent> events;
            advance(clip, playhead, Time{step}, &events);
            model.run(step);

            ASSERT_EQ(playhead, split);
            ASSERT_EQ(index_at(clip, playhead), model.index());
            ASSERT_EQ(playhead.finished, model.finished());
            ASSERT_EQ(events, take_records(model, now));
            const bool changed = !events.empty() || index_at(clip, before) != model.index();
            ASSERT_TRUE(!changed || time_to_change(clip, before) <= Time{step});
            now += step;
            if (dice.one_in(6)) {
                const int speed = random_speed(dice);
                model.set_speed(speed);
                playhead.speed = speed / 8.0;
            }
        }
    }
}

TEST(Model, SplitsAgreeAtRealDurationsAndAwkwardSpeeds) {
    for (std::uint32_t seed = 0; seed < 1000; ++seed) {
        Dice dice(seed);
        const Clip clip(random_clip(dice, std::chrono::milliseconds(dice.between(1, 5000)), 10));
        Playhead whole = start(clip, dice.between(-3000, 3000) / 997.0, random_phase(clip, seed));
        Playhead split = whole;
        Time total{};
        std::vector<ClipEvent> one;
        std::vector<ClipEvent> many;
        for (int i = 0; i < 20; ++i) {
            const Time step = std::min(time_to_change(clip, split), Time{dice.below(1'000'000'000) * std::int64_t{9}});
            advance(clip, split, step, &many);
            total += step;
        }
        advance(clip, whole, total, &one);
        ASSERT_EQ(whole, split) << seed;
        std::int64_t difference = 0;
        for (const ClipEvent& event : one) {
            difference += event.count;
        }
        for (const ClipEvent& event : many) {
            difference -= event.count;
        }
        ASSERT_EQ(difference, 0) << seed;
    }
}

} // namespace
} // namespace flipsheet::test
