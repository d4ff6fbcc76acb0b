#include "scene/snapshot/hash.hpp"
#include "scene/snapshot/save.hpp"
#include "scene/world.hpp"

#include <utility>

namespace flipsheet {

std::span<const std::byte> Snapshots::catalogue(const Library& library) {
    if (revision_ != library.revision()) {
        Writer out(catalogue_);
        write_catalogue(out, library);
        out.finish();
        identity_.reset();
        revision_ = library.revision();
    }
    return catalogue_;
}

void Snapshots::save(const Library& library, const Stage& stage, std::vector<std::byte>& buffer) {
    Writer out(buffer);
    open_envelope(out, catalogue(library));
    save_stage(out, library, stage);
    close_envelope(out);
}

std::uint64_t Snapshots::checksum(const Library& library, const Stage& stage) {
    Writer out(bytes_);
    save_stage(out, library, stage);
    return hash_bytes(out.written());
}

Unmatched Snapshots::restore(const Library& library, Stage& stage, std::span<const std::byte> snapshot,
                             Matching matching) {
    const Envelope envelope(snapshot);
    const Reader listed = envelope.section("CONT");
    std::optional<Translation> other;
    if (!std::ranges::equal(listed.rest(), catalogue(library))) {
        other = translate(listed, library, matching);
    } else if (!identity_) {
        identity_ = translate(listed, library, Matching::exact);
    }
    const Translation& translation = other ? *other : *identity_;
    if (!spare_) {
        spare_.emplace(library,
                       SceneOptions{.y_axis = stage.sprites.y_axis(), .vectorised = stage.sprites.vectorised()});
    }
    load_stage(envelope, translation, library, stage, *spare_, scratch_);
    std::swap(stage, *spare_);
    spare_->sprites.forget_atlases();
    return translation.unmatched;
}

std::vector<std::byte> Scene::snapshot() const {
    std::vector<std::byte> buffer;
    snapshot(buffer);
    return buffer;
}

void Scene::snapshot(std::vector<std::byte>& buffer) const {
    world_->snapshots.save(world_->library, world_->stage, buffer);
}
std::uint64_t Scene::checksum() const { return world_->snapshots.checksum(world_->library, world_->stage); }

void Scene::restore(std::span<const std::byte> snapshot) {
    world_->snapshots.restore(world_->library, world_->stage, snapshot, Matching::exact);
    world_->updater.clear_events();
}

Unmatched Scene::restore_lenient(std::span<const std::byte> snapshot) {
    Unmatched unmatched = world_->snapshots.restore(world_->library, world_->stage, snapshot, Matching::by_name);
    world_->updater.clear_events();
    return unmatched;
}

} // namespace flipsheet
