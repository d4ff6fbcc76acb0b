#pragma once

#include "sprites/view/culler.hpp"
#include "sprites/view/row_list.hpp"

namespace flipsheet {

/// The sprites in view of one bucket, in order of joining, but with each root's subtree together at the root's place.
struct DrawList {
    RowList rows;
    /// These two are only for a sorted bucket that has subtrees. `starts` has the place in `rows` at which each root's
    /// subtree begins, and then the number of rows. A root is listed even if only its children are in view.
    RowList roots;
    std::vector<std::uint32_t> starts;

    void assign(const DrawList& other) {
        rows.assign(other.rows);
        roots.assign(other.roots);
        starts = other.starts;
    }
    friend bool operator==(const DrawList&, const DrawList&) = default;
};

/// Makes draw lists. It keeps only working memory.
class DrawListBuilder {
public:
    /// For the bucket that `culler` has just culled.
    void build(const SpriteStore& store, const DrawBucket& bucket, Culler& culler, DrawList& list);

private:
    /// A parent whose children are being gone through.
    struct Visit {
        Location parent; ///< None once it has been listed.
        Location next_child;
    };

    void add_chunk(const SpriteStore& store, const Culler& culler, ChunkIndex index, bool with_roots, DrawList& list);
    void add_subtree(const SpriteStore& store, const Culler& culler, Location root, RowList& rows);

    std::vector<Visit> stack_;
};

} // namespace flipsheet
