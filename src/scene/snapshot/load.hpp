#pragma once

#include "scene/content/plan.hpp"
#include "scene/snapshot/container.hpp"
#include "scene/snapshot/manifest.hpp"
#include "scene/snapshot/records.hpp"

namespace flipsheet {

/// Fills a spare state from a snapshot, checking every value. It keeps its working memory from one load to the next.
class Loader {
public:
    /// Makes the state of `target` the successor of `current`. If it throws, that state is fit only for another load.
    void load(const Container& snapshot, const IdRemap& remap, const AnimationSystem& target,
              const SceneState& current);

private:
    /// The arrays of the section `SLOT`. A slot's *place* in them leaves out the collapsed pages before it.
    struct SlotArrays {
        std::span<const std::byte> generations;
        std::span<const std::byte> sheets;
        std::span<const std::byte> flags;
        std::span<const std::byte> frames;
        std::span<const std::byte> positions;
    };
    /// What the content that a `PlayRecord` names comes to. Most name the same as the one before.
    struct PlayedContent {
        std::tuple<std::uint32_t, std::uint32_t, std::uint16_t> stored{};
        ClipId clip{};
        const IdRemap::ClipMatch* shown = nullptr;
        const IdRemap::SheetMatch* still = nullptr;
        const ClipTimeline* same = nullptr; ///< That of the clip that was shown, unless it has changed.
    };
    static constexpr std::uint32_t no_place = ~std::uint32_t{0};

    [[nodiscard]] SpriteStore& store() const noexcept { return animation_->store(); }
    template <class Value> static Value value_at(std::span<const std::byte> array, std::size_t place) noexcept {
        Value value;
        std::memcpy(&value, array.data() + place * sizeof value, sizeof value);
        return value;
    }
    template <class Match>
    static const Match& listed(const Reader& in, const std::vector<std::optional<Match>>& matches,
                               std::uint32_t index) {
        in.require(index < matches.size() && matches[index], "it uses content that it does not list");
        return *matches[index];
    }
    /// For a slot that held a sprite when the snapshot was made. Throws for any other.
    [[nodiscard]] std::size_t place_of(const Reader& in, Slot slot) const {
        const std::size_t page = slot / HandleTable::page_size;
        const std::size_t place =
            page < page_places_.size() ? std::size_t{page_places_[page]} + slot % HandleTable::page_size : no_place;
        in.require(place < slots_.flags.size() && value_at<std::uint32_t>(slots_.generations, place) % 2 == 1,
                   "it names a sprite that does not exist");
        return place;
    }
    /// None if the sprite was dropped, because its sheet could not be matched.
    [[nodiscard]] Location find(const Reader& in, Slot slot) const;
    /// Calls `use(in, location, value)` for each record of a sprite that is kept.
    template <class Value, class Use> void read_records(std::string_view tag, Use use) const {
        for (Reader in = snapshot_->section(tag); !in.done();) {
            const Location at = find(in, in.read<Slot>());
            const auto value = in.read<Value>();
            if (at) {
                use(in, at, value);
            }
        }
    }

    /// Gives a sprite a property's own value, which it checks.
    template <class P> void set(const Reader& in, Location at, const typename P::Value& value) const {
        if (!P::is_valid(value)) [[unlikely]] {
            in.refuse(ErrorCode::corrupt, concat("a ", P::name, " ", P::fault));
        }
        animation_->state.sprites.set<P>(at, value);
    }

    // load_sprites.cpp
    void read_handles();
    void read_layers();
    void read_order();
    void add_rows(const Reader& in, int layer, SheetIndex sheet, const OwnSettings& own, std::span<const Slot> members);
    void fill_rows(const Reader& in, Location first, std::span<const Slot> members);
    void read_properties() const;
    void read_shapes(std::string_view tag, const ShapeKind& kind) const;
    void link(const Reader& in, Location at, const StoredLink& stored);
    void check_for_cycles();

    // crowd_sections.cpp
    /// Returns how many sprites it has given rows.
    std::size_t read_crowds();
    void read_decorations() const;

    // load_version1.cpp
    void read_version1_looks() const;
    void read_version1_attachments();
    void read_version1_texts() const;

    // load_playback.cpp
    void read_time_groups() const;
    void read_sprite_times() const;
    void read_reports() const;
    void read_paths() const;
    void read_tweens() const;
    void read_fades() const;
    void read_playbacks();
    void list_animated(std::size_t page);
    [[nodiscard]] PlayedContent played_by(const Reader& in, const PlayRecord& record) const;
    void read_playback(Reader& in, Slot slot, Location at, PlayedContent& played);
    void clear_plans(bool despawn_at_end) noexcept;
    bool read_plans(Slot slot, bool despawn_at_end);
    void read_machine(Slot slot);

    const Container* snapshot_ = nullptr;
    const IdRemap* remap_ = nullptr;
    const AnimationSystem* animation_ = nullptr;
    Reader slot_section_; ///< For messages.
    SlotArrays slots_;
    std::vector<std::uint32_t> page_places_; ///< For each page of slots, the place of its first; or `no_place`.
    std::vector<Slot> members_;
    std::vector<std::pair<Slot, Location>> animated_; ///< Those of one page of slots.
    std::vector<SpriteId> orphans_;                   ///< Those whose parent was dropped.
    Reader queues_, machines_, timers_;               ///< These sections are read along with `PLAY`.
    Plan plan_;
};

} // namespace flipsheet
