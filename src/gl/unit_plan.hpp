#pragma once

#include "gl/programs.hpp"
#include "gl/textures/textures.hpp"
#include "sprites/instances/instance_writer.hpp"

namespace flipsheet::gl {

/// A stretch of a batch that needs few enough texture units for one draw call.
struct Run {
    Range range{};
    std::array<Binding, max_units> bindings{}; ///< By unit, with the arrays first.
    std::size_t units = 0;

    [[nodiscard]] std::span<const Binding> used() const noexcept { return std::span(bindings).first(units); }
};

/// Decides which texture unit each instance of a batch reads. Nearly always all sheets share one, and that is all.
class UnitPlan {
public:
    /// `textures` are by sheet index. Makes one run, unless the batch's sheets need more units than there are.
    /// Returns whether they do; `split` must then be called whenever the order or the sheets of the instances change.
    bool plan(const Batch& batch, std::span<const Texture* const> textures, Run& only_run);
    /// Makes each run as long as it can be.
    void split(InstanceWriter& writer, std::span<const Texture* const> textures, std::size_t instances,
               std::vector<Run>& runs);

    /// Writes the quads of a range with their units.
    void write(InstanceWriter& writer, std::span<const Texture* const> textures, std::span<const Run> runs,
               const QuadTable& table, Range range, Quad* out);

private:
    void read_sheets(InstanceWriter& writer, std::size_t instances);

    WorkArray<SheetIndex> sheets_; ///< Of each instance.
    WorkArray<Quad> quads_;
    bool has_sheets_ = false;
};

} // namespace flipsheet::gl
