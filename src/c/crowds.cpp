#include "c/descriptions.hpp"
#include "core/concat.hpp"

using namespace flipsheet;
using namespace flipsheet::c;

namespace {

Decoration decoration_of(const fls_decoration_desc& desc) {
    return {.sheet = from_c(desc.sheet),
            .frame = desc.frame,
            .clip = from_c(desc.clip),
            .offset = from_c(desc.offset),
            .order = desc.order,
            .layer = optional_of(desc.layer),
            .inherit = inherit_of(desc.inherit),
            .size = optional_of(desc.size),
            .tint = from_c(desc.tint),
            .empty_tint = from_c(desc.empty_tint),
            .shown = desc.shown};
}

std::size_t size_of_all(const Crowd& crowd, std::size_t count) {
    if (count != crowd.size()) {
        throw Refusal{FLS_ERROR_ARGUMENT, concat("there are ", count, " values for a crowd of ", crowd.size())};
    }
    return count;
}

} // namespace

void fls_init_decoration_desc(fls_decoration_desc* desc, size_t size) {
    write_defaults(desc, size, [](fls_decoration_desc& decoration) {
        decoration.order = 1;
        decoration.inherit = FLS_INHERIT_USUAL;
        decoration.tint = to_c(white);
        decoration.shown = true;
    });
}

void fls_init_decoration_arrays(fls_decoration_arrays* desc, size_t size) { write_defaults(desc, size); }

fls_crowd* fls_crowd_create(fls_scene* scene, const char* name) {
    return value_of(scene, __func__, [&](Scene& own) { return new fls_crowd{Crowd(own, from_c(name))}; });
}

void fls_crowd_destroy(fls_crowd* crowd) { delete crowd; }

size_t fls_crowd_size(fls_crowd* crowd) {
    return value_of(crowd, __func__, [&](Crowd& own) { return own.size(); });
}

fls_sprite_id fls_crowd_at(fls_crowd* crowd, size_t index) {
    return value_of(crowd, __func__, [&](Crowd& own) { return to_c(own[index]); });
}

bool fls_crowd_index_of(fls_crowd* crowd, fls_sprite_id sprite, size_t* index) {
    return value_of(crowd, __func__, [&](Crowd& own) { return write_optional(own.index_of(from_c(sprite)), index); });
}

size_t fls_crowd_list_vacant(fls_crowd* crowd, size_t* indices, size_t capacity) {
    return value_of(crowd, __func__, [&](Crowd& own) {
        std::vector<std::size_t> vacant;
        own.list_vacant(vacant);
        return write_all(vacant, indices, capacity);
    });
}

fls_sprite_id fls_crowd_push(fls_crowd* crowd, const fls_sprite_desc* desc) {
    return value_of(crowd, __func__,
                    [&](Crowd& own) { return to_c(succeeded(own.push(sprite_of(given(desc, "desc"))))); });
}

fls_result fls_crowd_swap_remove(fls_crowd* crowd, size_t index) {
    return attempt(crowd, __func__, [&](Crowd& own) { own.swap_remove(index); });
}

fls_sprite_id fls_crowd_replace(fls_crowd* crowd, size_t index, const fls_sprite_desc* desc) {
    return value_of(crowd, __func__,
                    [&](Crowd& own) { return to_c(succeeded(own.replace(index, sprite_of(given(desc, "desc"))))); });
}

fls_result fls_crowd_swap_remove_many(fls_crowd* crowd, const size_t* indices, size_t count) {
    return attempt(crowd, __func__, [&](Crowd& own) { own.swap_remove_many(span_of(indices, count, "indices")); });
}

fls_result fls_crowd_replace_many(fls_crowd* crowd, const size_t* indices, size_t index_count,
                                  const fls_sprite_desc* descs, size_t desc_count) {
    return attempt(crowd, __func__, [&](Crowd& own) {
        own.replace_many(span_of(indices, index_count, "indices"), convert_each(descs, desc_count, "descs", sprite_of));
    });
}

fls_result fls_crowd_clear(fls_crowd* crowd) {
    return attempt(crowd, __func__, [&](Crowd& own) { own.clear(); });
}

fls_result fls_crowd_set(fls_crowd* crowd, size_t count, const fls_sprite_arrays* arrays) {
    return attempt(crowd, __func__, [&](Crowd& own) {
        own.set(sprite_arrays_of(arrays, size_of_all(own, count)));
        forgive_misuse();
    });
}

fls_result fls_crowd_set_parameter(fls_crowd* crowd, const char* name, size_t count, fls_array values) {
    return attempt(crowd, __func__, [&](Crowd& own) {
        own.set_parameter(given(name, "name"), array_of<float>(values, size_of_all(own, count)));
    });
}

int32_t fls_crowd_add_decoration(fls_crowd* crowd, const fls_decoration_desc* desc) {
    return value_or(-1, crowd, __func__, [&](Crowd& own) {
        return own.add_decoration(decoration_of(complete(given(desc, "desc"), fls_init_decoration_desc)));
    });
}

fls_result fls_crowd_set_decoration(fls_crowd* crowd, int32_t decoration, size_t count,
                                    const fls_decoration_arrays* arrays) {
    return attempt(crowd, __func__, [&](Crowd& own) {
        const fls_decoration_arrays all = complete(given(arrays, "arrays"), fls_init_decoration_arrays);
        size_of_all(own, count);
        own.set_decoration(decoration, {array_of<bool>(all.shown, count), array_of<Color>(all.tints, count),
                                        array_of<float>(all.fills, count)});
    });
}

fls_result fls_crowd_set_shown(fls_crowd* crowd, int32_t decoration, size_t index, bool shown) {
    return attempt(crowd, __func__, [&](Crowd& own) { own.set_shown(decoration, index, shown); });
}

fls_result fls_crowd_set_tint(fls_crowd* crowd, int32_t decoration, size_t index, fls_color tint) {
    return attempt(crowd, __func__, [&](Crowd& own) { own.set_tint(decoration, index, from_c(tint)); });
}

fls_result fls_crowd_set_fill(fls_crowd* crowd, int32_t decoration, size_t index, float fill) {
    return attempt(crowd, __func__, [&](Crowd& own) { own.set_fill(decoration, index, checked(fill)); });
}
