// Other languages repeat these layouts by hand, so they never change. These are those of 64-bit platforms.

#include <flipsheet/flipsheet.h>

#include <gtest/gtest.h>

#include <vector>

namespace {

TEST(CLayout, EachStructHasItsPinnedOffsetsAndSize) {
    if (sizeof(void*) != 8) {
        GTEST_SKIP() << "the layouts are pinned for 64-bit pointers";
    }
    using Numbers = std::vector<std::size_t>;
    const std::vector<std::pair<Numbers, Numbers>> layouts{
        {{offsetof(fls_tween_id, sprite), offsetof(fls_tween_id, number), sizeof(fls_tween_id)}, {0, 8, 12}},
        {{offsetof(fls_vec2, x), offsetof(fls_vec2, y), sizeof(fls_vec2)}, {0, 4, 8}},
        {{offsetof(fls_cell, x), offsetof(fls_cell, y), sizeof(fls_cell)}, {0, 4, 8}},
        {{offsetof(fls_bounds, low), offsetof(fls_bounds, high), sizeof(fls_bounds)}, {0, 8, 16}},
        {{offsetof(fls_color, r), offsetof(fls_color, g), offsetof(fls_color, b), offsetof(fls_color, a),
          sizeof(fls_color)},
         {0, 1, 2, 3, 4}},
        {{offsetof(fls_scene_desc, y_up), sizeof(fls_scene_desc)}, {0, 1}},
        {{offsetof(fls_load_desc, cell_width), offsetof(fls_load_desc, cell_height), offsetof(fls_load_desc, margin),
          offsetof(fls_load_desc, spacing), offsetof(fls_load_desc, frame_ticks), sizeof(fls_load_desc)},
         {0, 4, 8, 12, 16, 24}},
        {{offsetof(fls_layer_desc, blend), offsetof(fls_layer_desc, order), offsetof(fls_layer_desc, parallax),
          offsetof(fls_layer_desc, fixed_to_screen), sizeof(fls_layer_desc)},
         {0, 4, 8, 16, 20}},
        {{offsetof(fls_play_desc, speed), offsetof(fls_play_desc, offset), offsetof(fls_play_desc, paused),
          offsetof(fls_play_desc, despawn_at_end), offsetof(fls_play_desc, keep_phase),
          offsetof(fls_play_desc, in_step), sizeof(fls_play_desc)},
         {0, 8, 16, 17, 18, 19, 24}},
        {{offsetof(fls_sprite_desc, clip),          offsetof(fls_sprite_desc, machine),
          offsetof(fls_sprite_desc, sheet),         offsetof(fls_sprite_desc, user),
          offsetof(fls_sprite_desc, play),          offsetof(fls_sprite_desc, position),
          offsetof(fls_sprite_desc, scale),         offsetof(fls_sprite_desc, rotation),
          offsetof(fls_sprite_desc, depth),         offsetof(fls_sprite_desc, height),
          offsetof(fls_sprite_desc, tint),          offsetof(fls_sprite_desc, frame),
          offsetof(fls_sprite_desc, layer),         offsetof(fls_sprite_desc, group),
          offsetof(fls_sprite_desc, flip_x),        offsetof(fls_sprite_desc, flip_y),
          offsetof(fls_sprite_desc, visible),       offsetof(fls_sprite_desc, report_loops),
          offsetof(fls_sprite_desc, report_states), sizeof(fls_sprite_desc)},
         {0, 8, 16, 24, 32, 56, 64, 72, 76, 80, 84, 88, 92, 96, 100, 101, 102, 103, 104, 112}},
        {{offsetof(fls_array, data), offsetof(fls_array, stride), sizeof(fls_array)}, {0, 8, 16}},
        {{offsetof(fls_sprite_arrays, positions), offsetof(fls_sprite_arrays, scales),
          offsetof(fls_sprite_arrays, rotations), offsetof(fls_sprite_arrays, flips_x),
          offsetof(fls_sprite_arrays, flips_y), offsetof(fls_sprite_arrays, tints), offsetof(fls_sprite_arrays, depths),
          offsetof(fls_sprite_arrays, headings), sizeof(fls_sprite_arrays)},
         {0, 16, 32, 48, 64, 80, 96, 112, 128}},
        {{offsetof(fls_panel_desc, size), offsetof(fls_panel_desc, borders), offsetof(fls_panel_desc, crop),
          offsetof(fls_panel_desc, tile_edges), offsetof(fls_panel_desc, tile_center), sizeof(fls_panel_desc)},
         {0, 8, 24, 40, 41, 44}},
        {{offsetof(fls_attach_desc, socket), offsetof(fls_attach_desc, offset), offsetof(fls_attach_desc, scale),
          offsetof(fls_attach_desc, rotation), offsetof(fls_attach_desc, order), offsetof(fls_attach_desc, inherit),
          offsetof(fls_attach_desc, share_clock), sizeof(fls_attach_desc)},
         {0, 8, 16, 24, 28, 32, 36, 40}},
        {{offsetof(fls_tween_desc, duration),       offsetof(fls_tween_desc, delay),
          offsetof(fls_tween_desc, name),           offsetof(fls_tween_desc, properties),
          offsetof(fls_tween_desc, position),       offsetof(fls_tween_desc, scale),
          offsetof(fls_tween_desc, rotation),       offsetof(fls_tween_desc, tint),
          offsetof(fls_tween_desc, opacity),        offsetof(fls_tween_desc, flash),
          offsetof(fls_tween_desc, depth),          offsetof(fls_tween_desc, height),
          offsetof(fls_tween_desc, letters),        offsetof(fls_tween_desc, custom),
          offsetof(fls_tween_desc, ease),           offsetof(fls_tween_desc, steps),
          offsetof(fls_tween_desc, bezier),         offsetof(fls_tween_desc, repeat),
          offsetof(fls_tween_desc, shakes),         offsetof(fls_tween_desc, yoyo),
          offsetof(fls_tween_desc, relative),       offsetof(fls_tween_desc, with_previous),
          offsetof(fls_tween_desc, despawn_at_end), sizeof(fls_tween_desc)},
         {0, 8, 16, 24, 28, 36, 44, 48, 52, 56, 60, 64, 68, 72, 88, 92, 96, 112, 116, 120, 121, 122, 123, 128}},
        {{offsetof(fls_event, sprite), offsetof(fls_event, clip), offsetof(fls_event, user), offsetof(fls_event, count),
          offsetof(fls_event, first), offsetof(fls_event, last), offsetof(fls_event, name), offsetof(fls_event, kind),
          offsetof(fls_event, tween), sizeof(fls_event)},
         {0, 8, 16, 24, 32, 40, 48, 56, 60, 64}},
        {{offsetof(fls_query_desc, box), offsetof(fls_query_desc, first_layer), offsetof(fls_query_desc, last_layer),
          sizeof(fls_query_desc)},
         {0, 8, 12, 16}},
        {{offsetof(fls_color_span, begin), offsetof(fls_color_span, end), offsetof(fls_color_span, color),
          sizeof(fls_color_span)},
         {0, 8, 16, 24}},
        {{offsetof(fls_text_desc, colors), offsetof(fls_text_desc, color_count), offsetof(fls_text_desc, width),
          offsetof(fls_text_desc, align), offsetof(fls_text_desc, pivot), offsetof(fls_text_desc, letter_spacing),
          offsetof(fls_text_desc, line_spacing), sizeof(fls_text_desc)},
         {0, 8, 16, 20, 24, 32, 36, 40}},
        {{offsetof(fls_map_desc, level), offsetof(fls_map_desc, sorted_layer), offsetof(fls_map_desc, position),
          offsetof(fls_map_desc, first_layer), offsetof(fls_map_desc, sorted_scene_layer),
          offsetof(fls_map_desc, group), sizeof(fls_map_desc)},
         {0, 8, 16, 24, 28, 32, 40}},
        {{offsetof(fls_map_object, name), offsetof(fls_map_object, type), offsetof(fls_map_object, position),
          offsetof(fls_map_object, size), offsetof(fls_map_object, pivot), offsetof(fls_map_object, rotation),
          offsetof(fls_map_object, frame), sizeof(fls_map_object)},
         {0, 8, 16, 24, 32, 40, 44, 48}},
        {{offsetof(fls_property, number), offsetof(fls_property, text), offsetof(fls_property, color),
          sizeof(fls_property)},
         {0, 8, 16, 24}},
        {{offsetof(fls_camera, width), offsetof(fls_camera, height), offsetof(fls_camera, center),
          offsetof(fls_camera, zoom), offsetof(fls_camera, rotation), offsetof(fls_camera, whole_pixels),
          sizeof(fls_camera)},
         {0, 4, 8, 16, 20, 24, 28}},
        {{offsetof(fls_draw_desc, matrix), offsetof(fls_draw_desc, camera), offsetof(fls_draw_desc, first_layer),
          offsetof(fls_draw_desc, last_layer), offsetof(fls_draw_desc, view), offsetof(fls_draw_desc, target),
          sizeof(fls_draw_desc)},
         {0, 8, 36, 40, 44, 48, 56}},
        {{offsetof(fls_draw_stats, quads), offsetof(fls_draw_stats, bytes_uploaded),
          offsetof(fls_draw_stats, draw_calls), sizeof(fls_draw_stats)},
         {0, 8, 16, 24}},
    };
    for (const auto& [actual, pinned] : layouts) {
        EXPECT_EQ(actual, pinned);
    }
}

} // namespace
