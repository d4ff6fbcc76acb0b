#include "sprites/view/draw_list.hpp"

namespace flipsheet {

void DrawListBuilder::build(const SpriteStore& store, const DrawBucket& bucket, Culler& culler, DrawList& list) {
    const bool has_subtrees = std::ranges::any_of(
        culler.chunks(), [&store](ChunkIndex index) { return store.chunk(index).may_have(flag::drawn_with_root); });
    const bool with_roots = has_subtrees && bucket.settings.order != Order::sheet;
    list.rows.restart(culler.count());
    list.roots.restart(with_roots ? culler.count() : 0);
    list.starts.clear();
    if (has_subtrees) {
        culler.find_needed_parents(store, bucket);
    }
    for (const ChunkIndex index : culler.chunks()) {
        const Chunk& chunk = store.chunk(index);
        if (with_roots || (has_subtrees && chunk.may_have(flag::drawn_with_root | flag::has_children))) {
            add_chunk(store, culler, index, with_roots, list);
        } else {
            list.rows.append(index, chunk, culler.visible(index));
        }
    }
    if (with_roots) {
        list.starts.push_back(static_cast<std::uint32_t>(list.rows.size()));
    }
}

void DrawListBuilder::add_chunk(const SpriteStore& store, const Culler& culler, ChunkIndex index, bool with_roots,
                                DrawList& list) {
    const Chunk& chunk = store.chunk(index);
    const RowMask& visible = culler.visible(index);
    const Flags* flags = chunk.values(column::flags);
    const Links* links = chunk.values(column::links);
    RowNumbers tops;                              // NOLINT: this and the next two are written before they are read.
    RowNumbers rows;                              // NOLINT
    std::array<std::uint32_t, chunk_rows> starts; // NOLINT
    const std::size_t top_count =
        ((visible | culler.needed(store, index)) & store.rows_with(chunk, flag::drawn_with_root, 0)).list(tops.data());

    // Rows of this chunk are collected in `rows`, and appended together.
    std::size_t count = 0;
    std::size_t root_count = 0;
    const auto collect = [&](std::size_t row) {
        rows[count] = static_cast<std::uint16_t>(row);
        count += visible.test(row) ? 1 : 0;
    };
    // Returns false, with some of them collected, unless all the root's children are leaves in its chunk.
    const auto collect_family = [&](std::size_t root) {
        bool root_is_due = true;
        for (Location child = links[root].first_child; child; child = links[child.row()].next_sibling) {
            if (child.chunk() != index || (flags[child.row()] & (flag::has_children | flag::own_layer)) != 0) {
                return false;
            }
            if ((flags[child.row()] & flag::below_parent) == 0 && std::exchange(root_is_due, false)) {
                collect(root);
            }
            collect(child.row());
        }
        if (root_is_due) {
            collect(root);
        }
        return true;
    };
    for (const std::uint16_t top : std::span(tops).first(top_count)) {
        const std::size_t count_before = count;
        const std::size_t start = list.rows.size() + count;
        if ((flags[top] & flag::has_children) == 0 ||
            (flags[top] & (flag::attached | flag::own_layer)) == flag::attached) {
            collect(top);
        } else if (!collect_family(top)) {
            list.rows.append(index, std::span(rows).first(count_before));
            count = 0;
            add_subtree(store, culler, Location::of(index, top), list.rows);
        }
        tops[root_count] = top;
        starts[root_count] = static_cast<std::uint32_t>(start);
        root_count += list.rows.size() + count > start ? 1 : 0;
    }
    list.rows.append(index, std::span(rows).first(count));
    if (with_roots) {
        list.roots.append(index, std::span(tops).first(root_count));
        list.starts.insert(list.starts.end(), starts.begin(), starts.begin() + static_cast<std::ptrdiff_t>(root_count));
    }
}

/// Depth first: the children below a parent, then the parent, then those above. Rows of other buckets are not in view.
void DrawListBuilder::add_subtree(const SpriteStore& store, const Culler& culler, Location root, RowList& rows) {
    const auto add = [&](Location at) {
        if (const auto row = static_cast<std::uint16_t>(at.row()); at && culler.visible(at.chunk()).test(row)) {
            rows.append(at.chunk(), {&row, 1});
        }
    };
    for (Visit visit{root, store.cell(column::links, root).first_child};;) {
        const Location child = visit.next_child;
        if (!child || !store.has(child, flag::below_parent)) {
            add(std::exchange(visit.parent, {}));
        }
        if (child) {
            const Links links = store.cell(column::links, child);
            visit.next_child = links.next_sibling;
            if (store.has(child, flag::own_layer)) {
                continue;
            }
            if (links.first_child) {
                stack_.push_back(std::exchange(visit, {child, links.first_child}));
            } else {
                add(child);
            }
        } else if (stack_.empty()) {
            return;
        } else {
            visit = stack_.back();
            stack_.pop_back();
        }
    }
}

} // namespace flipsheet
