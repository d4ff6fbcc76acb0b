// WebP, still or animated, through libwebp.

#include "import/formats.hpp"

#include <webp/demux.h>

#include <memory>

namespace flipsheet::formats {
namespace {

WebPData webp_data(std::string_view bytes) {
    return {reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
}

[[noreturn]] void refuse_webp() { corrupt("cannot decode the WebP image: it is damaged, or ends too soon"); }

/// What a file says of itself. Finding that out decodes no pixels.
struct WebpSummary {
    WebpSummary(std::string_view bytes, const Limits& limits) {
        const WebPData data = webp_data(bytes);
        const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> file(WebPDemux(&data), WebPDemuxDelete);
        if (!file) {
            refuse_webp();
        }
        const auto get = [&file](WebPFormatFeature feature) {
            return static_cast<int>(WebPDemuxGetI(file.get(), feature));
        };
        canvas = {get(WEBP_FF_CANVAS_WIDTH), get(WEBP_FF_CANVAS_HEIGHT)};
        frames = static_cast<std::size_t>(get(WEBP_FF_FRAME_COUNT));
        plays = get(WEBP_FF_LOOP_COUNT);
        check_size(canvas.width, canvas.height, limits);
    }

    Size canvas;
    std::size_t frames;
    int plays; ///< 0 is for ever.
};

/// Calls `visit(picture, milliseconds at its end)` for the first `count` pictures, each over those before it.
template <class Visit> void each_webp_picture(std::string_view bytes, std::size_t count, Visit visit) {
    const WebPData data = webp_data(bytes);
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                                     WebPAnimDecoderDelete);
    WebPAnimInfo info{};
    if (!decoder || WebPAnimDecoderGetInfo(decoder.get(), &info) == 0) {
        refuse_webp();
    }
    for (; count > 0; --count) {
        std::uint8_t* rgba = nullptr;
        int end = 0;
        if (WebPAnimDecoderGetNext(decoder.get(), &rgba, &end) == 0) {
            refuse_webp();
        }
        const auto* pixels = reinterpret_cast<const Color*>(rgba);
        visit(Image{static_cast<int>(info.canvas_width),
                    static_cast<int>(info.canvas_height),
                    {pixels, pixels + std::size_t{info.canvas_width} * info.canvas_height}},
              end);
    }
}

} // namespace

ImageHeader webp_header(std::string_view bytes, const Limits& limits) {
    const WebpSummary found(bytes, limits);
    return {found.canvas, found.frames > 1};
}

Image first_webp_frame(std::string_view bytes) {
    Image first;
    each_webp_picture(bytes, 1, [&first](Image picture, int) { first = std::move(picture); });
    return first;
}

void import_webp(Importer& importer, const File& file) {
    importer.info.format = "webp";
    const WebpSummary found(file.bytes, importer.limits);
    importer.expect_frames(found.frames);
    importer.spend_pixels(times(area_of(found.canvas), found.frames));
    Durations durations;
    std::int64_t start = 0;
    each_webp_picture(file.bytes, found.frames, [&](const Image& picture, std::int64_t end) {
        const std::int64_t milliseconds = end - std::exchange(start, end);
        if (milliseconds <= 10) {
            importer.warn("delays of 10 ms or less became 100 ms, as in browsers");
        }
        importer.add_picture({}, picture);
        durations.emplace_back(std::chrono::milliseconds(milliseconds <= 10 ? 100 : milliseconds));
        importer.report_progress(durations.size(), found.frames);
    });
    importer.add_default_clip(std::move(durations), found.plays);
}

} // namespace flipsheet::formats
