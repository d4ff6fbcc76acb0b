#include "sprites/instances/host_instances.hpp"
#include "sprites/instances/streams.hpp"

#include <numeric>

namespace flipsheet {
namespace {

/// One member of each of some structs, given that of the first.
template <class Member, class Struct>
Strided<const Member> each(const Member& member, const Strided<const Struct>& all) noexcept {
    return {&member, all.size(), all.stride()};
}

template <class Value> void copy_values(const std::byte* first, std::size_t stride, const RowList& rows, Value* out) {
    if (stride == sizeof(Value)) {
        std::memcpy(static_cast<void*>(out), first, rows.size() * sizeof(Value));
    } else {
        const Strided<const Value> values(reinterpret_cast<const Value*>(first), rows.size(), stride);
        rows.gather(out, [values](std::size_t row) { return values[row]; });
    }
}

} // namespace

HostInstances::HostInstances() {
    chunk_.capacity = chunk_rows;
    pool_.add(chunk_, column::flags);
    pool_.add(chunk_, column::frame);
    pool_.add(chunk_, column::sheet);
}

/// An array that is too short is not used, nor is one that holds only the default.
template <class P> void HostInstances::take(Strided<const typename P::Value> values) {
    constexpr Changes optional = P::changes & (change::matrix | change::tint | change::effects);
    bool is_needed = values.size() >= size() && optional == 0;
    for (std::size_t i = 0; !is_needed && values.size() >= size() && i < size(); ++i) {
        is_needed = !same_bits(values[i], P::initial);
    }
    if (is_needed) {
        arrays_[own_column<P>.index] = {values.address(0), size(), values.stride()};
        needs_ |= optional;
    }
}

void HostInstances::begin(const HostSprites& sprites) {
    arrays_ = {};
    needs_ = 0;
    const auto take_members = [this](const auto& first, const auto& all) {
        for_each_field(first, [&]<class P>(P, const auto& member) { take<P>(each(member, all)); });
    };
    if (const auto* arrays = std::get_if<InstanceArrays>(&sprites)) {
        frames_ = arrays->frames;
        flips_ = {arrays->flips_x, arrays->flips_y};
        for_each_array(*arrays, [this]<class P>(P, const auto& values) { take<P>(values); });
        if (!arrays->effects.empty()) {
            take_members(*reinterpret_cast<const Effects*>(arrays->effects.address(0)), arrays->effects);
        }
    } else if (const auto instances = std::get<1>(sprites); !instances.empty()) {
        const Strided<const Instance> all(instances);
        frames_ = each(instances[0].frame, all);
        flips_ = {each(instances[0].transform.flip_x, all), each(instances[0].transform.flip_y, all)};
        take_members(instances[0], all);
        take_members(instances[0].transform, all);
        take_members(instances[0].effects, all);
    } else {
        frames_ = {};
    }
    // The chunk has a column only for what the host gives, and for the position.
    property::All::for_each([this]<class P>(P) {
        const bool is_needed = !arrays_[own_column<P>.index].empty();
        if (chunk_.values(own_column<P>) != nullptr && !is_needed) {
            pool_.remove(chunk_, own_column<P>.index);
        }
        if (chunk_.values(own_column<P>) == nullptr && (is_needed || std::is_same_v<P, property::Position>)) {
            pool_.add(chunk_, own_column<P>);
        }
    });
}

void HostInstances::copy_frames(std::size_t first, std::uint32_t frames) {
    const RowList rows(chunk_.count);
    std::uint32_t* const numbers = chunk_.values(column::frame);
    copy_values(frames_.address(first), frames_.stride(), rows, numbers);
    if (std::reduce(numbers, numbers + rows.size(), 0U, std::bit_or()) > frames) { // Or else none can be.
        rows.gather(numbers, [=](std::size_t row) { return std::min(numbers[row], frames); });
    }
    static constexpr bool no = false;
    const auto given = [this](const Strided<const bool>& flips) { return flips.size() >= size(); };
    const auto or_none = [&](const Strided<const bool>& flips) {
        return given(flips) ? flips : Strided<const bool>(&no, size(), 0);
    };
    chunk_.any_flags = flag_if(given(flips_[0]) || given(flips_[1]), flag::flips);
    if (chunk_.any_flags != 0) {
        rows.gather(chunk_.values(column::flags),
                    [first, x = or_none(flips_[0]), y = or_none(flips_[1])](std::size_t row) {
                        return Flags{x[first + row]} * flag::flip_x | Flags{y[first + row]} * flag::flip_y;
                    });
    }
}

template <class Stream, class Record>
void HostInstances::write_stream(const Stream& stream, Changes kind, std::uint32_t frames, Record* out) {
    for (std::size_t first = 0; first < size(); first += chunk_rows) {
        chunk_.count = static_cast<std::uint16_t>(std::min(chunk_rows, size() - first));
        const RowList rows(chunk_.count);
        property::All::for_each([&]<class P>(P) {
            if (const Strided<const std::byte>& bytes = arrays_[own_column<P>.index];
                (P::changes & kind) != 0 && !bytes.empty()) {
                copy_values(bytes.address(first), bytes.stride(), rows, chunk_.values(own_column<P>));
            }
        });
        if (kind == change::frame) {
            copy_frames(first, frames);
        }
        out = stream.plain(chunk_, rows, out);
    }
}

void HostInstances::write(Vec2* out) { write_stream(stream::Positions{nullptr}, change::position, 0, out); }

void HostInstances::write(const QuadTable& table, Quad* out) {
    write_stream(stream::Quads<stream::WideForm>{table, table.sheets.data(), {table.quads}}, change::frame,
                 table.sheets[0].frames, out);
}

void HostInstances::write(const QuadTable& table, NarrowQuad* out) {
    bool fit = true; // They do, since a host's sprites have no pivots.
    write_stream(stream::Quads<stream::NarrowForm>{table, table.sheets.data(), {table.narrow_quads, &fit}},
                 change::frame, table.sheets[0].frames, out);
}

void HostInstances::write(const QuadTable& table, FrameWindow* out) {
    write_stream(stream::Windows{{}, table}, change::frame, table.sheets[0].frames, out);
}

void HostInstances::write(YAxis y_axis, Mat2* out) { write_stream(stream::Matrices{y_axis}, change::matrix, 0, out); }
void HostInstances::write(Color* out) { write_stream(stream::Tints{}, change::tint, 0, out); }

void HostInstances::write(const QuadTable& table, CostlyEffects& costly, EffectsRecord* out) {
    write_stream(stream::EffectsRecords{{}, table, &costly}, change::effects, 0, out);
}

} // namespace flipsheet
