#pragma once

#include <flipsheet/atlas/image.hpp>

#include <memory>
#include <string>

struct GifFileType;

namespace flipsheet::tool {

/// Encodes an animation in memory. A picture of up to 255 colours keeps them exactly; alpha becomes all or nothing.
class GifWriter {
public:
    /// `plays` is 0 for ever.
    GifWriter(Size size, int plays);
    GifWriter(const GifWriter&) = delete;
    GifWriter& operator=(const GifWriter&) = delete;
    ~GifWriter();

    /// `picture` has the animation's size and straight alpha.
    void add(const Image& picture, int hundredths);
    std::string finish() &&;

private:
    struct Close {
        void operator()(GifFileType* gif) const;
    };

    void check(int result) const;

    std::string bytes_;
    std::unique_ptr<GifFileType, Close> gif_;
};

} // namespace flipsheet::tool
