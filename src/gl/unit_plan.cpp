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

bool UnitPlan::plan(const Batch& batch, std::span<const Texture* const> textures, Run& only_run) {
    has_sheets_ = false;
    only_run = {{0, batch.size}};
    return !std::ranges::all_of(batch.sheets,
                                [&](SheetIndex sheet) { return add_binding(only_run, textures[sheet]->binding); });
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
    quads_.release_if_oversized(runs.back().range.end);
    Quad* quad = quads_.room_for(range.end - range.first); // `out` may not be read.
    writer.write(range, table, quad);
    for (std::size_t i = range.first; i < range.end; ++i, ++quad) {
        run += i == run->range.end ? 1 : 0;
        const Binding& binding = textures[sheets_[i]]->binding;
        std::uint32_t unit = 0;
        for (std::uint32_t other = 1; other < run->units; ++other) {
            unit += run->bindings[other] == binding ? other : 0;
        }
        quad->place |= unit << Quad::unit_shift;
        *out++ = *quad;
    }
}

} // namespace flipsheet::gl
