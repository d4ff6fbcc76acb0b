#include "core/assert.hpp"
#include "scene/ownership.hpp"
#include "scene/scene_state.hpp"
#include "sprites/parts/edit_parts.hpp"
#include "text/line_layout.hpp"

#include <flipsheet/core/error.hpp>

namespace flipsheet {
namespace {

void check_glyphs(const FontSheet& art) {
    const auto in_range = [](float value) { return std::abs(value) <= 1e6F; };
    if (!in_range(art.font.line_height)) {
        throw Error(ErrorCode::invalid_argument,
                    concat("font '", art.sheet.name, "': its line height is out of range"));
    }
    for (const char32_t code : art.font.characters()) {
        const Glyph& glyph = *art.font.find(code);
        if (glyph.frame >= art.sheet.frame_count() || !in_range(glyph.offset.x) || !in_range(glyph.offset.y) ||
            !in_range(glyph.advance)) {
            throw Error(ErrorCode::invalid_argument,
                        concat("font '", art.sheet.name, "': the glyph of character ", std::uint32_t{code},
                               " has a frame or a measurement that is out of range"));
        }
    }
}

/// Gives the sheet one more frame, an empty box, and returns its glyph.
Glyph add_box(FontSheet& art) {
    const int height = std::clamp(static_cast<int>(art.font.line_height * 0.75F), 3, 256);
    const int width = std::max(height * 2 / 3, 3);
    Image box{width, height, std::vector(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), white)};
    for (int y = 1; y < height - 1; ++y) {
        std::fill_n(&box.at(1, y), width - 2, transparent);
    }
    const Atlas& atlas = art.sheet.atlas();
    std::vector pages(atlas.pages().begin(), atlas.pages().end());
    std::vector frames(atlas.frames().begin(), atlas.frames().end());
    std::vector names(art.sheet.frame_names().begin(), art.sheet.frame_names().end());
    frames.push_back({.page = static_cast<int>(pages.size()), .rect = {0, 0, width, height}, .size = {width, height}});
    pages.push_back(std::move(box));
    names.emplace_back("replacement");
    Sheet sheet(Atlas(std::move(pages), std::move(frames)).with_sampling(atlas.sampling()), std::move(names));
    if (atlas.palette().height > 0) {
        sheet.set_palette(atlas.palette());
    }
    sheet.name = art.sheet.name;
    sheet.info = art.sheet.info;
    art.sheet = std::move(sheet);
    return {art.sheet.frame_count() - 1,
            {0, std::max(0.0F, std::floor(art.font.baseline) - static_cast<float>(height))},
            static_cast<float>(width + 1)};
}

/// Afterwards the font has a space and U+FFFD.
void complete(FontSheet& art) {
    if (art.font.find(' ') == nullptr) {
        art.font.set_glyph(' ', {.advance = std::ceil(art.font.line_height / 4)});
    }
    if (art.font.find(0xFFFD) == nullptr) {
        const Glyph* question_mark = art.font.find('?');
        art.font.set_glyph(0xFFFD, question_mark != nullptr ? *question_mark : add_box(art));
    }
}

} // namespace

struct Typesetter::State {
    Scene* scene;
    SheetId sheet;
    Font font;
    TextLayout layout{};
    FixedParts measured{};

    [[nodiscard]] SpriteStore& store() const { return SceneAccess::state(*scene).sprites.store(); }
    [[nodiscard]] const FixedParts* find(SpriteId id) const {
        return find_composite<FixedParts>(store(), store().find(id));
    }
    /// Returns `condition`, and reports misuse unless it holds.
    bool expect(bool condition, std::string_view call, std::string_view otherwise) const {
        if (Diagnostics* diagnostics = condition ? nullptr : SceneAccess::diagnostics(*scene)) {
            diagnostics->tell(call, otherwise);
        }
        return condition;
    }
    bool accepts(const TextStyle& style, std::string_view call) const {
        return expect(is_valid(style), call,
                      "the style's width is negative, or one of its numbers is not finite or is beyond a million");
    }
};

Typesetter::Typesetter(Scene& scene, FontSheet font) {
    check_glyphs(font);
    complete(font);
    state_ = std::make_unique<State>(State{&scene, scene.add_sheet(std::move(font.sheet)), std::move(font.font)});
}
Typesetter::Typesetter(Typesetter&&) noexcept = default;
Typesetter& Typesetter::operator=(Typesetter&&) noexcept = default;
Typesetter::~Typesetter() = default;

Typesetter::State& Typesetter::state() const noexcept {
    FLIPSHEET_ASSERT(state_ != nullptr && "this Typesetter was moved from");
    return *state_;
}

SheetId Typesetter::sheet() const noexcept { return state().sheet; }
const Font& Typesetter::font() const noexcept { return state().font; }

SpriteId Typesetter::spawn(std::string_view text, const SpriteDesc& desc, const TextStyle& style) {
    SpriteDesc still = desc;
    still.clip = {};
    still.machine = {};
    still.sheet = sheet();
    still.frame = 0;
    const SpriteId id = state().accepts(style, "Typesetter::spawn") ? state().scene->spawn(still) : SpriteId{};
    return id && set_text(id, text, style) ? id : SpriteId{};
}

bool Typesetter::set_text(SpriteId id, std::string_view text, const TextStyle& style) {
    State& own = state();
    if (!own.accepts(style, "set_text") ||
        !own.expect(own.scene->sheet_of(id) == own.sheet, "set_text",
                    "the sprite has despawned, or does not show this font's sheet")) {
        return false;
    }
    const Location at = own.store().find(id);
    auto& parts = edit_composite<FixedParts>(own.store(), at);
    parts.shown = FixedParts::all;
    own.layout.lay_out(own.font, own.store().art(at).frames, text, style, parts);
    return true;
}

Vec2 Typesetter::measure(std::string_view text, const TextStyle& style) const {
    State& own = state();
    if (!own.accepts(style, "measure")) {
        return {};
    }
    own.layout.lay_out(own.font, {}, text, style, own.measured);
    return own.measured.box.high - own.measured.box.low;
}

int Typesetter::letters(SpriteId id) const noexcept {
    const FixedParts* text = state().find(id);
    return text != nullptr ? static_cast<int>(text->parts.size()) : 0;
}

int Typesetter::revealed(SpriteId id) const noexcept {
    const FixedParts* text = state().find(id);
    return text != nullptr ? static_cast<int>(text->drawn().size()) : 0;
}

void Typesetter::reveal(SpriteId id, int count) {
    if (state().expect(state().find(id) != nullptr, "reveal", "the sprite has despawned, or is not a text")) {
        show_first_parts(state().store(), state().store().find(id), static_cast<float>(count));
    }
}

} // namespace flipsheet
