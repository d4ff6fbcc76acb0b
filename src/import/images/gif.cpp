// Animated GIF, played as browsers play it.

#include "import/formats.hpp"

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <memory>

namespace flipsheet::formats {
namespace {

/// What comes before one picture's pixels.
struct Picture {
    Rect rect{};
    GraphicsControlBlock control{DISPOSAL_UNSPECIFIED, false, 0, NO_TRANSPARENT_COLOR};
};

/// Reads the pictures one at a time, so that none is allocated before it has been checked.
class Stream {
public:
    explicit Stream(std::string_view bytes) : bytes_(bytes) {
        int failure = 0;
        gif_.reset(DGifOpen(this, read, &failure));
        if (!gif_) {
            fail(failure);
        }
    }
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;

    [[nodiscard]] Size screen() const { return {gif_->SWidth, gif_->SHeight}; }
    /// How often it plays; 0 is for ever.
    [[nodiscard]] int plays() const { return plays_; }

    /// Whether it has stopped between two records, without the byte that ends a file.
    [[nodiscard]] bool lacks_trailer() const { return lacks_trailer_; }

    /// Follow each with `skip` or `draw`.
    std::optional<Picture> next() {
        Picture picture;
        for (GifRecordType type = next_record(); type != TERMINATE_RECORD_TYPE; type = next_record()) {
            if (type == IMAGE_DESC_RECORD_TYPE) {
                // Not every build of giflib exports `DGifGetImageHeader`. This call also keeps a copy of each header.
                check(DGifGetImageDesc(gif_.get()));
                GifFreeSavedImages(gif_.get());
                gif_->ImageCount = 0;
                picture.rect = {gif_->Image.Left, gif_->Image.Top, gif_->Image.Width, gif_->Image.Height};
                return picture;
            }
            read_extension(picture.control);
        }
        return std::nullopt;
    }

    void skip() {
        for (GifByteType* block = nullptr; check(DGifGetCodeNext(gif_.get(), &block)), block != nullptr;) {
        }
    }

    void draw(const Picture& picture, Image& canvas) {
        const Rect& rect = picture.rect;
        if (rect.empty()) {
            return skip();
        }
        const std::array<Color, 256> colors = palette(picture.control.TransparentColor);
        std::vector<GifPixelType> row(static_cast<std::size_t>(rect.width));
        const auto draw_rows = [&](int first, int step) {
            for (int y = rect.y + first; y < rect.y + rect.height; y += step) {
                check(DGifGetLine(gif_.get(), row.data(), rect.width));
                for (int x = 0; y < canvas.height && x < std::min(rect.width, canvas.width - rect.x); ++x) {
                    if (const Color color = colors[row[x]]; color.a != 0) {
                        canvas.at(rect.x + x, y) = color;
                    }
                }
            }
        };
        if (!gif_->Image.Interlace) {
            return draw_rows(0, 1);
        }
        draw_rows(0, 8);
        draw_rows(4, 8);
        draw_rows(2, 4);
        draw_rows(1, 2);
    }

private:
    struct Close {
        void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
    };

    static int read(GifFileType* gif, GifByteType* out, int size) {
        Stream& stream = *static_cast<Stream*>(gif->UserData);
        const std::size_t count =
            stream.bytes_.copy(reinterpret_cast<char*>(out), static_cast<std::size_t>(size), stream.at_);
        stream.at_ += count;
        return static_cast<int>(count);
    }

    [[noreturn]] void fail(int failure) const {
        const char* cause = GifErrorString(failure);
        corrupt(concat("byte ", at_, ": ",
                       at_ == bytes_.size()
                           ? "the GIF ends too soon"
                           : concat("the GIF is damaged: ", lower_case(cause != nullptr ? cause : "?"))));
    }

    void check(int result) const {
        if (result == GIF_ERROR) {
            fail(gif_->Error);
        }
    }

    /// Some encoders leave out the byte that ends the file.
    GifRecordType next_record() {
        GifRecordType type = TERMINATE_RECORD_TYPE;
        lacks_trailer_ = at_ == bytes_.size();
        if (!lacks_trailer_) {
            check(DGifGetRecordType(gif_.get(), &type));
        }
        return type;
    }

    void read_extension(GraphicsControlBlock& control) {
        int code = 0;
        GifByteType* block = nullptr;
        check(DGifGetExtension(gif_.get(), &code, &block));
        for (bool counts_loops = false; block != nullptr; check(DGifGetExtensionNext(gif_.get(), &block))) {
            const std::string_view data(reinterpret_cast<const char*>(block) + 1, block[0]);
            if (code == GRAPHICS_EXT_FUNC_CODE && data.size() >= 4) {
                DGifExtensionToGCB(4, block + 1, &control);
            } else if (counts_loops && data.size() >= 3 && data[0] == 1) {
                const int again = block[2] | block[3] << 8;
                plays_ = again == 0 ? 0 : again + 1;
            }
            counts_loops =
                counts_loops || (code == APPLICATION_EXT_FUNC_CODE && (data == "NETSCAPE2.0" || data == "ANIMEXTS1.0"));
        }
    }

    /// An index beyond the table is black.
    [[nodiscard]] std::array<Color, 256> palette(int transparent_index) const {
        const ColorMapObject* table = gif_->Image.ColorMap != nullptr ? gif_->Image.ColorMap : gif_->SColorMap;
        if (table == nullptr) {
            fail(D_GIF_ERR_NO_COLOR_MAP);
        }
        std::array<Color, 256> colors{};
        std::transform(table->Colors, table->Colors + table->ColorCount, colors.begin(), [](GifColorType color) {
            return Color{color.Red, color.Green, color.Blue};
        });
        if (transparent_index >= 0) {
            colors[transparent_index] = transparent;
        }
        return colors;
    }

    std::string_view bytes_;
    std::size_t at_ = 0;
    std::unique_ptr<GifFileType, Close> gif_;
    int plays_ = 1;
    bool lacks_trailer_ = false;
};

/// What a pass that decodes nothing finds.
struct GifSummary {
    Size canvas{};
    std::size_t count = 0;
    std::uint64_t pixels = 0; ///< To decode: for each picture the canvas, or the picture if that is larger.
    bool clipped = false;
};

GifSummary summarise(std::string_view bytes, const Limits& limits) {
    Stream stream(bytes);
    GifSummary found{stream.screen()};
    Size& canvas = found.canvas;
    check_size(canvas.width, canvas.height, limits);
    while (const std::optional<Picture> picture = stream.next()) {
        const Rect& rect = picture->rect;
        const Size reach{std::max(canvas.width, rect.x + rect.width), std::max(canvas.height, rect.y + rect.height)};
        canvas = found.count++ == 0 ? reach : canvas;
        check_size(std::max(canvas.width, rect.width), std::max(canvas.height, rect.height), limits);
        found.clipped = found.clipped || reach != canvas;
        found.pixels += std::max(area_of(canvas), area_of({rect.width, rect.height}));
        if (found.count > std::max<std::size_t>(limits.frames, 1)) {
            break;
        }
        stream.skip();
    }
    if (found.count == 0 || area_of(canvas) == 0) {
        corrupt("the GIF has no picture");
    }
    return found;
}

void clear(Image& canvas, const Rect& rect) {
    for (int y = rect.y; y < std::min(canvas.height, rect.y + rect.height); ++y) {
        for (int x = rect.x; x < std::min(canvas.width, rect.x + rect.width); ++x) {
            canvas.at(x, y) = transparent;
        }
    }
}

} // namespace

ImageHeader gif_header(std::string_view bytes, const Limits& limits) {
    const GifSummary found = summarise(bytes, limits);
    return {.size = found.canvas, .animated = found.count > 1};
}

Image first_gif_frame(std::string_view bytes, const Limits& limits) {
    Image canvas = blank_image(summarise(bytes, limits).canvas);
    Stream stream(bytes);
    stream.draw(stream.next().value_or(Picture{}), canvas);
    return canvas;
}

void import_gif(Importer& importer, const File& file) {
    importer.info.format = "gif";
    const GifSummary found = summarise(file.bytes, importer.limits);
    importer.expect_frames(found.count);
    importer.spend_pixels(found.pixels);
    if (found.clipped) {
        importer.warn("pictures that reach outside the GIF's screen were cut off");
    }
    Stream stream(file.bytes);
    Image canvas = blank_image(found.canvas);
    Durations durations;
    while (const std::optional<Picture> picture = stream.next()) {
        const GraphicsControlBlock& control = picture->control;
        // Some encoders write 4 for "restore".
        const bool restores = control.DisposalMode == DISPOSE_PREVIOUS || control.DisposalMode == 4;
        Image before = restores ? canvas : Image{};
        stream.draw(*picture, canvas);
        importer.add_picture({}, canvas);
        if (restores) {
            canvas = std::move(before);
        } else if (control.DisposalMode == DISPOSE_BACKGROUND) {
            clear(canvas, picture->rect);
        }
        if (control.DelayTime <= 1 && found.count > 1) {
            importer.warn("delays of 10 ms or less became 100 ms, as in browsers");
        }
        durations.emplace_back(std::chrono::milliseconds(control.DelayTime <= 1 ? 100 : control.DelayTime * 10));
        importer.report_progress(durations.size(), found.count);
    }
    if (stream.lacks_trailer()) {
        importer.warn("the GIF lacks its last byte, so it may have been cut short after a frame");
    }
    importer.add_default_clip(std::move(durations), stream.plays());
}

} // namespace flipsheet::formats
