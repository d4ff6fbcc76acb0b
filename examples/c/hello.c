/* hello_c FILE CLIP [FRAMES]: one animated sprite that a tween carries to and fro, through the C API. */

#include <GLFW/glfw3.h>
#include <flipsheet/flipsheet.h>

#include <stdio.h>
#include <stdlib.h>

static int fail(const char* message) {
    fprintf(stderr, "%s\n", message);
    return 1;
}

int main(int argc, char** argv) {
    if (argc < 3) {
        return fail("usage: hello_c FILE CLIP [FRAMES], such as: hello_c examples/art/fox.json walk_right");
    }
    fls_scene* scene = fls_scene_create(NULL);
    fls_sheet_id sheet;
    if (fls_scene_load_sheet(scene, argv[1], NULL, &sheet) != FLS_OK) {
        return fail(fls_scene_error(scene));
    }
    fls_sprite_desc desc = fls_default_sprite_desc();
    desc.clip = fls_scene_clip(scene, sheet, argv[2]);
    if (fls_scene_result(scene) != FLS_OK) {
        return fail(fls_scene_error(scene));
    }
    desc.position.x = -50;
    const fls_sprite_id hero = fls_scene_spawn(scene, &desc);

    fls_tween_desc stroll = fls_default_tween_desc();
    stroll.properties = FLS_TWEEN_POSITION;
    stroll.position.x = 50;
    stroll.duration = 2 * FLS_TICKS_PER_SECOND;
    stroll.ease = FLS_EASE_IN_OUT_SINE;
    stroll.repeat = 0;
    stroll.yoyo = true;
    fls_scene_tween(scene, hero, &stroll);

    glfwInit();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    GLFWwindow* window = glfwCreateWindow(640, 360, "flipsheet from C", NULL, NULL);
    if (window == NULL) {
        return fail("no window could be opened");
    }
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    void (*clear)(GLbitfield) = (void (*)(GLbitfield))glfwGetProcAddress("glClear");
    fls_renderer* renderer = fls_renderer_create(glfwGetProcAddress);
    if (renderer == NULL) {
        return fail(fls_renderer_error(NULL));
    }

    fls_draw_desc draw = fls_default_draw_desc();
    fls_draw_stats stats = {0, 0, 0};
    draw.camera.zoom = 4;
    for (long left = argc > 3 ? strtol(argv[3], NULL, 10) : -1; left != 0 && !glfwWindowShouldClose(window); --left) {
        fls_scene_update(scene, FLS_TICKS_PER_SECOND / 60);
        glfwGetFramebufferSize(window, &draw.camera.width, &draw.camera.height);
        clear(GL_COLOR_BUFFER_BIT);
        fls_renderer_draw(renderer, scene, &draw, &stats);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }
    printf("frame %d at x = %.0f, %d draw call\n", fls_scene_frame(scene, hero), fls_scene_position(scene, hero).x,
           stats.draw_calls);

    glfwTerminate();
    fls_renderer_destroy(renderer);
    fls_scene_destroy(scene);
    return 0;
}
