#include "scene/bulk_calls.hpp"
#include "scene/playback/transitions.hpp"
#include "scene/scene_core.hpp"

#include <flipsheet/scene/crowd.hpp>

namespace flipsheet {
namespace {

static_assert(Crowd::max_layers == CrowdRows::most_lanes && Crowd::max_decorations == column::decorations.size());

/// The members of a crowd, in the state that its scene has now.
struct Members {
    SceneCore* core = nullptr; ///< Null if the scene has gone.
    CrowdIndex crowd = no_crowd;

    Members(SceneCore* scene, NameId name) noexcept
        : core(scene), crowd(scene != nullptr ? scene->store().find_crowd(name) : no_crowd) {}

    [[nodiscard]] std::size_t size() const noexcept {
        return crowd != no_crowd ? core->store().crowds()[crowd].size : 0;
    }
    /// None if it is vacant or out of range.
    [[nodiscard]] Location at(std::size_t index) const noexcept {
        return index < size() ? core->store().member({crowd, index}) : Location{};
    }
    /// For a member that is about to go. Each of its values is a leap in memory, and these then overlap.
    // NOLINTNEXTLINE(modernize-use-nodiscard)
    Location prefetch_member(std::size_t index) const noexcept {
        const Location row = at(index);
        if (row) {
            core->store().prefetch(row);
        }
        return row;
    }
    void despawn_at(std::size_t index) const {
        if (const Location row = at(index)) {
            const SpriteId id = core->store().id(row);
            prefetch(&core->store().handles()[id.index]);
            despawn(core->animation, row, id);
        }
    }
    void swap_remove(std::size_t index) const {
        if (!check_index("Crowd::swap_remove", index)) {
            return;
        }
        SpriteStore& store = core->store();
        const Location leaver = at(index);
        const Location last = index + 1 < size() ? at(size() - 1) : Location{};
        if (leaver && last && !store.has(last, flag::in_family) &&
            store.can_take_over(leaver, store.bucket_of(last).layer)) {
            prepare_removal(core->animation, leaver);
            store.take_seat_of(last, leaver);
        } else {
            despawn_at(index);
            if (const Location left = at(size() - 1)) { // The last may have gone with the leaver.
                core->sprites().reseat(left, index);
            }
        }
        --store.edit_crowd(crowd).size;
    }
    // NOLINTNEXTLINE(modernize-use-nodiscard)
    SpriteId replace(std::size_t index, const SpriteDesc& desc) const {
        if (!check_index("Crowd::replace", index)) {
            return {};
        }
        const SpriteId id = spawn(*core, "Crowd::replace", desc, {crowd, index});
        if (!id) {
            despawn_at(index);
        }
        return id;
    }
    /// Calls `visit(place)` for each of some indices whose members are about to go. Each is a leap in memory to its
    /// row, and from there to its handle, so both are asked for ahead.
    void for_each_leaving(std::span<const std::size_t> indices, auto visit) const {
        constexpr std::size_t ahead = 4;
        std::array<Location, ahead> rows{}; // As they were a while ago.
        for (std::size_t place = 0; place < indices.size(); ++place) {
            const Location soon = std::exchange(rows[place % ahead], place + 2 * ahead < indices.size()
                                                                         ? prefetch_member(indices[place + 2 * ahead])
                                                                         : Location{});
            if (soon && soon.row() < core->store().chunk(soon.chunk()).count) {
                core->store().handles().reader().prefetch(core->store().id(soon));
            }
            visit(place);
        }
    }
    [[nodiscard]] bool check_index(std::string_view call, std::size_t index) const {
        return core != nullptr && core->expect(index < size(), call, "the index is not below the crowd's size");
    }
    void check_length(std::string_view call, std::size_t length) const {
        if (core != nullptr) {
            core->expect(length == 0 || length == size(), call, "an array is ", length < size() ? "shorter" : "longer",
                         " than the crowd");
        }
    }
    /// Calls `visit(targets)` for the rows of each chunk.
    void for_each_run(auto visit) const {
        if (crowd != no_crowd) {
            core->store().crowds()[crowd].for_each_chunk([&](ChunkIndex index) {
                const Chunk& chunk = core->store().chunk(index);
                visit(Targets{.run = Location::of(index, 0), .first = seat_of(chunk, 0).index, .count = chunk.count});
            });
        }
    }
};

bool check_decoration(SceneCore* core, NameId crowd, std::string_view call, int number) {
    return core != nullptr && core->expect(number >= 0 && std::cmp_less(number, core->decorator.count(crowd)), call,
                                           "the crowd has no decoration ", number);
}

/// Returns whether that has changed anything, as the next two do.
bool give(DecorationValues& values, bool shown) noexcept {
    const DecorationValues::Shown given = shown ? DecorationValues::yes : DecorationValues::no;
    return std::exchange(values.shown, given) != given;
}
bool give(DecorationValues& values, Color tint) noexcept { return !same_bits(std::exchange(values.tint, tint), tint); }
/// What is not a number changes nothing.
bool give(DecorationValues& values, float fill) noexcept {
    const std::uint16_t given = std::isnan(fill)
                                    ? values.fill
                                    : static_cast<std::uint16_t>(std::clamp(fill, 0.0F, 1.0F) * DecorationValues::full);
    return std::exchange(values.fill, given) != given;
}

void give_one(const Members& members, NameId name, std::string_view call, int decoration, std::size_t index,
              auto value) {
    if (const Location at = members.at(index);
        check_decoration(members.core, name, call, decoration) && members.check_index(call, index) && at) {
        DecorationValues values = members.core->store().get(column::decorations[decoration], at);
        give(values, value);
        members.core->store().set(column::decorations[decoration], at, values);
    }
}

template <class Value> void give_all(const Members& members, int decoration, const Strided<const Value>& array) {
    members.check_length("Crowd::set_decoration", array.size());
    members.for_each_run([&](const Targets& run) {
        SpriteStore& store = members.core->store();
        const std::size_t count = run.within(array.size());
        DecorationValues* const all =
            count > 0 ? store.edit(column::decorations[decoration], run.run.chunk()) : nullptr;
        bool changed = false;
        for (std::size_t row = 0; row < count; ++row) {
            changed |= give(all[row], array[run.first + row]);
        }
        store.mark(run.run.chunk(), changed ? column::decorations[decoration].changes : 0);
    });
}

bool lacks_picture(const ContentRegistry& content, const ResolvedClip& clip) noexcept {
    return !content.sheets()[clip.entry.sheet].sheet.is_picture(frame_at(clip.clip(), Time{}));
}

std::string_view fault_of(const ContentRegistry& content, const Decoration& desc) {
    if (desc.clip ? !content.clips().holds(desc.clip) : !content.sheets().contains(desc.sheet)) {
        return "it was given no clip and no sheet that the scene has";
    }
    if (!desc.clip && (desc.frame < 0 || desc.frame >= content.sheet(desc.sheet).sheet.frame_count())) {
        return "its sheet lacks that frame";
    }
    if (desc.clip ? content.clips().contains(desc.clip) && lacks_picture(content, content.resolve(desc.clip.index, {}))
                  : !content.sheet(desc.sheet).sheet.is_picture(desc.frame)) {
        return "only a sprite can show a skeleton's pose or a particle effect; attach one to each member";
    }
    return unless(is_finite(desc.offset) && is_finite(desc.size.value_or(Vec2{})) && is_valid_link(0, desc.inherit),
                  "its offset or its size is not finite, or `inherit` is not made of its named values");
}

} // namespace

Crowd::Crowd(Scene& scene, std::string_view name) : link_(scene.core().link), name_(scene.name_id(name)) {
    Decorator& decorator = scene.core().decorator;
    if (!name.empty() && !decorator.hold(name_)) {
        throw Error(ErrorCode::invalid_argument, concat("the scene has a crowd called '", name, "' already"));
    }
    for (int number = 0; name.empty() && !decorator.hold(name_ = scene.name_id(concat("#", number))); ++number) {
    }
}

Crowd::Crowd(Crowd&& other) noexcept = default;

Crowd& Crowd::operator=(Crowd&& other) noexcept {
    Crowd old(std::move(other));
    std::swap(link_, old.link_);
    std::swap(name_, old.name_);
    return *this;
}

Crowd::~Crowd() {
    if (core() != nullptr) {
        clear();
        core()->decorator.release(name_);
    }
}

SceneCore* Crowd::core() const noexcept { return link_ ? link_->core() : nullptr; }

std::size_t Crowd::size() const noexcept { return Members(core(), name_).size(); }

SpriteId Crowd::operator[](std::size_t index) const noexcept {
    const Location at = Members(core(), name_).at(index);
    return at ? core()->store().id(at) : SpriteId{};
}

std::optional<std::size_t> Crowd::index_of(SpriteId id) const noexcept {
    const Members members(core(), name_);
    const Location at = members.size() > 0 ? members.core->store().find(id) : Location{};
    const Seat seat = at ? seat_of(members.core->store().chunk(at.chunk()), at.row()) : Seat{};
    return at && seat.crowd == members.crowd ? std::optional(seat.index) : std::nullopt;
}

void Crowd::list_vacant(std::vector<std::size_t>& indices) const {
    const Members members(core(), name_);
    indices.clear();
    for (std::size_t end = members.size(); end > 0;) {
        const std::size_t first = (end - 1) / chunk_rows * chunk_rows;
        RowMask vacant = RowMask::first(end - first);
        for (const CrowdRows::Lane& lane : members.core->store().crowds()[members.crowd].lanes) {
            if (const ChunkIndex index = lane.chunk_of(first); index != no_chunk) {
                vacant = vacant - rows_with(members.core->store().chunk(index), flag::gap, 0);
            }
        }
        const std::ptrdiff_t before = std::ssize(indices);
        vacant.for_each([&](std::size_t row) { indices.push_back(first + row); });
        std::reverse(indices.begin() + before, indices.end());
        end = first;
    }
}

SpriteId Crowd::push(const SpriteDesc& desc) {
    const Members members(core(), name_);
    if (members.core == nullptr) {
        return {};
    }
    SpriteStore& store = members.core->store();
    const CrowdIndex crowd = members.crowd != no_crowd ? members.crowd : store.free_crowd();
    if (!members.core->check_room("Crowd::push", crowd != no_crowd && members.size() < HandleTable::max_slots)) {
        return {};
    }
    CrowdRows& rows = store.edit_crowd(crowd);
    rows.name = name_;
    return spawn(*members.core, "Crowd::push", desc, {crowd, rows.size++});
}

void Crowd::swap_remove(std::size_t index) {
    const Members members(core(), name_);
    members.prefetch_member(index);
    members.swap_remove(index);
}

SpriteId Crowd::replace(std::size_t index, const SpriteDesc& desc) {
    const Members members(core(), name_);
    members.prefetch_member(index);
    return members.replace(index, desc);
}

void Crowd::swap_remove_many(std::span<const std::size_t> indices) {
    const Members members(core(), name_);
    members.for_each_leaving(indices, [&](std::size_t place) { members.swap_remove(indices[place]); });
}

void Crowd::replace_many(std::span<const std::size_t> indices, std::span<const SpriteDesc> descs) {
    if (core() != nullptr && core()->expect(indices.size() == descs.size(), "Crowd::replace_many",
                                            "it was not given one description for each index")) {
        const Members members(core(), name_);
        members.for_each_leaving(indices, [&](std::size_t place) { members.replace(indices[place], descs[place]); });
    }
}

void Crowd::clear() {
    for (std::size_t left = size(); left > 0; --left) {
        swap_remove(left - 1);
    }
}

void Crowd::set(const SpriteArrays& values) {
    const Members members(core(), name_);
    for_each_array(values, [&](auto, const auto& array) { members.check_length("Crowd::set", array.size()); });
    for (const std::size_t length : {values.flips_x.size(), values.flips_y.size(), values.headings.size()}) {
        members.check_length("Crowd::set", length);
    }
    members.for_each_run([&](const Targets& run) { set_many(*members.core, run, values); });
}

void Crowd::set_parameter(Name name, Strided<const float> values) {
    const Members members(core(), name_);
    members.check_length("Crowd::set_parameter", values.size());
    members.for_each_run([&](const Targets& run) { set_parameters(*members.core, run, name, values); });
}

int Crowd::add_decoration(const Decoration& decoration) {
    if (core() == nullptr) {
        throw Error(ErrorCode::invalid_argument, "add_decoration: the crowd was moved from, or its scene has gone");
    }
    if (const std::string_view fault = fault_of(core()->content, decoration); !fault.empty()) {
        throw Error(ErrorCode::invalid_argument, concat("add_decoration: ", fault));
    }
    const auto number = static_cast<int>(core()->decorator.count(name_));
    if (number == max_decorations) {
        throw Error(ErrorCode::over_limit, concat("add_decoration: a crowd has at most ", max_decorations));
    }
    core()->decorator.add(name_, decoration);
    return number;
}

void Crowd::set_decoration(int decoration, const DecorationArrays& values) {
    if (const Members members(core(), name_); check_decoration(core(), name_, "Crowd::set_decoration", decoration)) {
        give_all(members, decoration, values.shown);
        give_all(members, decoration, values.tints);
        give_all(members, decoration, values.fills);
    }
}

void Crowd::set_shown(int decoration, std::size_t index, bool shown) {
    give_one({core(), name_}, name_, "Crowd::set_shown", decoration, index, shown);
}

void Crowd::set_tint(int decoration, std::size_t index, Color tint) {
    give_one({core(), name_}, name_, "Crowd::set_tint", decoration, index, tint);
}

void Crowd::set_fill(int decoration, std::size_t index, float fill) {
    if (core() != nullptr && core()->expect(!std::isnan(fill), "Crowd::set_fill", "the fill is not a number")) {
        give_one({core(), name_}, name_, "Crowd::set_fill", decoration, index, fill);
    }
}

} // namespace flipsheet
