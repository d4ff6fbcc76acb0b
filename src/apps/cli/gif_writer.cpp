#include "apps/cli/gif_writer.hpp"
#include "core/concat.hpp"

#include <flipsheet/core/error.hpp>

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>

namespace flipsheet::tool {
namespace {

constexpr int clear_index = 255;

using Rgb = std::array<int, 3>;

bool is_shown(Color color) { return color.a >= 128; }

struct Palette {
    std::array<GifColorType, 256> colors{};
    std::map<Rgb, GifPixelType> indices;
};

/// Median cut: halves the widest group of colours until there is one group for each index.
Palette choose_palette(const Image& picture) {
    Palette palette;
    for (const Color color : picture.pixels) {
        if (is_shown(color)) {
            palette.indices.try_emplace({color.r, color.g, color.b});
        }
    }
    std::vector<Rgb> colors;
    colors.reserve(palette.indices.size());
    for (const auto& entry : palette.indices) {
        colors.push_back(entry.first);
    }
    struct Group {
        std::span<Rgb> colors;
        int channel;
    };
    std::multimap<int, Group, std::greater<>> by_spread;
    const auto add_group = [&](std::span<Rgb> members) {
        std::array<int, 3> spreads{};
        for (std::size_t i = 0; i < spreads.size(); ++i) {
            const auto [least, most] = std::ranges::minmax(members, {}, [i](const Rgb& rgb) { return rgb[i]; });
            spreads[i] = most[i] - least[i];
        }
        const auto widest = static_cast<int>(std::ranges::max_element(spreads) - spreads.begin());
        by_spread.emplace(spreads[widest], Group{members, widest});
    };
    if (!colors.empty()) {
        add_group(colors);
    }
    while (by_spread.size() < std::min<std::size_t>(colors.size(), clear_index)) {
        const Group widest = by_spread.extract(by_spread.begin()).mapped();
        std::ranges::sort(widest.colors, {}, [&](const Rgb& rgb) { return std::pair(rgb[widest.channel], rgb); });
        add_group(widest.colors.first(widest.colors.size() / 2));
        add_group(widest.colors.subspan(widest.colors.size() / 2));
    }
    GifPixelType index = 0;
    for (const auto& entry : by_spread) {
        const std::span<const Rgb> members = entry.second.colors;
        std::array<std::size_t, 3> sum{};
        for (const Rgb& rgb : members) {
            sum = {sum[0] + rgb[0], sum[1] + rgb[1], sum[2] + rgb[2]};
            palette.indices[rgb] = index;
        }
        const auto mean = [&](std::size_t channel) { return static_cast<GifByteType>(sum[channel] / members.size()); };
        palette.colors[index++] = {mean(0), mean(1), mean(2)};
    }
    return palette;
}

} // namespace

void GifWriter::Close::operator()(GifFileType* gif) const { EGifCloseFile(gif, nullptr); }

GifWriter::GifWriter(Size size, int plays) {
    const auto append = [](GifFileType* gif, const GifByteType* data, int count) {
        static_cast<std::string*>(gif->UserData)->append(data, data + count);
        return count;
    };
    gif_.reset(EGifOpen(&bytes_, append, nullptr));
    if (!gif_) {
        throw std::bad_alloc();
    }
    EGifSetGifVersion(gif_.get(), true);
    check(EGifPutScreenDesc(gif_.get(), size.width, size.height, 8, 0, nullptr));
    if (plays != 1) {
        const int again = std::clamp(plays - 1, 0, 0xFFFF);
        const std::array<GifByteType, 3> count{1, static_cast<GifByteType>(again),
                                               static_cast<GifByteType>(again >> 8)};
        check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(gif_.get(), 11, "NETSCAPE2.0"));
        check(EGifPutExtensionBlock(gif_.get(), 3, count.data()));
        check(EGifPutExtensionTrailer(gif_.get()));
    }
}

GifWriter::~GifWriter() = default;

void GifWriter::add(const Image& picture, int hundredths) {
    const GraphicsControlBlock control{DISPOSE_BACKGROUND, false, hundredths, clear_index};
    std::array<GifByteType, 4> extension{};
    EGifGCBToExtension(&control, extension.data());
    check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, 4, extension.data()));

    Palette palette = choose_palette(picture);
    const ColorMapObject table{256, 8, false, palette.colors.data()};
    check(EGifPutImageDesc(gif_.get(), 0, 0, picture.width, picture.height, false, &table));
    std::vector<GifPixelType> indices(picture.pixels.size());
    std::ranges::transform(picture.pixels, indices.begin(), [&](Color color) {
        return is_shown(color) ? palette.indices.at({color.r, color.g, color.b}) : GifPixelType{clear_index};
    });
    check(EGifPutLine(gif_.get(), indices.data(), static_cast<int>(indices.size())));
}

std::string GifWriter::finish() && {
    gif_.reset();
    return std::move(bytes_);
}

void GifWriter::check(int result) const {
    if (result == GIF_ERROR) {
        const char* cause = GifErrorString(gif_->Error);
        throw Error(ErrorCode::io, concat("cannot encode the GIF: ", cause != nullptr ? cause : "giflib failed"));
    }
}

} // namespace flipsheet::tool
