#include "apps/editor/document/edits.hpp"

#include "core/concat.hpp"

namespace flipsheet::tool {
namespace {

bool names_a_clip(const Document& document, const std::string& name) {
    return document.sheet().find_clip(name) != nullptr || document.sheet().facing_sets().contains(name);
}

} // namespace

std::string add_emitter(Document& document, const std::string& clip, const std::string& effect) {
    std::string name =
        !effect.empty() ? effect
                        : free_name("effect", [&](const std::string& tried) { return names_a_clip(document, tried); });
    document.edit("New emitter", [&](formats::SheetFile& desc) {
        desc.emitters.push_back({name, {.clip = clip, .rate = 30, .speed = {20, 60}, .opacities = {1, 0}}});
    });
    return name;
}

void rename_effect(Document& document, const std::string& name, const std::string& new_name) {
    if (new_name != name && names_a_clip(document, new_name)) {
        throw Error(ErrorCode::invalid_argument, concat("the name '", new_name, "' is taken"));
    }
    document.edit("Rename effect", [&](formats::SheetFile& desc) {
        for (formats::EmitterEntry& entry : desc.emitters) {
            entry.name = entry.name == name ? new_name : entry.name;
        }
        follow_rename(desc, name, new_name);
    });
}

} // namespace flipsheet::tool
