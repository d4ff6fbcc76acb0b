#include "atlas/image/image_format.hpp"
#include "core/files.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

namespace {

/// The most that stb may grow a buffer to in this thread's current call. Its allocation macros take no context, and
/// without a bound it would inflate a small PNG into gigabytes.
thread_local std::uint64_t growth_limit = 0;

void* grow(void* block, std::size_t size) { return size > growth_limit ? nullptr : std::realloc(block, size); }

} // namespace

// Static, so that a host's own copy of stb shares neither symbols nor settings with this one.
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_BMP
#define STBI_ONLY_TGA
#define STBI_FAILURE_USERMSG
#define STBI_ASSERT(condition) static_cast<void>(0)
#define STBI_MALLOC(size) std::calloc(size, 1)
#define STBI_REALLOC(block, size) grow(block, size)
#define STBI_FREE(block) std::free(block)
#include <stb_image.h>

namespace flipsheet {
namespace {

/// Feeds stb, and notices when it reads past the end, which it would take for zeros.
struct Feed {
    std::string_view rest;
    const char* read_ahead = nullptr; ///< stb's own buffer, which the last bytes need not fill.
    bool ran_out = false;

    static int read(void* user, char* out, int size) {
        Feed& feed = *static_cast<Feed*>(user);
        feed.read_ahead = feed.read_ahead != nullptr ? feed.read_ahead : out;
        const auto count = static_cast<int>(feed.rest.copy(out, static_cast<std::size_t>(size)));
        feed.rest.remove_prefix(static_cast<std::size_t>(count));
        feed.ran_out = feed.ran_out || (out == feed.read_ahead ? count == 0 : count < size);
        return count;
    }
    static void skip(void* user, int count) {
        std::string_view& rest = static_cast<Feed*>(user)->rest;
        rest.remove_prefix(std::min(rest.size(), static_cast<std::size_t>(count)));
    }
    static int at_end(void* user) { return static_cast<Feed*>(user)->rest.empty() ? 1 : 0; }
};

[[noreturn]] void refuse_unknown(std::string_view bytes) {
    if (bytes.starts_with("GIF8")) {
        throw Error(ErrorCode::unsupported, "it is a GIF, which `load` reads and `load_image` does not");
    }
    if (unread_image_format(bytes) == "a WebP image") {
        throw Error(ErrorCode::unsupported,
                    "it is a WebP image, which only `load` reads, and only in a build with libwebp");
    }
    if (const std::string_view name = unread_image_format(bytes); !name.empty()) {
        throw Error(ErrorCode::unsupported, concat("it is ", name, ", which is not supported; export it as PNG"));
    }
    throw Error(ErrorCode::corrupt, bytes.empty() ? "it is empty" : "it is not a PNG, JPEG, BMP or TGA image");
}

[[noreturn]] void refuse_damaged() {
    const char* reason = stbi_failure_reason();
    throw Error(ErrorCode::corrupt, concat("cannot decode the image: ", reason != nullptr ? reason : "it is damaged"));
}

} // namespace

ImageHeader image_header(std::string_view bytes, const Limits& limits) {
    check_file_size(bytes.size(), max_image_file_bytes);
    const ImageFormat format = image_format(bytes);
    if (format == ImageFormat::jpeg) {
        check_jpeg(bytes);
    }
    ImageHeader header;
    Size& size = header.size;
    if (format == ImageFormat::unknown) {
        refuse_unknown(bytes);
    } else if (format == ImageFormat::png) {
        header = png_header(bytes, limits);
    } else if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                                     &size.width, &size.height, nullptr) == 0) {
        refuse_damaged();
    }
    // A BMP that is stored from the top has a negative height.
    check_size(size.width, std::abs(std::int64_t{size.height}), limits);
    size.height = std::abs(size.height);
    if (size.width <= 0 || size.height == 0) {
        throw Error(ErrorCode::corrupt, "the image has no pixels");
    }
    return header;
}

Image load_image(std::span<const std::byte> bytes, const Limits& limits) {
    const ImageHeader header = image_header(as_chars(bytes), limits);
    if (image_format(as_chars(bytes)) == ImageFormat::png) {
        check_png(as_chars(bytes));
    }
    // Buffers double as they grow. They hold the file's data, or rows of up to 8 bytes a pixel.
    const auto raw_bytes = static_cast<std::uint64_t>(header.size.height) * (header.size.width + 8ULL) * 8;
    growth_limit = 2 * (raw_bytes + bytes.size()) + 65'536;

    Image image;
    int channels = 0;
    Feed feed{as_chars(bytes)};
    const stbi_io_callbacks callbacks{Feed::read, Feed::skip, Feed::at_end};
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_callbacks(&callbacks, &feed, &image.width, &image.height, &channels, 4), stbi_image_free);
    if (feed.ran_out) {
        throw Error(ErrorCode::corrupt, concat("byte ", bytes.size(), ": the image ends too soon"));
    }
    if (!decoded) {
        refuse_damaged();
    }
    if (Size{image.width, image.height} != header.size) {
        throw Error(ErrorCode::corrupt, "the image gives two different sizes");
    }
    static_assert(sizeof(Color) == 4);
    const auto* pixels = reinterpret_cast<const Color*>(decoded.get());
    image.pixels.assign(pixels, pixels + static_cast<std::ptrdiff_t>(image.width) * image.height);
    if (header.apple) {
        image.premultiplied = true;
        for (Color& pixel : image.pixels) {
            std::swap(pixel.r, pixel.b);
        }
    }
    return image;
}

Image load_image(const std::filesystem::path& file, const Limits& limits) {
    return at_place(path_text(file), [&] { return load_image(read_file(file, max_image_file_bytes), limits); });
}

} // namespace flipsheet
