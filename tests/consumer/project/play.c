/* A host in C, with no GL. It loads art, and checks which frame shows. */

#include <flipsheet/flipsheet.h>

#include <stdio.h>

int main(void) {
    /* A TGA of two pixels, one for each frame. */
    static const unsigned char image[] = {0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 1, 0, 24, 0, 0, 0, 255, 0, 255, 0};
    fls_scene* scene = fls_scene_create(NULL);
    fls_load_desc grid = fls_default_load_desc();
    grid.cell_width = grid.cell_height = 1;
    fls_sheet_id sheet;
    if (fls_scene_load_sheet_from_memory(scene, image, sizeof image, "art.tga", &grid, &sheet) != FLS_OK) {
        fprintf(stderr, "%s\n", fls_scene_error(scene));
        return 1;
    }
    fls_sprite_desc desc = fls_default_sprite_desc();
    desc.clip = fls_scene_clip(scene, sheet, "default");
    const fls_sprite_id sprite = fls_scene_spawn(scene, &desc);
    fls_scene_update(scene, FLS_TICKS_PER_SECOND * 150 / 1000);
    const int frame = fls_scene_frame(scene, sprite);
    const fls_result missing = fls_scene_load_sheet(scene, "missing.png", NULL, &sheet);
    fls_scene_destroy(scene);
    printf("frame %d, and error %d for a missing file\n", frame, (int)missing);
    return frame == 1 && missing == FLS_ERROR_FILE ? 0 : 1;
}
