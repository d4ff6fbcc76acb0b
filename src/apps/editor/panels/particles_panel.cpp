#include "apps/editor/panels/panels.hpp"

#include "core/concat.hpp"

#include <cmath>

namespace flipsheet::tool {

using namespace widgets;

namespace {

/// The controls of one emitter. They change a copy of it, and keep the label of the one that did.
class EmitterForm {
public:
    explicit EmitterForm(Emitter shown) : emitter(std::move(shown)) {}

    Emitter emitter;
    std::string changed;

    void show(const Sheet& sheet) {
        show_look(sheet);
        show_births();
        show_motion();
        heading("Over its life");
        curve("Size", emitter.sizes, 1.0F,
              [](float& size) { return ImGui::DragFloat("##value", &size, 0.01F, 0, 0, "%.2f"); });
        curve("Opacity", emitter.opacities, 1.0F,
              [](float& opacity) { return ImGui::SliderFloat("##value", &opacity, 0, 1, "%.2f"); });
        curve("Colour", emitter.colors, white, edit_color);
    }

private:
    static constexpr auto degree = static_cast<float>(formats::radians_per_degree);

    static bool edit_color(Color& color) {
        const auto share = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
        const auto byte = [](float value) {
            return static_cast<std::uint8_t>(std::lround(std::clamp(value, 0.0F, 1.0F) * 255));
        };
        std::array shares{share(color.r), share(color.g), share(color.b)};
        const bool is_changed = ImGui::ColorEdit3("##value", shares.data(), ImGuiColorEditFlags_NoInputs);
        color = {byte(shares[0]), byte(shares[1]), byte(shares[2]), color.a};
        return is_changed;
    }

    bool note(const char* label, bool is_changed) {
        changed = is_changed ? label : changed;
        return is_changed;
    }

    /// Shows numbers in multiples of `unit`. With `least`, none goes below that.
    bool numbers(const char* label, const char* help, std::span<float> values, float step, float unit = 1,
                 float least = -1e6F) {
        const IdScope scope(label);
        std::array<float, 2> shown{values.front() / unit, values.back() / unit};
        constexpr float most = 1e7F;
        row_label(label);
        const bool is_changed = ImGui::DragScalarN("##numbers", ImGuiDataType_Float, shown.data(),
                                                   static_cast<int>(values.size()), step, &least, &most, "%g");
        hint(help);
        for (std::size_t i = 0; is_changed && i < values.size(); ++i) {
            values[i] = shown[i] * unit;
        }
        return note(label, is_changed);
    }
    bool pair(const char* label, const char* help, float& first, float& second, float step, float unit = 1,
              float least = -1e6F) {
        std::array both{first, second};
        const bool is_changed = numbers(label, help, both, step, unit, least);
        first = both[0];
        second = both[1];
        return is_changed;
    }
    static float to_ms(Time time) { return std::chrono::duration<float, std::milli>(time).count(); }
    static AnyTime from_ms(float ms) { return std::chrono::milliseconds(std::llround(ms)); }
    void time(const char* label, const char* help, AnyTime& value) {
        float ms = to_ms(value);
        value = numbers(label, help, {&ms, 1}, 5, 1, 0) ? from_ms(ms) : value;
    }
    void flag(const char* label, const char* help, bool& value) {
        flow(ImGui::CalcTextSize(label).x + 2 * ImGui::GetFrameHeight());
        note(label, ImGui::Checkbox(label, &value));
        hint(help);
    }

    template <class Value> void curve(const char* label, std::vector<Value>& values, Value plain, auto edit) {
        const IdScope scope(concat(label, " curve"));
        row_label(label);
        if (note(label, ImGui::Button("+"))) {
            values.push_back(values.empty() ? plain : values.back());
        }
        hint("Adds a value. The values are spread evenly from birth to death.");
        if (note(label, button("-", "Takes away the last value.", !values.empty()))) {
            values.pop_back();
        }
        for (std::size_t i = 0; i < values.size(); ++i) {
            const IdScope own(static_cast<int>(i));
            const float width = std::is_same_v<Value, Color> ? ImGui::GetFrameHeight() : 3 * ImGui::GetFontSize();
            flow(width);
            ImGui::SetNextItemWidth(width);
            note(label, edit(values[i]));
        }
    }

    void show_look(const Sheet& sheet) {
        std::vector<std::string> clips;
        for (const Clip& clip : sheet.clips()) {
            if (sheet.is_picture(clip.desc().frames.front())) {
                clips.push_back(clip.name());
            }
        }
        row_label("Clip");
        if (const std::optional<std::string> clip = choice("##clip", emitter.clip, clips, -1)) {
            note("Clip", emitter.clip != *clip);
            emitter.clip = *clip;
        }
        pair("Size", "The least and the greatest scale.", emitter.size.low, emitter.size.high, 0.01F);
        pair("Angle", "Of the picture at birth, in degrees.", emitter.angle.low, emitter.angle.high, 1, degree);
        pair("Spin", "In degrees a second.", emitter.spin.low, emitter.spin.high, 1, degree);
        flag("Adds light", "Particles brighten what is below them.", emitter.additive);
        flag("Fit clip", "One run of the clip takes a particle's whole life.", emitter.fits_clip);
        flag("Face motion", "The right side of the picture points the way that it moves.", emitter.faces_motion);
    }

    void show_births() {
        heading("Births");
        if (auto rate = static_cast<float>(emitter.rate); numbers("Rate", "Particles a second.", {&rate, 1}, 1, 1, 0)) {
            emitter.rate = std::round(double{rate} * 100) / 100;
        }
        time("Delay", "Milliseconds until the rate begins.", emitter.delay);
        AnyTime duration = emitter.duration.value_or(AnyTime{});
        time("For", "Milliseconds for which the rate goes on. With 0, it has no end.", duration);
        emitter.duration =
            changed != "For" ? emitter.duration : (duration > Time::zero() ? std::optional(duration) : std::nullopt);
        if (Vec2 life{to_ms(emitter.life.low), to_ms(emitter.life.high)};
            pair("Life", "The shortest and the longest, in milliseconds.", life.x, life.y, 5, 1, 1)) {
            emitter.life = {from_ms(std::min(life.x, life.y)), from_ms(life.y)};
        }
        for (std::size_t i = 0; i < emitter.bursts.size(); ++i) {
            const IdScope scope(static_cast<int>(i));
            Burst& burst = emitter.bursts[i];
            if (Vec2 both{burst.count, to_ms(burst.time)};
                pair("Burst", "How many, and after how many milliseconds.", both.x, both.y, 1, 1, 0)) {
                burst = {static_cast<int>(std::min(both.x, 1e9F)), from_ms(both.y)};
            }
        }
        if (note("Burst", button("Add burst", "Gives birth to many at once.", true, true))) {
            emitter.bursts.push_back({.count = 20});
        }
        if (note("Burst", button("Remove burst", "Takes away the last burst.", !emitter.bursts.empty()))) {
            emitter.bursts.pop_back();
        }
        flag("Warm", "It begins as if it had been running for a long time.", emitter.warm);
    }

    void show_motion() {
        heading("Place and motion");
        const std::vector<std::string> areas(formats::area_spellings.begin(), formats::area_spellings.end());
        row_label("Area");
        if (const std::optional<std::string> area =
                choice("##area", areas[static_cast<std::size_t>(emitter.area)], areas, -1)) {
            note("Area", true);
            emitter.area = static_cast<BirthArea>(std::ranges::find(areas, *area) - areas.begin());
        }
        if (emitter.area != BirthArea::point) {
            pair("Extent", "The area's width and height.", emitter.extent.x, emitter.extent.y, 0.5F);
        }
        pair("Offset", "From the sprite, right and down.", emitter.offset.x, emitter.offset.y, 0.5F);
        pair("Speed", "In pixels a second.", emitter.speed.low, emitter.speed.high, 0.5F);
        pair("Direction", "In degrees, clockwise from the right.", emitter.direction.low, emitter.direction.high, 1,
             degree);
        pair("Gravity", "Right and down, in pixels a second, each second.", emitter.gravity.x, emitter.gravity.y, 1);
        numbers("Drag", "With 1, two thirds of the speed are lost each second.", {&emitter.drag, 1}, 0.01F, 1, 0);
        flag("Follow", "Particles move with their sprite, and do not stay where they were born.", emitter.follows);
    }
};

/// It stays in the preview under its new name.
void edit_and_play(Workspace& workspace, std::function<std::string(Document&)> change) {
    workspace.later([&workspace, change = std::move(change)] {
        std::string name;
        if (workspace.session.edit([&](Document& document) { name = change(document); })) {
            workspace.session.preview().select_clip(name);
            workspace.shows_sheet = false;
        }
    });
}

void effect_controls(Workspace& workspace, const std::string& name) {
    const std::vector<formats::EmitterEntry>& entries = workspace.session.document().desc().emitters;
    row_label("Name");
    if (const std::optional<std::string> new_name = text_field("##name", name, -1)) {
        edit_and_play(workspace, [name, wanted = *new_name](Document& document) {
            rename_effect(document, name, wanted);
            return wanted;
        });
    }
    int number = 0;
    for (std::size_t place = 0; place < entries.size(); ++place) {
        const IdScope scope(static_cast<int>(place));
        if (entries[place].name != name ||
            !ImGui::CollapsingHeader(concat("Emitter ", ++number).c_str(), ImGuiTreeNodeFlags_DefaultOpen)) {
            continue;
        }
        EmitterForm form(entries[place].emitter);
        form.show(workspace.session.sheet());
        if (!form.changed.empty()) {
            workspace.edit_file(form.changed, [place, emitter = form.emitter](formats::SheetFile& desc) {
                desc.emitters[place].emitter = emitter;
            });
        }
        if (button("Add emitter", "Adds another to this effect.", true, true)) {
            workspace.edit([name, clip = form.emitter.clip](Document& document) { add_emitter(document, clip, name); });
        }
        if (button("Delete", "Deletes this emitter, and with the last one its effect.")) {
            workspace.edit_file("Delete emitter", [place](formats::SheetFile& desc) {
                desc.emitters.erase(desc.emitters.begin() + static_cast<std::ptrdiff_t>(place));
            });
        }
    }
}

} // namespace

void particles_panel(Workspace& workspace) {
    const Session& session = workspace.session;
    const ClipDesc* const clip = session.clip();
    const bool has_pictures = clip != nullptr && session.sheet().is_picture(clip->frames.front());
    if (button("New effect", "Makes a particle effect whose particles play the current clip.", has_pictures, true)) {
        edit_and_play(workspace, [played = clip->name](Document& document) { return add_emitter(document, played); });
    }
    std::vector<std::string> names;
    for (const formats::EmitterEntry& entry : session.document().desc().emitters) {
        if (std::ranges::count(names, entry.name) == 0) {
            names.push_back(entry.name);
        }
    }
    if (names.empty()) {
        return paragraph("A particle effect is a clip that throws out many small pictures, such as sparks or smoke.");
    }
    const std::string current = clip != nullptr && std::ranges::count(names, clip->name) > 0 ? clip->name : "";
    row_label("Effect");
    if (const std::optional<std::string> chosen = choice("##effect", current, names, -1, "Choose one")) {
        edit_and_play(workspace, [name = *chosen](Document&) { return name; });
    }
    if (!current.empty()) {
        effect_controls(workspace, current);
    }
}

} // namespace flipsheet::tool
