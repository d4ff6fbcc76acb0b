#include "sheet/frame_prints.hpp"

#include <numeric>

namespace flipsheet {
namespace {

FramePrint print_of(const Atlas& atlas, int number) {
    const Rect area = atlas.frames()[number].trimmed();
    const auto stir = [](std::uint64_t& hash, std::uint64_t more) {
        hash = (hash ^ hash >> 32U ^ more) * 0x9E3779B97F4A7C15U + 1;
    };
    std::uint64_t pixels = 0;
    std::uint64_t outline = 0;
    std::int64_t drawn = 0;
    Point low{area.x + area.width, area.y + area.height};
    Point high{};
    for (int y = area.y; y < area.y + area.height; ++y) {
        for (int x = area.x; x < area.x + area.width; ++x) {
            if (const Color color = atlas.pixel(number, {x, y}); color.a > 0) {
                const std::uint64_t place = static_cast<std::uint32_t>(y) << 16U ^ static_cast<std::uint32_t>(x);
                stir(outline, place);
                stir(pixels, place << 32U | std::uint32_t{color.r} << 24U | color.g << 16U | color.b << 8U | color.a);
                low = {std::min(low.x, x), std::min(low.y, y)};
                high = {std::max(high.x, x), y};
                ++drawn;
            }
        }
    }
    const auto shortened = [](std::uint64_t hash) { return std::max(static_cast<std::uint32_t>(hash >> 32U), 1U); };
    const bool fills_rectangle = drawn == std::int64_t{high.x - low.x + 1} * (high.y - low.y + 1);
    return drawn == 0 ? FramePrint{} : FramePrint{shortened(pixels), fills_rectangle ? 0 : shortened(outline)};
}

using FrameNumbers = std::vector<std::uint32_t>;

/// Some frames of the old art, and some of the new, in order.
struct Sides {
    FrameNumbers old;
    FrameNumbers now;
    bool is_one_series = true;
};

/// A *series* is the frames whose names differ only in their last number, as those of one strip do.
std::string series_of(const std::string& name) {
    const std::size_t last = name.find_last_of("0123456789");
    return last == std::string::npos
               ? name
               : name.substr(0, name.find_last_not_of("0123456789", last) + 1) + "0" + name.substr(last + 1);
}

/// Each series that both versions have; and then all other frames, which may have been renamed.
std::vector<Sides> split_by_series(const ArtPrints& old, const ArtPrints& now) {
    std::map<std::string, Sides> by_series;
    for (const auto& [art, side] : {std::pair(&old, &Sides::old), std::pair(&now, &Sides::now)}) {
        for (std::uint32_t frame = 0; frame < art->names.size(); ++frame) {
            (by_series[series_of(art->names[frame])].*side).push_back(frame);
        }
    }
    std::vector<Sides> all;
    Sides others{{}, {}, false};
    for (auto& [series, sides] : by_series) {
        if (!sides.old.empty() && !sides.now.empty()) {
            all.push_back(std::move(sides));
        } else {
            others.old.insert(others.old.end(), sides.old.begin(), sides.old.end());
            others.now.insert(others.now.end(), sides.now.begin(), sides.now.end());
        }
    }
    std::ranges::sort(others.old);
    std::ranges::sort(others.now);
    all.push_back(std::move(others));
    return all;
}

/// Matches some frames, from the surest sign to the weakest. Its numbers are places in the `Sides`.
class FrameMatcher {
public:
    FrameMatcher(const ArtPrints& old, const ArtPrints& now, const Sides& sides)
        : sides_(sides), matches_(sides.old.size(), no_frame), is_taken_(sides.now.size()) {
        std::ranges::transform(sides.old, std::back_inserter(old_), [&](auto frame) { return old.frames[frame]; });
        std::ranges::transform(sides.now, std::back_inserter(now_), [&](auto frame) { return now.frames[frame]; });
    }

    /// By the same pixels, and then by the same outline, as after a change of colours.
    void match_pictures() {
        forget_shared_outlines(old_);
        forget_shared_outlines(now_);
        for (const auto hash : {&FramePrint::pixels, &FramePrint::outline}) {
            for (const std::size_t most_copies : {std::size_t{1}, old_.size()}) {
                match_copies(hash, most_copies);
                match_neighbours(hash);
            }
        }
    }

    /// A run of frames that match nothing was painted anew, if as many lie between the same neighbours now.
    void match_runs(std::set<std::uint32_t>& guessed) {
        for (std::size_t first = 0, end = 0; first < old_.size(); first = end + 1) {
            FrameNumbers run;
            for (end = first; end < old_.size() && matches_[end] == no_frame; ++end) {
                run.push_back(static_cast<std::uint32_t>(end));
            }
            if (!run.empty()) {
                match_run(run, guessed);
            }
        }
    }

    void write(FrameMap& frames) const {
        for (std::size_t place = 0; place < old_.size(); ++place) {
            frames[sides_.old[place]] = matches_[place] != no_frame ? sides_.now[matches_[place]] : no_frame;
        }
    }

private:
    using Hash = std::uint32_t FramePrint::*;

    /// An outline that different pictures share tells nothing.
    static void forget_shared_outlines(std::vector<FramePrint>& prints) {
        std::map<std::uint32_t, std::set<std::uint32_t>> pictures;
        std::ranges::for_each(prints, [&](FramePrint print) { pictures[print.outline].insert(print.pixels); });
        for (FramePrint& print : prints) {
            print.outline = pictures[print.outline].size() > 1 ? 0 : print.outline;
        }
    }

    void join(std::size_t old, std::size_t now) {
        matches_[old] = static_cast<std::uint32_t>(now);
        is_taken_[now] = true;
    }

    /// Matches, in order, the copies of each picture of which both sides have equally many left.
    void match_copies(Hash hash, std::size_t most) {
        std::map<std::uint32_t, Sides> copies;
        for (std::uint32_t place = 0; place < std::max(old_.size(), now_.size()); ++place) {
            if (place < old_.size() && matches_[place] == no_frame) {
                copies[old_[place].*hash].old.push_back(place);
            }
            if (place < now_.size() && !is_taken_[place]) {
                copies[now_[place].*hash].now.push_back(place);
            }
        }
        copies.erase(0);
        for (const auto& [value, same] : copies) {
            for (std::size_t i = 0;
                 same.old.size() == same.now.size() && same.old.size() <= most && i < same.old.size(); ++i) {
                join(same.old[i], same.now[i]);
            }
        }
    }

    /// Goes on from each match, and from both ends, while the pictures are the same. This settles which copy is which.
    void match_neighbours(Hash hash) {
        const auto try_to_join = [&](std::size_t old, std::size_t now) {
            if (matches_[old] == no_frame && now < now_.size() && !is_taken_[now] &&
                old_[old].*hash == now_[now].*hash && (old_[old].*hash != 0 || hash == &FramePrint::pixels)) {
                join(old, now);
            }
        };
        for (std::size_t old = 0; old < old_.size(); ++old) {
            if (old == 0 || matches_[old - 1] != no_frame) {
                try_to_join(old, old == 0 ? 0 : matches_[old - 1] + 1);
            }
        }
        for (std::size_t old = old_.size(); old-- > 0;) {
            if (old + 1 == old_.size() || matches_[old + 1] != no_frame) {
                try_to_join(old, (old + 1 == old_.size() ? now_.size() : matches_[old + 1]) - 1);
            }
        }
    }

    /// `run` is of old frames whose neighbours are matched, or are the ends.
    void match_run(FrameNumbers run, std::set<std::uint32_t>& guessed) {
        const std::size_t start = run.front() == 0 ? 0 : matches_[run.front() - 1] + 1;
        const std::size_t stop = run.back() + 1 == old_.size() ? now_.size() : matches_[run.back() + 1];
        const auto is_drawn = [this](std::size_t now) { return now_[now].pixels != 0; };
        FrameNumbers free; // The new frames that follow the neighbour before or, if there are none, lead to the next.
        for (std::size_t now = start; now < now_.size() && !is_taken_[now]; ++now) {
            free.push_back(static_cast<std::uint32_t>(now));
        }
        const bool is_between = start + free.size() == stop;
        if (!is_between && std::ranges::none_of(free, is_drawn)) {
            free.clear();
            for (std::size_t now = stop; now > 0 && !is_taken_[now - 1]; --now) {
                free.push_back(static_cast<std::uint32_t>(now - 1));
            }
            std::ranges::reverse(free);
        }
        const bool has_its_size =
            free.size() == run.size() && is_between &&
            std::ranges::equal(run, free, [&](auto old, auto now) { return old_[old].pixels == 0 || is_drawn(now); });
        if (!has_its_size) { // A grid that changes its size gains and loses blank cells.
            std::erase_if(run, [this](std::uint32_t old) { return old_[old].pixels == 0; });
            std::erase_if(free, std::not_fn(is_drawn));
        }
        for (std::size_t i = 0; i < std::min(run.size(), free.size()); ++i) {
            join(run[i], free[i]);
            if (!is_between || run.size() != free.size() || !sides_.is_one_series) {
                guessed.insert(sides_.old[run[i]]);
            }
        }
    }

    const Sides& sides_;
    std::vector<FramePrint> old_;
    std::vector<FramePrint> now_;
    FrameMap matches_;
    std::vector<bool> is_taken_;
};

/// A frame that is left over may have gone to another series, or be one of several copies.
void match_leftovers(const ArtPrints& old, const ArtPrints& now, FrameMap& frames) {
    std::vector<bool> is_taken(now.frames.size());
    for (const std::uint32_t frame : frames) {
        if (frame != no_frame) {
            is_taken[frame] = true;
        }
    }
    std::multimap<std::uint32_t, std::uint32_t> spare;
    for (std::uint32_t frame = 0; frame < now.frames.size(); ++frame) {
        if (!is_taken[frame]) {
            spare.emplace(now.frames[frame].pixels, frame);
        }
    }
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
        const auto found = spare.lower_bound(old.frames[frame].pixels);
        if (frames[frame] == no_frame && found != spare.end() && found->first == old.frames[frame].pixels) {
            frames[frame] = spare.extract(found).mapped();
        }
    }
}

} // namespace

ArtPrints prints_of(const Sheet& sheet, const Limits& limits) {
    ArtPrints prints{{}, {sheet.frame_names().begin(), sheet.frame_names().end()}};
    std::uint64_t pixels = 0;
    for (int frame = 0; frame < sheet.frame_count(); ++frame) {
        const Rect& rect = sheet.atlas().frames()[frame].rect;
        pixels += static_cast<std::uint64_t>(std::int64_t{rect.width} * rect.height);
        prints.frames.push_back(pixels <= limits.pixels ? print_of(sheet.atlas(), frame) : FramePrint{});
    }
    return prints;
}

ArtMatch match_art(const ArtPrints& old, const ArtPrints& now) {
    ArtMatch match{FrameMap(old.frames.size(), no_frame), {}};
    if (old == now) {
        std::iota(match.frames.begin(), match.frames.end(), 0U);
        return match;
    }
    for (const Sides& sides : split_by_series(old, now)) {
        FrameMatcher matcher(old, now, sides);
        matcher.match_pictures();
        matcher.match_runs(match.guessed);
        matcher.write(match.frames);
    }
    match_leftovers(old, now, match.frames);
    return match;
}

} // namespace flipsheet
