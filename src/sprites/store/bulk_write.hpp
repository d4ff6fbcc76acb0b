#pragma once

#include "sprites/store/sprite_store.hpp"

namespace flipsheet {

/// Writes the arrays of `Scene::set_many`. It keeps only working memory.
class BulkWriter {
public:
    /// Writes every array of `values` but the headings, each as far as both it and `ids` go. It skips what the setter
    /// for one sprite would: a stale handle, a number that is not finite, and what a parent or a set of directions
    /// decides.
    void write(SpriteStore& store, std::span<const SpriteId> ids, const SpriteArrays& values);

private:
    /// Some consecutive places of the caller's arrays.
    struct Part {
        std::span<const SpriteId> ids;
        std::size_t first;
        Location run; ///< If the sprites have consecutive rows, the first. Otherwise they are in `locations_`.
    };

    void write_part(SpriteStore& store, const Part& part, const SpriteArrays& values);
    void look_up(const SpriteStore& store, std::span<const SpriteId> ids);
    template <bool Checked, class Value>
    void write_column(SpriteStore& store, const Part& part, const Column<Value>& column, Strided<const Value> values,
                      bool inherited);
    template <bool Checked, class Value>
    void scatter(SpriteStore& store, const Part& part, const Column<Value>& column, Strided<const Value> values,
                 std::size_t count);
    void write_flips(SpriteStore& store, const Part& part, Strided<const bool> values, Flags bit) const;

    /// For each handle, its row as if there were one more chunk, before all the others. A handle that is stale or
    /// attached has a row of that one.
    WorkArray<std::uint32_t> locations_;
    bool skips_any_ = false;
    std::vector<SpriteId> known_ids_; ///< The handles that `locations_` is for, if they were worth copying.
    std::uint64_t handles_version_ = 0;
    bool known_ids_helped_ = false;
    std::vector<ChunkIndex> chunks_; ///< Those that the handles lead to, numbered likewise.
    std::vector<std::byte*>
        arrays_; ///< By that number, the column that is being written; null unless it is in `chunks_`.
};

// What the setters accept, and store. A negative zero becomes positive, since a snapshot leaves out default values.
inline bool is_finite(float value) noexcept { return std::isfinite(value); }
inline bool is_finite(Vec2 value) noexcept { return std::isfinite(value.x) && std::isfinite(value.y); }
inline float canonical(float value) noexcept { return value + 0.0F; }
inline Vec2 canonical(Vec2 value) noexcept { return value + Vec2{}; }

} // namespace flipsheet
