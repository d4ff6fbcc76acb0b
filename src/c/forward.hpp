#pragma once

#include "c/values.hpp"

#include <functional>

namespace flipsheet::c {

// Most functions hand their arguments to one member of `Scene`, after a check that follows from each one's type.

template <class Plain> auto argument(const Scene& /*scene*/, const Plain& value) { return from_c(value); }
inline SpriteId argument(const Scene& scene, fls_sprite_id id) { return live(scene, id); }
inline SheetId argument(const Scene& scene, fls_sheet_id id) { return live(scene, id); }
inline float argument(const Scene& /*scene*/, float value) { return checked(value); }
inline Vec2 argument(const Scene& /*scene*/, fls_vec2 value) { return checked(value); }
inline Time argument(const Scene& /*scene*/, fls_time ticks) { return time_of(ticks); }
inline std::string_view argument(const Scene& /*scene*/, const char* name) { return given(name, "name"); }

/// The scene itself, or its `Poser`.
template <class Member, class Owner> Owner& owner_of(fls_scene& scene, Member Owner::* /*member*/) noexcept {
    if constexpr (std::is_same_v<Owner, Poser>) {
        return scene.poser;
    } else {
        return scene.own;
    }
}

template <class Member, class... Plain> auto call_member(fls_scene& scene, Member member, const Plain&... values) {
    return std::invoke(member, owner_of(scene, member), argument(scene.own, values)...);
}

/// For a member that returns nothing, or whether it succeeded.
template <class Member, class... Plain>
fls_result act(fls_scene* scene, const char* function, Member member, Plain... values) noexcept {
    return attempt(scene, function, [&](Scene&) {
        if constexpr (std::is_void_v<decltype(call_member(*scene, member, values...))>) {
            call_member(*scene, member, values...);
        } else {
            succeeded(call_member(*scene, member, values...));
        }
    });
}

/// For one that returns a value.
template <class Member, class... Plain>
auto ask(fls_scene* scene, const char* function, Member member, Plain... values) noexcept {
    return value_of(scene, function, [&](Scene&) { return to_c(call_member(*scene, member, values...)); });
}

/// For one that returns an optional value.
template <class Result, class Member, class... Plain>
bool look_up(Result* out, fls_scene* scene, const char* function, Member member, Plain... values) noexcept {
    return value_of(scene, function,
                    [&](Scene&) { return write_optional(call_member(*scene, member, values...), out); });
}

} // namespace flipsheet::c
