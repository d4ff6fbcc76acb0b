#include "scene/playback/path_keeper.hpp"

namespace flipsheet {
namespace {

/// An update may move a sprite that has one of these.
constexpr Flags moved_by_updates = flag::tweened | flag::attached;

/// A sprite of a sheet that has effects may come to keep one within an update.
bool may_keep_paths(const SpriteStore& store) noexcept {
    return store.sheets().any_has_frame_shapes() || store.shapes().any_keeps_path();
}

/// Notes where a sprite is, if this is a beat. Returns whether the next beat matters to its path.
bool visit_path(const AnimationSystem& animation, Location at, bool is_beat) {
    Sprites& sprites = animation.state.sprites;
    SpriteStore& store = sprites.store();
    PathShape& shape = path_shape_of(store, at);
    Path& path = shape.path;
    const Time memory = shape.memory({store, at, store.art(at), store.cell(column::frame, at)});
    const bool may_move = store.has(at, moved_by_updates);
    if (memory == Time::zero() && path.points().empty()) {
        return may_move && store.has(at, flag::animated) &&
               (animation.machine(at) != nullptr || !animation.queue(at).empty());
    }
    if (!is_beat && (may_move || path.is_moving())) {
        return true;
    }
    const Affine placement = placement_of(store, sprites.world(at, Shakes::added));
    if (!is_beat && !path.points().empty()) {
        return path.points().back().placement != placement;
    }
    if (path.note(placement, memory)) { // The first needs no beat, unless the sprite may move before one.
        sprites.note(at, change::shape);
    }
    store.set_flags(at, flag::on_path, flag_if(path.is_moving(), flag::on_path));
    return may_move || path.is_moving();
}

} // namespace

/// Returns whether the next beat matters.
bool PathKeeper::visit_chunk(const AnimationSystem& animation, ChunkIndex index, bool is_beat) const {
    const Chunk& chunk = animation.store().chunk(index);
    // A sprite that moves may come to play an effect within the update.
    bool matters = chunk.may_have(moved_by_updates) &&
                   (chunk.values(column::queue) != nullptr || chunk.values(column::machine) != nullptr);
    const bool has_moved = (chunk.changed.since(seen_) & (change::position | change::matrix)) != 0;
    if (chunk.may_have(flag::keeps_path) && (has_moved || chunk.may_have(moved_by_updates | flag::on_path))) {
        const RowMask all = rows_with(chunk, flag::keeps_path);
        (has_moved ? all : all & rows_with(chunk, moved_by_updates | flag::on_path)).for_each([&](std::size_t row) {
            matters |= visit_path(animation, Location::of(index, row), is_beat);
        });
    }
    return matters;
}

Time PathKeeper::begin_stage(const AnimationSystem& animation, Time left) {
    const SpriteStore& store = animation.store();
    if (!may_keep_paths(store)) {
        return left;
    }
    const Time since_beat = animation.state.since_beat;
    const bool is_beat = since_beat == Time::zero() && left > Time::zero();
    bool matters = false;
    for_each_chunk_near(store, flag::keeps_path | moved_by_updates,
                        [&](ChunkIndex index) { matters |= visit_chunk(animation, index, is_beat); });
    seen_ = is_beat || !matters ? store.version() : seen_;
    // No particle or trail lives long enough to show the earlier beats of a very long update.
    constexpr Time longest = Emitter::max_life + std::chrono::seconds(1);
    const Time skipped = std::max(left - longest, Time::zero()) / Path::interval * Path::interval;
    return matters ? std::min(left, skipped + Path::interval - since_beat) : left;
}

void PathKeeper::pass_time(const AnimationSystem& animation, std::span<const GroupTime> groups, Time length) {
    const SpriteStore& store = animation.store();
    Time& since_beat = animation.state.since_beat;
    if (!may_keep_paths(store)) {
        since_beat = {};
        return;
    }
    since_beat = (since_beat + length % Path::interval) % Path::interval;
    for_each_chunk_near(store, flag::on_path, [&](ChunkIndex index) {
        const Chunk& chunk = store.chunk(index);
        rows_with(chunk, flag::on_path).for_each([&](std::size_t row) {
            const Location at = Location::of(index, row);
            const SpriteTime time(groups, chunk, row);
            const bool is_held =
                store.has(at, flag::fluid) && (!store.has(at, flag::animated) || animation.read(at).playhead.paused ||
                                               chunk.get(column::rate, row) == 0);
            if (time.runs(time.group.passed) && !is_held) {
                path_shape_of(store, at).path.pass(time.own(time.group.passed));
            }
        });
    });
}

void break_paths(Sprites& sprites, Location head) {
    const SpriteStore& store = sprites.store();
    if (may_keep_paths(store) && store.has(head, flag::keeps_path | flag::has_children)) {
        for (const Slot slot : sprites.subtree(head, Inherit::position)) {
            if (const Location at = store.location(slot); store.has(at, flag::keeps_path)) {
                path_shape_of(store, at).path.jumps = true;
            }
        }
    }
}

} // namespace flipsheet
