// The host's own stb_image, with its usual global symbols. Here flipsheet's headers come after GL's.

#include <glad/gl.h>

#include <flipsheet/flipsheet.hpp>

#define STB_IMAGE_IMPLEMENTATION
#define STBI_ONLY_PNG
#include <stb_image.h>
