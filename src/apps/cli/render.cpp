#include "apps/cli/clip_renderer.hpp"
#include "apps/cli/command.hpp"
#include "apps/cli/gif_writer.hpp"
#include "apps/cli/maps_and_fonts.hpp"
#include "apps/cli/outputs.hpp"
#include "apps/host/context.hpp"
#include "apps/host/target.hpp"
#include "atlas/atlas_data.hpp"
#include "math/rect.hpp"

#include <flipsheet/anim/playhead.hpp>
#include <flipsheet/math/camera.hpp>

#include <algorithm>
#include <cmath>

namespace flipsheet::tool {
namespace {

/// Draws frames at 1:1 on a canvas that holds each of them with their pivots on one point, to the nearest pixel.
class FrameRenderer {
public:
    FrameRenderer(const Atlas& atlas, std::span<const int> frames)
        : atlas_(atlas.with_sampling({})), area_(area_of(atlas, frames)), renderer_(host::Context::loader()),
          target_({.size = {area_.width, area_.height}}) {
        renderer_.prepare(atlas_);
    }

    /// With straight alpha.
    Image draw(int number) {
        const Frame& frame = atlas_.frames()[number];
        const Point corner = corner_of(frame);
        const Vec2 size{area_.width, area_.height};
        const Camera camera{.viewport = target_.size(), .center = size * 0.5F};
        const Instance instance{.frame = number,
                                .transform = {.position = Vec2{corner.x - area_.x, corner.y - area_.y} + frame.pivot}};
        target_.clear();
        const DrawStats stats = renderer_.draw(atlas_, {&instance, 1}, camera.matrix());
        if (!stats.skipped.empty()) {
            throw Error(ErrorCode::gl, stats.skipped.front());
        }
        // Seen as a page of its own, the picture gives up its premultiplication.
        std::vector<Image> pages{target_.read()};
        return Atlas(std::move(pages), {whole_frame(0, {0, 0, area_.width, area_.height})}).image(0);
    }

    [[nodiscard]] Size size() const { return target_.size(); }

private:
    static Point corner_of(const Frame& frame) {
        const auto whole = [](float value) { return static_cast<int>(std::floor(std::clamp(value, -1e8F, 1e8F))); };
        return {-whole(frame.pivot.x), -whole(frame.pivot.y)};
    }

    static Rect area_of(const Atlas& atlas, std::span<const int> frames) {
        Point low = corner_of(atlas.frames()[frames.front()]);
        Point high = low;
        for (const int number : frames) {
            const Frame& frame = atlas.frames()[number];
            const Point corner = corner_of(frame);
            // Its pixels may reach outside the size that its file declares.
            const Rect whole{0, 0, frame.size.width, frame.size.height};
            const Rect all = frame.rect.empty() ? whole : bounding_rect(whole, frame.trimmed());
            low = {std::min(low.x, corner.x + all.x), std::min(low.y, corner.y + all.y)};
            high = {std::max(high.x, corner.x + all.x + all.width), std::max(high.y, corner.y + all.y + all.height)};
        }
        return {low.x, low.y, high.x - low.x, high.y - low.y};
    }

    Atlas atlas_;
    Rect area_;
    host::Context context_;
    Renderer renderer_;
    host::Target target_;
};

bool is_effect(const Sheet& sheet, const Clip& clip) {
    return sheet.effect_frame(clip.desc().frames.front()) != nullptr;
}

#if FLIPSHEET_HAS_IMPORTERS
struct TimedFrame {
    int frame;
    int hundredths;
    Time start;
};

/// One run of the clip in a GIF's hundredths of a second. Rounding does not add up, and a frame too short for the
/// 20 ms that browsers honour gives way to the next.
std::vector<TimedFrame> timeline_of(const Clip& clip, Time longest_step) {
    using Hundredths = std::chrono::duration<std::int64_t, std::centi>;
    constexpr std::size_t most_steps = 1'000'000;
    std::vector<TimedFrame> shown;
    std::int64_t written = 0;
    Playhead playhead = start(clip);
    Time now{};
    for (std::size_t steps = 0; now < clip.length(); ++steps) {
        if (steps == most_steps) {
            throw Error(ErrorCode::over_limit, concat("clip '", clip.name(), "' is too long for a GIF"));
        }
        const int frame = frame_at(clip, playhead);
        const Time step = std::min({time_to_change(clip, playhead), clip.length() - now, longest_step});
        now += step;
        advance(clip, playhead, step);
        const auto due = static_cast<int>(std::chrono::round<Hundredths>(now).count() - written);
        if (due >= 2 || (now == clip.length() && shown.empty())) {
            written += shown.emplace_back(TimedFrame{frame, std::max(due, 2), now - step}).hundredths;
        } else if (now == clip.length()) {
            shown.back().hundredths += due;
        }
    }
    return shown;
}

std::string gif_of(Size size, int plays, std::span<const TimedFrame> timeline, auto draw) {
    GifWriter gif(size, plays);
    const auto progress = progress_of("rendering");
    for (std::size_t i = 0; i < timeline.size(); ++i) {
        gif.add(draw(timeline[i]), timeline[i].hundredths);
        progress(i + 1, timeline.size());
    }
    return std::move(gif).finish();
}

std::string render_gif(const Sheet& sheet, const Clip& clip, const std::vector<std::string>& skins) {
    // A GIF counts its own repeats, except those of ping-pong, which are half a cycle each.
    ClipDesc desc = clip.desc();
    const bool bounces = desc.direction == Direction::pingpong || desc.direction == Direction::pingpong_reverse;
    const int plays = clip.endless() || !(bounces || desc.loop) ? std::exchange(desc.repeat, 0) : 1;
    // Particles move on within each of their long frames.
    const std::chrono::milliseconds longest_step{is_effect(sheet, clip) ? 40 : 600'000};
    const std::vector<TimedFrame> timeline = timeline_of(Clip(std::move(desc)), longest_step);

    if (sheet.skeleton() != nullptr || is_effect(sheet, clip)) {
        std::vector<Time> times(timeline.size());
        std::ranges::transform(timeline, times.begin(), &TimedFrame::start);
        ClipRenderer poses(sheet, clip, skins, times);
        return gif_of(poses.size(), plays, timeline, [&](const TimedFrame& each) { return poses.draw(each.start); });
    }
    FrameRenderer frames(sheet.atlas(), clip.desc().frames);
    return gif_of(frames.size(), plays, timeline, [&](const TimedFrame& each) { return frames.draw(each.frame); });
}
#else
std::string render_gif(const Sheet& /*sheet*/, const Clip& /*clip*/, const std::vector<std::string>& /*skins*/) {
    throw Error(ErrorCode::unsupported, "writing a GIF needs flipsheet to be built with FLIPSHEET_IMPORT=ON");
}
#endif

void render(const Arguments& arguments) {
    if (render_map_or_font(arguments)) {
        return;
    }
    const std::filesystem::path out = arguments.path("out");
    const bool is_gif = has_extension(out, ".gif");
    if (!is_gif && !has_extension(out, ".png")) {
        throw UsageError("--out must end in .png, for one moment, or in .gif, for the whole clip");
    }
    if (is_gif && arguments.has("at")) {
        throw UsageError("a GIF holds the whole clip, so it takes no --at");
    }
    const Time at = arguments.has("at") ? arguments.time("at") : Time::zero();
    const Sheet sheet = arguments.load_input();
    const Clip& clip = arguments.clip_of(sheet);
    static_cast<void>(arguments.skins_of(sheet));
    show_warnings(sheet);

    Outputs outputs(out.parent_path(), sheet);
    if (is_gif) {
        outputs.write(out.filename(), render_gif(sheet, clip, arguments.texts("skin")));
    } else if (sheet.skeleton() != nullptr || is_effect(sheet, clip)) {
        outputs.write(out.filename(), ClipRenderer(sheet, clip, arguments.texts("skin"), {&at, 1}).draw(at));
    } else {
        const int frame = frame_at(clip, at);
        outputs.write(out.filename(), FrameRenderer(sheet.atlas(), {&frame, 1}).draw(frame));
    }
    outputs.commit();
}

} // namespace

Command render_command() {
    return {.name = "render",
            .usage = "INPUT [--clip NAME | --level NAME | --text TEXT] [--at MS] --out FILE",
            .summary =
                "Draws through the GL renderer, at 1:1 and with no window: one moment as a PNG, or the clip as a GIF.",
            .options = with_map_and_font_options(
                {{"clip", "NAME", "The clip to play; needed if there are several"},
                 {"at", "MS", "The moment that a PNG shows (default: 0)"},
                 {"skin", "NAME", "A skin for a skeleton to wear; may be repeated"},
                 {"text", "TEXT", "What to write in a font"},
                 {"fallback", "FONT", "A font for the characters that the input lacks; may be repeated"},
                 {"out", "FILE", "The .png or .gif to write"}}),
            .run = render};
}

} // namespace flipsheet::tool
