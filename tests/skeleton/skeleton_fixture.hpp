#pragma once

#include "support/skeletons.hpp"

#include <flipsheet/skeleton/poser.hpp>

namespace flipsheet::test {

using namespace std::chrono_literals;

/// A scene with the arm's sheet. A test fails if it leaves a complaint unread.
class SkeletonTest : public testing::Test {
protected:
    void TearDown() override { EXPECT_EQ(complaints, ""); }

    [[nodiscard]] ClipId clip(std::string_view name) const { return scene.clip(sheet, name); }
    SpriteId spawn(std::string_view name, Vec2 position = {}) {
        return scene.spawn({.clip = clip(name), .position = position});
    }
    [[nodiscard]] std::optional<Vec2> hand(SpriteId id) const { return scene.socket(id, "hand"); }
    bool complained(std::string_view words) { return std::exchange(complaints, "").find(words) != std::string::npos; }
    /// A scene with the same sheet that has restored a snapshot of this one.
    [[nodiscard]] Scene restored() const {
        Scene other;
        other.add_sheet(arm_sheet());
        other.restore(scene.snapshot());
        return other;
    }

    std::string complaints;
    Scene scene{{.on_misuse = [this](std::string_view message) { complaints += message; }}};
    Poser poser{scene};
    SheetId sheet = scene.add_sheet(arm_sheet());
};

} // namespace flipsheet::test
