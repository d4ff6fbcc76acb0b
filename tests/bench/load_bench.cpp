// How the time and the peak memory of loading and packing grow with frames and with pixels. Files come from memory.

#include "import/fixtures.hpp"

#include <flipsheet/import/pack.hpp>

#include <benchmark/benchmark.h>

#include <cmath>
#include <fstream>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace flipsheet::test {
namespace {

using std::to_string;

constexpr int cell = 4;

#ifdef __GLIBC__
double status_bytes(std::string_view field) {
    std::ifstream status("/proc/self/status");
    for (std::string line; std::getline(status, line);) {
        if (line.starts_with(field)) {
            return std::stod(line.substr(field.size())) * 1024;
        }
    }
    return 0;
}
#endif

/// Where the system can tell, `peak` is the most resident memory that one run adds.
template <class Work> void measure(benchmark::State& state, Work work) {
#ifdef __GLIBC__
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << "5";
    const double before = status_bytes("VmRSS:");
    work();
    state.counters["peak"] = status_bytes("VmHWM:") - before;
#endif
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(work().frame_count());
    }
}

/// Every `cell` x `cell` part of it differs, and so does each `seed`.
Image pattern(int side, int seed = 0) {
    Image image{side, side};
    for (int i = 0; i < side * side; ++i) {
        const int value = seed + i / side / cell * side + i % side / cell;
        image.pixels.push_back({static_cast<std::uint8_t>(value), static_cast<std::uint8_t>(value >> 8),
                                static_cast<std::uint8_t>(value >> 16)});
    }
    return image;
}

int side_for(int cells) { return static_cast<int>(std::ceil(std::sqrt(cells))) * cell; }

/// `entry` once for each frame, with %i its number, %n its name, and %x and %y its place. A clip has ten frames.
std::string for_each_frame(int count, std::string_view entry, std::string_view separator = "\n") {
    const int columns = side_for(count) / cell;
    std::string text;
    for (int i = 0; i < count; ++i) {
        text += i > 0 ? separator : "";
        for (const char* c = entry.data(); c != entry.data() + entry.size(); ++c) {
            if (*c != '%') {
                text += *c;
            } else if (*++c == 'n') {
                text.append("clip").append(to_string(i / 10)).append("_").append(to_string(i % 10));
            } else {
                text += to_string(*c == 'i' ? i : (*c == 'x' ? i % columns : i / columns) * cell);
            }
        }
    }
    return text;
}

Archive atlas(int count, std::string_view head, std::string_view entry, std::string_view tail,
              std::string_view separator = "\n") {
    return {{"a", std::string(head).append(for_each_frame(count, entry, separator)).append(tail)},
            {"a.png", tga(pattern(side_for(count)))}};
}

Archive json(int count) {
    return atlas(count, R"({"frames": {)",
                 R"("%n": {"frame": {"x": %x, "y": %y, "w": 4, "h": 4}, "rotated": false, "trimmed": true,)"
                 R"( "spriteSourceSize": {"x": 1, "y": 1, "w": 4, "h": 4}, "sourceSize": {"w": 6, "h": 6}})",
                 "}}", ",\n");
}

Archive libgdx(int count) { return atlas(count, "a.png\nrepeat:none\n", "%n\nbounds:%x,%y,4,4\noffsets:1,1,6,6", ""); }

Archive starling(int count) {
    return atlas(count, "<TextureAtlas>", R"(<SubTexture name="%n" x="%x" y="%y" width="4" height="4" pivotX="1"/>)",
                 "</TextureAtlas>");
}

Archive cocos(int count) {
    return atlas(count, "<plist><dict><key>frames</key><dict>",
                 "<key>%n</key><dict><key>frame</key><string>{{%x,%y},{4,4}}</string></dict>",
                 "</dict><key>metadata</key><dict><key>format</key><integer>2</integer></dict></dict></plist>");
}

Archive godot(int count) {
    Archive files = atlas(
        count, "[gd_resource type=\"SpriteFrames\"]\n[ext_resource path=\"a.png\" id=\"a\"]\n",
        "[sub_resource type=\"AtlasTexture\" id=\"%i\"]\natlas = ExtResource(\"a\")\nregion = Rect2(%x, %y, 4, 4)",
        R"( [resource] animations = [{"name": &"all", "loop": true, "speed": 5.0, "frames": [)");
    files["a"].append(for_each_frame(count, R"({"duration": 1.0, "texture": SubResource("%i")},)")).append("]}]");
    return files;
}

Archive aseprite(int count) {
    std::vector<ase::FrameDesc> frames(static_cast<std::size_t>(count));
    frames[0].chunks.push_back(ase::layer());
    for (int i = 0; i < count; ++i) {
        frames[i].chunks.push_back(ase::raw_cel({}, {cell, cell}, rgba_bytes(pattern(cell, i))));
    }
    return {{"a", ase::file({.canvas = {cell, cell}}, frames)}};
}

Archive animated_gif(int count) {
    std::vector<std::string> rows(static_cast<std::size_t>(count), "AAAA/AAAA/AAAA/AAAA");
    std::vector<GifPicture> pictures(rows.size());
    for (int i = 0; i < count; ++i) {
        for (int bit = 0; bit < 16; ++bit) {
            rows[i][bit + bit / 4] = static_cast<char>('A' + (i >> (2 * (bit % 12)) & 3));
        }
        pictures[i].rows = rows[i];
    }
    return {{"a", gif({cell, cell}, pictures)}};
}

/// A PNG of so many thousand pixels.
Archive png_pixels(int thousands) { return {{"a", png(pattern(side_for(thousands * 1000 / (cell * cell))))}}; }

/// An Aseprite file of so many thousand pixels.
Archive aseprite_pixels(int thousands) {
    const Image image = pattern(side_for(thousands * 1000 / (cell * cell)));
    const Size size{image.width, image.height};
    return {{"a", ase::file({.canvas = size},
                            {{{ase::layer(), ase::raw_cel({}, size, rgba_bytes(image)), ase::layer({.blend = 1}),
                               ase::raw_cel({.layer = 1}, size, rgba_bytes(image))}}})}};
}

int size_of(const benchmark::State& state) { return static_cast<int>(state.range(0)); }

void load_file(benchmark::State& state, Archive (*make)(int)) {
    const LoadOptions options = reading(make(size_of(state)));
    measure(state, [&] { return load("a", options); });
}

void load_loose(benchmark::State& state) {
    Archive files;
    std::vector<std::filesystem::path> names;
    for (int i = 0; i < size_of(state); ++i) {
        files[names.emplace_back(to_string(i)).string()] = tga(pattern(cell, i));
    }
    const LoadOptions options = reading(std::move(files));
    measure(state, [&] { return load_images(names, options); });
}

void pack_sheet(benchmark::State& state) {
    const std::vector<Sheet> sheets{load("a", reading(libgdx(size_of(state))))};
    measure(state, [&] { return pack(sheets); });
}

/// Three sizes, each ten times the last.
template <int First> void tenfold(benchmark::internal::Benchmark* each) {
    each->Arg(First)
        ->Arg(std::int64_t{First} * 10)
        ->Arg(std::int64_t{First} * 100)
        ->Unit(benchmark::kMillisecond)
        ->MinTime(0.1);
}

BENCHMARK_CAPTURE(load_file, json, json)->Apply(tenfold<1000>);
BENCHMARK_CAPTURE(load_file, libgdx, libgdx)->Apply(tenfold<1000>);
BENCHMARK_CAPTURE(load_file, starling, starling)->Apply(tenfold<1000>);
BENCHMARK_CAPTURE(load_file, cocos, cocos)->Apply(tenfold<1000>);
BENCHMARK_CAPTURE(load_file, godot, godot)->Apply(tenfold<1000>);
BENCHMARK_CAPTURE(load_file, gif, animated_gif)->Apply(tenfold<1000>);
// The format counts frames in 16 bits.
BENCHMARK_CAPTURE(load_file, aseprite, aseprite)->Apply(tenfold<650>);
BENCHMARK(load_loose)->Apply(tenfold<1000>);
BENCHMARK(pack_sheet)->Apply(tenfold<1000>);
BENCHMARK_CAPTURE(load_file, png_kilopixels, png_pixels)->Apply(tenfold<40>);
BENCHMARK_CAPTURE(load_file, aseprite_kilopixels, aseprite_pixels)->Apply(tenfold<40>);

} // namespace
} // namespace flipsheet::test

BENCHMARK_MAIN();
