#include <flipsheet/assets/animator.hpp>

#include <map>
#include <utility>
#include <vector>

namespace flipsheet {
namespace {

/// A clip is immutable, so each new strip rebuilds it from here.
struct AnimationSource {
    SheetId sheet{};
    ClipDesc desc{}; ///< Without frames, whose numbers a reload may change.
    std::vector<Strip> strips{};
    ClipId clip{}; ///< Null while there are no frames.
};

Error refusal(ErrorCode code, std::string_view name, const std::string& cause) {
    return {code, "animation \"" + std::string(name) + "\": " + cause};
}

} // namespace

struct Animator::State {
    Assets& assets;
    SpriteDesc look;
    SpriteId sprite{};
    bool revealed = false;
    std::map<std::string, AnimationSource, std::less<>> drafts{};
    std::string_view current{}; ///< A key of `drafts`.

    State(Assets& source, const SpriteDesc& desc) : assets(source), look(desc) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    ~State() {
        assets.scene().despawn(sprite);
        for (const auto& [name, draft] : drafts) {
            assets.scene().remove_clip(draft.clip);
        }
    }

    [[nodiscard]] SpriteId spawn_hidden(SheetId sheet) const {
        SpriteDesc hidden = look;
        hidden.clip = {};
        hidden.machine = {};
        hidden.sheet = sheet;
        hidden.frame = 0;
        hidden.play = {};
        hidden.visible = false;
        return assets.scene().spawn(hidden);
    }

    void start(const AnimationSource& draft) {
        assets.scene().stop(sprite);
        if (assets.scene().play(sprite, draft.clip) && !std::exchange(revealed, true)) {
            assets.scene().set_visible(sprite, look.visible);
        }
    }

    /// Animators share an image's sheet, in which the names of clips must differ.
    [[nodiscard]] std::string clip_name(const std::string& animation) const {
        return animation + "#" + std::to_string(sprite.index) + "." + std::to_string(sprite.generation);
    }
};

Animator::Animator(Assets& assets, const SpriteDesc& look) : state_(std::make_unique<State>(assets, look)) {}
Animator::Animator(Animator&&) noexcept = default;
Animator& Animator::operator=(Animator&&) noexcept = default;
Animator::~Animator() = default;

void Animator::create(const Animation& animation) {
    State& state = *state_;
    if (animation.name.empty() || state.drafts.contains(animation.name)) {
        throw refusal(ErrorCode::invalid_argument, animation.name, "each animation needs a name of its own");
    }
    if (animation.duration <= Time::zero()) {
        throw refusal(ErrorCode::invalid_argument, animation.name, "its duration must be positive");
    }
    const SheetId sheet = state.assets.load(animation.image);
    if (!state.sprite) {
        state.sprite = state.spawn_hidden(sheet);
    }
    if (!state.sprite) {
        throw refusal(ErrorCode::invalid_argument, animation.name, "the scene refused the sprite's description");
    }
    const ClipDesc desc{
        .name = state.clip_name(animation.name), .total = animation.duration, .repeat = animation.loop ? 0 : 1};
    const auto added = state.drafts.emplace(animation.name, AnimationSource{sheet, desc}).first;
    if (state.drafts.size() == 1) {
        state.current = added->first;
    }
}

void Animator::add_strip(std::string_view name, const Strip& strip) {
    State& state = *state_;
    const auto found = state.drafts.find(name);
    if (found == state.drafts.end()) {
        throw refusal(ErrorCode::unknown_name, name, "it has not been created");
    }
    AnimationSource& draft = found->second;
    Scene& scene = state.assets.scene();
    const bool had_clip = scene.contains(draft.clip);
    std::vector<Strip> strips = draft.strips;
    strips.push_back(strip);
    try {
        ClipDesc desc = draft.desc;
        desc.frames = scene.add_strips(draft.sheet, strips);
        draft.clip = scene.add_clip(draft.sheet, std::move(desc));
    } catch (const Error& error) {
        throw refusal(error.code(), name, error.what());
    }
    draft.strips = std::move(strips);
    if (!had_clip && name == state.current) {
        state.start(draft);
    }
}

bool Animator::switch_to(std::string_view name) {
    const auto found = state_->drafts.find(name);
    if (found == state_->drafts.end()) {
        return false;
    }
    state_->current = found->first;
    state_->start(found->second);
    return true;
}

std::string_view Animator::current() const noexcept { return state_->current; }
SpriteId Animator::sprite() const noexcept { return state_->sprite; }

} // namespace flipsheet
