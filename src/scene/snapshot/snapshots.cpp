#include "scene/scene_impl.hpp"
#include "scene/snapshot/hash.hpp"
#include "scene/snapshot/save.hpp"

#include <utility>

namespace flipsheet {

std::span<const std::byte> Snapshots::manifest(const ContentRegistry& library) {
    if (revision_ != library.revision()) {
        Writer out(manifest_);
        write_manifest(out, library);
        out.finish();
        identity_.reset();
        revision_ = library.revision();
    }
    return manifest_;
}

void Snapshots::save(const ContentRegistry& library, const Stage& stage, std::vector<std::byte>& buffer) {
    Writer out(buffer);
    open_container(out, manifest(library));
    save_stage(out, library, stage);
    close_container(out);
}

std::uint64_t Snapshots::checksum(const ContentRegistry& library, const Stage& stage) {
    Writer out(bytes_);
    save_stage(out, library, stage);
    return hash_bytes(out.written());
}

Unmatched Snapshots::restore(const ContentRegistry& library, Stage& stage, std::span<const std::byte> snapshot,
                             Matching matching) {
    const Container container(snapshot);
    const Reader listed = container.section("CONT");
    std::optional<IdRemap> other;
    if (!std::ranges::equal(listed.rest(), manifest(library))) {
        other = match_ids(listed, library, matching);
    } else if (!identity_) {
        identity_ = match_ids(listed, library, Matching::exact);
    }
    const IdRemap& remap = other ? *other : *identity_;
    if (!spare_) {
        spare_.emplace(library,
                       SceneOptions{.y_axis = stage.sprites.y_axis(), .vectorised = stage.sprites.vectorised()});
    }
    load_stage(container, remap, library, stage, *spare_, scratch_);
    std::swap(stage, *spare_);
    spare_->sprites.forget_atlases();
    return remap.unmatched;
}

std::vector<std::byte> Scene::snapshot() const {
    std::vector<std::byte> buffer;
    snapshot(buffer);
    return buffer;
}

void Scene::snapshot(std::vector<std::byte>& buffer) const {
    impl_->snapshots.save(impl_->library, impl_->stage, buffer);
}
std::uint64_t Scene::checksum() const { return impl_->snapshots.checksum(impl_->library, impl_->stage); }

void Scene::restore(std::span<const std::byte> snapshot) {
    impl_->snapshots.restore(impl_->library, impl_->stage, snapshot, Matching::exact);
    impl_->updater.clear_events();
}

Unmatched Scene::restore_lenient(std::span<const std::byte> snapshot) {
    Unmatched unmatched = impl_->snapshots.restore(impl_->library, impl_->stage, snapshot, Matching::by_name);
    impl_->updater.clear_events();
    return unmatched;
}

} // namespace flipsheet
