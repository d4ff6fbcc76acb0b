#include "apps/cli/command.hpp"
#include "apps/cli/json_layout.hpp"
#include "core/files.hpp"
#include "math/rect.hpp"

#include <flipsheet/anim/playhead.hpp>

#include <iostream>
#include <numeric>

namespace flipsheet::tool {
namespace {

Json part_json(const Pose& pose, const PosedItem& posed) {
    std::string slot = posed.slot->name;
    for (int outer = posed.outer; outer >= 0; outer = pose.items()[outer].outer) {
        slot.insert(0, pose.items()[outer].slot->name + "/");
    }
    const Box corners = posed.placement.apply(posed.item->area);
    const std::span<const Vec2> points =
        posed.item->kind == ItemDesc::Kind::mesh
            ? pose.vertices().subspan(posed.first_vertex, posed.item->mesh.vertices.size())
            : corners.corners;
    const auto [low, high] = around_all(points);
    const Vec2 centroid = std::accumulate(points.begin(), points.end(), Vec2{}) *
                          (1 / static_cast<float>(std::max<std::size_t>(points.size(), 1)));
    const auto rounded = [](double value) { return json_number(std::round(value * 1000) / 1000); };
    return {{"slot", slot},
            {"image", posed.item->name},
            {"bounds", {rounded(low.x), rounded(low.y), rounded(high.x), rounded(high.y)}},
            {"centroid", {rounded(centroid.x), rounded(centroid.y)}},
            {"alpha", rounded(posed.color.a / 255.0)}};
}

void print_pose(const Arguments& arguments) {
    const Time at = arguments.has("at") ? arguments.time("at") : Time::zero();
    const Sheet sheet = arguments.load_input();
    if (sheet.skeleton() == nullptr) {
        throw Error(ErrorCode::invalid_argument, concat(path_text(arguments.inputs.front()), ": it has no skeleton"));
    }
    const Clip& clip = arguments.clip_of(sheet);
    const std::vector<int> skins = arguments.skins_of(sheet);
    show_warnings(sheet);

    Pose pose;
    const FramePlace place = place_at(clip, start(clip, {}, at));
    if (const PoseFrame* frame = sheet.pose_frame(place.frame)) {
        const PoseLayer layer = frame->at(place.share);
        pose.set(*sheet.skeleton(), {.layers = {&layer, 1}, .skins = skins});
    }
    Json parts = Json::array();
    for (const PosedItem& posed : pose.items()) {
        if (posed.color.a > 0 &&
            (posed.item->kind == ItemDesc::Kind::image || posed.item->kind == ItemDesc::Kind::mesh)) {
            parts.push_back(part_json(pose, posed));
        }
    }
    if (arguments.has("json")) {
        std::cout << lay_out_json({{"parts", parts}}, {"/parts"});
        return;
    }
    for (const Json& part : parts) {
        std::cout << part["slot"].get<std::string>() << ": " << part["image"].get<std::string>() << " in "
                  << part["bounds"] << ", alpha " << part["alpha"] << '\n';
    }
}

} // namespace

Command pose_command() {
    return {.name = "pose",
            .usage = "INPUT [--clip NAME] [--at MS] [--skin NAME] [--json]",
            .summary =
                "Lists a skeleton's images and meshes at one moment, from the back to the front, with their places.",
            .options = {{"clip", "NAME", "The clip to play; needed if there are several"},
                        {"at", "MS", "The moment (default: 0)"},
                        {"skin", "NAME", "A skin or a character map to wear; may be repeated"},
                        {"json", "", "Print it as JSON"}},
            .run = print_pose};
}

} // namespace flipsheet::tool
