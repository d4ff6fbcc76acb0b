#include "import/fixtures.hpp"
#include "import/skeletons/skeleton_fixtures.hpp"

#include <algorithm>

namespace flipsheet::test {
namespace {

/// 16x20: F's pixels, all G, at (0, 0); ABC/DEF turned clockwise at (10, 0), and the other way at (12, 0).
std::string page() {
    std::string rows = "GGGGGGGGGGDACF../GGGGGGGGGGEBBE../GGGGGGGGGGFCAD..";
    for (int y = 3; y < 20; ++y) {
        rows += "/GGGGGGGGGG......";
    }
    return png(drawing(rows));
}

constexpr const char* hash_json = R"({"frames": {
  "walk_10.png": {"frame": {"x": 10, "y": 0, "w": 3, "h": 2}, "rotated": true, "trimmed": false,
    "spriteSourceSize": {"x": 0, "y": 0, "w": 3, "h": 2}, "sourceSize": {"w": 3, "h": 2}},
  "walk_2.png": {"frame": {"x": 0, "y": 0, "w": 10, "h": 20}, "rotated": false, "trimmed": true,
    "spriteSourceSize": {"x": 6, "y": 4, "w": 10, "h": 20}, "sourceSize": {"w": 40, "h": 32},
    "pivot": {"x": 0.75, "y": 1}}},
 "meta": {"image": "a.png", "size": {"w": 16, "h": 20}, "scale": "2"}}
)";

constexpr const char* phaser_json = R"({"textures": [
  {"image": "a.png", "scale": 1, "frames": [
    {"filename": "walk0", "frame": {"x": 0, "y": 0, "w": 2, "h": 1}},
    {"filename": "walk2", "frame": {"x": 10, "y": 0, "w": 3, "h": 2}, "rotated": true}]},
  {"image": "b.png", "scale": 1, "frames": [
    {"filename": "walk1", "frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "anchor": {"x": 0, "y": 1}}]}]}
)";

constexpr const char* pixi_0_json = R"({"frames": {"first": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}},
 "animations": {"go": ["second", "first", "gone", "second"]},
 "meta": {"image": "a.png", "related_multi_packs": ["pixi-1.json", 7]}}
)";

constexpr const char* pixi_1_json = R"({"frames": {"second": {"frame": {"x": 1, "y": 1, "w": 1, "h": 1}}},
 "animations": {"rest": ["second"]}, "meta": {"image": "b.png", "related_multi_packs": ["pixi-0.json"]}}
)";

constexpr const char* aseprite_json = R"({"frames": {
  "z": {"frame": {"x": 10, "y": 0, "w": 1, "h": 1}, "duration": 30},
  "10": {"frame": {"x": 11, "y": 0, "w": 1, "h": 1}, "duration": 70},
  "2": {"frame": {"x": 12, "y": 0, "w": 1, "h": 1}, "duration": 150}},
 "meta": {"image": "a.png", "scale": "1",
  "frameTags": [{"name": "hit", "from": 1, "to": 2, "direction": "pingpong_reverse", "repeat": "3", "data": "begin"},
                {"name": "hit", "from": 0, "to": 0, "direction": "forward"}],
  "layers": [{"name": "body", "cels": [{"frame": 1, "data": "step"}]}],
  "slices": [{"name": "pivot", "keys": [{"frame": 1, "bounds": {"x": 1, "y": 2, "w": 3, "h": 4}, "pivot": {"x": 1, "y": 1}}]}]}}
)";

constexpr const char* packed_json = R"({"frames": {
  "b": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "index": 1}, "a": {"frame": {"x": 11, "y": 0, "w": 1, "h": 1}, "index": 0}},
 "meta": {"image": "a.png", "flipsheet": {"version": 1, "filter": "smooth", "soft_edges": true,
  "clips": [{"name": "c", "frames": [1, 0], "durations_ms": [12.5, 50], "direction": "reverse", "repeat": 2,
    "loop": {"first": 1, "last": 1}, "markers": [{"name": "m", "index": 1}], "windows": [{"name": "w", "first": 0, "last": 1}]}],
  "boxes": [{"name": "hit", "frame": 1, "x": 1, "y": 2, "w": 3, "h": 4}],
  "sockets": [{"name": "hand", "frame": 0, "x": 0.5, "y": -2}]}}}
)";

constexpr const char* legacy_atlas = R"(a.png
size: 16, 20
format: RGBA8888
filter: Nearest, Nearest
repeat: none
turned
  rotate: true
  xy: 12, 0
  size: 3, 2
  orig: 3, 2
  offset: 0, 0
  index: -1
F
  rotate: false
  xy: 0, 0
  size: 10, 20
  orig: 40, 32
  offset: 6, 8
  index: -1
)";

constexpr const char* current_atlas = R"(a.png
size:16,20
filter:Linear,Linear
walk
index:10
bounds:12,0,3,2
rotate:90
walk
bounds:0,0,10,20
offsets:6,8,40,32
walk
index:0
bounds:10,0,3,2
rotate:270

b.png
pma:true
walk
index:2
bounds:0,0,2,2
rotate:180
split:1,1,1,1
)";

constexpr const char* starling_xml = R"(<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="a.png">
  <!-- a comment -->
  <SubTexture name="jump0000" x="10" y="0" width="2" height="3" rotated="true"/>
  <SubTexture name="run0000" x="0" y="0" width="10" height="20" frameX="-6" frameY="-4" frameWidth="40"
              frameHeight="32" pivotX="7.5" pivotY="30"/>
  <SubTexture name="run0001" width="4" height="4" pivotX="0" pivotY="0"/>
</TextureAtlas>
)";

std::string plist(const std::string& members) {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n" + members +
           "\n</dict>\n</plist>\n";
}

std::string cocos_sheet(int format, const std::string& frames) {
    return plist("<key>frames</key><dict>\n" + frames + "</dict>\n<key>metadata</key><dict><key>format</key><integer>" +
                 std::to_string(format) + "</integer>\n<key>textureFileName</key><string>a.png</string></dict>");
}

constexpr const char* cocos_0 = R"(<key>F</key><dict><key>x</key><real>0</real><key>y</key><integer>0</integer>
  <key>width</key><real>10</real><key>height</key><real>20</real><key>offsetX</key><real>-9</real>
  <key>offsetY</key><real>2</real><key>originalWidth</key><real>-40</real><key>originalHeight</key><real>32</real></dict>)";

constexpr const char* cocos_1 = R"(<key>F</key><dict><key>frame</key><string>{{0, 0}, {10, 20}}</string>
  <key>offset</key><string>{-9, 2}</string><key>sourceSize</key><string>{40, 32}</string></dict>)";

constexpr const char* cocos_2 = R"(
<key>turned</key><dict><key>frame</key><string>{{10,0},{3,2}}</string><key>rotated</key><true/></dict>
<key>odd</key><dict><key>frame</key><string>{{0,0},{10,20}}</string><key>offset</key><string>{-8.5,2}</string>
  <key>rotated</key><false/><key>sourceSize</key><string>{39,32}</string></dict>
<key>rounded</key><dict><key>frame</key><string>{{0,0},{10,20}}</string><key>offset</key><string>{-8,2}</string>
  <key>sourceColorRect</key><string>{{6,4},{10,20}}</string><key>sourceSize</key><string>{39,32}</string></dict>)";

constexpr const char* cocos_3 = R"(
<key>turned</key><dict><key>aliases</key><array><string>alias</string></array>
  <key>textureRect</key><string>{{10,0},{2,3}}</string><key>spriteSize</key><string>{3,2}</string>
  <key>textureRotated</key><true/></dict>
<key>F</key><dict><key>textureRect</key><string>{{0,0},{10,20}}</string><key>spriteSize</key><string>{10,20}</string>
  <key>spriteOffset</key><string>{-9,2}</string><key>spriteSourceSize</key><string>{40,32}</string>
  <key>anchor</key><string>{0.75,0}</string></dict>)";

constexpr const char* cocos_animation_1 = R"(<key>animations</key><dict>
<key>go</key><dict><key>delay</key><real>0.25</real>
  <key>frames</key><array><string>F</string><string>gone</string><string>alias</string></array></dict></dict>)";

constexpr const char* cocos_animation_2 = R"(<key>animations</key><dict>
<key>go</key><dict><key>delayPerUnit</key><real>0.05</real><key>loops</key><integer>3</integer><key>frames</key><array>
  <dict><key>spriteframe</key><string>F</string><key>delayUnits</key><real>0.5</real></dict>
  <dict><key>spriteframe</key><string>alias</string><key>delayUnits</key><integer>2</integer>
    <key>notification</key><dict><key>sound</key><string>step</string><key>dust</key><true/></dict></dict>
</array></dict></dict>
<key>properties</key><dict><key>format</key><integer>2</integer>
  <key>spritesheets</key><array><string>cocos/3.plist</string></array></dict>)";

constexpr const char* godot_tres = R"([gd_resource type="SpriteFrames" format=3 uid="uid://c1"]

[ext_resource type="Texture2D" path="res://a.png" id="1_a"]
[ext_resource type="Texture2D" path="res://b.png" id="2_b"]
[ext_resource type="Texture2D" path="part.tres" id="3_c"]

[sub_resource type="AtlasTexture" id="F"]
atlas = ExtResource("1_a")
region = Rect2(0, 0, 10.5, 20)
margin = Rect2(6, 4, 30, 12)

; The corner of F's pixels, with some of its margin.
[sub_resource type="AtlasTexture" id="corner"]
atlas = SubResource("F")
region = Rect2(5, 3, 3, 2)

[resource]
metadata/notes = Array[String](["a]", "\"b\""])
animations = [{
"frames": [{
"duration": 1.0,
"texture": SubResource("F")
}, {
"duration": 2.5,
"texture": null
}, {
"duration": 1.0,
"texture": SubResource("corner")
}],
"loop": false,
"name": &"caf\u00e9",
"speed": 10.0
}, {
"frames": [ExtResource("2_b"), ExtResource("3_c"), SubResource("F")],
"loop": 2,
"name": &"bounce",
"speed": 4.0
}, {
"frames": [],
"loop": true,
"name": &"default",
"speed": 5.0
}]
)";

constexpr const char* godot_part = R"([gd_resource type="AtlasTexture" format=3]
[ext_resource type="Texture2D" path="res://b.png" id="1"]
[resource]
atlas = ExtResource("1")
region = Rect2(1, 0, 1, 0)
)";

constexpr const char* godot_3_scene = R"([gd_scene load_steps=3 format=2]
[ext_resource path="res://b.png" type="Texture" id=1]
[sub_resource type="SpriteFrames" id=1]
animations = [ { "frames": [ ExtResource( 1 ) ], "loop": true, "name": "idle", "speed": 5.0 } ]
[node name="Hero" type="AnimatedSprite" groups=["a"]]
frames = SubResource( 1 )
points = PoolVector2Array( 1, 2, -3e-05, inf )
keys = { 1: Color( 1, 1, 1, 1 ), "k": Object(InputEventKey,"device":0) }
)";

std::string layered_aseprite() {
    using namespace ase;
    return file({.canvas = {4, 2}, .flags = 3},
                {{{tileset({2, 2}, drawing("../../AB/CD")), layer({.name = "group", .type = 1, .opacity = 200}),
                   layer({.name = "body", .level = 1}), layer({.name = "tint", .level = 1, .blend = 12, .opacity = 99}),
                   layer({.name = "tiles", .type = 2}), tags({{"go", 0, 1, 2, 3}}), user_data("begin"),
                   cel({.layer = 1}, drawing("AB/CD")), user_data("step"),
                   raw_cel({.layer = 2, .at = {-1, 0}, .z_index = 1}, {2, 1}, rgba_bytes(drawing("EF"))),
                   tilemap_cel({.layer = 3, .at = {2, 0}}, {2, 1}, {0xA0000001, 0}),
                   slice("hand", {{0, 1, 0, 2, 2, 1, 1}, {1, 0, 0, 0, 0, 0, 0}})}},
                 {{linked_cel({.layer = 1, .at = {1, 1}}, 0)}, 70}});
}

std::string indexed_aseprite() {
    using namespace ase;
    return file({.canvas = {2, 1}, .depth = 8, .transparent_index = 2},
                {{{old_palette("AB"), palette("ABC"), layer({.flags = 9}), layer(),
                   raw_cel({}, {2, 1}, little(1, {0, 2})), raw_cel({.layer = 1}, {2, 1}, little(1, {2, 1}))}}});
}

Archive make_fixtures() {
    const Image small = drawing("AB/CD");
    Archive files{
        {"json/hash.json", hash_json},
        {"json/phaser.json", phaser_json},
        {"json/pixi-0.json", pixi_0_json},
        {"json/pixi-1.json", pixi_1_json},
        {"json/aseprite.json", aseprite_json},
        {"json/packed.json", packed_json},
        {"libgdx/legacy.atlas", legacy_atlas},
        {"libgdx/current.atlas", current_atlas},
        {"starling/atlas.xml", starling_xml},
        {"cocos/0.plist", cocos_sheet(0, cocos_0)},
        {"cocos/1.plist", cocos_sheet(1, cocos_1)},
        {"cocos/2.plist", cocos_sheet(2, cocos_2)},
        {"cocos/3.plist", cocos_sheet(3, cocos_3)},
        {"cocos/animation-1.plist", plist(cocos_animation_1)},
        {"cocos/animation-2.plist", plist(cocos_animation_2)},
        {"godot/project.godot", "config_version=5\n"},
        {"godot/frames.tres", godot_tres},
        {"godot/part.tres", godot_part},
        {"godot/scene.tscn", godot_3_scene},
        {"dragonbones/arm_ske.json", dragonbones_json},
        {"dragonbones/arm_tex.json", dragonbones_atlas},
        {"dragonbones/old.json", dragonbones_old_json},
        {"spriter/arm.scml", spriter_xml},
        {"aseprite/layered.ase", layered_aseprite()},
        {"aseprite/indexed.ase", indexed_aseprite()},
        {"gif/moving.gif", gif({3, 2}, {{"AB./CDE"}, {"F", {1, 0}, 5, 3}, {"G/A", {2, 0}, 0, 2, true}, {"."}}, 2)},
        {"image/rgba.png", png(small)},
        {"image/indexed.png", png({.size = {2, 1},
                                   .depth = 1,
                                   .color_type = 3,
                                   .rows = little(1, {0, 0x40}),
                                   .chunks = png_chunk("PLTE", "abcdef") + png_chunk("tRNS", "\x07")})},
        {"image/small.bmp", bmp(small)},
        {"image/small.tga", tga(small)},
        {"image/small.jpg", jpeg(small)},
    };
    for (const std::string folder : {"json", "libgdx", "starling", "cocos", "godot", "dragonbones", "spriter"}) {
        files[folder + "/a.png"] = page();
        files[folder + "/b.png"] = png(small);
    }
    return files;
}

} // namespace

LoadOptions reading(Archive archive, LoadOptions options) {
    options.read = [files = std::move(archive)](const std::filesystem::path& path) {
        const std::u8string name = path.generic_u8string();
        const auto found = files.find({name.begin(), name.end()});
        if (found == files.end()) {
            return std::optional<std::vector<std::byte>>();
        }
        const std::span<const std::byte> bytes = std::as_bytes(std::span(found->second));
        return std::optional(std::vector(bytes.begin(), bytes.end()));
    };
    return options;
}

const Archive& fixtures() {
    static const Archive files = make_fixtures();
    return files;
}

} // namespace flipsheet::test
