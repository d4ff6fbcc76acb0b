#pragma once

#include "sprites/hierarchy/derived.hpp"

#include <unordered_map>

namespace flipsheet {

/// Keeps what hierarchy/derived.hpp describes up to date. Dropping all that it has worked out would change no result.
class Families {
public:
    explicit Families(SharedClock& shared_clock) noexcept : shared_clock_(&shared_clock) {}

    /// Gives a sprite and its ancestors any of `flag::unmeasured`, `flag::unresolved` and `flag::unframed`.
    void invalidate(SpriteStore& store, Location at, Flags work);
    /// For a sprite that has been attached or detached. It forgets all that it had from its old place.
    void restart(SpriteStore& store, Location at);
    /// For a store that has dropped all its rows.
    void forget() noexcept { deep_worlds_.clear(); }

    /// Measures every root that needs it.
    void measure(SpriteStore& store);
    /// Resolves a root, which has been measured, if it needs it.
    void resolve(SpriteStore& store, Location root) {
        if (store.has(root, flag::shows_children) &&
            (store.has(root, flag::unresolved) || (store.has(root, flag::unframed) && !share_frames(store, root)))) {
            resolve_anew(store, root);
        }
    }
    /// Works out one sprite's values from those of its ancestors.
    World world_of(const SpriteStore& store, Location at, Shakes shakes);

private:
    /// A sprite whose children are being resolved.
    struct Visit {
        World world;
        Location at;
        Location next_child;
        int layer;
        std::uint32_t top_index; ///< The place in the stack of the top that it is drawn with.
        Location last_drawn{};   ///< For a top, the end of its thread so far.
        bool is_listed = false;
    };
    /// A sprite that is still to be measured. Distances are from the root.
    struct Unmeasured {
        Location at;
        Reach distance;
        Reach stretch; ///< Its scale in the world, as `scaled` if that grows with the root's, and otherwise as `fixed`.
        float height;
        bool hidden;
    };

    static Unmeasured place_child(const SpriteStore& store, const Unmeasured& parent, Reach radius, Location child,
                                  bool scrolls_alike) noexcept;
    void measure_root(SpriteStore& store, Location root);
    bool share_frames(SpriteStore& store, Location root);
    void resolve_anew(SpriteStore& store, Location root);
    void enter(SpriteStore& store, Location at, const World& world);
    void add_to_thread(SpriteStore& store, Visit& top, Location at);
    static void end_thread(SpriteStore& store, const Visit& top, bool sprawls);

    SharedClock* shared_clock_;
    /// The values of sprites far down a chain, until any family changes, so that asking for each is not quadratic.
    std::unordered_map<std::uint32_t, World> deep_worlds_;
    Location last_guest_;
    bool guests_changed_ = false;
    // Working memory.
    std::vector<Visit> visits_;
    std::vector<Unmeasured> unmeasured_;
    std::vector<Location> rows_;
    std::vector<std::pair<Location, Location>> clocks_; ///< Parents, each with the sprite whose clock it runs by.
};

} // namespace flipsheet
