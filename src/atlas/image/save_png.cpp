#include "atlas/atlas_data.hpp"
#include "core/files.hpp"

#include <algorithm>
#include <memory>

#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

namespace flipsheet {

void save_png(const Image& image, const std::filesystem::path& file) {
    const std::int64_t count = std::int64_t{image.width} * image.height;
    if (image.width <= 0 || image.height <= 0 || std::cmp_not_equal(count, image.pixels.size())) {
        throw Error(ErrorCode::invalid_argument,
                    concat(path_text(file), ": ", image.pixels.size(), " pixels do not make an image of ", image.width,
                           "x", image.height));
    }
    // The encoder counts bytes, and sums the bytes of a row, in `int`.
    if (count > (1 << 28) || image.width > (1 << 21)) {
        throw Error(ErrorCode::over_limit,
                    concat(path_text(file), ": ", image.width, "x", image.height, " is too large to write"));
    }
    std::vector<Color> straight(image.premultiplied ? image.pixels.size() : 0);
    if (image.premultiplied) {
        std::ranges::transform(image.pixels, straight.begin(), straight_alpha);
    }
    const Color* pixels = image.premultiplied ? straight.data() : image.pixels.data();

    int size = 0;
    const std::unique_ptr<unsigned char, void (*)(void*)> png(
        stbi_write_png_to_mem(reinterpret_cast<const unsigned char*>(pixels), 0, image.width, image.height, 4, &size),
        [](void* block) { STBIW_FREE(block); });
    if (!png) {
        throw Error(ErrorCode::over_limit, concat(path_text(file), ": there is not enough memory to encode it"));
    }
    write_file(file, {reinterpret_cast<const char*>(png.get()), static_cast<std::size_t>(size)});
}

} // namespace flipsheet
