#include "gl/stand_ins.hpp"
#include "apps/host/context.hpp"

#include <glad/gl.h>

#include <algorithm>

namespace flipsheet::test {
namespace {

/// `Real` is the address of one of glad's pointers.
template <auto Real, class Result, class... Values>
StandIns::value_type recorder(std::string_view name, Result (*)(Values...)) {
    static const std::string_view own_name = name;
    return {name, [](Values... values) {
                recorded_calls.push_back(own_name);
                return (*Real)(values...);
            }};
}

} // namespace

GlLoader loader_with(StandIns stand_ins) {
    return [stand_ins = std::move(stand_ins)](const char* name) {
        const auto found = stand_ins.find(name);
        return found != stand_ins.end() ? found->second.address : host::Context::loader().find(name);
    };
}

GlLoader recording_loader(StandIns stand_ins) {
#define RECORD(name) (recorder<&gl##name>("gl" #name, gl##name))
    stand_ins.insert({RECORD(CompileShader), RECORD(LinkProgram), RECORD(TexImage2D), RECORD(TexImage3D),
                      RECORD(TexSubImage2D), RECORD(TexSubImage3D), RECORD(CopyTexSubImage2D),
                      RECORD(CopyTexSubImage3D), RECORD(GenerateMipmap), RECORD(BlitFramebuffer), RECORD(BufferData),
                      RECORD(BufferSubData), RECORD(CopyBufferSubData), RECORD(MapBufferRange),
                      RECORD(DrawArraysInstanced)});
#undef RECORD
    recorded_calls.clear();
    return loader_with(std::move(stand_ins));
}

int count_calls(std::string_view start) {
    return static_cast<int>(
        std::ranges::count_if(recorded_calls, [start](std::string_view name) { return name.starts_with(start); }));
}

} // namespace flipsheet::test
