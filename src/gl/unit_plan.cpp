#include "gl/unit_plan.hpp"

#include <algorithm>

namespace flipsheet::gl {
namespace {

/// Returns false if the run lacks it, and has no unit left.
bool add_binding(Run& run, const Binding& binding) {
    if (binding.name == 0 || std::ranges::count(run.used(), binding) > 0) {
        return true;
    }
    if (run.units == max_units) {
        return false;
    }
    run.bindings[run.units++] = binding;
    if (binding.is_array) {
        std::swap(run.bindings[run.units - 1],
                  run.bindings[std::ranges::count(run.used(), true, &Binding::is_array) - 1]);
    }
    return true;
}

} // namespace

bool UnitPlan::plan(const DrawBucket& bucket, std::span<const Texture* const> textures, std::size_t instances,
                    Run& only_run) {
    has_sheets_ = false;
    only_run = {{0, instances}};
    return !std::ranges::all_of(bucket.sheets, [&](DrawBucket::SheetCount entry) {
        return add_binding(only_run, textures[entry.sheet]->binding);
    });
}

void UnitPlan::read_sheets(InstanceWriter& writer, std::size_t instances) {
    if (!std::exchange(has_sheets_, true)) {
        sheets_.release_if_oversized(instances);
        writer.write({0, instances}, sheets_.room_for(instances));
    }
}

void UnitPlan::split(InstanceWriter& writer, std::span<const Texture* const> textures, std::size_t instances,
                     std::vector<Run>& runs) {
    read_sheets(writer, instances);
    runs.assign(1, Run{});
    for (std::size_t i = 0; i < instances; ++i) {
        while (!add_binding(runs.back(), textures[sheets_[i]]->binding)) {
            runs.push_back({{i, i}});
        }
        ++runs.back().range.end;
    }
}

void UnitPlan::write(InstanceWriter& writer, std::span<const Texture* const> textures, std::span<const Run> runs,
                     const QuadTable& table, Range range, Quad* out) {
    if (runs.size() == 1 && runs[0].units <= 1) {
        return writer.write(range, table, out);
    }
    read_sheets(writer, runs.back().range.end);
    auto run = std::ranges::upper_bound(runs, range.first, {}, [](const Run& each) { return each.range.end; });
    std::array<Quad, 256> block; // `out` may not be read.
    for (std::size_t first = range.first; first < range.end; first += block.size()) {
        const std::size_t end = std::min(first + block.size(), range.end);
        writer.write({first, end}, table, block.data());
        for (std::size_t i = first; i < end; ++i) {
            run += i == run->range.end ? 1 : 0;
            const Binding& binding = textures[sheets_[i]]->binding;
            std::uint32_t unit = 0;
            for (std::uint32_t other = 1; other < run->units; ++other) {
                unit += run->bindings[other] == binding ? other : 0;
            }
            block[i - first].place |= unit << Quad::unit_shift;
            *out++ = block[i - first];
        }
    }
}

} // namespace flipsheet::gl
