#include "sprites/view/sprite_writer.hpp"

#include <cmath>

namespace flipsheet {
namespace {

/// A column, or an array of its initial value if the chunk lacks it.
template <const auto& TheColumn> const auto* values_or_initial(const Chunk& chunk) noexcept {
    static const auto initial = [] {
        std::array<decltype(TheColumn.initial), chunk_rows> values;
        values.fill(TheColumn.initial);
        return values;
    }();
    const auto* values = chunk.values(TheColumn);
    return values != nullptr ? values : initial.data();
}

template <class Value> constexpr char kind_of = 0;

} // namespace

void SpriteWriter::begin(const SpriteStore& store, const Batch& batch) noexcept {
    store_ = &store;
    batch_ = &batch;
    values_kind_ = nullptr;
    values_.release_if_oversized(store.size() * sizeof(EffectsRecord));
    root_keys_.release_if_oversized(store.size());
}

/// A value for each place of the batch's list, from `collect(out)` unless they are there already.
template <class Value, class Collect> const Value* SpriteWriter::collected(Collect collect) {
    auto* values = reinterpret_cast<Value*>(values_.room_for(batch_->sprites() * sizeof(Value)));
    if (std::exchange(values_kind_, &kind_of<Value>) != &kind_of<Value>) {
        collect(values);
    }
    return values;
}

template <class Value, class Out, class Convert>
void SpriteWriter::write_in_order(Range range, const Value* values, Out* out, Convert convert) const noexcept {
    constexpr std::size_t ahead = 24;
    const std::uint32_t* order = batch_->order.data();
    std::size_t i = range.first;
    for (; i + ahead < range.end; ++i) {
        prefetch(values + order[i + ahead]);
        *out++ = convert(values[order[i]]);
    }
    for (; i < range.end; ++i) {
        *out++ = convert(values[order[i]]);
    }
}

/// `reader(chunk index)` gives a function from a row to a `Value`, of which `convert` makes the record.
template <class Value, class Out, class Reader, class Convert>
void SpriteWriter::gather(Range range, Out* out, Reader reader, Convert convert) {
    const RowList& rows = batch_->list.rows;
    if (batch_->reordered) {
        const auto* values = collected<Value>([&](Value* all) { rows.gather({0, rows.size()}, all, reader); });
        write_in_order(range, values, out, convert);
    } else {
        rows.gather(range, out, [&](ChunkIndex index) {
            return [read = reader(index), convert](std::size_t row) { return convert(read(row)); };
        });
    }
}

void SpriteWriter::write(Range range, Vec2* out) {
    if (batch_->has_heights) {
        return gather<Vec2>(range, out, [this, up = upwards(store_->y_axis())](ChunkIndex index) {
            const Chunk& chunk = store_->chunk(index);
            return [up, positions = chunk.values(column::position),
                    heights = values_or_initial<column::height>(chunk)](std::size_t row) {
                return Vec2{positions[row].x, positions[row].y + up * heights[row]};
            };
        });
    }
    gather<Vec2>(range, out, [this](ChunkIndex index) {
        return [positions = store_->chunk(index).values(column::position)](std::size_t row) { return positions[row]; };
    });
}

/// Each loop reads only the columns that can matter.
template <class Out, class Convert>
void SpriteWriter::gather_codes(Range range, const QuadTable& table, Out* out, Convert convert) {
    static_assert(flag::flips == 3, "the flips are shifted straight into the code");
    const auto gather_with = [&](auto code_of) {
        const auto reader = [&](ChunkIndex index) {
            const Chunk& chunk = store_->chunk(index);
            return [code_of, frames = chunk.values(column::frame), sheets = chunk.values(column::sheet),
                    flags = chunk.values(column::flags)](std::size_t row) {
                return code_of(frames[row], sheets[row], flags[row]);
            };
        };
        gather<QuadCode>(range, out, reader, convert);
    };
    const auto flips = [](Flags flags) { return QuadCode{flags} << Quad::mirror_shift; };
    const SheetLookup* sheets = table.sheets.data();
    const auto& shown = store_->buckets()[batch_->bucket].sheets;
    const std::uint32_t first = sheets[shown[0].sheet].first;
    if (shown.size() > 1) {
        gather_with([=](auto frame, auto sheet, auto flags) { return sheets[sheet].first + frame + flips(flags); });
    } else if (batch_->has_flips) {
        gather_with([=](auto frame, auto&, auto flags) { return first + frame + flips(flags); });
    } else {
        gather_with([=](auto frame, auto&, auto&) { return first + frame; });
    }
}

void SpriteWriter::write(Range range, const QuadTable& table, Quad* out) {
    if (batch_->has_flips) {
        gather_codes(range, table, out, [quads = table.quads](QuadCode code) { return decode(quads, code); });
    } else {
        gather_codes(range, table, out, [quads = table.quads](QuadCode code) { return quads[code]; });
    }
}

void SpriteWriter::write(Range range, const QuadTable& table, FrameWindow* out) {
    gather_codes(range, table, out, [windows = table.windows](QuadCode code) { return windows[code & ~quad_flips]; });
}

void SpriteWriter::write(Range range, StyleRecord* out) {
    gather<StyleRecord>(range, out, [this](ChunkIndex index) {
        const Chunk& chunk = store_->chunk(index);
        return
            [scales = values_or_initial<column::scale>(chunk), rotations = values_or_initial<column::rotation>(chunk),
             tints = values_or_initial<column::tint>(chunk)](std::size_t row) {
                return StyleRecord{scales[row], rotations[row], tints[row]};
            };
    });
}

void SpriteWriter::write(Range range, const QuadTable& table, CostlyEffects& costly, EffectsRecord* out) {
    const auto reader = [&](ChunkIndex index) {
        const Chunk& chunk = store_->chunk(index);
        return [lookups = table.sheets.data(), sheets = chunk.values(column::sheet),
                effects = values_or_initial<column::effects>(chunk)](std::size_t row) {
            return lookups[sheets[row]].record_of(effects[row]);
        };
    };
    CostlyEffects found = costly;
    gather<EffectsRecord>(range, out, reader, [&found](const EffectsRecord& record) {
        found.note(record);
        return record;
    });
    costly = found;
}

void SpriteWriter::write(Range range, KeyRange& keys, float* out) {
    FLIPSHEET_ASSERT(batch_->reordered);
    const auto* values = collected<float>([this](float* all) {
        const DrawList& list = batch_->list;
        if (list.starts.empty()) {
            return gather_keys(*store_, list.rows, batch_->settings.order, all);
        }
        gather_keys(*store_, list.roots, batch_->settings.order, root_keys_.room_for(list.roots.size()));
        for (std::size_t root = 0; root < list.roots.size(); ++root) {
            std::fill(all + list.starts[root], all + list.starts[root + 1], root_keys_[root]);
        }
    });
    KeyRange wider = keys;
    write_in_order(range, values, out, [&wider](float key) {
        if (std::isfinite(key)) {
            wider = {std::min(wider.low, key), std::max(wider.high, key)};
        }
        return key;
    });
    keys = wider;
}

void SpriteWriter::write(Range range, SheetIndex* out) {
    gather<SheetIndex>(range, out, [this](ChunkIndex index) {
        return [sheets = store_->chunk(index).values(column::sheet)](std::size_t row) { return sheets[row]; };
    });
}

void SpriteWriter::write(Range range, Location* out) {
    gather<Location>(range, out,
                     [](ChunkIndex index) { return [index](std::size_t row) { return Location::of(index, row); }; });
}

} // namespace flipsheet
