#include "sprites/instances/instance_writer.hpp"
#include "sprites/instances/decoration_streams.hpp"
#include "sprites/instances/record_copies.hpp"
#include "sprites/instances/record_memo.hpp"
#include "sprites/instances/swarm_streams.hpp"

namespace flipsheet {
namespace {

template <class Record> Record* write_rows(auto read, std::span<const Location> sprites, Record* out) {
    FLIPSHEET_UNROLL
    for (const Location at : sprites) {
        *out++ = read(at.row());
    }
    return out;
}

/// Writes the records of the swarm of a sprite, and returns the end of them.
template <class Stream, class Record>
FLIPSHEET_NOINLINE Record* write_all_of(const Stream& stream, const SpriteStore& store, Location at, const Swarm& swarm,
                                        Record* out) {
    if constexpr (requires { write_swarm(stream, store, at, swarm, out); }) {
        write_swarm(stream, store, at, swarm, out);
    } else {
        std::fill_n(out, swarm.size(), stream.reader(store.chunk(at.chunk()))(at.row()));
    }
    return out + swarm.size();
}

/// Writes the records of the parts of a sprite, and returns the end of them.
template <class Stream, class Record>
FLIPSHEET_INLINE Record* write_parts(const Stream& stream, const Chunk& chunk, std::size_t row, PartSpan span,
                                     bool may_have_meshes, Record* out) {
    const auto record_of = stream.of_parts(chunk, row);
    if (!may_have_meshes) {
        return std::transform(span.first, span.first + span.count, out, record_of);
    }
    for (const Record* const end = out + span.count; out < end; ++span.first) {
        const Part& part = *span.first;
        if (part.mesh == nullptr) {
            *out++ = record_of(part);
        } else if constexpr (requires { stream.facets(chunk, row, part, 0, out); }) {
            out = stream.facets(chunk, row, part, span.first_record, out);
            span.first_record += part.mesh->records();
        } else {
            out = std::fill_n(out, part.mesh->layout->facets.size(), record_of(part));
        }
    }
    return out;
}

/// As `write_parts`, for any stream. In one that has nothing of their own for parts, they all have their sprite's.
template <class Stream, class Record>
FLIPSHEET_INLINE Record* write_shape(const Stream& stream, const Chunk& chunk, const auto& read, std::size_t row,
                                     PartSpan span, bool may_have_meshes, Record* out) {
    if constexpr (requires { stream.of_parts(chunk, row); }) {
        return write_parts(stream, chunk, row, span, may_have_meshes, out);
    } else {
        return repeat(read(row), span.count, out);
    }
}

/// For a section whose tops are all its sprites, gives each part its sprite's position.
Vec2* repeat_positions(const stream::Positions& stream, const Chunk& chunk, const Piece& piece, Vec2* out) {
    alignas(Vec2) std::array<std::byte, chunk_rows * sizeof(Vec2)> room; // NOLINT: written before it is read.
    const Vec2* const own =
        stream.packed(chunk, RowList(piece.section->tops(), chunk.count), reinterpret_cast<Vec2*>(room.data()));
    const PartSpan* const parts = piece.section->parts().data();
    // Writing a fixed number is quicker, and the next sprite's replace those that are too many.
    constexpr std::size_t usual = 4;
    const Vec2* const near_the_end = out + (piece.size - std::min<std::size_t>(piece.size, usual - 1));
    for (std::size_t place = piece.first_sprite, end = piece.end_sprite; place < end; ++place) {
        const std::array two{own[place], own[place]};
        const std::size_t count = parts[place].count;
        if (count <= usual && out < near_the_end) [[likely]] {
            std::memcpy(static_cast<void*>(out), two.data(), sizeof two);
            std::memcpy(static_cast<void*>(out + 2), two.data(), sizeof two);
        } else {
            std::fill_n(out, count, two[0]);
        }
        out += count;
    }
    return out;
}

/// If a piece has many roots that are turned, their sines are worked out together.
void learn_root_matrices(stream::Matrices& stream, const Chunk& own, const Piece& piece, WorkArray<Mat2>& memory) {
    if (own.values(own_column<property::Rotation>) != nullptr &&
        piece.end_sprite - piece.first_sprite > piece.section->top_count() / 4) {
        const RowList roots(piece.section->tops() - rows_with(own, flag::attached), own.count);
        Mat2* const by_row = memory.room_for(2 * chunk_rows);
        stream.plain(own, roots, by_row + chunk_rows);
        roots.for_each([by_row](std::size_t i, std::size_t row) { by_row[row] = by_row[chunk_rows + i]; });
        stream.known_chunk = &own;
        stream.known = by_row;
    }
}

/// Writes a piece of any section that has a list of sprites. `write_its_parts(span, chunk, row, make, out)` writes the
/// parts of a shape, as `make(out)` does.
template <class Stream, class Record>
Record* write_sprites(Stream stream, const SpriteStore& store, const Piece& piece, auto write_its_parts, Record* out) {
    const Section& section = *piece.section;
    const Chunk& own = store.chunk(section.chunk());
    const Location* const sprites = section.sprites().data();
    const PartSpan* const parts = section.parts().empty() ? nullptr : section.parts().data();
    const auto read_own = stream.reader(own);
    const bool may_have_meshes = !section.meshes().empty();
    const Swarm* const* const swarms = section.swarms().empty() ? nullptr : section.swarms().data();
    constexpr bool reads_parts = requires { stream.of_parts(own, 0); };
    const std::size_t ahead = std::max<std::size_t>(24 * (piece.end_sprite - piece.first_sprite) / (piece.size + 1), 2);
    const std::size_t prefetched = section.shares_parts() ? 0 : section.parts().size();
    const auto write_sprite = [&](const Chunk& chunk, const auto& read, std::size_t place) {
        const std::size_t row = sprites[place].row();
        if (reads_parts && place + ahead < prefetched) {
            parts[place + ahead].prefetch();
        }
        if (parts == nullptr || parts[place].first == nullptr) {
            *out++ = read(row);
        } else if (swarms != nullptr && swarms[place] != nullptr) {
            out = write_all_of(stream, store, sprites[place], *swarms[place], out);
        } else {
            const auto make = [&](Record* to) {
                return write_shape(stream, chunk, read, row, parts[place], may_have_meshes, to);
            };
            out = write_its_parts(parts[place], chunk, row, make, out);
        }
    };
    // Tops mostly take turns with children from one other chunk, so a reader is kept for each of the two.
    const ChunkIndex own_index = section.chunk();
    for (std::size_t place = piece.first_sprite, end = piece.end_sprite; place < end;) {
        const ChunkIndex index = sprites[place].chunk();
        const Chunk& other = store.chunk(index);
        const auto read_other = stream.reader(other);
        for (; place < end && (sprites[place].chunk() == index || sprites[place].chunk() == own_index); ++place) {
            const bool is_own = sprites[place].chunk() == own_index;
            write_sprite(is_own ? own : other, is_own ? read_own : read_other, place);
        }
    }
    return out;
}

} // namespace

void InstanceWriter::begin(const SpriteStore& store, const Batch& batch) noexcept {
    if (store.has_shrunk_from(largest_store_) && &store == store_) {
        *this = {};
    }
    largest_store_ = std::max(largest_store_, store.size());
    store_ = &store;
    batch_ = &batch;
    common_ = CommonDecoration::of(store, batch);
}

template <class Stream, class Record>
Record* InstanceWriter::write_piece(Worker& worker, Stream stream, const Piece& piece, Record* out) const {
    const Section& section = *piece.section;
    const Chunk& own = store_->chunk(section.chunk());
    if (section.is_plain()) {
        return stream.plain(own, RowList(section.tops(), own.count), out);
    }
    if constexpr (std::is_same_v<Stream, stream::Matrices>) {
        learn_root_matrices(stream, own, piece, worker.root_matrices);
    }
    const Location* const sprites = section.sprites().data();
    if (section.parts().empty() &&
        section.chunks().size() == 1) { // As with sprites that were spawned with their shadows.
        return write_rows(stream.reader(own), {sprites + piece.first_sprite, sprites + piece.end_sprite}, out);
    }
    if constexpr (std::is_same_v<Stream, stream::Positions>) {
        constexpr std::size_t few_pieces = 3; // Each of them reads the positions of all the tops.
        if (!own.may_have(flag::in_family) && section.swarms().empty() &&
            section.sprite_pieces().size() <= few_pieces &&
            section.top_count() == section.parts().size()) { // As with texts.
            return repeat_positions(stream, own, piece, out);
        }
    }
    if constexpr (requires { typename Stream::Look; }) {
        if (section.shares_parts()) {
            RecordMemo<typename Stream::Look, Record> memo(
                reinterpret_cast<Record*>(worker.remembered.room_for(piece.size * sizeof(Record))));
            const auto recall = [&](const PartSpan& span, const Chunk& chunk, std::size_t row, auto make, Record* to) {
                return memo.write(span, stream.look(chunk, row), make, to);
            };
            return write_sprites(stream, *store_, piece, recall, out);
        }
    }
    const auto make_anew = [](const PartSpan&, const Chunk&, std::size_t, auto make, Record* to) { return make(to); };
    return write_sprites(stream, *store_, piece, make_anew, out);
}

/// The sprites' records and each decoration's are written apart, and then dealt out top by top.
template <class Stream, class Record>
Record* InstanceWriter::write_decorated(Worker& worker, const Stream& stream, const Piece& whole, Record* out) const {
    const Section& section = *whole.section;
    const SectionDecorations& decorations = section.decorations();
    const Chunk& chunk = store_->chunk(section.chunk());
    auto* const own = reinterpret_cast<Record*>(worker.undealt.room_for(whole.size * sizeof(Record)));
    Record* end = own;
    for (const Piece& piece : section.sprite_pieces()) {
        end = write_piece(worker, stream, piece, end);
    }
    std::array<const Record*, 2 * column::decorations.size()> next{};
    const std::size_t count = decorations.all().size();
    for (std::size_t i = 0; i < count; ++i) {
        const RowList rows(decorations.shown()[i], chunk.count);
        decorate(stream, stream::DecorationReader(*store_, chunk, decorations.all()[i]), rows, end);
        next[i] = std::exchange(end, end + rows.size());
    }
    if (count == 1 && section.is_plain() && section.instances_per_top() > 0) { // As with a shadow.
        if (section.sprite_pieces().empty()) {
            return std::copy(own, end, out);
        }
        return decorations.below() > 0 ? interleave(next[0], own, section.top_count(), out)
                                       : interleave(own, next[0], section.top_count(), out);
    }
    const auto deal = [&, shown = decorations.shown().data()](std::size_t first, std::size_t last, std::size_t row) {
        for (std::size_t i = first; i < last; ++i) {
            if (shown[i].test(row)) {
                *out++ = *next[i]++;
            }
        }
    };
    section.for_each_top([&, from = own](std::size_t row, std::uint32_t instances) mutable {
        deal(0, decorations.below(), row);
        for (; instances > 0; --instances) {
            *out++ = *from++;
        }
        deal(decorations.below(), count, row);
    });
    return out;
}

/// Each job has its own stream, from `make_stream(findings, its first instance)`.
template <class Record>
InstanceWriter::Findings InstanceWriter::write_listed(auto make_stream, Range range, Record* out) {
    const std::span<const Piece> pieces(std::ranges::lower_bound(batch_->pieces, range.first, {}, &Piece::first),
                                        std::ranges::lower_bound(batch_->pieces, range.end, {}, &Piece::first));
    const std::size_t jobs = std::clamp<std::size_t>(pieces.size(), 1, store_->jobs().count_for(range.size()));
    workers_.resize(std::max(workers_.size(), jobs));
    store_->jobs().share(jobs, pieces.size(), [&](std::size_t job, Range own) {
        Findings findings;
        const auto stream = make_stream(findings, own.size() > 0 ? pieces[own.first].first : 0);
        for (const Piece& piece : pieces.subspan(own.first, own.size())) {
            Record* const start =
                batch_->runs > 0
                    ? reinterpret_cast<Record*>(workers_[job].unplaced.room_for(piece.size * sizeof(Record)))
                    : out + (piece.first - range.first);
            [[maybe_unused]] const Record* const end = piece.section->decorations().empty()
                                                           ? write_piece(workers_[job], stream, piece, start)
                                                           : write_decorated(workers_[job], stream, piece, start);
            FLIPSHEET_ASSERT(end == start + piece.size && piece.first + piece.size <= range.end);
            if (batch_->runs > 0) {
                place_runs(start, {piece.first, piece.first + piece.size}, out);
            }
        }
        workers_[job].findings = findings;
    });
    Findings all;
    for (const Worker& worker : std::span(workers_).first(jobs)) {
        all.are_narrow &= worker.findings.are_narrow;
        all.costly.add(worker.findings.costly);
        all.extra_quads += worker.findings.extra_quads;
    }
    return all;
}

/// Copies the records of a range of instances, as they are listed, to where they are drawn.
template <class Record> void InstanceWriter::place_runs(const Record* listed, Range range, Record* out) const {
    const std::uint32_t* const starts = batch_->run_starts.data();
    auto run = static_cast<std::size_t>(std::upper_bound(starts, starts + batch_->runs, range.first) - starts) - 1;
    for (std::size_t from = range.first; from < range.end; ++run) {
        const std::size_t count = std::min<std::size_t>(starts[run + 1], range.end) - from;
        if (const std::size_t soon = run + 2; soon < batch_->runs) {
            prefetch_all(out + batch_->order[soon], std::min<std::size_t>(starts[soon + 1] - starts[soon], 32));
        }
        std::copy_n(listed + (from - range.first), count, out + batch_->order[run] + (from - starts[run]));
        from += count;
    }
}

template <class Value> Value* InstanceWriter::room_for_listed() {
    return reinterpret_cast<Value*>(listed_.room_for(batch_->size * sizeof(Value)));
}

/// The records were listed first, so that the leaps of the drawing order stay within one small array.
template <class Value, class Record>
void InstanceWriter::put_in_order(const Value* listed, Record* out, auto convert) const {
    const std::uint32_t* const order = batch_->order.data();
    const auto put = [&](auto group_size) {
        const auto work = [=](std::size_t, Range own) {
            gather(listed, order, own, group_size, [=](std::size_t i, const Value* from) {
                std::transform(from, from + group_size, out + i * group_size, convert);
            });
        };
        store_->jobs().share(store_->jobs().count_for(batch_->size), batch_->size / group_size, work);
    };
    switch (batch_->group_size) {
    case 1: return put(std::integral_constant<std::size_t, 1>());
    case 2: return put(std::integral_constant<std::size_t, 2>());
    default: return put(std::size_t{batch_->group_size});
    }
}

/// For a batch that has a common decoration. It lists only the members. From each value that it has listed, `convert`
/// makes the member's record, and `decorate` the decoration's.
template <class Value, class Record>
void InstanceWriter::write_with_common_decoration(const auto& stream, Record* out, auto convert, auto decorate) {
    const Jobs& jobs = store_->jobs();
    auto* const listed = room_for_listed<Value>();
    jobs.share(jobs.count_for(batch_->size), batch_->pieces.size(), [&](std::size_t, Range own) {
        for (const Piece& piece : std::span(batch_->pieces).subspan(own.first, own.size())) {
            const Chunk& chunk = store_->chunk(piece.section->chunk());
            stream.plain(chunk, RowList(piece.section->tops(), chunk.count), listed + piece.first / 2);
        }
    });
    const bool is_below = common_->drawn.order < 0;
    const auto put = [=, members = out + (is_below ? 1 : 0),
                      decorations = out + (is_below ? 0 : 1)](std::size_t i, const Value* from) {
        const Value value = *from;
        copy_whole<Record>(convert(value), members + 2 * i);
        copy_whole<Record>(decorate(value), decorations + 2 * i);
    };
    jobs.share(jobs.count_for(batch_->size), batch_->size / 2, [&](std::size_t, Range own) {
        gather(listed, batch_->order.data(), own, std::integral_constant<std::size_t, 1>(), put);
    });
}

template <class Record>
InstanceWriter::Findings InstanceWriter::write_in_order(auto make_stream, Range range, Record* out) {
    if (!batch_->reordered || batch_->runs > 0) {
        return write_listed(make_stream, range, out);
    }
    FLIPSHEET_ASSERT(range.first == 0 && range.end == batch_->size);
    auto* const listed = room_for_listed<Record>();
    const Findings findings = write_listed(make_stream, range, listed);
    put_in_order(listed, out, std::identity());
    return findings;
}

/// For a stream that finds nothing out.
template <class Stream, class Record>
void InstanceWriter::write_stream(const Stream& stream, Range range, Record* out) {
    write_in_order([&stream](Findings&, std::uint32_t) { return stream; }, range, out);
}

void InstanceWriter::write(Range range, Vec2* out) {
    if (common_) {
        return write_with_common_decoration<Vec2>(stream::Positions{store_}, out, std::identity(),
                                                  [by = common_->offset](Vec2 point) { return point + by; });
    }
    write_stream(stream::Positions{store_}, range, out);
}

template <class Record>
InstanceWriter::Findings InstanceWriter::write_quads(Range range, const QuadTable& table, auto make_form, Record* out) {
    using namespace stream;
    Findings unused;
    const auto form = make_form(unused);
    using Form = decltype(make_form(unused));
    using Coded = CodedForm<Form>;
    const SheetLookup* const only_sheet = batch_->sheets.size() == 1 ? &table.sheets[batch_->sheets[0]] : nullptr;
    if (!batch_->reordered || batch_->runs > 0) {
        return write_listed(
            [&](Findings& own, std::uint32_t) {
                return Quads<Form>{table, only_sheet, make_form(own)};
            },
            range, out);
    }
    auto* const codes = room_for_listed<QuadCode>();
    auto* const extra = reinterpret_cast<Record*>(
        extra_quads_.room_for((batch_->needs & change::shape) != 0 ? batch_->size * sizeof(Record) : 0));
    const auto make_stream = [&](Findings& own, std::uint32_t first) {
        return Quads<Coded>{table, only_sheet, {make_form(own), extra, first, &own.extra_quads}};
    };
    const auto of_code = [form](QuadCode code) { return form.of_code(code & ~quad_flips, code); };
    if (common_) {
        const DrawnDecoration& drawn = common_->drawn;
        write_with_common_decoration<QuadCode>(make_stream(unused, 0), out, of_code,
                                               [quad = of_code(table.sheets[drawn.sheet].first + drawn.frame),
                                                flips = has_any(drawn.inherit, Inherit::flip) ? quad_flips : 0](
                                                   QuadCode code) { return flipped(quad, code & flips); });
        return {};
    }
    const Findings findings = write_listed(make_stream, range, codes);
    if (findings.extra_quads == 0) {
        put_in_order(codes, out, of_code);
    } else {
        put_in_order(codes, out, [tables = std::array<const Record*, 2>{form.table, extra}](QuadCode code) {
            return flipped(tables[(code & Coded::is_extra) != 0 ? 1 : 0][code & (Coded::is_extra - 1)], code);
        });
    }
    return findings;
}

void InstanceWriter::write(Range range, const QuadTable& table, Quad* out) {
    write_quads(
        range, table, [&table](Findings&) { return stream::WideForm{table.quads}; }, out);
}

void InstanceWriter::write(Range range, const QuadTable& table, bool& fit, NarrowQuad* out) {
    const auto make_form = [&table](Findings& own) { return stream::NarrowForm{table.narrow_quads, &own.are_narrow}; };
    fit &= write_quads(range, table, make_form, out).are_narrow;
}

void InstanceWriter::write(Range range, const QuadTable& table, FrameWindow* out) {
    write_stream(stream::Windows{{}, table}, range, out);
}

void InstanceWriter::write(Range range, Mat2* out) { write_stream(stream::Matrices{store_->y_axis()}, range, out); }
void InstanceWriter::write(Range range, Color* out) { write_stream(stream::Tints{}, range, out); }
void InstanceWriter::write(Range range, Cut* out) { write_stream(stream::Cuts{{}, store_}, range, out); }

void InstanceWriter::write(Range range, const QuadTable& table, CostlyEffects& costly, EffectsRecord* out) {
    const auto make_stream = [&table](Findings& own, std::uint32_t) {
        return stream::EffectsRecords{{}, table, &own.costly};
    };
    costly.add(write_in_order(make_stream, range, out).costly);
}

void InstanceWriter::write(Range /*all*/, KeyRange& keys, float* out) {
    FLIPSHEET_ASSERT(batch_->reordered);
    const std::size_t tops = list_keys(*store_, *batch_, top_keys_);
    list_starts(*batch_, tops, starts_);
    keys = {};
    auto* const listed = room_for_listed<float>();
    for (std::size_t top = 0; top < tops; ++top) {
        std::fill(listed + starts_[top], listed + starts_[top + 1], top_keys_[top]);
        if (starts_[top] < starts_[top + 1] && std::isfinite(top_keys_[top])) {
            keys = {std::min(keys.low, top_keys_[top]), std::max(keys.high, top_keys_[top])};
        }
    }
    batch_->runs > 0 ? place_runs(listed, {0, batch_->size}, out) : put_in_order(listed, out, std::identity());
}

void InstanceWriter::write(Range range, SheetIndex* out) { write_stream(stream::Sheets{}, range, out); }
void InstanceWriter::write(Range range, Slot* out) { write_stream(stream::Slots{}, range, out); }

} // namespace flipsheet
