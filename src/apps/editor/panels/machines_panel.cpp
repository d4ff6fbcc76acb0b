#include "apps/editor/panels/panels.hpp"

#include "apps/cli/sheet_json.hpp"
#include "core/concat.hpp"

#include <cmath>
#include <set>

namespace flipsheet::tool {

using namespace widgets;
using formats::MachineEntry;
using formats::SheetFile;

namespace {

using NameList = std::vector<std::string>;

/// The names of the sheet's clips after `first`.
NameList clip_options(const Sheet& sheet, NameList first = {}) {
    std::ranges::transform(sheet.clips(), std::back_inserter(first), &Clip::name);
    return first;
}

NameList playable_options(const Sheet& sheet) {
    NameList sets;
    std::ranges::for_each(sheet.facing_sets(), [&](const auto& set) { sets.push_back(set.first); });
    return clip_options(sheet, sets);
}

/// A heading that opens. If it does, call `ImGui::TreePop` after its content.
bool section(const std::string& text, ImGuiTreeNodeFlags flags = 0) {
    const float left = ImGui::GetCursorScreenPos().x + ImGui::GetTreeNodeToLabelSpacing();
    const bool is_open = ImGui::TreeNodeEx("##section", flags | ImGuiTreeNodeFlags_SpanAvailWidth);
    ImGui::GetWindowDrawList()->AddText({left, ImGui::GetItemRectMin().y}, bright, shown(text));
    return is_open;
}

void trial_controls(Preview& preview, const SheetMachine& machine) {
    paragraph(concat("State: ", preview.scene().state(preview.sprite())), gold);
    std::set<std::string> triggers;
    std::set<std::string> parameters;
    for (const Transition& transition : machine.transitions) {
        triggers.insert(transition.trigger);
        std::ranges::for_each(transition.when,
                              [&](const Condition& condition) { parameters.insert(condition.parameter); });
    }
    triggers.erase("");
    for (const std::string& trigger : triggers) {
        const IdScope scope(trigger);
        if (button(trigger + "###trigger", "Sets this trigger.", true, trigger == *triggers.begin())) {
            preview.trigger(trigger);
        }
    }
    for (const std::string& parameter : parameters) {
        const IdScope scope(parameter);
        float value = preview.scene().parameter(preview.sprite(), parameter).value_or(0);
        if (bool is_set = value != 0; ImGui::Checkbox("##set", &is_set)) {
            preview.set_parameter(parameter, is_set ? 1 : 0);
        }
        ImGui::SameLine();
        ImGui::SetNextItemWidth(60);
        if (ImGui::DragFloat("##value", &value, 0.05F, 0, 0, "%.2f")) {
            preview.set_parameter(parameter, value);
        }
        ImGui::SameLine();
        ImGui::TextUnformatted(shown(parameter));
    }
    if (!preview.sheet().facing_sets().empty()) {
        const Vec2 heading = preview.scene().heading(preview.sprite());
        float angle = std::atan2(heading.y, heading.x);
        row_label("Heading");
        if (ImGui::SliderAngle("##heading", &angle, -179, 179)) {
            preview.face({std::cos(angle), std::sin(angle)});
        }
    }
}

void trial_section(Workspace& workspace) {
    Preview& preview = workspace.session.preview();
    for (const auto& [name, machine] : workspace.session.sheet().machines()) {
        const IdScope scope(name);
        const bool is_running = preview.machine() == name;
        if (button(is_running ? "Stop###try" : "Try###try", "Plays the machine, with its triggers and parameters.",
                   true, true)) {
            is_running ? preview.select_clip(workspace.session.clip()->name) : preview.run_machine(name);
            workspace.shows_sheet = false;
        }
        ImGui::SameLine();
        ImGui::TextUnformatted(shown(name));
        if (preview.machine() == name) {
            trial_controls(preview, machine);
        }
    }
}

void state_fields(Workspace& workspace, const SheetState& state, int machine, int place) {
    row_label("Name");
    if (const auto name = text_field("##name", state.name, -1)) {
        workspace.edit([=](Document& document) { rename_state(document, machine, place, *name); });
    }
    SheetState changed = state;
    row_label("Plays");
    changed.clip = choice("##clip", state.clip, playable_options(workspace.session.sheet()), -1).value_or(state.clip);
    row_label("Speed");
    if (auto speed = static_cast<float>(state.speed.factor());
        ImGui::DragFloat("##speed", &speed, 0.01F, -100, 100, "%.2f")) {
        changed.speed = std::round(speed * 100) / 100.0;
    }
    if (changed.clip != state.clip || changed.speed != state.speed) {
        workspace.edit_file("Change state",
                            [=](SheetFile& desc) { desc.machines.at(machine).states.at(place) = {changed}; });
    }
    if (button("Start here", "Makes it the initial state.", place > 0, true)) {
        workspace.edit_file("Set initial state", [=](SheetFile& desc) {
            const auto first = desc.machines.at(machine).states.begin();
            std::rotate(first, first + place, first + place + 1);
        });
    }
    if (button("Delete", "Its transitions go too.")) {
        const bool has_transitions = std::ranges::any_of(
            workspace.session.document().desc().machines[machine].transitions,
            [&](const Transition& transition) { return transition.from == state.name || transition.to == state.name; });
        workspace.edit_or_ask(has_transitions ? "The transitions from and to this state will go with it." : "",
                              [=](Document& document) { remove_state(document, machine, place); });
    }
}

void transition_fields(Workspace& workspace, const MachineEntry& entry, int machine, int place) {
    const Transition& now = entry.transitions[place];
    const auto change = [&](auto set) {
        workspace.edit_file("Change transition",
                            [=](SheetFile& desc) { set(desc.machines.at(machine).transitions.at(place)); });
    };
    const auto store_text = [&](std::string Transition::*field, const std::optional<std::string>& text) {
        if (text) {
            change([=](Transition& transition) { transition.*field = *text; });
        }
    };
    NameList states{""};
    std::ranges::transform(entry.states, std::back_inserter(states), &SheetState::name);
    row_label("From");
    store_text(&Transition::from, choice("##from", now.from, states, -1, "(any state)"));
    row_label("To");
    store_text(&Transition::to, choice("##to", now.to, std::span(states).subspan(1), -1));
    row_label("Trigger");
    store_text(&Transition::trigger, text_field("##trigger", now.trigger, -1, "none"));
    std::string when;
    std::ranges::for_each(now.when,
                          [&](const Condition& each) { when += (when.empty() ? "" : ", ") + condition_text(each); });
    row_label("When");
    if (const auto text = text_field("##when", when, -1, "always")) {
        change([=](Transition& transition) { transition.when = parse_conditions(*text); });
    }
    hint("Conditions on parameters, such as: grounded, speed > 0.5");
    row_label("Window");
    store_text(&Transition::window, text_field("##window", now.window, -1, "any time"));
    if (workspace.session.sheet().skeleton() != nullptr) {
        row_label("Fade");
        auto ms = static_cast<int>(std::chrono::round<std::chrono::milliseconds>(now.fade).count());
        if (ImGui::DragInt("##fade", &ms, 5, 0, 10'000, "%d ms", ImGuiSliderFlags_AlwaysClamp)) {
            change([ms](Transition& transition) { transition.fade = std::chrono::milliseconds(ms); });
        }
    }
    for (const auto& [label, field] :
         {std::pair{"At the clip's end", &Transition::at_end}, {"Keep the phase", &Transition::keep_phase}}) {
        if (bool is_set = now.*field; ImGui::Checkbox(label, &is_set)) {
            change([is_set, member = field](Transition& transition) { transition.*member = is_set; });
        }
    }
    if (button("Up", "Of the transitions that could fire, the first does.", place > 0, true)) {
        workspace.edit_file("Move transition", [=](SheetFile& desc) {
            auto& transitions = desc.machines.at(machine).transitions;
            std::swap(transitions.at(place), transitions.at(place - 1));
        });
    }
    if (button("Delete", "")) {
        workspace.edit_file("Delete transition", [=](SheetFile& desc) {
            auto& transitions = desc.machines.at(machine).transitions;
            transitions.erase(transitions.begin() + place);
        });
    }
}

void machine_fields(Workspace& workspace, const MachineEntry& entry, int machine) {
    if (const auto name = text_field("##name", entry.name, -cross_width)) {
        workspace.edit_file("Rename", [=](SheetFile& desc) { desc.machines.at(machine).name = *name; });
    }
    if (button("x", "Deletes the machine.")) {
        workspace.edit_file("Delete machine",
                            [=](SheetFile& desc) { desc.machines.erase(desc.machines.begin() + machine); });
    }
    NameList states;
    for (int place = 0; place < std::ssize(entry.states); ++place) {
        const IdScope scope(concat("state", place));
        if (section(states.emplace_back(entry.states[place].name) + (place == 0 ? " (initial)" : ""))) {
            state_fields(workspace, entry.states[place], machine, place);
            ImGui::TreePop();
        }
    }
    if (const auto clip =
            choice("##new state", "", playable_options(workspace.session.sheet()), -1, "New state of...")) {
        workspace.edit([=](Document& document) { add_state(document, machine, *clip); });
    }
    for (int place = 0; place < std::ssize(entry.transitions); ++place) {
        const IdScope scope(concat("transition", place));
        const Transition& transition = entry.transitions[place];
        if (section(concat(transition.from.empty() ? "(any)" : transition.from, " -> ", transition.to))) {
            transition_fields(workspace, entry, machine, place);
            ImGui::TreePop();
        }
    }
    if (const auto to = choice("##new transition", "", states, -1, "New transition to...")) {
        workspace.edit([=](Document& document) { add_transition(document, machine, *to); });
    }
}

std::string facing_name(std::size_t facing, std::size_t count) {
    constexpr std::array names{"Right", "Down-R", "Down", "Down-L", "Left", "Up-L", "Up", "Up-R"};
    return names.size() * facing % count == 0 ? names[names.size() * facing / count]
                                              : concat(360 * facing / count, " deg");
}

/// Each new facing gets the clip of the nearest old one, and those on the left mirror.
NameList with_count(const NameList& clips, std::size_t count) {
    const std::string& any = *std::ranges::find_if(clips, [](const std::string& clip) { return !clip.empty(); });
    NameList spread;
    for (std::size_t facing = 0; facing < count; ++facing) {
        const std::string& nearest = clips[facing * clips.size() / count];
        const bool is_left = 4 * facing > count && 4 * facing < 3 * count;
        const bool was_there = facing * clips.size() % count == 0;
        spread.push_back(is_left && (!was_there || nearest.empty()) ? "" : (nearest.empty() ? any : nearest));
    }
    return spread;
}

void facing_fields(Workspace& workspace, const FacingSet& set, int place) {
    if (const auto name = text_field("##name", set.name, -cross_width)) {
        workspace.edit([=](Document& document) { rename_facing_set(document, place, *name); });
    }
    if (button("x", "Deletes the set.")) {
        workspace.edit_file("Delete set of facings",
                            [=](SheetFile& desc) { desc.facings.erase(desc.facings.begin() + place); });
    }
    NameList clips = set.clips;
    const NameList options = clip_options(workspace.session.sheet(), {""});
    for (std::size_t facing = 0; facing < clips.size(); ++facing) {
        const IdScope scope(static_cast<int>(facing));
        row_label(facing_name(facing, clips.size()).c_str());
        clips[facing] = choice("##clip", clips[facing], options, -1, "(mirrored)").value_or(clips[facing]);
    }
    row_label("Facings");
    if (const auto count = choice("##count", concat(clips.size()), NameList{"2", "4", "8"}, -1)) {
        clips = with_count(set.clips, std::stoul(*count));
    }
    if (clips != set.clips) {
        workspace.edit_file("Change facings", [=](SheetFile& desc) { desc.facings.at(place).clips = clips; });
    }
}

} // namespace

void machines_panel(Workspace& workspace) {
    const SheetFile& desc = workspace.session.document().desc();
    const Sheet& sheet = workspace.session.sheet();
    trial_section(workspace);
    heading("Machines");
    for (int place = 0; place < std::ssize(desc.machines); ++place) {
        const IdScope scope(concat("machine", place));
        if (section(desc.machines[place].name, ImGuiTreeNodeFlags_DefaultOpen)) {
            machine_fields(workspace, desc.machines[place], place);
            ImGui::TreePop();
        }
    }
    if (const auto clip = choice("##new machine", "", playable_options(sheet), -1, "New machine, from...")) {
        workspace.edit([=](Document& document) { add_machine(document, *clip); });
    }
    hint("A machine picks the clip from a game's triggers and parameters. Choose the clip that it starts with.");
    heading("Sets of facings");
    for (int place = 0; place < std::ssize(desc.facings); ++place) {
        const IdScope scope(concat("set", place));
        if (section(desc.facings[place].name, ImGuiTreeNodeFlags_DefaultOpen)) {
            facing_fields(workspace, desc.facings[place], place);
            ImGui::TreePop();
        }
    }
    if (const auto clip = choice("##new set", "", clip_options(sheet), -1, "New set, from...")) {
        workspace.edit([=](Document& document) { add_facing_set(document, *clip); });
    }
    hint("A set is one animation seen from several sides. Choose the clip that faces right.");
}

} // namespace flipsheet::tool
