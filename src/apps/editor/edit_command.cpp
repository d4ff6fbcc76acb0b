#include "apps/cli/command.hpp"
#include "apps/editor/main_window.hpp"
#include "apps/host/window.hpp"

#include <glad/gl.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

namespace flipsheet::tool {
namespace {

/// Dear ImGui, for as long as this lives. An `InputQueue` gives it its input.
class Gui {
public:
    explicit Gui(GLFWwindow* window) {
        ImGui::CreateContext();
        ImGui::GetIO().IniFilename = nullptr;
        ImGuiStyle& style = ImGui::GetStyle();
        style.FrameRounding = 3;
        style.WindowBorderSize = 0;
        style.WindowPadding = {8, 7};
        style.ItemSpacing = {4, 4};
        style.IndentSpacing = 10;
        style.Colors[ImGuiCol_WindowBg] = {0.11F, 0.11F, 0.15F, 1};
        style.Colors[ImGuiCol_PopupBg].w = 1;
        style.Colors[ImGuiCol_TextDisabled] = ImColor(widgets::grey);
        style.Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.5F};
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

void draw_frame(Workspace& workspace, MainWindow& main_window, InputQueue& input) {
    workspace.painter.start_frame();
    ImGui_ImplOpenGL3_NewFrame();
    const std::optional<KeyPress> key = input.start_frame();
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
    if (!arguments.inputs.empty()) {
        session.open(arguments.inputs, options);
        if (!session.is_open()) {
            throw std::runtime_error(session.error());
        }
    }
    const host::Window window = host::open_window("flipsheet", {1100, 700});
    glfwSetWindowSizeLimits(window.get(), 640, 400, GLFW_DONT_CARE, GLFW_DONT_CARE);
    const Gui gui(window.get());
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
        draw_frame(workspace, main_window, input);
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
            .summary = "Plays it in a window, and edits its sheet file: grid, clips, pivots, boxes and machines.",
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
