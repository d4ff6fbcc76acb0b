#include "import/skeletons/skeleton_values.hpp"
#include "import/formats.hpp"
#include "sheet/pose_frames.hpp"

#include <cmath>

namespace flipsheet::formats {

float real_or(const Value& value, float fallback) {
    const double number = value.number_or(fallback);
    if (!(std::abs(number) <= 1e6)) {
        value.must_be("from -1,000,000 to 1,000,000");
    }
    return static_cast<float>(number);
}

std::vector<float> reals_of(const Value& list) {
    std::vector<float> numbers;
    for (const Value item : list) {
        numbers.push_back(real_or(item, 0));
    }
    return numbers;
}

float angle_from(const Value& degrees) { return real_or(degrees, 0) * (whole_turn / 360); }
float short_way(float radians) noexcept { return radians - whole_turn * std::ceil(radians / whole_turn - 0.5F); }
std::uint8_t channel_of(float share) noexcept {
    return static_cast<std::uint8_t>(std::floor(std::clamp(share, 0.0F, 1.0F) * 255 + 0.5F));
}

int number_named(const NumbersByName& numbers, const Value& name, std::string_view kind) {
    const auto found = numbers.find(name.string());
    if (found == numbers.end()) {
        name.fail(concat("there is no ", kind, " ", cite(name.string())));
    }
    return found->second;
}

Value chosen_skeleton(Importer& importer, std::span<const Value> all, const Value& root, std::string_view kind) {
    const std::string& wanted = importer.options.node;
    std::string names;
    for (const Value& each : all) {
        if (wanted.empty() || each["name"].string_or("") == wanted) {
            return each;
        }
        names += names.size() < 200 ? concat(names.empty() ? "; it has " : ", ", cite(each["name"].string_or(""))) : "";
    }
    root.fail(concat("it has no ", kind, wanted.empty() ? "" : " " + cite(wanted), names),
              wanted.empty() ? ErrorCode::corrupt : ErrorCode::unknown_name);
}

int add_picture_once(Importer& importer, File& image, std::string_view name, std::map<const File*, int>& added) {
    if (!added.contains(&image)) {
        added[&image] = at_place(path_text(image.path), [&] {
            importer.measure(image);
            return importer.add_picture(name, importer.decode(image));
        });
    }
    return added[&image];
}

Skeleton make_skeleton(Importer& importer, SkeletonDesc desc, const Value& where) {
    try {
        Skeleton skeleton(std::move(desc));
        std::uint64_t frames = 0;
        for (const AnimationDesc& animation : skeleton.desc().animations) {
            frames += most_pose_frames(animation);
        }
        importer.expect_frames(frames);
        return skeleton;
    } catch (const Error& error) {
        where.fail(error.what(), error.code() == ErrorCode::invalid_argument ? ErrorCode::corrupt : error.code());
    }
}

void refuse_other_skeletons(const Value& root) {
    if (root.kind() != Kind::object || root["frames"]) {
        return;
    }
    if (root["scon_version"]) {
        root.fail("it is Spriter's SCON, which is not supported; save the project as SCML", ErrorCode::unsupported);
    }
    if (root["bones"] && (root["skeleton"] || root["slots"] || root["skins"])) {
        root.fail("it is a Spine skeleton, which is not supported; DragonBones JSON and Spriter SCML are",
                  ErrorCode::unsupported);
    }
}

} // namespace flipsheet::formats
