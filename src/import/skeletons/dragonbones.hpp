#pragma once

#include "import/skeletons/skeleton_values.hpp"

namespace flipsheet::formats::dragonbones {

/// A picture that displays can show.
struct Picture {
    int frame = 0;
    Vec2 size{};
    Bounds area{};   ///< The part of the frame that its file has, which the UVs of a mesh span.
    float scale = 1; ///< How many of the skeleton's pixels one of its own is.
};

/// One file, and all that has been read of it.
class Document {
public:
    Document(Importer& target, const File& file, const Value& root);

    Importer& importer;

    [[nodiscard]] const Value& root() const { return root_; }
    /// Null, with a warning, if there is none of that name.
    const Picture* picture(std::string_view name);
    /// Reads an armature, unless it has been read.
    Skeleton skeleton(const Value& armature);
    /// The armature that a display shows; missing, with a warning, if there is none of that name.
    std::optional<Value> armature(std::string_view name);
    /// Warns that the file has something which is not played.
    void ignore(std::string_view what) { importer.warn(concat(what, " ignored")); }

    void read_atlas(const File& file, const Value& atlas, bool is_only);

private:
    void find_atlases();
    bool try_atlas(const std::filesystem::path& path, bool is_only);

    const File& file_;
    Value root_;
    std::string stem_; ///< Of the file's name, less its "_ske".
    std::map<std::string, Picture, std::less<>> pictures_;
    std::map<const File*, int> loose_images_;
    bool has_atlas_ = false;
    std::map<std::string_view, Value> armatures_;
    std::map<std::size_t, std::optional<Skeleton>> skeletons_; ///< By offset. Nothing while it is being read.
    int depth_ = 0;
};

/// An armature as far as it has been read, with the numbers by which its animations name things.
struct Armature {
    SkeletonDesc desc;
    double frame_rate = 24;
    NumbersByName bones, slots, iks;
    std::vector<std::vector<int>> displays; ///< For each slot, the item of each display of the default skin.
    std::vector<Value> nested;              ///< The armature of each of `desc.nested`.
    /// The items of the meshes, by the names of the slot, the mesh and the skin, which is empty for the default.
    std::map<std::array<std::string_view, 3>, int> meshes;

    /// Failing that skin, it takes any that has such a mesh; -1 if none has.
    [[nodiscard]] int find_mesh(std::string_view slot, std::string_view name, std::string_view skin) const;
};

/// A bone's or a display's transform, or what a keyframe adds to that.
BoneDesc transform_from(const Value& transform);
Color color_from(Document& document, const Value& color);
/// The first animation that a list of actions plays; empty if it plays none.
std::string_view played_by(const Value& actions);

Skeleton read_armature(Document& document, const Value& armature);
AnimationDesc read_animation(Document& document, const Armature& armature, const Value& animation);

} // namespace flipsheet::formats::dragonbones
