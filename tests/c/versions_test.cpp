// Structs of programs that were compiled against an earlier or a later header.

#include <flipsheet/flipsheet.h>

#include <gtest/gtest.h>

#include <array>
#include <cstring>
#include <memory>
#include <string>
#include <vector>

namespace {

/// The bytes of descriptions that end before the field at `offset`. They are alone in their block of memory, so a
/// sanitizer notices any access beyond them.
template <class Desc> class Shorter {
public:
    Shorter(void (*init)(Desc*, std::size_t), std::size_t offset, std::size_t count = 1)
        : size_((offset + alignof(Desc) - 1) / alignof(Desc) * alignof(Desc)), bytes_(size_ * count) {
        for (std::size_t i = 0; i < count; ++i) {
            init(get(i), size_);
        }
    }
    Desc* get(std::size_t i = 0) { return reinterpret_cast<Desc*>(&bytes_[i * size_]); }

    template <class Field> void set(std::size_t offset, const Field& value, std::size_t i = 0) {
        std::memcpy(&bytes_[i * size_ + offset], &value, sizeof value);
    }

private:
    std::size_t size_;
    std::vector<std::byte> bytes_;
};

class CVersions : public testing::Test {
protected:
    void SetUp() override {
        fls_sprite_desc desc = fls_default_sprite_desc();
        desc.sheet = fls_scene_add_solid_sheet(scene);
        sprite = fls_scene_spawn(scene, &desc);
    }
    void TearDown() override { fls_scene_destroy(scene); }

    fls_scene* scene = fls_scene_create(nullptr);
    fls_sprite_id sprite{};
};

TEST_F(CVersions, TheLibraryTellsItsVersion) { EXPECT_EQ(fls_version(), FLS_VERSION); }

TEST_F(CVersions, FieldsThatAShorterStructLacksHaveTheirDefaults) {
    Shorter trail(fls_init_trail_desc, offsetof(fls_trail_desc, widths));
    trail.set(offsetof(fls_trail_desc, life), fls_time{77});
    ASSERT_EQ(fls_scene_set_trail(scene, sprite, trail.get()), FLS_OK) << fls_last_error();

    fls_trail_desc whole = fls_default_trail_desc();
    whole.width_count = 0;
    ASSERT_TRUE(fls_scene_trail(scene, sprite, &whole));
    EXPECT_EQ(whole.life, 77);
    EXPECT_EQ(std::vector(whole.widths, whole.widths + whole.width_count), (std::vector<float>{4, 0}));
}

TEST_F(CVersions, AShorterStructIsFilledInOnlyAsFarAsItGoes) {
    fls_trail_desc trail = fls_default_trail_desc();
    trail.life = 55;
    trail.across = {1, 2};
    fls_scene_set_trail(scene, sprite, &trail);

    fls_trail_desc older = fls_default_trail_desc();
    older.struct_size = offsetof(fls_trail_desc, across);
    older.across = {-7, -7};
    ASSERT_TRUE(fls_scene_trail(scene, sprite, &older));
    EXPECT_EQ(std::tuple(older.life, older.across.x, std::size_t{older.struct_size}),
              std::tuple(55, -7, offsetof(fls_trail_desc, across)));
}

TEST_F(CVersions, AnArrayOfShorterStructsIsReadAtItsOwnStep) {
    fls_sheet* art = fls_solid_sheet();
    const std::int32_t frame = 0;
    fls_clip_desc clip = fls_default_clip_desc();
    clip.name = "dot";
    clip.frames = &frame;
    clip.frame_count = 1;
    clip.fps = 1;
    fls_sprite_desc desc = fls_default_sprite_desc();
    const fls_clip_id dot = fls_scene_add_clip_with(scene, fls_scene_add_sheet(scene, art), &clip);
    fls_sheet_destroy(art);

    Shorter states(fls_init_state_desc, offsetof(fls_state_desc, clip_name), 2);
    const std::array names{"first", "second"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        states.set(offsetof(fls_state_desc, name), names[i], i);
        states.set(offsetof(fls_state_desc, clip), dot, i);
    }
    fls_transition_desc onward = fls_default_transition_desc();
    onward.to = "second";
    onward.trigger = "go";
    fls_machine_desc machine = fls_default_machine_desc();
    machine.states = states.get();
    machine.state_count = 2;
    machine.transitions = &onward;
    machine.transition_count = 1;
    desc.machine = fls_scene_add_machine(scene, &machine);
    const fls_sprite_id runner = fls_scene_spawn(scene, &desc);
    fls_scene_trigger(scene, runner, "go", FLS_FOREVER);
    EXPECT_STREQ(fls_scene_state(scene, runner), "second");
    fls_playhead playhead{};
    ASSERT_TRUE(fls_scene_playhead(scene, runner, &playhead));
    EXPECT_EQ(playhead.speed, 1);
}

TEST_F(CVersions, AStructThatWasOnlyZeroedHasAllOfItsFields) {
    const float lean = 0.5F;
    fls_sprite_arrays arrays{};
    arrays.skews.data = &lean;
    EXPECT_EQ(fls_scene_set_many(scene, &sprite, 1, &arrays), FLS_OK);
    EXPECT_EQ(fls_scene_transform(scene, sprite).skew, lean);
}

TEST_F(CVersions, AStructOfALaterVersionIsRefused) {
    struct Longer {
        fls_attach_desc desc;
        std::uint64_t more;
    } longer{{}, 9};
    fls_init_attach_desc(&longer.desc, sizeof longer);
    EXPECT_EQ(longer.more, 0U);
    EXPECT_EQ(fls_scene_attach(scene, sprite, sprite, &longer.desc), FLS_ERROR_ARGUMENT);
    EXPECT_NE(std::string(fls_last_error()).find("later flipsheet"), std::string::npos);
}

} // namespace
