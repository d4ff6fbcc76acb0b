#include "apps/cli/command.hpp"
#include "apps/editor/panels.hpp"
#include "apps/host/window.hpp"
#include "core/files.hpp"

#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl3.h>
#include <glad/gl.h>
#include <imgui.h>

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

namespace flipsheet::tool {
namespace {

constexpr float browser_width = 240;
constexpr float bar_height = 36;
constexpr float timeline_height = 112;

/// What GLFW's callbacks have collected since the last frame.
struct Inbox {
    std::vector<int> keys;
    std::string dropped;
};

Inbox& inbox_of(GLFWwindow* window) { return *static_cast<Inbox*>(glfwGetWindowUserPointer(window)); }

void listen(GLFWwindow* window, Inbox& inbox) {
    glfwSetWindowUserPointer(window, &inbox);
    glfwSetKeyCallback(window, [](GLFWwindow* from, int key, int /*scancode*/, int action, int /*modifiers*/) {
        if (action != GLFW_RELEASE && !ImGui::GetIO().WantTextInput) {
            inbox_of(from).keys.push_back(key);
        }
    });
    glfwSetDropCallback(window, [](GLFWwindow* from, int count, const char** paths) {
        inbox_of(from).dropped = count > 0 ? paths[0] : "";
    });
}

/// Dear ImGui, for as long as this lives. It passes input on to the callbacks that the window already has.
class Gui {
public:
    explicit Gui(GLFWwindow* window) {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGuiStyle& style = ImGui::GetStyle();
        style.FrameRounding = 3;
        style.WindowBorderSize = 0;
        style.Colors[ImGuiCol_WindowBg] = {0.11F, 0.11F, 0.15F, 1};
        ImGui_ImplGlfw_InitForOpenGL(window, true);
        ImGui_ImplOpenGL3_Init("#version 330 core");
    }
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui() {
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplGlfw_Shutdown();
        ImGui::DestroyContext();
    }
};

void select_next_clip(Preview& preview, int distance) {
    const std::span<const Clip> clips = preview.sheet().clips();
    if (!clips.empty()) {
        const int place = std::max(preview.clip_number() + distance, -1);
        preview.select_clip(clips[(place + std::ssize(clips)) % std::ssize(clips)].name());
    }
}

void press(int key, GLFWwindow* window, Preview& preview, Canvas& canvas) {
    switch (key) {
    case GLFW_KEY_SPACE: preview.toggle_pause(); break;
    case GLFW_KEY_LEFT: preview.step(-1); break;
    case GLFW_KEY_RIGHT: preview.step(1); break;
    case GLFW_KEY_UP: select_next_clip(preview, -1); break;
    case GLFW_KEY_DOWN: select_next_clip(preview, 1); break;
    case GLFW_KEY_A: canvas.show_pages = !canvas.show_pages; break;
    case GLFW_KEY_F: canvas.fit(); break;
    case GLFW_KEY_O: canvas.onion_skins = canvas.onion_skins == 0 ? 1 : 0; break;
    case GLFW_KEY_ESCAPE: glfwSetWindowShouldClose(window, GLFW_TRUE); break;
    default: break;
    }
}

template <class Content> void pane(const char* name, ImVec2 low, ImVec2 high, ImGuiWindowFlags flags, Content content) {
    ImGui::SetNextWindowPos(low);
    ImGui::SetNextWindowSize({high.x - low.x, high.y - low.y});
    ImGui::Begin(name, nullptr, flags | ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoScrollWithMouse);
    content();
    ImGui::End();
}

void lay_out(Preview& preview, Canvas& canvas) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float canvas_bottom = size.y - timeline_height;
    pane("browser", {0, 0}, {browser_width, size.y}, 0, [&] { browser_panel(preview, canvas); });
    pane("bar", {browser_width, 0}, {size.x, bar_height}, 0, [&] { canvas_bar(preview, canvas); });
    pane("time", {browser_width, canvas_bottom}, size, 0, [&] {
        transport_bar(preview);
        timeline(preview);
    });
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    pane("canvas", {browser_width, bar_height}, {size.x, canvas_bottom}, ImGuiWindowFlags_NoBackground, [&] {
        ImGui::PopStyleVar(); // Tooltips keep their padding.
        canvas.lay_out(preview);
    });
}

std::string title(const Preview& preview) { return path_text(preview.file()) + " - flipsheet"; }

void view(const Arguments& arguments) {
    Preview preview(arguments.inputs.front(), [options = arguments.load_options()](const std::filesystem::path& file) {
        return load(file, options);
    });
    Inbox inbox;
    const host::Window window = host::open_window(title(preview), {1100, 700});
    glfwSetWindowSizeLimits(window.get(), 640, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
    listen(window.get(), inbox);
    const Gui gui(window.get());
    Renderer renderer(glfwGetProcAddress);
    Canvas canvas;

    while (glfwWindowShouldClose(window.get()) == GLFW_FALSE) {
        glfwWaitEventsTimeout(preview.playing() ? 0.004 : 0.05);
        if (!inbox.dropped.empty()) {
            preview.open(utf8_path(std::exchange(inbox.dropped, {})));
            glfwSetWindowTitle(window.get(), title(preview).c_str());
            canvas.fit();
        }
        for (const int key : std::exchange(inbox.keys, {})) {
            press(key, window.get(), preview, canvas);
        }

        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        preview.update(std::chrono::duration<float>(ImGui::GetIO().DeltaTime));
        lay_out(preview, canvas);
        ImGui::Render();

        glClear(GL_COLOR_BUFFER_BIT);
        canvas.draw(renderer, preview);
        ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
        glfwSwapBuffers(window.get());
    }
}

} // namespace

Command view_command() {
    return {.name = "view",
            .usage = "INPUT",
            .summary = "Plays it in a window, and follows changes to its files.",
            .run = view};
}

} // namespace flipsheet::tool
