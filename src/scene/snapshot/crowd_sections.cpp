#include "scene/snapshot/load.hpp"
#include "scene/snapshot/save.hpp"

// The section `CRWD`, which says where the members of crowds are, as `ORDR` does for all other sprites.
namespace flipsheet {
namespace {

/// The topmost sheet that is not above a place in the order of sheets.
std::optional<SheetIndex> sheet_at(const AnimationSystem& animation, std::uint64_t order) {
    const SheetTable& sheets = animation.store().sheets();
    std::optional<SheetIndex> found;
    for (SheetIndex index = 0; index < static_cast<SheetIndex>(sheets.capacity()); ++index) {
        if (sheets[index].sheet != nullptr && sheets[index].order <= order &&
            (!found || sheets[*found].order < sheets[index].order)) {
            found = index;
        }
    }
    return found;
}

} // namespace

void save_crowds(Writer& out, const AnimationSystem& animation) {
    const SpriteStore& store = animation.store();
    for (CrowdIndex number = 0; number < store.crowds().size(); ++number) {
        const CrowdRows& crowd = store.crowds()[number];
        if (crowd.size == 0) {
            continue;
        }
        out(number, animation.content.names().text(crowd.name),
            crowd.lanes.empty() ? std::nullopt : sheet_at(animation, crowd.sheet_order),
            static_cast<std::uint32_t>(crowd.size));
        for (std::size_t index = 0; index < crowd.size; ++index) {
            const Location at = store.member({number, index});
            out(at ? store.slot(at) : no_slot, at ? std::int32_t{store.bucket_of(at).layer} : 0);
        }
    }
}

std::size_t Loader::read_crowds() {
    std::size_t placed = 0;
    std::set<NameId> names;
    for (Reader in = snapshot_->section("CRWD"); !in.done();) {
        const auto number = in.read<CrowdIndex>();
        const NameId name = animation_->content.names().add(in.read<std::string_view>());
        const auto drawn_with = in.read<std::optional<SheetIndex>>();
        const std::size_t size = in.read<std::uint32_t>();
        in.require(number >= store().crowds().size() && number != no_crowd && names.insert(name).second && size > 0 &&
                       size <= HandleTable::max_slots,
                   "a crowd is out of order, or comes twice");
        const SheetId sheet = drawn_with ? listed(in, remap_->sheets, *drawn_with).id : SheetId{};
        store().edit_crowd(number) = {name, size,
                                      sheet ? store().sheets()[static_cast<SheetIndex>(sheet.index)].order : 0};
        Location run; // The row of the first of `members_`, which are filled together while they lie together.
        const auto fill_run = [&] {
            if (!members_.empty()) {
                fill_rows(in, run, members_);
            }
            placed += members_.size();
            members_.clear();
        };
        members_.clear();
        for (std::size_t index = 0; index < size; ++index) {
            const auto slot = in.read<Slot>();
            const auto layer = in.read<std::int32_t>();
            if (slot != no_slot && remap_->sheets[value_at<SheetIndex>(slots_.sheets, place_of(in, slot))]->id) {
                in.require(store().crowd_has_room(number, layer), "it has too many layers");
                const Location at = store().add_row(layer, {number, index});
                if (at.chunk() != run.chunk() || at.row() != run.row() + members_.size()) {
                    fill_run();
                    run = at;
                }
                members_.push_back(slot);
            }
        }
        fill_run();
    }
    return placed;
}

void Loader::read_decorations() const {
    for (std::size_t number = 0; number < column::decorations.size(); ++number) {
        read_records<DecorationValues>(
            decoration_tags[number], [&](const Reader& in, Location at, DecorationValues values) {
                in.require(values.fill <= DecorationValues::full && values.shown <= DecorationValues::yes,
                           "a decoration's values are out of range");
                store().set(column::decorations[number], at, values);
            });
    }
}

} // namespace flipsheet
