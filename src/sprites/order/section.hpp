#pragma once

#include "sprites/hierarchy/masks.hpp"
#include "sprites/order/section_decorations.hpp"
#include "sprites/visibility/culler.hpp"

namespace flipsheet {

/// What one listed sprite draws: some parts, or its frame if `first` is null.
struct PartSpan {
    const Part* first = nullptr;
    std::uint32_t count = 1;        ///< Of instances.
    std::uint32_t first_record = 0; ///< Where its meshes begin among the vertex records of its batch.

    /// Each sprite's parts are an array of their own, so a pass asks for those of a later sprite.
    void prefetch() const noexcept { prefetch_all(first, first != nullptr ? std::min(count, 20U) : 0); }
};

/// The meshes among one listed sprite's parts.
struct MeshSpan {
    const PartMesh* first = nullptr;
    std::uint32_t records = 0;
};

/// Gives out the vertex records of one batch at a time. Sprites that draw the very same parts mostly get the same.
class MeshPlaces {
public:
    /// Begins a batch.
    void restart() noexcept {
        ++round_;
        size_ = 0;
    }
    [[nodiscard]] std::uint32_t size() const noexcept { return size_; }
    /// The first record for a list of parts that takes so many. If that is new, it is what `size` was.
    std::uint32_t place(const Part* parts, std::uint32_t records);

private:
    struct Placed {
        const Part* parts = nullptr;
        std::uint64_t round = 0;
        std::uint32_t first = 0;
    };

    std::vector<Placed> latest_;
    std::uint64_t round_ = 0;
    std::uint32_t size_ = 0;
};

class Section;

/// Consecutive instances that are uploaded, or kept, together.
struct Piece {
    static constexpr std::uint32_t nowhere = ~std::uint32_t{0};

    std::uint32_t first_sprite = 0; ///< A place in its section's list, as is `end_sprite`.
    std::uint32_t end_sprite = 0;
    std::uint32_t size = 0;          ///< In instances.
    Changes stale = change::streams; ///< The streams in which it differs from when it was last in its batch.
    std::uint32_t first = nowhere;   ///< Its first instance in its batch.
    std::uint32_t was_at = nowhere;  ///< What `first` was then.
    const Section* section = nullptr;
};

/// What one view draws for the tops of one chunk, in the order of their rows.
///
/// A section is *plain* if each top is a root that draws only its frame. Its tops then say all. Any other section has a
/// list of sprites, in which each top is replaced by its thread. In a crowd's chunk, decorations come around either.
class Section {
public:
    /// What a section is brought up to date for.
    struct Request {
        const SpriteStore& store;
        const Frustum& frustum;
        std::uint64_t camera; ///< It differs whenever the frustum does.
        float magnification;  ///< As in `Projection`.
        bool with_parts;      ///< Without them, each sprite is one instance.
        std::span<const DrawnDecoration> decorations{};
        bool only_decorations = false; ///< The tops themselves are drawn in another layer.
    };

    /// `is_new` says that what it gave last time has not been kept.
    void update(const Request& request, ChunkIndex index, const RowMask& tops, bool is_new);
    /// Gives its meshes their vertex records. Returns whether those are stale.
    bool place_meshes(MeshPlaces& places);

    [[nodiscard]] ChunkIndex chunk() const noexcept { return chunk_; }
    [[nodiscard]] const RowMask& tops() const noexcept { return tops_; }
    [[nodiscard]] std::size_t top_count() const noexcept { return top_count_; }
    [[nodiscard]] bool is_plain() const noexcept { return is_plain_; }
    [[nodiscard]] std::span<const Location> sprites() const noexcept { return sprites_; }
    /// One for each of `sprites`, or none if each draws its frame.
    [[nodiscard]] std::span<const PartSpan> parts() const noexcept { return parts_; }
    /// Whether any of those are shared with other sprites, and so are likely to be in the cache.
    [[nodiscard]] bool shares_parts() const noexcept { return shares_parts_; }
    /// One for each of `sprites`, or none if none has a mesh.
    [[nodiscard]] std::span<const MeshSpan> meshes() const noexcept { return meshes_; }
    /// For each of `sprites`, its swarm or null; or none, if none has one.
    [[nodiscard]] std::span<const Swarm* const> swarms() const noexcept { return swarms_; }
    /// Those from here on are written for its sprites, in order. A sprite that has earlier ones shares them.
    [[nodiscard]] std::uint32_t first_vertex_record() const noexcept { return first_vertex_record_; }
    /// The chunks that its sprites are in.
    [[nodiscard]] std::span<const ChunkIndex> chunks() const noexcept { return chunks_; }
    /// A large shape is a piece of its own, so that neither it nor its neighbours are written again for the other.
    /// A section that has decorations is one piece.
    [[nodiscard]] std::span<Piece> pieces() noexcept {
        return decorations_.empty() ? std::span(pieces_) : std::span(&whole_, 1);
    }
    /// The pieces of all but the decorations.
    [[nodiscard]] std::span<const Piece> sprite_pieces() const noexcept {
        return std::span(pieces_).first(only_decorations_ ? 0 : pieces_.size());
    }
    [[nodiscard]] const SectionDecorations& decorations() const noexcept { return decorations_; }
    /// How many instances each top has; 0 unless that is known to be the same for all.
    [[nodiscard]] std::uint32_t instances_per_top() const noexcept {
        const std::size_t own = is_plain_ ? sprite_pieces().size() : (parts_.empty() ? thread_length_ : 0);
        const bool show_all = decorations_.size() == top_count_ * decorations_.all().size();
        return static_cast<std::uint32_t>(show_all && (is_plain_ || own > 0) ? own + decorations_.all().size() : 0);
    }
    /// Calls `visit(row, count)` for each top, with the number of instances that it has beside its decorations.
    void for_each_top(auto visit) const {
        const std::uint32_t* end = thread_ends_.data();
        std::uint32_t place = 0;
        tops_.for_each([&](std::size_t row) {
            std::uint32_t count = only_decorations_ ? 0 : 1;
            if (!is_plain_) {
                count = parts_.empty() ? *end - std::exchange(place, *end) : 0;
                for (; place < *end; ++place) {
                    count += parts_[place].count;
                }
                ++end;
            }
            visit(row, count);
        });
    }

    /// The optional streams that its parts need, and whether any is cropped.
    [[nodiscard]] Changes needs() const noexcept { return needs_ | decorations_.needs(); }
    [[nodiscard]] bool is_cropped() const noexcept { return is_cropped_ || decorations_.is_cropped(); }
    /// Those that its parts name.
    [[nodiscard]] std::span<const SheetIndex> sheets() const noexcept { return sheets_; }
    /// Whether it may change with the magnification.
    [[nodiscard]] bool has_detail() const noexcept { return has_detail_; }
    /// Whether it may change though no sprite does and the same tops are in view.
    [[nodiscard]] bool is_restless() const noexcept { return !watched_.empty() || is_culled_by_member_; }

private:
    /// All that the instances of a sprite's parts take from the sprite.
    struct Look {
        Affine placement{};
        Color tint{};
        Effects effects{};
        Cut cut{};
    };
    /// What is kept of a large shape.
    struct Large {
        Slot slot = no_slot;
        Bounds listed{}; ///< The area of its own pixels that `list` is for.
        PartList list{};
        Look look{};
        Changes stale = change::streams;
        std::uint32_t first = Piece::nowhere;
    };
    /// All that the quads of a shape which is not watched depend on. Its `edit` is 0 for any other sprite.
    struct QuadSource {
        std::uint64_t edit = 0;
        std::uint32_t frame = 0;
        float detail = 0; ///< 0 unless it has one.
        Flags flips = 0;
        friend bool operator==(const QuadSource&, const QuadSource&) = default;
    };
    /// A shape whose parts may change with no change to its chunk, or one that is large.
    struct Watched {
        std::uint32_t place = 0; ///< Among `sprites_`.
        float detail = 1;
        ShapeVersion version{};
        SharedParts* shared = nullptr; ///< As in `ShapeFacts`.
        std::unique_ptr<Large> large{};
    };

    [[nodiscard]] Changes changes_of_sprites(const SpriteStore& store) const noexcept;
    bool admit_member(const Request& request, Location at);
    void list_sprites(const Request& request);
    [[nodiscard]] bool has_wrong_detail(const Request& request, Changes changes) const noexcept;
    [[nodiscard]] bool may_be_cut_anew(const SpriteStore& store, Changes changes) const noexcept;
    void watch_large(Slot slot, std::uint32_t place);
    void list_parts(const Request& request);
    void list_shape(const Request& request, std::uint32_t place, bool changes_frame);
    void set_parts(std::size_t place, const PartList& list);
    Changes check_watched(const Request& request);
    bool check_shape(const Request& request, Watched& watched);
    static void update_large(const Request& request, Location at, const KeptShape& kept, Watched& watched);
    void cut_into_pieces(Changes stale);
    void keep_unchanged_quads(const Piece& before);
    void forget_places() noexcept;
    void join_pieces() noexcept;
    void decorate(const Request& request, Changes changes, bool is_new);

    ChunkIndex chunk_ = 0;
    RowMask tops_{};
    std::size_t top_count_ = 0;
    Version seen_ = 0;
    std::uint64_t camera_ = 0;
    std::uint64_t sheets_seen_ = 0; ///< The version of the table of sheets.
    float magnification_ = 1;
    bool is_plain_ = true;
    bool has_loose_child_ = false; ///< One whose anchor is not its root.
    bool is_culled_by_member_ = false;
    bool is_cropped_ = false;
    bool has_detail_ = false; ///< Whether any of `sources_` has.
    bool shares_parts_ = false;
    bool only_decorations_ = false;
    Changes needs_ = 0;
    SectionDecorations decorations_;
    Piece whole_;
    std::vector<Piece> pieces_; ///< If there are large shapes, they are those at odd places.
    std::vector<Location> sprites_;
    std::vector<PartSpan> parts_;
    std::vector<MeshSpan> meshes_;
    std::uint32_t first_vertex_record_ = 0;
    std::vector<const Swarm*> swarms_;
    std::vector<std::uint32_t> thread_ends_; ///< The place among `sprites_` at which each top's thread ends.
    std::uint32_t thread_length_ = 0;        ///< That of all of them, or 0.
    std::vector<ChunkIndex> chunks_;
    std::vector<ChunkIndex> anchors_; ///< The chunks that hold the anchors of its sprites.
    std::vector<SheetIndex> sheets_;
    std::vector<Watched> watched_;
    std::vector<Watched> were_large_;     ///< Working memory.
    std::vector<QuadSource> sources_;     ///< One for each of `parts_`.
    std::vector<QuadSource> old_sources_; ///< As they were before the sprites were last listed.
};

} // namespace flipsheet
