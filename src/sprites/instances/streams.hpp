#pragma once

#include "sprites/hierarchy/masks.hpp"
#include "sprites/instances/instance_records.hpp"

// How each stream's records are made. This is all that turns sprites into instances, whoever holds the sprites.
//
// Each class has:
// - `plain(chunk, rows, out)` writes the records of roots that draw only their frames, and returns the end of them;
// - `reader(chunk)` gives a function from any row that is drawn to its record;
// - `of_parts(chunk, row)`, if parts differ from their sprite, gives a function from a part to its record;
// - `look(chunk, row)`, if those records are worth keeping, gives all that they take from the sprite;
// - `facets(chunk, row, part, first, out)`, if the facets of a mesh differ from one another, writes theirs.
namespace flipsheet::stream {

/// A stream that has no quicker way for plain rows.
template <class Stream> struct RowByRow {
    template <class Record> Record* plain(const Chunk& chunk, const RowList& rows, Record* out) const {
        return rows.gather(out, static_cast<const Stream*>(this)->reader(chunk));
    }
};

/// All the parts of a sprite have its position, and differ in their quads' corners. So the shader finds the very same
/// corner for two neighbours, and no gap can open between them.
struct Positions {
    const SpriteStore* store; ///< Null for sprites that are in none, and so have no height.

    Vec2* plain(const Chunk& chunk, const RowList& rows, Vec2* out) const {
        const Vec2* const positions = packed(chunk, rows, out);
        return positions == out ? out + rows.size() : std::copy_n(positions, rows.size(), out);
    }
    /// The same records: in the chunk's own column if they lie so there, and otherwise in `room`.
    const Vec2* packed(const Chunk& chunk, const RowList& rows, Vec2* room) const {
        if (chunk.values(own_column<property::Height>) != nullptr || may_be_shaken(chunk)) {
            return rows.gather(room, reader(chunk)) - rows.size();
        }
        return rows.packed(chunk.values(column::position), room);
    }
    [[nodiscard]] DrawnPositions reader(const Chunk& chunk) const noexcept { return {*store, chunk}; }
};

/// A quad's number in a table of quads, with the two flips in the bits in which `Quad::extent` has them.
using QuadCode = std::uint32_t;
inline constexpr QuadCode quad_flips = flag::flips << Quad::mirror_shift;

constexpr QuadCode flipped(QuadCode quad, QuadCode code) noexcept { return quad ^ (code & quad_flips); }
template <class AnyQuad> AnyQuad flipped(AnyQuad quad, QuadCode code) noexcept {
    auto words = std::bit_cast<std::array<std::uint64_t, sizeof quad / 8>>(quad);
    words[0] ^= std::uint64_t{code & quad_flips} << 32U;
    return std::bit_cast<AnyQuad>(words);
}

/// The corner of a frame's quad when its sprite has a pivot of its own.
inline Vec2 corner_on(const FrameWindow& window, Vec2 pivot) noexcept {
    return window.first - times(pivot, window.size);
}

/// A frame's quad and its window, cut down to a part's crop.
std::pair<Quad, FrameWindow> cropped(const QuadTable& table, const SheetLookup& sheet, const Part& part) noexcept;

/// See `EffectsRecord::outline_width`.
std::array<std::uint32_t, 2> outline_width_of(const QuadTable& table, const SheetLookup& sheet,
                                              const Part& part) noexcept;

constexpr std::uint32_t as_additive(std::uint32_t extent) noexcept {
    return (extent & (Quad::additive - 1)) != 0 ? extent | Quad::additive : extent;
}

inline Quad quad_of(const QuadTable& table, const SheetLookup& sheet, const Part& part) noexcept {
    Quad quad = part.cropped || part.transposed ? cropped(table, sheet, part).first
                                                : table.quads[sheet.first + std::min(part.frame, sheet.frames)];
    if (part.additive) [[unlikely]] {
        quad.extent = as_additive(quad.extent);
    }
    quad.extent ^= flip_flags(part.flip_x, part.flip_y) << Quad::mirror_shift;
    quad.corner += {(quad.extent >> 30U & 1U) != 0 ? -part.shift.x : part.shift.x,
                    quad.extent >> 31U != 0 ? -part.shift.y : part.shift.y};
    return quad;
}

/// `Form` says what a record is. It makes one `of_code`, for a quad that is in the table, with its own corner or
/// another; or it makes one `of_quad`.
template <class Form> struct Quads {
    using Record = typename Form::Record;
    QuadTable table;
    const SheetLookup* only_sheet; ///< Null if there may be several.
    Form form;

    /// A function from a quad's number, its flips and a sprite's own pivot, which may not be set, to a record.
    [[nodiscard]] auto on_pivot() const noexcept {
        return [form = form, windows = table.windows](std::uint32_t number, QuadCode flips, Vec2 pivot) {
            return property::Pivot::is_set(pivot) ? form.of_code(number, flips, corner_on(windows[number], pivot))
                                                  : form.of_code(number, flips);
        };
    }
    /// Each loop reads only the columns that can matter.
    Record* plain(const Chunk& chunk, const RowList& rows, Record* out) const {
        const std::uint32_t* frames = chunk.values(column::frame);
        const Flags* flags = chunk.values(column::flags);
        const Vec2* pivots = chunk.values(own_column<property::Pivot>);
        const auto write = [&](auto number_of, auto flips_of) {
            if (pivots == nullptr) {
                return rows.gather(
                    out, [=, form = form](std::size_t row) { return form.of_code(number_of(row), flips_of(row)); });
            }
            // Sprites that are alike mostly have the same pivot, and then each frame is moved only once.
            if (only_sheet != nullptr && only_sheet->frames <= rows.size() / 4 &&
                std::memcmp(pivots, pivots + 1, (chunk.count - 1U) * sizeof(Vec2)) == 0) {
                std::array<Record, chunk_rows / 4> moved; // NOLINT: those that are read are written.
                RowList(only_sheet->frames).gather(moved.data(), [&, make = on_pivot()](std::size_t frame) {
                    return make(only_sheet->first + static_cast<std::uint32_t>(frame), 0, pivots[0]);
                });
                return rows.gather(out,
                                   [=, &moved](std::size_t row) { return flipped(moved[frames[row]], flips_of(row)); });
            }
            return rows.gather(out, [=, make = on_pivot()](std::size_t row) {
                return make(number_of(row), flips_of(row), pivots[row]);
            });
        };
        const auto own_flips = [flags](std::size_t row) { return flags[row] << Quad::mirror_shift; };
        if (only_sheet == nullptr) {
            return write([frames, sheets = chunk.values(column::sheet), lookups = table.sheets.data()](
                             std::size_t row) { return lookups[sheets[row]].first + frames[row]; },
                         own_flips);
        }
        const auto number_of = [frames, first = only_sheet->first](std::size_t row) { return first + frames[row]; };
        return chunk.may_have(flag::flips) ? write(number_of, own_flips)
                                           : write(number_of, [](std::size_t) { return QuadCode{0}; });
    }
    [[nodiscard]] auto reader(const Chunk& chunk) const noexcept {
        return [form = form, make = on_pivot(), lookups = table.sheets.data(), only = only_sheet,
                frames = chunk.values(column::frame), flags = chunk.values(column::flags),
                sheets = chunk.values(column::sheet), pivots = chunk.values(own_column<property::Pivot>),
                may_flip = chunk.may_have(flag::flips | flag::inherited_flips)](std::size_t row) {
            const std::uint32_t number = (only != nullptr ? only : &lookups[sheets[row]])->first + frames[row];
            const QuadCode flips = may_flip ? drawn_flips(flags[row]) << Quad::mirror_shift : 0;
            return pivots != nullptr ? make(number, flips, pivots[row]) : form.of_code(number, flips);
        };
    }
    [[nodiscard]] auto of_parts(const Chunk& chunk, std::size_t row) const noexcept {
        return [this, sheet = chunk.values(column::sheet)[row],
                flips = drawn_flips(chunk.flags(row)) << Quad::mirror_shift](const Part& part) {
            return form.of_quad(flipped(quad_of(table, table.sheets[part.sheet_or(sheet)], part), flips));
        };
    }
    struct Look {
        Flags flips;
        std::uint32_t sheet;
    };
    static Look look(const Chunk& chunk, std::size_t row) noexcept {
        return {drawn_flips(chunk.flags(row)), chunk.values(column::sheet)[row]};
    }
    /// Writes those of a part that is a mesh, whose vertex records begin at `first`, and returns the end of them.
    Record* facets(const Chunk& chunk, std::size_t row, const Part& part, std::uint32_t first, Record* out) const {
        const SheetLookup& sheet = table.sheets[part.sheet_or(chunk.values(column::sheet)[row])];
        const std::uint32_t extent = Quad::facet | first | drawn_flips(chunk.flags(row)) << Quad::mirror_shift;
        const std::uint64_t head =
            table.quads[sheet.first + std::min(part.frame, sheet.frames)].place | std::uint64_t{extent} << 32U;
        for (const MeshLayout::Facet& facet : part.mesh->layout->facets) {
            *out++ = form.of_quad(std::bit_cast<Quad>(std::array{head, std::bit_cast<std::uint64_t>(facet)}));
        }
        return out;
    }
};

/// A form that the shader reads, and that any quad has.
struct WideForm {
    using Record = Quad;
    const Quad* table;

    [[nodiscard]] Quad of_code(std::uint32_t number, QuadCode flips) const noexcept {
        return flipped(table[number], flips);
    }
    [[nodiscard]] Quad of_code(std::uint32_t number, QuadCode flips, Vec2 corner) const noexcept {
        return flipped(Quad{table[number].place, table[number].extent, corner}, flips);
    }
    static Quad of_quad(const Quad& quad) noexcept { return quad; }
};

/// The other form that the shader reads. The table is that of sheets which are narrow.
struct NarrowForm {
    using Record = NarrowQuad;
    const NarrowQuad* table;
    bool* fits; ///< Becomes false if a quad has no such form.

    [[nodiscard]] NarrowQuad of_code(std::uint32_t number, QuadCode flips) const noexcept {
        return flipped(table[number], flips);
    }
    [[nodiscard]] NarrowQuad of_code(std::uint32_t number, QuadCode flips, Vec2 corner) const noexcept {
        return with_corner(of_code(number, flips), corner, *fits);
    }
    [[nodiscard]] NarrowQuad of_quad(const Quad& quad) const noexcept { return narrowed(quad, *fits); }
};

/// A smaller form, for records that are still to be put in order and given the form `Final`.
template <class Final> struct CodedForm {
    using Record = QuadCode;
    static constexpr QuadCode is_extra = 1U << 29U;
    Final final;
    typename Final::Record* extra; ///< Takes the quads that are not in the table, from `first_extra` on.
    std::uint32_t first_extra;
    std::uint32_t* extra_count;

    static QuadCode of_code(std::uint32_t number, QuadCode flips) noexcept { return number | flips; }
    [[nodiscard]] QuadCode of_code(std::uint32_t number, QuadCode flips, Vec2 corner) const noexcept {
        return add(final.of_code(number, flips, corner));
    }
    [[nodiscard]] QuadCode of_quad(const Quad& quad) const noexcept { return add(final.of_quad(quad)); }
    [[nodiscard]] QuadCode add(const typename Final::Record& record) const noexcept {
        const std::uint32_t place = first_extra + (*extra_count)++;
        extra[place] = record;
        return place | is_extra;
    }
};

struct Windows : RowByRow<Windows> {
    QuadTable table;

    [[nodiscard]] auto reader(const Chunk& chunk) const noexcept {
        return [this, frames = chunk.values(column::frame), sheets = chunk.values(column::sheet)](std::size_t row) {
            return table.windows[table.sheets[sheets[row]].first + frames[row]];
        };
    }
    [[nodiscard]] auto of_parts(const Chunk& chunk, std::size_t row) const noexcept {
        return [this, sheet = chunk.values(column::sheet)[row]](const Part& part) {
            return cropped(table, table.sheets[part.sheet_or(sheet)], part).second;
        };
    }
};

struct Matrices {
    YAxis y_axis;
    const Chunk* known_chunk = nullptr; ///< The matrices of its roots that are drawn are `known`, by row.
    const Mat2* known = nullptr;

    Mat2* plain(const Chunk& chunk, const RowList& rows, Mat2* out) const;
    [[nodiscard]] auto reader(const Chunk& chunk) const noexcept {
        return [&chunk, y_axis = y_axis, roots = &chunk == known_chunk ? known : nullptr](std::size_t row) {
            return roots != nullptr && (chunk.flags(row) & flag::attached) == 0 ? roots[row]
                                                                                : drawn_matrix(chunk, row, y_axis);
        };
    }
    /// The shader mirrors a quad first, so under a mirrored sprite a part's matrix must turn the other way.
    [[nodiscard]] auto of_parts(const Chunk& chunk, std::size_t row) const noexcept {
        const Flags flips = drawn_flips(chunk.flags(row));
        const bool mirrored = (flips == flag::flip_x || flips == flag::flip_y) != (y_axis == YAxis::up);
        return [mirrored, own = reader(chunk)(row)](const Part& part) {
            return own * (mirrored ? part.matrix.mirrored() : part.matrix);
        };
    }
    struct Look {
        Mat2 matrix; ///< First, or comparing two looks would read one word from two recent stores, which stalls.
        Flags flips;
    };
    [[nodiscard]] Look look(const Chunk& chunk, std::size_t row) const noexcept {
        return {reader(chunk)(row), drawn_flips(chunk.flags(row))};
    }
};

struct Tints {
    static Color* plain(const Chunk& chunk, const RowList& rows, Color* out) {
        const Color* tints = chunk.values_or_initial<own_column<property::Tint>>();
        return rows.is_whole() ? std::copy_n(tints, rows.size(), out)
                               : rows.gather(out, [tints](std::size_t row) { return tints[row]; });
    }
    static auto reader(const Chunk& chunk) noexcept {
        return [&chunk](std::size_t row) { return drawn_value<property::Tint>(chunk, row); };
    }
    static auto of_parts(const Chunk& chunk, std::size_t row) noexcept {
        return [own = reader(chunk)(row)](const Part& part) { return multiplied(own, part.tint); };
    }
};

struct EffectsRecords : RowByRow<EffectsRecords> {
    QuadTable table;
    CostlyEffects* costly; ///< Gains what any record has.

    [[nodiscard]] auto reader(const Chunk& chunk) const noexcept {
        return [this, &chunk](std::size_t row) {
            const EffectsRecord record =
                table.sheets[chunk.values(column::sheet)[row]].record_of(drawn_effects(chunk, row));
            costly->note(record);
            return record;
        };
    }
    /// However a part is stretched, its outline is one of the sprite's own pixels wide. A palette is only for its own
    /// sheet.
    [[nodiscard]] auto of_parts(const Chunk& chunk, std::size_t row) const noexcept {
        return [this, own = reader(chunk)(row), sheet = chunk.values(column::sheet)[row]](const Part& part) {
            EffectsRecord record = own;
            if (own.outline.a != 0) {
                record.outline_width = outline_width_of(table, table.sheets[part.sheet_or(sheet)], part);
            }
            record.palette[1] = part.sheet_or(sheet) == sheet ? own.palette[1] : 0;
            return record;
        };
    }
};

struct Cuts : RowByRow<Cuts> {
    const SpriteStore* store;

    [[nodiscard]] auto reader(const Chunk& chunk) const noexcept {
        return [store = store, &chunk](std::size_t row) {
            return (chunk.needs & change::mask) != 0 ? cut_of(*store, chunk, row) : Cut{};
        };
    }
};

struct Sheets : RowByRow<Sheets> {
    static auto reader(const Chunk& chunk) noexcept {
        return [sheets = chunk.values(column::sheet)](std::size_t row) { return sheets[row]; };
    }
    static auto of_parts(const Chunk& chunk, std::size_t row) noexcept {
        return [own = reader(chunk)(row)](const Part& part) { return part.sheet_or(own); };
    }
};

/// Which sprite each instance belongs to.
struct Slots : RowByRow<Slots> {
    static auto reader(const Chunk& chunk) noexcept {
        return [ids = chunk.values(column::id)](std::size_t row) { return ids[row].index; };
    }
};

} // namespace flipsheet::stream
