#include "c/descriptions.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

void fls_init_clip_desc(fls_clip_desc* desc, size_t size) { write_defaults(desc, size); }

void fls_init_state_desc(fls_state_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_state_desc& state) { state.speed = 1; });
}

void fls_init_transition_desc(fls_transition_desc* desc, size_t size) { write_defaults(desc, size); }

void fls_init_machine_desc(fls_machine_desc* desc, size_t size) { write_defaults(desc, size); }

void fls_init_emitter_desc(fls_emitter_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_emitter_desc& emitter) {
        emitter.duration = FLS_FOREVER;
        emitter.life = {FLS_TICKS_PER_SECOND, FLS_TICKS_PER_SECOND};
        emitter.direction = {0, 2 * std::numbers::pi_v<float>};
        emitter.size = {1, 1};
    });
}

namespace flipsheet::c {
namespace {

Condition condition_of(const fls_condition& condition) {
    return {from_c(condition.parameter), enum_of(condition.compare, Compare::greater, "there is no such comparison"),
            condition.value};
}

Transition transition_of(const fls_transition_desc* desc) {
    const fls_transition_desc all = complete(desc, fls_init_transition_desc);
    return {.from = from_c(all.from),
            .to = from_c(all.to),
            .when = vector_of(span_of(all.when, all.when_count, "when"), condition_of),
            .trigger = from_c(all.trigger),
            .at_end = all.at_end,
            .keep_phase = all.keep_phase,
            .window = from_c(all.window),
            .fade = time_of(all.fade)};
}

template <class Machine, class Convert> Machine machine_with(const fls_machine_desc* desc, Convert state_of) {
    const fls_machine_desc all = complete(given(desc, "desc"), fls_init_machine_desc);
    return {from_c(all.name),
            convert_each(all.states, all.state_count, "states",
                         [&](const fls_state_desc* state) { return state_of(complete(state, fls_init_state_desc)); }),
            convert_each(all.transitions, all.transition_count, "transitions", transition_of)};
}

RandomRange<float> range_of(fls_range range) noexcept { return {range.low, range.high}; }

} // namespace

ClipDesc clip_of(const fls_clip_desc* desc) {
    const fls_clip_desc all = complete(given(desc, "desc"), fls_init_clip_desc);
    const auto marker_of = [](const fls_marker& marker) { return Marker{from_c(marker.name), marker.index}; };
    const auto window_of = [](const fls_window& window) {
        return Window{from_c(window.name), {window.range.first, window.range.last}};
    };
    return {.name = from_c(all.name),
            .frames = vector_of(all.frames, all.frame_count, "frames"),
            .durations = vector_of(span_of(all.durations, all.duration_count, "durations"), time_of),
            .total = time_of(all.total),
            .fps = all.fps,
            .direction = enum_of(all.direction, Direction::pingpong_reverse, "there is no such direction"),
            .repeat = all.repeat,
            .loop = all.loop != nullptr ? std::optional(IndexRange{all.loop->first, all.loop->last}) : std::nullopt,
            .markers = vector_of(span_of(all.markers, all.marker_count, "markers"), marker_of),
            .windows = vector_of(span_of(all.windows, all.window_count, "windows"), window_of)};
}

void describe(const Clip& clip, fls_clip_desc* out) {
    const ClipDesc& own = clip.desc();
    const auto marker_of = [](const Marker& marker) { return fls_marker{to_c(marker.name), marker.index}; };
    const auto window_of = [](const Window& window) {
        return fls_window{to_c(window.name), {window.range.first, window.range.last}};
    };
    fill_in(out, fls_init_clip_desc, [&](fls_clip_desc& desc) {
        Kept keep;
        desc.name = to_c(own.name);
        desc.frames = own.frames.data();
        desc.frame_count = own.frames.size();
        desc.durations = same_bytes<const fls_time>(own.durations.data());
        desc.duration_count = own.durations.size();
        desc.direction = static_cast<int>(own.direction);
        desc.repeat = own.repeat;
        desc.loop = own.loop ? same_bytes<const fls_index_range>(&*own.loop) : nullptr;
        desc.markers = keep(vector_of(own.markers, marker_of)).data();
        desc.marker_count = own.markers.size();
        desc.windows = keep(vector_of(own.windows, window_of)).data();
        desc.window_count = own.windows.size();
    });
}

std::vector<Strip> strips_of(const fls_strip* strips, std::size_t count) {
    return vector_of(span_of(strips, count, "strips"), [](const fls_strip& strip) {
        return Strip{from_c(strip.start), from_c(strip.cell), strip.cells, strip.page};
    });
}

MachineDesc machine_of(const fls_machine_desc* desc) {
    return machine_with<MachineDesc>(desc, [](const fls_state_desc& state) {
        return State{from_c(state.name), from_c(state.clip), state.speed};
    });
}

SheetMachine sheet_machine_of(const fls_machine_desc* desc) {
    return machine_with<SheetMachine>(desc, [](const fls_state_desc& state) {
        return SheetState{from_c(state.name), from_c(state.clip_name), state.speed};
    });
}

Emitter emitter_of(const fls_emitter_desc* desc) {
    const fls_emitter_desc all = complete(desc, fls_init_emitter_desc);
    const auto burst_of = [](const fls_burst& burst) { return Burst{burst.particles, time_of(burst.time)}; };
    return {.clip = from_c(all.clip),
            .rate = all.rate,
            .delay = time_of(all.delay),
            .duration = all.duration != FLS_FOREVER ? std::optional<AnyTime>(time_of(all.duration)) : std::nullopt,
            .bursts = vector_of(span_of(all.bursts, all.burst_count, "bursts"), burst_of),
            .warm = all.warm,
            .area = enum_of(all.area, BirthArea::box, "there is no such area"),
            .extent = from_c(all.extent),
            .offset = from_c(all.offset),
            .life = {time_of(all.life.low), time_of(all.life.high)},
            .speed = range_of(all.speed),
            .direction = range_of(all.direction),
            .angle = range_of(all.angle),
            .spin = range_of(all.spin),
            .size = range_of(all.size),
            .gravity = from_c(all.gravity),
            .drag = all.drag,
            .sizes = vector_of(all.sizes, all.size_count, "sizes"),
            .colors = vector_of(all.colors, all.color_count, "colors"),
            .opacities = vector_of(all.opacities, all.opacity_count, "opacities"),
            .fits_clip = all.fits_clip,
            .faces_motion = all.faces_motion,
            .follows = all.follows,
            .additive = all.additive};
}

} // namespace flipsheet::c
