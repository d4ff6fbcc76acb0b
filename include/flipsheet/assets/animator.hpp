#pragma once

#include <flipsheet/assets/assets.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace flipsheet {

/// An animation of an `Animator`, before it has frames.
struct Animation {
    std::string name{};
    std::filesystem::path image{};
    AnyTime duration{}; ///< Of all its frames together, however many are added.
    bool loop = true;   ///< Otherwise it holds its last frame.
};

/// One sprite with named animations, cut from images. `Scene::update` plays them, and everything else that a scene
/// can do with a sprite it can do with this one. Animators that use the same image share its sheet and draw call.
///
/// It owns the sprite and its clips, and removes them when it is destroyed.
/// A restore to before it was made takes its sprite away. A restore to before it was destroyed brings the sprite back,
/// playing as it was, with no owner. One that was moved from can only be assigned to or destroyed.
class FLIPSHEET_API Animator {
public:
    /// Makes an animator with no animations yet. `look` places its sprite; the `clip`, `machine`, `sheet`, `frame` and
    /// `play` of that are not used.
    explicit Animator(Assets& assets, const SpriteDesc& look = {});
    /// Takes over another animator's sprite and clips.
    Animator(Animator&& other) noexcept;
    /// Removes this animator's sprite and clips, and takes over another's.
    Animator& operator=(Animator&& other) noexcept;
    /// Removes its sprite and clips from the scene.
    ~Animator();

    /// Adds an animation with no frames yet. The first one that is created plays. Throws `Error` if the name is empty
    /// or taken, the duration is not positive, or the image cannot be loaded.
    void create(const Animation& animation);
    /// Appends frames, even to the animation that is playing, which keeps its phase.
    /// Throws `Error` if there is no such animation, or the strip is not inside its image.
    void add_strip(std::string_view name, const Strip& strip);

    /// Plays an animation from its start at normal speed, even the current one, and returns whether it and the sprite
    /// exist. One with no frames yet leaves the picture as it is, and starts when it gets some.
    bool switch_to(std::string_view name);
    /// The name of the animation that was last switched to, or else of the first. Empty until one is created.
    [[nodiscard]] std::string_view current() const noexcept;
    /// The animator's sprite. It is null until an animation is created, and hidden until it has a frame to show.
    [[nodiscard]] SpriteId sprite() const noexcept;

private:
    struct State;
    [[nodiscard]] State& state() const noexcept;

    std::unique_ptr<State> state_;
};

} // namespace flipsheet
