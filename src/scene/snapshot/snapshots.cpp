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
    close_container(out);
}

std::uint64_t Snapshots::checksum(const AnimationSystem& animation) {
    Writer out(bytes_);
    save_state(out, animation);
    const std::uint64_t hash = hash_bytes(out.written());
    release_if_oversized(bytes_, out.written().size());
    return hash;
}

Unmatched Snapshots::restore(const AnimationSystem& animation, std::span<const std::byte> snapshot, Matching matching) {
    const Container container(snapshot);
    const Reader listed = container.section("CONT");
    std::optional<IdRemap> other;
    if (!std::ranges::equal(listed.rest(), manifest(animation.content))) {
        other = match_ids(listed, animation.content, matching);
    } else if (!identity_) {
        identity_ = match_ids(listed, animation.content, Matching::exact);
    }
    const IdRemap& remap = other ? *other : *identity_;
    loader_.load(container, remap, {animation.content, spare_}, animation.state);
    std::swap(animation.state, spare_);
    if (spare_.sprites.store().size() > 4 * animation.store().size() + 4096) {
        spare_.sprites.release_memory();
    }
    return remap.unmatched;
}

} // namespace flipsheet
