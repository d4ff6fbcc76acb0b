#pragma once

#include <flipsheet/scene/scene.hpp>

namespace flipsheet {

struct SceneLink;

/// A frame that every member of a crowd draws beside itself, such as a shadow, a selection ring or a bar. It is no
/// sprite: it has no handle, and is neither picked nor found. A member that is attached to another sprite draws none.
/// Give a `sheet` and a `frame`, or a `clip`.
struct Decoration {
    SheetId sheet{};
    int frame = 0;
    ClipId clip{}; ///< It plays on the shared clock of time group 0, so all members' are in step.
    Vec2 offset{}; ///< From the member's pivot, as in `Attachment`.
    int order = 1; ///< Below the member and its children if negative, and otherwise above. The greater is on top.
    /// A layer of its own, where it is ordered by its member's y and depth. By default it is in its member's.
    std::optional<int> layer{};
    /// What it takes from its member, as an attached sprite would. It always takes the position and the visibility.
    Inherit inherit = Inherit::usual;
    /// Stretches the frame to that many pixels. A fill then shortens it, where it would otherwise crop it.
    std::optional<Vec2> size{};
    Color tint = white;
    Color empty_tint = transparent; ///< The whole of it is also drawn in this tint, under the part that is filled.
    bool shown = true;              ///< For a member that has not been given a value of its own.
};

/// Values of one decoration for each member. An array that is empty changes nothing.
struct DecorationArrays {
    Strided<const bool> shown{};
    Strided<const Color> tints{}; ///< Each multiplies the decoration's own.
    Strided<const float> fills{}; ///< How much of it is drawn, from the left: from 0 to 1.
};

/// Sprites that are kept in the same order as an array of the game's, so that setting them all is a copy.
///
/// Its *members* are ordinary sprites with handles. An index changes only in `swap_remove`: a member that despawns in
/// any other way leaves its index *vacant*. Members are drawn in order of index, wherever their layer leaves the order
/// open, and above other sprites that are their equals. In a layer that is drawn by sheet, all of them are drawn with
/// the sheet that the first one had.
///
/// The members and their values are in the scene's snapshots, under the crowd's name. Decorations are not, as content
/// is not. A crowd whose scene has gone, or that was moved from, is empty, and its calls do nothing.
class FLIPSHEET_API Crowd {
public:
    static constexpr int max_decorations = 8;
    static constexpr std::size_t max_layers = 16; ///< That its members are in at one time.

    /// A crowd with no name takes the lowest number that is free. It has the members that a restore has given that name
    /// or number, if any. Throws `Error` if another crowd of the scene has the name.
    explicit Crowd(Scene& scene, std::string_view name = {});
    /// Takes over the other's members and decorations.
    Crowd(Crowd&& other) noexcept;
    /// Despawns its own members, and takes over the other's.
    Crowd& operator=(Crowd&& other) noexcept;
    /// Despawns the members.
    ~Crowd();

    /// The number of indices, vacant or not.
    [[nodiscard]] std::size_t size() const noexcept;
    /// The member at an index; null if that is vacant or out of range.
    [[nodiscard]] SpriteId operator[](std::size_t index) const noexcept;
    /// The index of a sprite; nothing if it is no member.
    [[nodiscard]] std::optional<std::size_t> index_of(SpriteId id) const noexcept;
    /// Replaces `indices` by those that are vacant, from the greatest down. That is an order to `swap_remove` them in.
    void list_vacant(std::vector<std::size_t>& indices) const;

    /// Spawns a member, whose index is the size before. If the scene refuses it, that index is vacant.
    SpriteId push(const SpriteDesc& desc);
    /// Despawns the member at an index, unless that is vacant, and gives the index to the last.
    void swap_remove(std::size_t index);
    /// Despawns the member at an index, unless that is vacant, and spawns another there. If the scene refuses that one,
    /// the index is vacant.
    SpriteId replace(std::size_t index, const SpriteDesc& desc);
    /// Calls `swap_remove` for each index in turn, and is quicker in a large crowd.
    void swap_remove_many(std::span<const std::size_t> indices);
    /// Calls `replace` for each index in turn, with the description at the same place, and is quicker in a large crowd.
    void replace_many(std::span<const std::size_t> indices, std::span<const SpriteDesc> descs);
    /// Despawns all the members, and makes the size 0.
    void clear();

    /// As `Scene::set_many`, by index. Each array that is not empty has `size()` values.
    void set(const SpriteArrays& values);
    /// As `Scene::set_parameters`, by index.
    void set_parameter(Name name, Strided<const float> values);

    /// Gives every member a decoration, and returns its number, which counts from 0. Throws `Error` if the scene lacks
    /// its art, if a value is out of range, or at the limit.
    int add_decoration(const Decoration& decoration);
    /// Sets a decoration's values for all the members, by index.
    void set_decoration(int decoration, const DecorationArrays& values);
    /// Shows or hides one member's decoration.
    void set_shown(int decoration, std::size_t index, bool shown);
    /// Sets the tint of one member's decoration, which multiplies the decoration's own.
    void set_tint(int decoration, std::size_t index, Color tint);
    /// Sets how much of one member's decoration is drawn, from 0 to 1.
    void set_fill(int decoration, std::size_t index, float fill);

private:
    [[nodiscard]] SceneCore* core() const noexcept;

    std::shared_ptr<const SceneLink> link_;
    NameId name_{};
};

} // namespace flipsheet
