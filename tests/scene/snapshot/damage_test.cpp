// Snapshots whose content breaks one rule each, but whose hash is right.
// The offsets are those of src/scene/snapshot/FORMAT.md.

#include "scene/combat_script.hpp"
#include "scene/scene_fixture.hpp"
#include "support/skeletons.hpp"
#include "support/stored.hpp"

#include <flipsheet/skeleton/poser.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cstring>

namespace flipsheet::test {
namespace {

template <class... Values> std::string bytes_of(Values... values) {
    return (std::string(reinterpret_cast<const char*>(&values), sizeof values) + ...);
}

/// A snapshot taken apart.
class Sections {
public:
    explicit Sections(const std::vector<std::byte>& snapshot) {
        const std::string bytes(reinterpret_cast<const char*>(snapshot.data()), snapshot.size() - 8);
        header_ = bytes.substr(0, 12);
        for (std::size_t at = header_.size(); at < bytes.size(); at += 12 + list.back().second.size()) {
            std::uint32_t size = 0;
            std::memcpy(&size, &bytes[at + 4], sizeof size);
            list.emplace_back(bytes.substr(at, 4), bytes.substr(at + 12, size));
        }
    }

    std::vector<std::pair<std::string, std::string>> list;

    std::string& operator[](std::string_view tag) {
        return std::ranges::find(list, tag, &std::pair<std::string, std::string>::first)->second;
    }
    template <class Value> void put(std::string_view tag, std::size_t offset, Value value) {
        (*this)[tag].replace(offset, sizeof value, bytes_of(value));
    }
    [[nodiscard]] std::vector<std::byte> rehashed() const {
        std::string bytes = header_;
        for (const auto& [tag, content] : list) {
            bytes.append(tag).append(bytes_of(std::uint64_t{content.size()})).append(content);
        }
        bytes += bytes_of(XXH64(bytes.data(), bytes.size(), 0));
        const auto all = std::as_bytes(std::span(bytes));
        return {all.begin(), all.end()};
    }

private:
    std::string header_;
};

class Damage : public SceneTest {
protected:
    // In the section SLOT, which has four slots.
    static constexpr std::size_t sheets = 4 + 4 * 4;
    static constexpr std::size_t frames = sheets + std::size_t{4} * 3;

    void SetUp() override {
        const SpriteId first = scene.spawn({.clip = run, .rotation = 1, .depth = 1});
        const SpriteId second = scene.spawn({.machine = add_runner()});
        const SpriteId third = scene.spawn({.sheet = hero});
        scene.despawn(scene.spawn({.sheet = hero}));
        scene.attach(third, second);
        scene.queue(first, die);
        scene.hit_stop(first, 1s);
        scene.face(first, {1, 0});
        scene.configure_layer(0, {.order = Order::y});
        scene.set_group_scale(1, 2);
        saved_ = scene.snapshot();
        scene.spawn({.clip = burn});
    }

    template <class Edit> void expect_refusal(const char* cause, Edit edit, ErrorCode code = ErrorCode::corrupt) {
        Sections sections(saved_);
        edit(sections);
        const std::uint64_t before = scene.checksum();
        EXPECT_TRUE(refused([&] { return scene.restore_lenient(sections.rehashed()); }, code, {"snapshot", cause}));
        EXPECT_EQ(scene.checksum(), before) << cause;
    }
    template <class Value> void expect_refusal(const char* cause, const char* tag, std::size_t offset, Value value) {
        expect_refusal(cause, [&](Sections& sections) { sections.put(tag, offset, value); });
    }
    /// Where a name ends in the section CONT.
    std::size_t after(const std::string& name) {
        const std::string stored = bytes_of(static_cast<std::uint32_t>(name.size())) + name;
        return Sections(saved_)["CONT"].find(stored) + stored.size();
    }

    std::vector<std::byte> saved_;
};

TEST_F(Damage, ASnapshotThatWasOnlyTakenApartIsTheSameAndOneWithAnOptionalSectionRestores) {
    Sections sections(saved_);
    EXPECT_EQ(sections.rehashed(), saved_);
    sections.list.emplace_back("note", "from a later version");
    scene.restore(sections.rehashed());
    EXPECT_EQ(scene.snapshot(), saved_);
}

TEST_F(Damage, SectionsAreChecked) {
    expect_refusal("comes twice", [](Sections& all) { all.list.push_back(all.list.back()); });
    expect_refusal("ends too early", [](Sections& all) { all["PLAY"].pop_back(); });
    expect_refusal(
        "later version", [](Sections& all) { all.list.emplace_back("NEWS", "x"); }, ErrorCode::unsupported);
}

TEST_F(Damage, TheListOfContentIsChecked) {
    expect_refusal("content is out of order", "CONT", 4, 7U);
    expect_refusal("sheet is not listed", "CONT", after("idle") + 8, std::uint16_t{9});
    expect_refusal("timing is out of range", [&](Sections& all) {
        all.put("CONT", after("idle"), std::uint64_t{0}); // Another fingerprint, so that the timing is used.
        all.put("CONT", after("idle") + 34, -1);
    });
    expect_refusal("too many inputs", [&](Sections& all) {
        all["CONT"].replace(after("hit") - 11, 11, bytes_of(33U) + std::string(std::size_t{33} * 4, '\0'));
    });
}

TEST_F(Damage, SpritesAreChecked) {
    expect_refusal("content that it does not list", "SLOT", sheets, std::uint16_t{9});
    expect_refusal("shows a frame that its sheet lacks", "SLOT", frames, 12U);
    expect_refusal("sprite that does not exist", "ROTN", 0, 3U);
    expect_refusal("sprite that does not exist", "ROTN", 0, 4U);
    expect_refusal("a rotation is not finite", "ROTN", 4, not_a_number);
    expect_refusal("a depth is not finite", "DPTH", 4, not_a_number);
}

TEST_F(Damage, LayersAndTheOrderAreChecked) {
    expect_refusal("layer's settings", "LAYR", 4, std::uint8_t{9});
    expect_refusal("in the order twice", "ORDR", 12, 0U);
    expect_refusal("missing from the order", [](Sections& all) { all["ORDR"] = bytes_of(0, 2U, 0U, 1U); });
    expect_refusal("too many layers", [](Sections& all) {
        constexpr std::uint32_t count = 65'537;
        all.list.resize(2);
        all.list.emplace_back("ORDR", "");
        all["SLOT"] = bytes_of(count);
        for (std::uint32_t slot = 0; slot < count; ++slot) {
            all["SLOT"] += bytes_of(1U);
            all["ORDR"] += bytes_of(slot, 1U, slot);
        }
        all["SLOT"].append(std::size_t{count} * 15, '\0');
    });
}

TEST_F(Damage, AttachmentsAreChecked) {
    expect_refusal("attachment breaks the rules", "CHLD", 10, 101);
    expect_refusal("attachment breaks the rules", [](Sections& all) { all["CHLD"] += std::string(all["CHLD"]); });
    expect_refusal("attached in a cycle",
                   [](Sections& all) { all["CHLD"] += bytes_of(1U, 2U) + all["CHLD"].substr(8); });
}

TEST_F(Damage, PlaybackIsChecked) {
    expect_refusal("scale is negative", "CLCK", 1, std::int64_t{-1});
    expect_refusal("speed is out of range", "CLCK", 1, Speed::limit + 1);
    expect_refusal("time is out of range", "HOLD", 4, std::int64_t{-1});
    expect_refusal("facing is out of range", "HEAD", 12, std::uint8_t{1});
    expect_refusal("playhead is out of range", "PLAY", 0, to_time(1h).count());
    expect_refusal("playhead is out of range", "PLAY", 8, Speed::limit + 1);
    expect_refusal("had a frame that its sheet lacks", "PLAY", 28, 12U);
}

TEST_F(Damage, MachinesAreChecked) {
    expect_refusal("has other plans", "MACH", 0, 0U);
    expect_refusal("no such state", "MACH", 8, 3U);
    expect_refusal("parameter is not a number", "MACH", 16, not_a_number);
}

TEST_F(Damage, TheSectionsThatOnlyFormat1HasAreChecked) {
    scene = Scene();
    const CombatScript content(scene, Script::pinned_seed);
    saved_ = stored_bytes(FLIPSHEET_SNAPSHOTS "version1_combat.snapshot");
    for (const char* tag : {"STYL", "EFCT", "ATCH", "LINK", "TEXT"}) {
        expect_refusal("ends too early", [tag](Sections& all) { all[tag].pop_back(); });
        expect_refusal("sprite that does not exist", tag, 0, 1U << 20U);
    }
    expect_refusal("a scale is not finite", "STYL", 4, not_a_number);
    expect_refusal("attachment breaks the rules", [](Sections& all) { all["ATCH"] += std::string(all["ATCH"]); });
}

TEST_F(Damage, SkeletonsAndMeshesAreChecked) {
    const SheetId arms = scene.add_sheet(arm_sheet());
    const SpriteId arm = scene.spawn({.clip = scene.clip(arms, "raise"), .play = {.offset = 50ms}});
    scene.stop(arm);
    scene.play(arm, "bend", {.fade = 1s});
    Poser(scene).aim_bone(arm, "hand", {});
    scene.set_mesh(scene.spawn({.sheet = hero}), grid_mesh({}, 1, 1));
    saved_ = scene.snapshot();
    expect_refusal("share of a frame", "STIL", 4, 1.5);
    expect_refusal("plays nothing has a fade", "FADE", 0, 2U);
    expect_refusal("aim of a bone", "SKEL", 24, not_a_number);
    expect_refusal("triangle of the mesh", "MESH", 84, std::uint16_t{4});
}

TEST_F(Damage, TrailsAndTheirPathsAreChecked) {
    const SpriteId id = scene.spawn({.sheet = hero});
    scene.set_trail(id, Trail{.widths = {3}});
    scene.update(5ms);
    saved_ = scene.snapshot();
    expect_refusal("life of the trail", "RIBN", 4, std::int64_t{0});
    expect_refusal("width of the trail", "RIBN", 16, not_a_number);
    expect_refusal("path is out of range", "RIBN", 53, not_a_number);
    expect_refusal("out of range", "BEAT", 0, Time(1s).count());
}

TEST_F(Damage, AnEmittersPathIsChecked) {
    Sheet art = solid_sheet();
    art.add_clip({.name = "dot", .frames = {0}, .fps = 1});
    art.add_effect({"fire", {{.clip = "dot", .rate = 5}}});
    scene.spawn({.clip = scene.clip(scene.add_sheet(art), "fire")});
    scene.update(5ms);
    saved_ = scene.snapshot();
    expect_refusal("path is out of range", "EMIT", 25, not_a_number);
}

} // namespace
} // namespace flipsheet::test
