#include "atlas/files.hpp"
#include "host/window.hpp"
#include "tool/command.hpp"
#include "tool/view_panels.hpp"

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

void select_next_clip(Player& player, int distance) {
    const std::span<const Clip> clips = player.sheet().clips();
    if (!clips.empty()) {
        const int place = std::max(player.clip_number() + distance, -1);
        player.select_clip(clips[(place + std::ssize(clips)) % std::ssize(clips)].name());
    }
}

void press(int key, GLFWwindow* window, Player& player, Stage& stage) {
    switch (key) {
    case GLFW_KEY_SPACE: player.toggle_pause(); break;
    case GLFW_KEY_LEFT: player.step(-1); break;
    case GLFW_KEY_RIGHT: player.step(1); break;
    case GLFW_KEY_UP: select_next_clip(player, -1); break;
    case GLFW_KEY_DOWN: select_next_clip(player, 1); break;
    case GLFW_KEY_A: stage.show_pages = !stage.show_pages; break;
    case GLFW_KEY_F: stage.fit(); break;
    case GLFW_KEY_O: stage.onion_skins = stage.onion_skins == 0 ? 1 : 0; break;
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

void lay_out(Player& player, Stage& stage) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    const float stage_bottom = size.y - timeline_height;
    pane("browser", {0, 0}, {browser_width, size.y}, 0, [&] { browser_panel(player, stage); });
    pane("bar", {browser_width, 0}, {size.x, bar_height}, 0, [&] { stage_bar(player, stage); });
    pane("time", {browser_width, stage_bottom}, size, 0, [&] {
        transport_bar(player);
        timeline(player);
    });
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
    pane("stage", {browser_width, bar_height}, {size.x, stage_bottom}, ImGuiWindowFlags_NoBackground, [&] {
        ImGui::PopStyleVar(); // Tooltips keep their padding.
        stage.lay_out(player);
    });
}

std::string title(const Player& player) { return path_text(player.file()) + " - flipsheet"; }

void view(const Arguments& arguments) {
    Player player(arguments.inputs.front(), [options = arguments.load_options()](const std::filesystem::path& file) {
        return load(file, options);
    });
    Inbox inbox;
    const host::Window window = host::open_window(title(player), {1100, 700});
    glfwSetWindowSizeLimits(window.get(), 640, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
    listen(window.get(), inbox);
    const Gui gui(window.get());
    Renderer renderer(glfwGetProcAddress);
    Stage stage;

    while (glfwWindowShouldClose(window.get()) == GLFW_FALSE) {
        glfwWaitEventsTimeout(player.playing() ? 0.004 : 0.05);
        if (!inbox.dropped.empty()) {
            player.open(utf8_path(std::exchange(inbox.dropped, {})));
            glfwSetWindowTitle(window.get(), title(player).c_str());
            stage.fit();
        }
        for (const int key : std::exchange(inbox.keys, {})) {
            press(key, window.get(), player, stage);
        }

        ImGui_ImplOpenGL3_NewFrame();
        ImGui_ImplGlfw_NewFrame();
        ImGui::NewFrame();
        player.update(std::chrono::duration<float>(ImGui::GetIO().DeltaTime));
        lay_out(player, stage);
        ImGui::Render();

        glClear(GL_COLOR_BUFFER_BIT);
        stage.draw(renderer, player);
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
