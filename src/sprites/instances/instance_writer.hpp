#pragma once

#include "sprites/instances/common_decoration.hpp"
#include "sprites/instances/instance_records.hpp"
#include "sprites/order/view.hpp"

namespace flipsheet {

/// Writes the streams of a batch, in the order of drawing. It knows nothing of GL, and keeps only working memory.
///
/// Each call writes the records of a range of instances: all of them, or some whole pieces of a batch that is not
/// reordered. `out` may be mapped memory, so it is never read, and is written in long stretches.
class InstanceWriter {
public:
    /// Both stay as they are until the next call of this.
    void begin(const SpriteStore& store, const Batch& batch) noexcept;

    void write(Range range, Vec2* out);
    void write(Range range, const QuadTable& table, Quad* out);
    /// For a batch whose sheets are narrow. Makes `fit` false if a pivot or a shape has given a quad that is not.
    void write(Range range, const QuadTable& table, bool& fit, NarrowQuad* out);
    void write(Range range, const QuadTable& table, FrameWindow* out);
    void write(Range range, Mat2* out);
    void write(Range range, Color* out);
    void write(Range range, Cut* out);
    /// Adds to `costly` what any of them has.
    void write(Range range, const QuadTable& table, CostlyEffects& costly, EffectsRecord* out);
    /// The keys by which the layer is ordered. Sets `keys` to their range.
    void write(Range range, KeyRange& keys, float* out);
    void write(Range range, SheetIndex* out);
    void write(Range range, Slot* out);

private:
    /// What a stream finds out as it makes records.
    struct Findings {
        bool are_narrow = true;
        CostlyEffects costly{};
        std::uint32_t extra_quads = 0; ///< How many were not in the table.
    };

    /// The working memory of one job.
    struct Worker {
        WorkArray<std::byte> undealt;    ///< The records of a decorated section.
        WorkArray<std::byte> unplaced;   ///< The records of a piece of a batch that has runs.
        WorkArray<std::byte> remembered; ///< Those of a `RecordMemo`.
        WorkArray<Mat2> root_matrices;
        Findings findings;
    };

    template <class Stream, class Record>
    Record* write_piece(Worker& worker, Stream stream, const Piece& piece, Record* out) const;
    template <class Stream, class Record>
    Record* write_decorated(Worker& worker, const Stream& stream, const Piece& whole, Record* out) const;
    template <class Record> Findings write_listed(auto make_stream, Range range, Record* out);
    template <class Record> Findings write_in_order(auto make_stream, Range range, Record* out);
    template <class Stream, class Record> void write_stream(const Stream& stream, Range range, Record* out);
    template <class Record> Findings write_quads(Range range, const QuadTable& table, auto make_form, Record* out);
    template <class Value, class Record> void put_in_order(const Value* listed, Record* out, auto convert) const;
    template <class Value, class Record>
    void write_with_common_decoration(const auto& stream, Record* out, auto convert, auto decorate);
    template <class Record> void place_runs(const Record* listed, Range range, Record* out) const;
    template <class Value> Value* room_for_listed();

    const SpriteStore* store_ = nullptr;
    const Batch* batch_ = nullptr;
    std::optional<CommonDecoration> common_;
    std::size_t largest_store_ = 0; ///< Since memory was last given back.
    WorkArray<std::byte> listed_;   ///< The records of a reordered batch, as they are listed.
    WorkArray<std::byte> extra_quads_;
    std::vector<Worker> workers_;
    WorkArray<float> top_keys_;
    WorkArray<std::uint32_t> starts_;
};

} // namespace flipsheet
