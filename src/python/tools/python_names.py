"""Where the Python package departs from the C API, mostly to have the names and the defaults of C++."""

# The class that gets the `fls_scene_` functions of a header, where that is not Scene.
CLASS_OF_HEADER = {"text": "Typesetter", "maps": "MapView", "skeletons": "Poser", "assets": "Assets"}
# The parameter that such a class supplies by itself.
OWN_SHEET = {"Typesetter": "font", "MapView": "map"}

TYPES = {
    "fls_play_desc": "Play", "fls_tween_desc": "Tween", "fls_text_desc": "TextStyle", "fls_panel_desc": "Panel",
    "fls_mesh_desc": "Mesh", "fls_trail_desc": "Trail", "fls_layer_desc": "Layer", "fls_state_desc": "State",
    "fls_transition_desc": "Transition", "fls_emitter_desc": "Emitter", "fls_lighting_desc": "Lighting",
    "fls_map_layer_desc": "MapLayerOptions", "fls_cell": "Point", "fls_matrix": "Mat4", "fls_ease_curve": "Ease",
    "fls_property": "MapProperty", "fls_result": "ErrorCode",
}

# A function whose name ends in `_with` also takes the place of the one without.
FUNCTIONS = {
    "fls_scene_box_corners": "box", "fls_scene_spawn_text": "spawn", "fls_scene_measure_text": "measure",
    "fls_scene_load_sheet": "load", "fls_scene_replace_map": "replace", "fls_scene_rebuild_map": "rebuild",
    "fls_scene_map_info": "info", "fls_scene_map_to_world": "to_world", "fls_scene_map_scene_layer": "scene_layer",
    "fls_scene_map_sprites": "sprites", "fls_scene_map_objects": "objects", "fls_sheet_level": "map",
    "fls_sheet_level_position": "position", "fls_renderer_compile_material": "add_material",
    # The classes that are written by hand call these.
    "fls_scene_play": "_play", "fls_scene_play_named": "_play_named", "fls_scene_load_map": "_load_map",
    "fls_scene_restore": "_restore", "fls_crowd_at": "_at",
}

# They call these through the declarations.
BY_HAND = {
    "fls_scene_create", "fls_scene_destroy", "fls_scene_snapshot", "fls_scene_spawn_many", "fls_scene_get_positions",
    "fls_scene_add_font", "fls_scene_add_map", "fls_sheet_destroy", "fls_crowd_create", "fls_crowd_destroy",
    "fls_renderer_create_with", "fls_renderer_destroy", "fls_renderer_recover", "fls_renderer_read_target",
    "fls_version", "fls_last_result", "fls_last_error", "fls_next_warning",
}

# Exceptions take the place of the first four, and the rest are short cuts for what other functions do.
LEFT_OUT = {
    "fls_scene_result", "fls_scene_error", "fls_renderer_result", "fls_renderer_error", "fls_scene_box",
    "fls_scene_load_sheet_from_memory", "fls_scene_add_solid_sheet", "fls_scene_load_font", "fls_scene_load_grid_font",
    "fls_renderer_add_material",
}

FIELDS = {"fls_load_desc.frame_ticks": "frame_duration", "fls_event.name": "marker"}
# This field and the next are one `fls_size`.
SIZES = {"fls_camera.width": "viewport", "fls_load_desc.cell_width": "cell"}
HIDDEN_FIELDS = {"struct_size", "reserved", "fls_tween_desc.properties"}

# Of the fields of values, which are otherwise zero.
FIELD_DEFAULTS = {
    "fls_color.a": "255", "fls_camera.zoom": "1", "fls_transform.scale": "Vec2(1, 1)", "fls_strip.cells": "1",
    "fls_tile.frame": "-1",
    "fls_condition.compare": "Compare.not_equal", "fls_line.color": "Color(255, 255, 255)",
}
# Further methods of values.
METHODS = {
    "fls_tile": "def __bool__(self) -> bool: return self.frame >= 0",
    "fls_vec2": """\
def __add__(self, other: Sequence[float]) -> Vec2:  # type: ignore[override]
    return Vec2(self.x + other[0], self.y + other[1])
def __radd__(self, other: Sequence[float]) -> Vec2: return self + other
def __sub__(self, other: Sequence[float]) -> Vec2: return Vec2(self.x - other[0], self.y - other[1])
def __rsub__(self, other: Sequence[float]) -> Vec2: return -self + other
def __mul__(self, factor: float) -> Vec2:  # type: ignore[override]
    return Vec2(self.x * factor, self.y * factor)
def __rmul__(self, factor: float) -> Vec2:  # type: ignore[override]
    return self * factor
def __neg__(self) -> Vec2: return self * -1""",
}
# What a comment says of C, and what is true of Python.
WORDING = {
    r",? as many as fit\. Returns how many there are": "", r"^(Writes|Fills in a description with)": "Gives",
    r"(^Gives.*)Returns false": r"\1None", r" `\w+` may be null\.| Either description may be null\.": "",
    r" Returns[^.]* on failure\.| Like each call that makes.*| (It is|Its lists are) valid until.*": "",
    r"With (a )?null": "With None", r"`fls_(scene_|crowd_)?": "`",
    r" There are `FLS_TICKS_PER_SECOND` in a second\.": "", r"\bticks\b": "seconds", r"`FLS_FOREVER`": "infinite",
}

# Of parameters, by their names, or by those of their functions too.
PARAMETER_DEFAULTS = {
    "first_layer": "-2**31", "last_layer": "2**31 - 1", "weight": "1", "interpolation": "1", "lifetime": "math.inf",
    "restore": "False", "linear": "False", "repeat": "False", "closed": "False", "bottom_up": "False", "y": "False",
    "y_up": "False", "yoyo": "False", "proportional": "False", "spacing": "0", "edge": "Edge.clamp", "style": "None",
    "border": "Color()", "fls_scene_queue.speed": "1", "fls_scene_tween_sequence.repeat": "1",
    "fls_circle_mesh.width": "None", "fls_renderer_draw_lines.target": "0",
}
