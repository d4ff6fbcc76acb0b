#include "scene/snapshot/snapshots.hpp"
#include "scene/snapshot/hash.hpp"
#include "scene/snapshot/save.hpp"

#include <utility>

namespace flipsheet {

std::span<const std::byte> Snapshots::manifest(const ContentRegistry& content) {
    if (revision_ != content.revision()) {
        Writer out(manifest_);
        write_manifest(out, content);
        out.finish();
        identity_.reset();
        revision_ = content.revision();
    }
    return manifest_;
}

void Snapshots::save(const AnimationSystem& animation, std::vector<std::byte>& buffer) {
    Writer out(buffer);
    open_container(out, manifest(animation.content));
    save_state(out, animation);
    // Outside the checksum, so that a saved game has the same one wherever it is loaded.
    out.section("FLOR",
                [&, floors = Numbers{animation.store().handles().generation_floor, animation.state.tween_floor}] {
                    if (floors != Numbers{}) {
                        out(floors);
                    }
                });
    close_container(out);
}

std::uint64_t Snapshots::checksum(const AnimationSystem& animation) {
    Writer out(bytes_);
    save_state(out, animation);
    const std::uint64_t hash = hash_bytes(out.written());
    release_if_oversized(bytes_, out.written().size());
    return hash;
}

Unmatched Snapshots::restore(const AnimationSystem& animation, const Container& snapshot, Matching matching) {
    const Reader listed = snapshot.section("CONT");
    std::optional<IdRemap> other;
    if (!std::ranges::equal(listed.rest(), manifest(animation.content))) {
        other = match_ids(listed, animation.content, matching);
    } else if (!identity_) {
        identity_ = match_ids(listed, animation.content, Matching::exact);
    }
    const IdRemap& remap = other ? *other : *identity_;
    Reader in = snapshot.section("FLOR");
    auto [generation_floor, tween_floor] = in.done() ? Numbers{} : in.read<Numbers>();
    in.require(generation_floor % 2 == 0 && in.done(), "it is out of range");
    loader_.load(snapshot, remap, {animation.content, spare_}, animation.state);

    // After a saved game, unlike a rollback, no handle is given out again. Numbers that are near the end start anew.
    const auto below_the_end = [](std::uint32_t number) { return number < 1U << 31U ? number : 0; };
    highest_ = {below_the_end(std::max(highest_[0], (animation.store().handles().highest_generation() + 1) & ~1U)),
                below_the_end(std::max(highest_[1], animation.state.last_tween))};
    const Numbers used = matching == Matching::by_name ? highest_ : Numbers{};
    spare_.sprites.store().handles().generation_floor = std::max(generation_floor, used[0]);
    spare_.tween_floor = std::max(tween_floor, used[1]);
    std::swap(animation.state, spare_);
    if (spare_.sprites.store().size() > 4 * animation.store().size() + 4096) {
        spare_.sprites.release_memory();
    }
    return remap.unmatched;
}

} // namespace flipsheet
