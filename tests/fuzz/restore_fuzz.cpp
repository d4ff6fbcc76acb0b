#include "scene/combat_script.hpp"
#include "scene/snapshot/container.hpp"

#include <cstdlib>

/// The input is a snapshot whose hash is made right here, so that mutations reach the sections.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace flipsheet;
    static Scene scene;
    static test::CombatScript content(scene, test::Script::pinned_seed);
    static const std::vector<std::byte> empty = scene.snapshot();

    std::vector<std::byte> snapshot;
    Writer out(snapshot);
    out.bytes(std::as_bytes(std::span(data, size - std::min(size, sizeof(std::uint64_t)))));
    close_container(out);

    scene.restore(empty);
    const std::uint64_t before = scene.checksum();
    try {
        size % 2 == 0 ? scene.restore(snapshot) : static_cast<void>(scene.restore_lenient(snapshot));
    } catch (const Error&) {
        if (scene.checksum() != before) {
            std::abort();
        }
        return 0;
    }

    // Whatever was accepted must play, and must itself save and restore.
    test::CombatScript script = content;
    script.sprites = scene.pick_area({{-1e9F, -1e9F}, {1e9F, 1e9F}});
    script.run(8);
    scene.update(max_time);
    const std::uint64_t played = scene.checksum();
    scene.restore(scene.snapshot());
    if (scene.checksum() != played) {
        std::abort();
    }
    return 0;
}
