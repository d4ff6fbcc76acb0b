#pragma once

namespace flipsheet::test {

/// An arm of two bones, 10 px each, at 10 frames a second. Its atlas is that of `dragonbones_atlas`.
inline constexpr const char* dragonbones_json = R"({"name": "arm", "version": "5.5", "frameRate": 10, "armature": [
 {"name": "arm", "bone": [{"name": "lower", "parent": "upper", "length": 10, "transform": {"x": 10}},
   {"name": "upper", "length": 10}, {"name": "hand", "parent": "lower", "transform": {"x": 10}},
   {"name": "goal", "transform": {"x": 10, "y": 10}}],
  "slot": [{"name": "skin", "parent": "upper", "color": {"aM": 40}}, {"name": "flag", "parent": "upper"},
   {"name": "hit", "parent": "hand"}, {"name": "held", "parent": "hand", "displayIndex": -1, "blendMode": "add"}],
  "ik": [{"name": "grab", "bone": "lower", "target": "goal", "chain": 1, "weight": 0}],
  "skin": [{"name": "", "slot": [{"name": "skin", "display": [{"name": "F"}, {"name": "x", "path": "turned", "pivot": {"x": 0, "y": 0}}]},
    {"name": "flag", "display": [{"name": "flag", "path": "F", "type": "mesh", "vertices": [0, 0, 20, 0, 20, 5], "uvs": [0, 0, 1, 0, 1, 1],
      "triangles": [0, 1, 2], "weights": [1, 1, 1, 1, 0, 1, 2, 0, 0.5, 1, 0.5], "slotPose": [1, 0, 0, 1, 0, 0],
      "bonePose": [0, 1, 0, 0, 1, 10, 0, 1, 1, 0, 0, 1, 0, 0]}]},
    {"name": "hit", "display": [{"name": "fist", "type": "boundingBox", "width": 4, "height": 2}]},
    {"name": "held", "display": [{"name": "spark", "type": "armature"}]}]},
   {"name": "other", "slot": [{"name": "flag", "display": [{"name": "copy", "path": "turned", "type": "mesh", "share": "flag"}]}]}],
  "animation": [{"name": "wave", "duration": 10, "playTimes": 0,
    "frame": [{"duration": 3}, {"duration": 7, "events": [{"name": "up"}], "sound": "swish"}],
    "bone": [{"name": "lower", "rotateFrame": [{"duration": 5, "tweenEasing": 0}, {"duration": 5, "tweenEasing": 0, "rotate": 90}]}],
    "slot": [{"name": "skin", "displayFrame": [{"duration": 5}, {"value": 1}]},
     {"name": "held", "displayFrame": [{"duration": 6, "value": -1}, {"actions": [{"gotoAndPlay": "fly"}]}]}],
    "zOrder": {"frame": [{"duration": 9}, {"zOrder": [0, 1]}]},
    "ffd": [{"name": "flag", "slot": "flag", "frame": [{"offset": 1, "vertices": [-3]}]}]},
   {"name": "grab", "ik": [{"name": "grab", "frame": [{"bendPositive": false}]}]}]},
 {"name": "spark", "bone": [{"name": "b"}], "slot": [{"name": "s", "parent": "b"}],
  "skin": [{"slot": [{"name": "s", "display": [{"name": "turned"}]}]}],
  "animation": [{"name": "sit"}, {"name": "fly", "duration": 10,
    "bone": [{"name": "b", "translateFrame": [{"duration": 10, "curve": [0.5, 0.5, 0.5, 0.5]}, {"x": 50}]}]}]}]}
)";

inline constexpr const char* dragonbones_atlas = R"({"imagePath": "a.png", "SubTexture": [
 {"name": "F", "x": 0, "y": 0, "width": 10, "height": 20, "frameX": -6, "frameY": -4, "frameWidth": 40, "frameHeight": 32},
 {"name": "turned", "x": 10, "y": 0, "width": 2, "height": 3, "rotated": true}]}
)";

inline constexpr const char* dragonbones_old_json = R"({"name": "arm", "version": "4.5", "frameRate": 10, "armature": [
 {"name": "old", "bone": [{"name": "b", "transform": {"x": 1}}, {"name": "hand", "parent": "b", "transform": {"x": 10}}],
  "slot": [{"name": "s", "parent": "b"}], "skin": [{"slot": [{"name": "s", "display": [{"name": "F"}]}]}],
  "animation": [{"name": "spin", "duration": 10, "bone": [{"name": "b", "frame": [
     {"duration": 10, "tweenEasing": 0, "tweenRotate": -1, "event": "off"}, {"transform": {"y": 8, "skX": 90, "skY": 90, "scX": 3}}]}],
    "slot": [{"name": "s", "frame": [{"duration": 5, "tweenEasing": null, "color": {"rM": 0}}, {"displayIndex": -1}]}]}]}]}
)";

inline constexpr const char* spriter_xml = R"(<?xml version="1.0" encoding="UTF-8"?>
<spriter_data scml_version="1.0">
 <folder id="0"><file id="0" name="/a.png" pivot_x="0.5" pivot_y="0"/><file id="1" name="b.png"/>
  <file id="2" name="sounds/clang.wav" type="sound"/><file id="3" name="unused.png"/></folder>
 <entity id="0" name="arm"><obj_info name="hit" type="box" w="4" h="2"/>
  <character_map id="0" name="small"><map folder="0" file="0" target_folder="0" target_file="1"/></character_map>
  <animation id="0" name="wave" length="1000"><mainline>
    <key id="0"><bone_ref id="0" timeline="0" key="0"/><object_ref id="0" parent="0" timeline="1" key="0" z_index="1"/>
     <object_ref id="1" parent="0" timeline="2" key="0" z_index="0"/><object_ref id="2" parent="0" timeline="3" key="0"/></key>
    <key id="1" time="800"><object_ref id="0" timeline="1" key="0"/></key></mainline>
   <timeline id="0" name="upper" object_type="bone"><key id="0" spin="-1"><bone angle="0" a="0.5"/></key>
    <key id="1" time="500"><bone angle="270" a="0.5"/></key></timeline>
   <timeline id="1" name="skin"><key id="0"><object folder="0" file="0" x="10" y="3"/></key></timeline>
   <timeline id="2" name="hit" object_type="box"><key id="0"><object x="20" pivot_x="0.5" pivot_y="0.5"/></key></timeline>
   <timeline id="3" name="hand" object_type="point"><key id="0"><object x="20"/></key></timeline>
   <eventline id="0" name="up"><key id="0" time="310"/></eventline>
   <soundline id="0"><key id="0" time="20"><object folder="0" file="2"/></key></soundline>
  </animation></entity>
 <entity id="1" name="second"/>
</spriter_data>
)";

} // namespace flipsheet::test
