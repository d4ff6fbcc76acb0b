#include <flipsheet/assets/animator.hpp>

#include "core/assert.hpp"
#include "scene/scene_core.hpp"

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
    Assets assets;
    SpriteDesc look;
    std::weak_ptr<Ownership> owned{}; ///< From the first animation on, while the scene is the same.
    Owners* owners = nullptr;         ///< It lives as long as `owned` does.
    bool revealed = false;
    std::map<std::string, AnimationSource, std::less<>> drafts{};
    std::string_view current{}; ///< A key of `drafts`.

    State(const Assets& source, const SpriteDesc& desc) : assets(source), look(desc) {}
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    ~State() {
        if (const std::shared_ptr<Ownership> owner = owned.lock()) {
            owners->remove(owner);
        }
    }

    [[nodiscard]] SpriteId sprite() const noexcept { return owned.expired() ? SpriteId{} : owned.lock()->sprite(); }

    void check_scene(std::string_view animation) const {
        if (!drafts.empty() && owned.expired()) {
            throw refusal(ErrorCode::invalid_argument, animation, "its scene was replaced; make a new Animator");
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
        assets.scene().stop(sprite());
        if (assets.scene().play(sprite(), draft.clip) && !std::exchange(revealed, true)) {
            assets.scene().set_visible(sprite(), look.visible);
        }
    }

    /// Animators share an image's sheet, in which the names of clips must differ. After a restore, two may have had
    /// the same handle.
    [[nodiscard]] std::string clip_name(SheetId sheet, std::string_view animation) const {
        const SpriteId handle = owned.lock()->handle;
        const std::string plain = concat(animation, "#", handle.index, ".", handle.generation);
        std::string name = plain;
        for (int number = 2; assets.scene().core().content.find_slot(static_cast<SheetIndex>(sheet.index), name);
             ++number) {
            name = concat(plain, ".", number);
        }
        return name;
    }
};

Animator::Animator(Assets& assets, const SpriteDesc& look) : state_(std::make_unique<State>(assets, look)) {}
Animator::Animator(Animator&&) noexcept = default;
Animator& Animator::operator=(Animator&&) noexcept = default;
Animator::~Animator() = default;

Animator::State& Animator::state() const noexcept {
    FLIPSHEET_ASSERT(state_ != nullptr && "this Animator was moved from");
    return *state_;
}

void Animator::create(const Animation& animation) {
    State& state = this->state();
    state.check_scene(animation.name);
    if (animation.name.empty() || state.drafts.contains(animation.name)) {
        throw refusal(ErrorCode::invalid_argument, animation.name, "each animation needs a name of its own");
    }
    if (animation.duration <= Time::zero()) {
        throw refusal(ErrorCode::invalid_argument, animation.name, "its duration must be positive");
    }
    const SheetId sheet = state.assets.load(animation.image);
    if (state.drafts.empty()) {
        const SpriteId sprite = state.spawn_hidden(sheet);
        if (!sprite) {
            throw refusal(ErrorCode::invalid_argument, animation.name, "the scene refused the sprite's description");
        }
        state.owners = &state.assets.scene().core().owners;
        state.owned = state.owners->add();
        state.owned.lock()->handle = sprite;
    }
    const ClipDesc desc{.total = animation.duration, .repeat = animation.loop ? 0 : 1};
    const auto added = state.drafts.emplace(animation.name, AnimationSource{sheet, desc}).first;
    if (state.drafts.size() == 1) {
        state.current = added->first;
    }
}

void Animator::add_strip(std::string_view name, const Strip& strip) {
    State& state = this->state();
    state.check_scene(name);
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
        desc.name = desc.name.empty() ? state.clip_name(draft.sheet, name) : desc.name;
        if (const ClipId clip = scene.add_clip(draft.sheet, desc); std::exchange(draft.clip, clip) != clip) {
            state.owned.lock()->clips.push_back(clip);
        }
        draft.desc.name = desc.name;
    } catch (const Error& error) {
        throw refusal(error.code(), name, error.what());
    }
    draft.strips = std::move(strips);
    if (!had_clip && name == state.current) {
        state.start(draft);
    }
}

bool Animator::switch_to(std::string_view name) {
    const auto found = state().drafts.find(name);
    if (found == state().drafts.end() || !sprite()) {
        return false;
    }
    state().current = found->first;
    state().start(found->second);
    return true;
}

std::string_view Animator::current() const noexcept { return state().current; }
SpriteId Animator::sprite() const noexcept { return state().sprite(); }

} // namespace flipsheet
