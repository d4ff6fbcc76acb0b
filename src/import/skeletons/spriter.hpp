#pragma once

#include "import/skeletons/skeleton_values.hpp"

namespace flipsheet::formats::spriter {

/// The elements within one that have that tag.
std::vector<Value> elements(const Value& parent, std::string_view tag);
/// The same by their ids, which by default are their places.
std::map<int, Value> elements_by_id(const Value& parent, std::string_view tag);

/// One entity as far as it has been read. Every timeline is a bone, and one that shows anything is a slot too.
class Entity {
public:
    Entity(Importer& target, const File& file, const Value& root, const Value& entity);

    Importer& importer;
    SkeletonDesc desc;

    /// The number of the bone of that name, which is added if it is new; and likewise for a slot.
    int bone(const std::string& name);
    int slot(const std::string& name);
    /// The item that a key's object shows.
    int image_item(const Value& object);
    int box_item(const std::string& name, const Value& object);
    /// The name, without its folder and its extension, of the file that an object names.
    [[nodiscard]] std::string sound_name(const Value& object) const;
    void read_character_maps(const Value& entity);

private:
    using FileId = std::pair<int, int>;
    using Pivot = std::array<std::optional<float>, 2>; ///< What a key gives of it.

    struct Source {
        Value element;
        int frame = -1;
        std::optional<Error> failure{}; ///< Why its image is missing. That matters only if it is used.
    };

    [[nodiscard]] const Source& source(FileId id, const Value& user) const;
    int image_item(FileId id, const Pivot& pivot, const Value& user);

    std::map<FileId, Source> files_;
    std::map<std::string_view, Value> infos_;
    std::map<std::string, int> bones_, slots_;
    std::map<std::pair<FileId, Pivot>, int> images_;
    std::map<std::pair<std::string, Pivot>, int> boxes_;
};

/// Its keyframes of `parents` may be for fewer bones than the entity comes to have.
AnimationDesc read_animation(Entity& entity, const Value& animation);

} // namespace flipsheet::formats::spriter
