#include "apps/cli/command.hpp"
#include "apps/editor/gui/fonts.hpp"
#include "apps/editor/main_window.hpp"
#include "apps/host/window.hpp"

#include <glad/gl.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

namespace flipsheet::tool {
namespace {

constexpr Size first_size{1280, 720};

/// Dear ImGui, for as long as this lives. An `InputQueue` gives it its input.
class Gui {
public:
    explicit Gui(GLFWwindow* window) {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        widgets::apply_theme();
        ImGui_ImplGlfw_InitForOpenGL(window, false);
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

/// How many of the window's units one of the editor's should take on its screen. On macOS and Wayland those are large
/// already.
float screen_scale(GLFWwindow* window) {
    float scale = 1;
    int width = 0;
    int pixels = 0;
    glfwGetWindowContentScale(window, &scale, nullptr);
    glfwGetWindowSize(window, &width, nullptr);
    glfwGetFramebufferSize(window, &pixels, nullptr);
    return std::clamp(pixels > 0 ? scale * static_cast<float>(width) / static_cast<float>(pixels) : scale, 1.F, 4.F);
}

void size_window(GLFWwindow* window, float scale) {
    const auto scaled = [scale](int units) { return static_cast<int>(static_cast<float>(units) * scale); };
    Size room{scaled(first_size.width), scaled(first_size.height)};
    if (GLFWmonitor* const monitor = glfwGetPrimaryMonitor()) {
        glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.width, &room.height);
    }
    glfwSetWindowSizeLimits(window, scaled(640), scaled(400), GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSetWindowSize(window, std::min(scaled(first_size.width), room.width),
                      std::min(scaled(first_size.height), room.height));
}

void show_frame(Workspace& workspace, MainWindow& main_window, InputQueue& input, float scale) {
    workspace.painter.start_frame();
    ImGui_ImplOpenGL3_NewFrame();
    const std::optional<KeyPress> key = input.start_frame(scale);
    Fonts::current().update(ImGui::GetIO().DisplayFramebufferScale.x);
    ImGui::NewFrame();
    workspace.session.update(std::chrono::duration<float>(ImGui::GetIO().DeltaTime));
    main_window.show(key);
    ImGui::Render();
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());

    // What a control changes in the frame that lets go of it still belongs to its gesture.
    const bool is_held = ImGui::IsAnyItemActive();
    if (is_held) {
        workspace.session.set_gesture(true);
    }
    while (!workspace.pending.empty()) {
        std::ranges::for_each(std::exchange(workspace.pending, {}), [](const auto& action) { action(); });
    }
    workspace.session.set_gesture(is_held);
}

void edit(const Arguments& arguments) {
    // A file that cannot be opened is reported before there is a window.
    Session session;
    const LoadOptions options = arguments.load_options();
    const int percent = arguments.integer_or("scale", 0, 50, 400);
    if (!arguments.inputs.empty()) {
        session.open(arguments.inputs, options);
        if (!session.is_open()) {
            throw std::runtime_error(session.error());
        }
    }
    const host::Window window = host::open_window("flipsheet", first_size);
    const auto scale = [&] { return percent > 0 ? static_cast<float>(percent) / 100 : screen_scale(window.get()); };
    size_window(window.get(), scale());
    const Gui gui(window.get());
    Fonts fonts;
    InputQueue input(window.get());
    Workspace workspace(session, glfwGetProcAddress);
    MainWindow main_window(workspace);

    for (std::string title; !session.has_quit();) {
        const bool is_playing = session.is_open() && session.preview().playing();
        input.is_busy() ? glfwPollEvents() : glfwWaitEventsTimeout(is_playing ? 0.004 : 0.05);
        if (const std::vector<std::filesystem::path> dropped = input.take_dropped(); !dropped.empty()) {
            session.open(dropped);
        }
        if (glfwWindowShouldClose(window.get()) == GLFW_TRUE) {
            glfwSetWindowShouldClose(window.get(), GLFW_FALSE);
            session.quit();
        }
        show_frame(workspace, main_window, input, scale());
        glfwSwapBuffers(window.get());
        if (const std::string now = main_window.title(); std::exchange(title, now) != now) {
            glfwSetWindowTitle(window.get(), title.c_str());
        }
    }
}

} // namespace

Command edit_command() {
    return {.name = "edit",
            .usage = "[INPUT...]",
            .summary = "Plays it in a window, and edits its sheet file: frames, clips, pivots, boxes and machines.",
            .options = {{"scale", "PERCENT", "the size of the controls (default: as the screen asks)"}},
            .takes_several_inputs = true,
            .run = edit,
            .needs_input = false};
}

Command view_command() {
    Command view = edit_command();
    view.name = "view";
    view.summary = "Another name for 'edit'.";
    return view;
}

} // namespace flipsheet::tool
