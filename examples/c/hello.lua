-- luajit examples/c/hello.lua LIBRARY, from flipsheet's folder: plays a clip through the C API, with no window.
local ffi = require("ffi")

-- LuaJIT has the standard types already, and needs the rest of the header as the preprocessor leaves it.
local preprocessor = io.popen("cat include/flipsheet/c/base.h include/flipsheet/flipsheet.h | grep -v '#include <std' "
    .. "| cc -E -P -Iinclude -xc -")
ffi.cdef(preprocessor:read("*a"))
preprocessor:close()
local fls = ffi.load(arg[1])
local ticks_per_second = 705600000

local scene = ffi.gc(fls.fls_scene_create(nil), fls.fls_scene_destroy)
local sheet = ffi.new("fls_sheet_id")
if fls.fls_scene_load_sheet(scene, "examples/art/fox.json", nil, sheet) ~= fls.FLS_OK then
    error(ffi.string(fls.fls_last_error()))
end

local desc = ffi.new("fls_sprite_desc")
fls.fls_init_sprite_desc(desc, ffi.sizeof(desc))
desc.clip = fls.fls_scene_clip(scene, sheet, "walk_right")
desc.position.x = 10
local fox = fls.fls_scene_spawn(scene, desc)
fls.fls_scene_update(scene, ticks_per_second / 5)
print(("frame %d at x = %g"):format(fls.fls_scene_frame(scene, fox), fls.fls_scene_position(scene, fox).x))

fls.fls_scene_clip(scene, sheet, "wakl")
print(ffi.string(fls.fls_last_error()))
