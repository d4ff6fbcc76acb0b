#pragma once

#include "import/fixtures.hpp"

namespace flipsheet::test {

/// A map of 2x2 cells, with the tileset of the other fixtures, around some layers.
inline std::string tmx_around(const std::string& layers, const std::string& attributes = "") {
    return R"(<map width="2" height="2" tilewidth="2" tileheight="2" )" + attributes +
           ">\n<tileset firstgid=\"1\" source=\"sets/ground.tsx\"/>\n" + layers + "\n</map>\n";
}

/// The gids 1, 0, 2 turned clockwise, and 3, in base64, by their compression.
inline const Archive& packed_cells() {
    static const Archive cells{{"", "AQAAAAAAAAACAACgAwAAAA=="},
                               {"zlib", "eJxjZIAAJgaGBcxAGgADXACn"},
                               {"gzip", "H4sIAAAAAAACA2NkgAAmBoYFzEAaAMHtZGIQAAAA"},
                               {"zstd", "KLUv/SAQgQAAAQAAAAAAAAACAACgAwAAAA=="}};
    return cells;
}

inline std::string packed_layer(const std::string& compression, const std::string& text) {
    return R"(<layer><data encoding="base64" compression=")" + compression + "\">\n " + text + "\n</data></layer>";
}

inline constexpr std::string_view tmx_fixture = R"(<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" renderorder="left-up" width="2" height="2" tilewidth="2" tileheight="2"
     class="cave" backgroundcolor="#102030" parallaxoriginx="5">
 <properties>
  <property name="title">two
lines</property>
  <property name="lives" type="int" value="3"/>
  <property name="dark" type="bool" value="true"/>
  <property name="fog" type="color" value="#80ff0000"/>
  <property name="boss" type="class" propertytype="Enemy">
   <properties><property name="speed" type="float" value="1.5"/></properties>
  </property>
  <property name="waves" type="list"><item type="int" value="4"/></property>
 </properties>
 <tileset firstgid="1" source="sets/ground.tsx"/>
 <tileset firstgid="10" name="props" objectalignment="top">
  <tile id="7" x="1" y="0" width="2" height="1"><image source="../art/sky.png"/></tile>
 </tileset>
 <imagelayer name="sky" repeatx="1"><image source="../art/sky.png" trans="41651b"/></imagelayer>
 <group name="near" offsetx="3" opacity="0.5" tintcolor="#ff8000" parallaxx="0.5" visible="0">
  <properties><property name="solid" type="bool" value="true"/></properties>
  <layer name="floor" width="2" height="2" offsetx="1" offsety="-2" opacity="0.5" tintcolor="#8080ff" parallaxx="0.5">
   <data encoding="csv">
1,0,
2684354562,17
</data>
  </layer>
 </group>
 <objectgroup name="things">
  <object id="1" template="sets/chest.tx" x="1" y="9">
   <properties><property name="gold" type="int" value="50"/></properties>
  </object>
  <object id="2" name="path" x="1" y="2" rotation="90"><polyline points="0,0 4,-2.5"/></object>
  <object id="3" gid="2147483665" x="0" y="3"/>
  <object id="4" x="0" y="4" width="6" height="2"><ellipse/></object>
  <object id="5" x="0" y="5"><text>a &lt;b&gt;</text></object>
 </objectgroup>
</map>
)";

inline constexpr std::string_view tmj_fixture =
    R"({"type": "map", "orientation": "orthogonal", "renderorder": "left-up",
 "width": 2, "height": 2, "tilewidth": 2, "tileheight": 2,
 "class": "cave", "backgroundcolor": "#102030", "parallaxoriginx": 5,
 "properties": [
  {"name": "title", "type": "string", "value": "two\nlines"},
  {"name": "lives", "type": "int", "value": 3},
  {"name": "dark", "type": "bool", "value": true},
  {"name": "fog", "type": "color", "value": "#80ff0000"},
  {"name": "boss", "type": "class", "propertytype": "Enemy", "value": {"speed": 1.5}},
  {"name": "waves", "type": "list", "value": [{"type": "int", "value": 4}]}],
 "tilesets": [
  {"firstgid": 1, "source": "ground.tsj"},
  {"firstgid": 10, "name": "props", "objectalignment": "top",
   "tiles": [{"id": 7, "x": 1, "y": 0, "width": 2, "height": 1, "image": "../art/sky.png"}]}],
 "layers": [
  {"type": "imagelayer", "name": "sky", "repeatx": true, "image": "../art/sky.png", "transparentcolor": "#41651b"},
  {"type": "group", "name": "near", "offsetx": 3, "opacity": 0.5, "tintcolor": "#ff8000", "parallaxx": 0.5,
   "visible": false, "properties": [{"name": "solid", "type": "bool", "value": true}],
   "layers": [{"type": "tilelayer", "name": "floor", "width": 2, "height": 2, "offsetx": 1, "offsety": -2,
               "opacity": 0.5, "tintcolor": "#8080ff", "parallaxx": 0.5, "data": [1, 0, 2684354562, 17]}]},
  {"type": "objectgroup", "name": "things", "objects": [
   {"id": 1, "template": "chest.tj", "x": 1, "y": 9, "properties": [{"name": "gold", "type": "int", "value": 50}]},
   {"id": 2, "name": "path", "x": 1, "y": 2, "rotation": 90, "polyline": [{"x": 0, "y": 0}, {"x": 4, "y": -2.5}]},
   {"id": 3, "gid": 2147483665, "x": 0, "y": 3},
   {"id": 4, "x": 0, "y": 4, "width": 6, "height": 2, "ellipse": true},
   {"id": 5, "x": 0, "y": 5, "text": {"text": "a <b>"}}]}]}
)";

inline constexpr std::string_view ldtk_fixture = R"({"jsonVersion": "1.5.3",
 "defs": {
  "layers": [{"uid": 1, "parallaxFactorX": 0.25, "intGridValues": [{"value": 2, "identifier": "wall"}]}],
  "tilesets": [
   {"uid": 5, "identifier": "Ground", "relPath": "../art/ground.png", "pxWid": 10, "pxHei": 4, "tileGridSize": 2,
    "padding": 1, "spacing": 1, "customData": [{"tileId": 1, "data": "slippery"}],
    "enumTags": [{"enumValueId": "Water", "tileIds": [1, 2]}]},
   {"uid": 6, "identifier": "Drawn", "relPath": "../art/drawn.aseprite", "tileGridSize": 1},
   {"uid": 7, "identifier": "Unused", "relPath": "lost.png", "tileGridSize": 1}]},
 "levels": [
  {"identifier": "Start", "iid": "a-1", "worldX": 64, "worldY": -8, "pxWid": 6, "pxHei": 2, "__bgColor": "#102030",
   "bgRelPath": "../art/sky.png", "__bgPos": {"topLeftPx": [1, 0], "scale": [2, 3], "cropRect": [1, 0, 2, 1]},
   "fieldInstances": [{"__identifier": "fog", "__type": "Array<Color>", "__value": ["#ff0000", null]}],
   "layerInstances": [
    {"__identifier": "Actors", "__type": "Entities", "__gridSize": 1, "visible": false, "entityInstances": [
     {"__identifier": "Hero", "iid": "e-1", "px": [3, 2], "__pivot": [0.5, 1], "width": 2, "height": 4,
      "__tags": ["actor"], "__tile": {"tilesetUid": 5, "x": 1, "y": 1, "w": 5, "h": 1},
      "fieldInstances": [{"__identifier": "life", "__type": "Int", "__value": 3},
                         {"__identifier": "goal", "__type": "Point", "__value": {"cx": 2, "cy": 0}}]}]},
    {"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 2, "__cWid": 3, "__cHei": 1, "layerDefUid": 1,
     "__opacity": 0.5, "__pxTotalOffsetX": 1, "__tilesetDefUid": 5, "intGridCsv": [2, 0, 1],
     "autoLayerTiles": [
      {"px": [0, 0], "src": [1, 1], "f": 1, "a": 1},
      {"px": [0, 0], "src": [4, 1], "f": 2, "a": 1},
      {"px": [1, 0], "src": [7, 1], "f": 0, "a": 0.5},
      {"px": [2, 0], "src": [1, 1], "f": 0, "a": 1},
      {"px": [4, 0], "src": [7, 1], "f": 0, "a": 1}]}]},
  {"identifier": "End", "iid": "a-2", "pxWid": 2, "pxHei": 1, "layerInstances": null,
   "externalRelPath": "world/End.ldtkl"}]}
)";

/// One map in both of Tiled's formats, an LDtk project, and the files that they name. Each folder but "art" is named
/// for its fuzzer.
inline const Archive& map_fixtures() {
    static const Archive files{
        {"art/ground.png", png(drawing("........../.AB.EE.FF./.CD.EE.FG./.........."))},
        {"art/sky.png", png(drawing("ABC/DEF"))},
        {"art/drawn.aseprite", ase::file({.canvas = {2, 1}}, {{{ase::layer(), ase::cel({}, drawing("AB"))}}})},
        {"tmx/cave.tmx", std::string(tmx_fixture)},
        {"tmx/packed.tmx", tmx_around(packed_layer("gzip", packed_cells().at("gzip")), R"(orientation="isometric")")},
        {"tmx/endless.tmx", tmx_around(R"(<layer><data encoding="csv">
<chunk x="-100000" y="16" width="2" height="1">1,2</chunk><chunk x="0" y="0" width="1" height="2">0,3</chunk>
</data></layer><layer><data encoding="csv"/></layer>)",
                                       R"(infinite="1")")},
        {"tmx/sets/ground.tsx", R"(<tileset name="ground" tilewidth="2" tileheight="2" margin="1" spacing="1">
 <tileoffset x="0" y="1"/>
 <image source="../../art/ground.png"/>
 <tile id="1"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="250"/></animation></tile>
 <tile id="2" type="box">
  <properties><property name="weight" type="int" value="9"/></properties>
  <objectgroup><object x="0" y="1" width="2" height="1"/></objectgroup>
 </tile>
</tileset>
)"},
        {"tmx/sets/chest.tx", R"(<template><tileset firstgid="5" source="ground.tsx"/>
 <object name="chest" gid="7" width="4" height="6">
  <properties><property name="gold" type="int" value="1"/><property name="key" value="red"/></properties>
 </object>
</template>
)"},
        {"tmj/cave.tmj", std::string(tmj_fixture)},
        {"tmj/ground.tsj", R"({"type": "tileset", "name": "ground", "tilewidth": 2, "tileheight": 2, "margin": 1,
 "spacing": 1, "tileoffset": {"x": 0, "y": 1}, "image": "../art/ground.png",
 "tiles": [{"id": 1, "animation": [{"tileid": 1, "duration": 100}, {"tileid": 2, "duration": 250}]},
           {"id": 2, "type": "box", "properties": [{"name": "weight", "type": "int", "value": 9}],
            "objectgroup": {"objects": [{"x": 0, "y": 1, "width": 2, "height": 1}]}}]}
)"},
        {"tmj/chest.tj", R"({"type": "template", "tileset": {"firstgid": 5, "source": "ground.tsj"},
 "object": {"name": "chest", "gid": 7, "width": 4, "height": 6,
            "properties": [{"name": "gold", "type": "int", "value": 1}, {"name": "key", "value": "red"}]}}
)"},
        {"ldtk/world.ldtk", std::string(ldtk_fixture)},
        {"ldtk/world/End.ldtkl", R"({"identifier": "End", "pxWid": 2, "pxHei": 1, "layerInstances": [
 {"__identifier": "Tiles", "__type": "Tiles", "__gridSize": 1, "__tilesetDefUid": 6,
  "gridTiles": [{"px": [0, 0], "src": [1, 0], "f": 0}]}]}
)"}};
    return files;
}

} // namespace flipsheet::test
