#include "scene/playback/sprite_time.hpp"
#include "scene/tweens/sprite_tweens.hpp"
#include "text/glyph_run.hpp"
#include "text/recent_layouts.hpp"
#include "text/text_shape.hpp"

namespace flipsheet {
namespace {

bool check_style(SheetFont& font, std::string_view call, const TextStyle& style) {
    SceneCore& core = *font.core();
    const auto has_font = [&font](const FontSpan& span) { return font.find_other(span.font) != nullptr; };
    const auto has_art = [&core](const IconSpan& icon) { return frame_of(&core, icon, {}).sheet != no_sheet; };
    const auto lacks_picture = [&core](const IconSpan& icon) {
        const auto [sheet, frame] = frame_of(&core, icon, {});
        return sheet != no_sheet && !core.content.sheets()[sheet].sheet.is_picture(static_cast<int>(frame));
    };
    core.expect(std::ranges::none_of(style.icons, lacks_picture), call,
                "an icon is a skeleton's pose or a particle effect, which only a sprite can show, so it is left blank");
    core.expect(std::ranges::all_of(style.fonts, has_font), call,
                "a span's font is not one of this scene, so the text's own is used");
    core.expect(std::ranges::all_of(style.icons, has_art), call,
                "an icon's clip, sheet or frame does not exist, so it is left out");
    return core.expect(
        is_valid(style), call,
        "the style has a number that is not finite or is beyond a million, a width, scale or period that "
        "is not positive, or an outline that is wider than 128");
}

} // namespace

struct Typesetter::State {
    std::shared_ptr<const SceneLink> link;
    std::shared_ptr<SheetFont> font;

    /// None if the sprite is not a text, or the scene has gone.
    [[nodiscard]] Location find_text(SpriteId id) const {
        const SpriteStore* store = link->scene != nullptr ? &link->core()->store() : nullptr;
        const Location at = store != nullptr ? store->find(id) : Location{};
        return at && (find_shape<TextShape>(*store, at) != nullptr || find_shape<GlyphRun>(*store, at) != nullptr)
                   ? at
                   : Location{};
    }

    void give(Location at, std::string_view text, const TextStyle& style) const {
        SceneCore& core = *link->core();
        core.sprites().edit_shape<TextShape>(at).set(text, style);
        start_clock_of_shape(core.state, at);
    }

    /// With no style, the sprite keeps that of its text.
    [[nodiscard]] bool set_text(SpriteId id, std::string_view text, const TextStyle* style) const {
        SceneCore* core = link->core();
        if (core == nullptr || (style != nullptr && !check_style(*font, "set_text", *style)) ||
            !core->expect(link->scene->sheet_of(id) == font->id(), "set_text",
                          "the sprite has despawned, or does not show this font's sheet")) {
            return false;
        }
        const Location at = core->store().find(id);
        change_tweens(core->state, at, [](SpriteTweens& tweens) {
            tweens.take_away_if([]<class P>(P) { return std::is_same_v<P, property::Letters>; });
        });
        core->sprites().set<property::Letters>(at, property::Letters::initial);
        const auto* old = find_shape<TextShape>(core->store(), at);
        static const TextStyle plain;
        const TextStyle& wanted = style != nullptr ? *style : (old != nullptr ? old->style() : plain);
        if (old == nullptr || old->text() != text || old->style() != wanted) {
            give(at, text, wanted);
        }
        return true;
    }

    /// Null if the sprite has no string.
    [[nodiscard]] const TextShape* shape_of(SpriteId id) const {
        const Location at = find_text(id);
        return at ? find_shape<TextShape>(link->core()->store(), at) : nullptr;
    }

    /// Those of a sprite, from its pivot; or one at zero if it is not a text.
    [[nodiscard]] std::vector<Caret> carets_of(SpriteId id) const {
        const TextShape* shape = shape_of(id);
        SheetFont* its = shape != nullptr ? font->find_other(link->scene->sheet_of(id)) : nullptr;
        if (its == nullptr) {
            return {Caret{}};
        }
        const SpriteStore& store = link->core()->store();
        const Vec2 shift = laid_out_shape(store, store.find(id), store.cell(column::frame, store.find(id))).pivot_shift;
        its->layout().lay_out(*its, shape->text(), shape->style());
        std::vector<Caret> carets = its->layout().carets();
        std::ranges::for_each(carets, [shift](Caret& caret) { caret.top += shift; });
        return carets;
    }
};

Typesetter::Typesetter(Scene& scene, FontSheet font)
    : state_(std::make_unique<State>(State{scene.core().link, SheetFont::add_to(scene, std::move(font))})) {}
Typesetter::Typesetter(Typesetter&&) noexcept = default;
Typesetter& Typesetter::operator=(Typesetter&&) noexcept = default;
Typesetter::~Typesetter() = default;

Typesetter::State& Typesetter::state() const noexcept {
    FLIPSHEET_ASSERT(state_ != nullptr && "this Typesetter was moved from");
    return *state_;
}

SheetId Typesetter::sheet() const noexcept { return state().font->id(); }
const Font& Typesetter::font() const noexcept { return state().font->font(); }

SheetId Typesetter::add_fallback(FontSheet font) {
    Scene* scene = state().link->scene;
    const SheetId id = scene != nullptr ? SheetFont::add_to(*scene, std::move(font))->id() : SheetId{};
    add_fallback(id);
    return id;
}

bool Typesetter::add_fallback(SheetId font) {
    SheetFont& own = *state().font;
    if (own.core() == nullptr || !own.core()->expect(own.find_other(font) != nullptr, "add_fallback",
                                                     "the sheet is not that of a font of this scene")) {
        return false;
    }
    if (std::ranges::count(own.fallbacks, font) == 0) {
        own.fallbacks.push_back(font);
        own.recent_layouts().clear();
        const ContentMap unmoved;
        own.core()->sprites().touch_borrowers(&unmoved);
    }
    return true;
}

void Typesetter::set_glyph_memory(std::size_t bytes) noexcept { state().font->set_memory_limit(bytes); }

SpriteId Typesetter::spawn(std::string_view text, const SpriteDesc& desc, const TextStyle& style) {
    Scene* scene = state().link->scene;
    SpriteDesc still = desc;
    still.clip = {};
    still.machine = {};
    still.sheet = sheet();
    still.frame = 0;
    const SpriteId id =
        scene != nullptr && check_style(*state().font, "Typesetter::spawn", style) ? scene->spawn(still) : SpriteId{};
    if (id) {
        state().give(scene->core().store().find(id), text, style);
    }
    return id;
}

bool Typesetter::set_text(SpriteId id, std::string_view text) { return state().set_text(id, text, nullptr); }
bool Typesetter::set_text(SpriteId id, std::string_view text, const TextStyle& style) {
    return state().set_text(id, text, &style);
}

Vec2 Typesetter::measure(std::string_view text, const TextStyle& style) const {
    State& own = state();
    if (!(own.link->scene != nullptr ? check_style(*own.font, "measure", style) : is_valid(style))) {
        return {};
    }
    const Bounds box = own.font->layout().lay_out(*own.font, text, style);
    return box.high - box.low;
}

std::string_view Typesetter::text(SpriteId id) const noexcept {
    const TextShape* shape = state().shape_of(id);
    return shape != nullptr ? std::string_view(shape->text()) : std::string_view();
}

Caret Typesetter::caret(SpriteId id, std::size_t byte) const {
    const std::vector<Caret> carets = state().carets_of(id);
    return *std::prev(std::ranges::upper_bound(carets.begin() + 1, carets.end(), byte, {}, &Caret::byte));
}

std::size_t Typesetter::byte_at(SpriteId id, Vec2 point) const {
    if (const Location at = state().find_text(id)) {
        const Sprites& sprites = state().link->core()->sprites();
        point = placement_of(sprites.store(), sprites.world(at, Shakes::added)).undo(point);
    }
    return std::ranges::min(state().carets_of(id), {},
                            [point](const Caret& caret) {
                                const bool is_below = point.y >= caret.top.y + caret.height;
                                return std::tuple(
                                    std::max({caret.top.y - point.y, point.y - caret.top.y - caret.height, 0.0F}),
                                    is_below, std::abs(caret.top.x - point.x));
                            })
        .byte;
}

int Typesetter::letters(SpriteId id) const noexcept {
    const Location at = state().find_text(id);
    return at ? static_cast<int>(letters_of(state().link->core()->store(), at)) : 0;
}

int Typesetter::revealed(SpriteId id) const noexcept {
    const int all = letters(id);
    return all > 0
               ? static_cast<int>(std::min<double>(all, state().link->core()->get(own_column<property::Letters>, id)))
               : 0;
}

void Typesetter::reveal(SpriteId id, int count) {
    const Location at = state().find_text(id);
    if (SceneCore* core = state().link->core();
        core != nullptr && core->expect(bool{at}, "reveal", "the sprite has despawned, or is not a text")) {
        core->sprites().set<property::Letters>(at, static_cast<float>(count));
    }
}

} // namespace flipsheet
