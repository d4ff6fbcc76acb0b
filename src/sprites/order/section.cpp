#include "sprites/order/section.hpp"
#include "sprites/visibility/radii.hpp"

#include <numeric>

namespace flipsheet {
namespace {

/// Adds a chunk to a list, unless it is one of the last two. Sprites mostly come from those.
inline void note_chunk(std::vector<ChunkIndex>& chunks, ChunkIndex index) {
    if (index != chunks.back() && index != chunks.end()[-2]) [[unlikely]] {
        chunks.push_back(index);
    }
}

void drop_repeats(std::vector<ChunkIndex>& chunks) {
    std::ranges::sort(chunks);
    chunks.erase(std::unique(chunks.begin(), chunks.end()), chunks.end());
}

} // namespace

void Section::update(const Request& request, ChunkIndex index, const RowMask& tops, bool is_new) {
    const Chunk& chunk = request.store.chunk(chunk_ = index);
    Changes changes = chunk.changed.since(seen_);
    bool relist = std::exchange(tops_, tops) != tops;
    if (!is_plain_ && !relist && (changes & change::order) == 0) {
        changes |= changes_of_sprites(request.store);
        relist = is_culled_by_member_ && (changes != 0 || camera_ != request.camera);
    }
    join_pieces();
    if (is_new) {
        forget_places();
    }
    relist = relist || ((changes & change::order) == 0 && has_wrong_detail(request, changes));
    const Piece before = pieces_.size() == 1 && watched_.empty() ? pieces_[0] : Piece{};
    const bool is_listed_anew = relist || (changes & change::order) != 0;
    if (is_listed_anew) {
        constexpr Flags special = flag::attached | flag::has_thread | flag::shaped;
        const bool was_plain = std::exchange(is_plain_, request.only_decorations || !chunk.may_have(special) ||
                                                            !(tops & rows_with(chunk, special)).any());
        top_count_ = tops.count();
        list_sprites(request);
        changes |= relist || !is_plain_ || !was_plain ? change::streams : 0;
    }
    changes |= check_watched(request) | (may_be_cut_anew(request.store, changes) ? change::mask : 0);
    // A swarm's instances are placed by the whole of its sprite's transform, and not only by its position.
    changes |=
        !swarms_.empty() && (changes & (change::matrix | change::frame)) != 0 ? change::position | change::matrix : 0;
    cut_into_pieces(changes & change::streams);
    if (!request.decorations.empty() || !decorations_.empty()) {
        decorate(request, changes | (relist ? change::order : 0), is_new);
    } else if (is_listed_anew && before.first != Piece::nowhere && watched_.empty()) {
        keep_unchanged_quads(before);
    }
    seen_ = request.store.version();
    camera_ = request.camera;
    magnification_ = request.magnification;
}

/// A mask moves with its sprite, and that of a root without its family being resolved again.
bool Section::may_be_cut_anew(const SpriteStore& store, Changes changes) const noexcept {
    return ((changes & (change::position | change::matrix | change::frame)) != 0 ||
            (has_loose_child_ && store.version() != seen_)) &&
           std::ranges::any_of(chunks_,
                               [&](ChunkIndex index) { return (store.chunk(index).needs & change::mask) != 0; });
}

void Section::decorate(const Request& request, Changes changes, bool is_new) {
    only_decorations_ = request.only_decorations;
    whole_.first = is_new || decorations_.empty() ? Piece::nowhere : whole_.first;
    whole_.stale = decorations_.update(request.store.chunk(chunk_), tops_, request.decorations, changes);
    whole_.size = static_cast<std::uint32_t>(decorations_.size());
    whole_.section = this;
    for (const Piece& piece : sprite_pieces()) {
        whole_.size += piece.size;
        whole_.stale |= piece.stale;
    }
    for (Piece& piece : pieces_) {
        piece.first = Piece::nowhere;
    }
}

Changes Section::changes_of_sprites(const SpriteStore& store) const noexcept {
    Changes changes = 0;
    for (const ChunkIndex index : chunks_) {
        changes |= store.chunk(index).changed.since(seen_);
    }
    for (const ChunkIndex index : anchors_) {
        changes |= store.chunk(index).changed.since(seen_) & change::position;
    }
    return changes;
}

/// For a member of a family that sprawls. Only there may its anchor be another than the top's.
bool Section::admit_member(const Request& request, Location at) {
    const SpriteStore& store = request.store;
    const Location anchor = store.has(at, flag::attached) ? store.cell(column::anchor, at) : at;
    note_chunk(anchors_, anchor.chunk());
    has_loose_child_ |= store.has(anchor, flag::attached);
    return is_in_view(store, at, request.frustum);
}

void Section::list_sprites(const Request& request) {
    const SpriteStore& store = request.store;
    // A large shape that is still here keeps its parts, and its place in the batch.
    were_large_.clear();
    for (Watched& each : watched_) {
        if (each.large) {
            each.large->first = pieces_[2 * were_large_.size() + 1].first;
            were_large_.push_back(std::move(each));
        }
    }
    watched_.clear();
    sprites_.clear();
    parts_.clear();
    old_sources_.swap(sources_);
    sources_.clear();
    meshes_.clear();
    swarms_.clear();
    sheets_.clear();
    thread_ends_.clear();
    chunks_.assign(is_plain_ ? 1 : 2, chunk_);
    anchors_.assign(is_plain_ ? 0 : 2, chunk_);
    is_culled_by_member_ = is_cropped_ = has_detail_ = shares_parts_ = has_loose_child_ = false;
    needs_ = 0;
    pieces_.resize(1);
    if (is_plain_) {
        return;
    }
    Flags any_flags = 0;
    const Threads threads(store, chunk_);
    const Flags* const top_flags = store.chunk(chunk_).values(column::flags);
    const auto add_thread = [&](std::size_t row) {
        const bool sprawls = (top_flags[row] & flag::sprawls) != 0;
        is_culled_by_member_ |= sprawls;
        if ((top_flags[row] & flag::attached) != 0) {
            note_chunk(anchors_, store.cell(column::anchor, Location::of(chunk_, row)).chunk());
        }
        threads.for_each(row, [&](Location at) {
            if (at.chunk() != chunk_) {
                note_chunk(chunks_, at.chunk());
            }
            if (!sprawls || admit_member(request, at)) [[likely]] {
                sprites_.push_back(at);
            }
        });
        thread_ends_.push_back(static_cast<std::uint32_t>(sprites_.size()));
    };
    if (store.chunk(chunk_).may_have(flag::attached | flag::has_thread | flag::sprawls)) {
        tops_.for_each(add_thread);
    } else { // As with texts, each thread is only its top.
        sprites_.resize(top_count_);
        RowList(tops_, store.chunk(chunk_).count).gather(sprites_.data(), [index = chunk_](std::size_t row) {
            return Location::of(index, row);
        });
        thread_ends_.resize(top_count_);
        std::iota(thread_ends_.begin(), thread_ends_.end(), 1U);
    }
    const auto differs = [this](std::uint32_t end, std::uint32_t next) { return next - end != thread_ends_[0]; };
    const bool are_alike =
        !thread_ends_.empty() && std::ranges::adjacent_find(thread_ends_, differs) == thread_ends_.end();
    thread_length_ = are_alike ? thread_ends_[0] : 0;
    drop_repeats(chunks_);
    drop_repeats(anchors_);
    for (const ChunkIndex index : chunks_) {
        any_flags |= store.chunk(index).any_flags;
    }
    if (request.with_parts && (any_flags & flag::shaped) != 0) {
        list_parts(request);
    }
}

void Section::cut_into_pieces(Changes stale) {
    auto piece = pieces_.begin();
    std::uint32_t first = 0;
    const auto cut_at = [&](std::size_t end, Changes its_stale) {
        if (its_stale == change::streams) {
            piece->size = static_cast<std::uint32_t>(is_plain_ ? top_count_ : (parts_.empty() ? end - first : 0));
            for (std::size_t place = first; place < std::min(end, parts_.size()); ++place) {
                piece->size += parts_[place].count;
            }
        }
        piece->first_sprite = std::exchange(first, static_cast<std::uint32_t>(end));
        piece->end_sprite = first;
        piece->stale = its_stale;
        piece++->section = this;
    };
    for (const Watched& each : watched_) {
        if (each.large) {
            cut_at(each.place, stale);
            piece->size = parts_[each.place].count;
            cut_at(each.place + 1, each.large->stale);
        }
    }
    cut_at(sprites_.size(), stale);
}

/// Shapes mostly come and go at the ends of a chunk, as numbers of damage do. This cuts the one piece in three, so that
/// the quads of the shapes that begin and end it, as they did `before`, are not written again.
void Section::keep_unchanged_quads(const Piece& before) {
    const auto is_same = [](const QuadSource& now, const QuadSource& old) { return now.edit != 0 && now == old; };
    const auto front = std::ranges::mismatch(sources_, old_sources_, is_same);
    const auto back = std::mismatch(sources_.rbegin(), std::reverse_iterator(front.in1), old_sources_.rbegin(),
                                    std::reverse_iterator(front.in2), is_same);
    const auto first = static_cast<std::uint32_t>(front.in1 - sources_.begin());
    const auto end = static_cast<std::uint32_t>(back.first.base() - sources_.begin());
    if (first == 0 && end == sources_.size()) {
        return;
    }
    const auto piece_of = [this](std::uint32_t from, std::size_t to, Changes stale) {
        Piece piece{from, static_cast<std::uint32_t>(to), 0, stale, Piece::nowhere, Piece::nowhere, this};
        std::for_each(parts_.data() + from, parts_.data() + to,
                      [&](const PartSpan& span) { piece.size += span.count; });
        return piece;
    };
    constexpr Changes others = change::streams & ~change::frame;
    pieces_ = {piece_of(0, first, others), piece_of(first, end, change::streams), piece_of(end, parts_.size(), others)};
    pieces_[0].first = before.first;
    pieces_[2].first = before.first + before.size - pieces_[2].size;
}

void Section::forget_places() noexcept {
    for (Piece& piece : pieces_) {
        piece.first = Piece::nowhere;
    }
}

/// Undoes `keep_unchanged_quads`, once the batch has placed the pieces.
void Section::join_pieces() noexcept {
    if (watched_.empty() && pieces_.size() > 1) {
        pieces_[0].size += pieces_[1].size + pieces_[2].size;
        pieces_.erase(pieces_.begin() + 1, pieces_.end());
    }
}

} // namespace flipsheet
