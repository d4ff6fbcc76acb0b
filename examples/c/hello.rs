//! Plays a clip through the C API, with no window. It declares by hand what it uses; bindgen would declare it all.
//! From flipsheet's folder: rustc examples/c/hello.rs -L build/release/src/c

use std::ffi::{c_char, c_int, c_void, CStr};
use std::mem::{size_of, MaybeUninit};
use std::ptr::null;

const TICKS_PER_SECOND: i64 = 705_600_000;

#[repr(C)]
#[derive(Clone, Copy, Default)]
struct Id(u32, u32);

#[repr(C)]
struct Vec2 {
    x: f32,
    y: f32,
}

/// It ends at `struct_size`, so the library gives all later fields their defaults.
#[repr(C)]
struct SpriteDesc {
    clip: Id,
    machine: Id,
    sheet: Id,
    user: u64,
    play: [u64; 6],
    position: Vec2,
    scale: Vec2,
    rotation_depth_height: [f32; 3],
    tint: [u8; 4],
    frame_layer_group: [i32; 3],
    flags: [bool; 5],
    struct_size: u32,
}

#[link(name = "flipsheet_c")]
extern "C" {
    fn fls_last_error() -> *const c_char;
    fn fls_init_sprite_desc(desc: *mut SpriteDesc, size: usize);
    fn fls_scene_create(desc: *const c_void) -> *mut c_void;
    fn fls_scene_destroy(scene: *mut c_void);
    fn fls_scene_load_sheet(scene: *mut c_void, path: *const c_char, desc: *const c_void, sheet: *mut Id) -> c_int;
    fn fls_scene_clip(scene: *mut c_void, sheet: Id, name: *const c_char) -> Id;
    fn fls_scene_spawn(scene: *mut c_void, desc: *const SpriteDesc) -> Id;
    fn fls_scene_update(scene: *mut c_void, ticks: i64) -> c_int;
    fn fls_scene_frame(scene: *mut c_void, sprite: Id) -> i32;
    fn fls_scene_position(scene: *mut c_void, sprite: Id) -> Vec2;
}

fn main() {
    unsafe {
        let scene = fls_scene_create(null());
        let mut sheet = Id::default();
        if fls_scene_load_sheet(scene, "examples/art/fox.json\0".as_ptr().cast(), null(), &mut sheet) != 0 {
            panic!("{}", CStr::from_ptr(fls_last_error()).to_string_lossy());
        }
        let mut desc = MaybeUninit::<SpriteDesc>::uninit();
        fls_init_sprite_desc(desc.as_mut_ptr(), size_of::<SpriteDesc>());
        let mut desc = desc.assume_init();
        desc.clip = fls_scene_clip(scene, sheet, "walk_right\0".as_ptr().cast());
        desc.position.x = 10.0;
        let fox = fls_scene_spawn(scene, &desc);
        fls_scene_update(scene, TICKS_PER_SECOND / 5);
        let (frame, position) = (fls_scene_frame(scene, fox), fls_scene_position(scene, fox));
        println!("frame {frame} at x = {}", position.x);
        fls_scene_destroy(scene);
    }
}
