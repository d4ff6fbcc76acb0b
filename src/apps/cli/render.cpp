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

#if FLIPSHEET_HAS_IMPORTERS
struct TimedFrame {
    int frame;
    int hundredths;
};

/// One run of the clip in a GIF's hundredths of a second. Rounding does not add up, and a frame too short for the
/// 20 ms that browsers honour gives way to the next.
std::vector<TimedFrame> timeline_of(const Clip& clip) {
    using Hundredths = std::chrono::duration<std::int64_t, std::centi>;
    constexpr std::size_t most_steps = 1'000'000;
    constexpr Time longest_step = Hundredths{60'000};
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
            written += shown.emplace_back(TimedFrame{frame, std::max(due, 2)}).hundredths;
        } else if (now == clip.length()) {
            shown.back().hundredths += due;
        }
    }
    return shown;
}

std::string render_gif(const Sheet& sheet, const Clip& clip) {
    // A GIF counts its own repeats, except those of ping-pong, which are half a cycle each.
    ClipDesc desc = clip.desc();
    const bool bounces = desc.direction == Direction::pingpong || desc.direction == Direction::pingpong_reverse;
    const int plays = clip.endless() || !(bounces || desc.loop) ? std::exchange(desc.repeat, 0) : 1;
    const std::vector<TimedFrame> timeline = timeline_of(Clip(std::move(desc)));

    FrameRenderer frame_renderer(sheet.atlas(), clip.desc().frames);
    GifWriter gif(frame_renderer.size(), plays);
    const auto progress = progress_of("rendering");
    for (std::size_t i = 0; i < timeline.size(); ++i) {
        gif.add(frame_renderer.draw(timeline[i].frame), timeline[i].hundredths);
        progress(i + 1, timeline.size());
    }
    return std::move(gif).finish();
}
#else
std::string render_gif(const Sheet& /*sheet*/, const Clip& /*clip*/) {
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
    show_warnings(sheet);

    Outputs outputs(out.parent_path(), sheet);
    if (is_gif) {
        outputs.write(out.filename(), render_gif(sheet, clip));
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
            .options = with_map_and_font_options({{"clip", "NAME", "The clip to play; needed if there are several"},
                                                  {"at", "MS", "The moment that a PNG shows (default: 0)"},
                                                  {"text", "TEXT", "What to write in a font"},
                                                  {"out", "FILE", "The .png or .gif to write"}}),
            .run = render};
}

} // namespace flipsheet::tool
