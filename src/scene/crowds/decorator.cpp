#include "scene/crowds/decorator.hpp"

namespace flipsheet {

void Decorator::release(NameId crowd) noexcept {
    held_.erase(crowd);
    table_.erase(crowd);
}

void Decorator::add(NameId crowd, const Decoration& decoration) {
    Kept kept{decoration, {}};
    if (decoration.clip) {
        animation_.state.use_shared_clock(0);
    } else {
        const SheetEntry& entry = animation_.content.sheet(decoration.sheet);
        kept.frame = entry.keys.key_of(entry.sheet, static_cast<std::uint32_t>(decoration.frame));
    }
    held_[crowd].push_back(std::move(kept));
    refresh(crowd, held_[crowd], true);
}

void Decorator::follow_time() {
    for (const auto& [crowd, decorations] : held_) {
        if (std::ranges::any_of(decorations, [](const Kept& kept) { return bool{kept.desc.clip}; })) {
            animation_.state.use_shared_clock(0); // A restore may have stopped it.
            refresh(crowd, decorations, false);
        }
    }
}

void Decorator::follow_content(bool is_restored) {
    for (const auto& [crowd, decorations] : held_) {
        if (!decorations.empty()) {
            refresh(crowd, decorations, is_restored);
        }
    }
}

/// Nothing while its art is missing.
std::optional<DrawnDecoration> Decorator::drawn_of(const Kept& kept) const {
    const ContentRegistry& content = animation_.content;
    const Decoration& desc = kept.desc;
    DrawnDecoration drawn{.frame = no_frame,
                          .offset = desc.offset,
                          .tint = desc.tint,
                          .inherit = desc.inherit,
                          .order = desc.order,
                          .layer = desc.layer,
                          .shown = desc.shown,
                          .stretches = desc.size.has_value()};
    if (content.clips().contains(desc.clip)) {
        const ResolvedClip clip = content.resolve(desc.clip.index, {});
        drawn.sheet = clip.entry.sheet;
        drawn.frame = static_cast<std::uint32_t>(frame_at(clip.clip(), animation_.state.shared_time(0)));
    } else if (!desc.clip && content.sheets().contains(desc.sheet)) {
        const SheetEntry& entry = content.sheet(desc.sheet);
        drawn.sheet = static_cast<SheetIndex>(desc.sheet.index);
        drawn.frame = entry.keys.find(entry.sheet, kept.frame);
    }
    if (drawn.frame == no_frame) {
        return std::nullopt;
    }
    if (const Size own = animation_.store().sheets()[drawn.sheet].frames[drawn.frame].size; desc.size) {
        drawn.scale = {desc.size->x / static_cast<float>(std::max(own.width, 1)),
                       desc.size->y / static_cast<float>(std::max(own.height, 1))};
    }
    return drawn;
}

/// Whichever frame of its sheet it shows.
Reach Decorator::reach_of(const DrawnDecoration& drawn) const noexcept {
    const float far = greatest_distance({}, {drawn.offset, drawn.offset}) +
                      animation_.store().sheets()[drawn.sheet].max_radius * stretch_of({.scale = drawn.scale});
    return has_any(drawn.inherit, Inherit::scale) ? Reach{.scaled = far} : Reach{.fixed = far};
}

/// With `with_reach`, the members are given their reach even if the crowd's has not grown.
void Decorator::refresh(NameId crowd, std::span<const Kept> decorations, bool with_reach) {
    CrowdDecorations& own = table_[crowd];
    Reach reach = own.reach;
    drawn_.clear();
    const auto add = [this](const DrawnDecoration& drawn) {
        drawn_.insert(std::ranges::upper_bound(drawn_, drawn.order, {}, &DrawnDecoration::order), drawn);
    };
    for (std::size_t number = 0; number < decorations.size(); ++number) {
        if (std::optional<DrawnDecoration> drawn = drawn_of(decorations[number])) {
            drawn->number = static_cast<std::uint8_t>(number);
            if (DrawnDecoration back = *drawn; decorations[number].desc.empty_tint.a != 0) {
                back.tint = decorations[number].desc.empty_tint;
                back.is_back = true;
                add(back);
            }
            add(*drawn);
            reach = farther(reach, reach_of(*drawn));
        }
    }
    with_reach |= !same_bits(std::exchange(own.reach, reach), reach);
    if (with_reach || own.all != drawn_) {
        own.all = drawn_;
        animation_.state.sprites.redecorate(crowd, with_reach);
    }
}

} // namespace flipsheet
