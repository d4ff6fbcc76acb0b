#pragma once

#include <flipsheet/atlas/pack.hpp>

#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

namespace flipsheet {

/// Collects pictures one at a time, keeping only the trimmed pixels of each distinct one, and then makes pages.
class Packer {
public:
    explicit Packer(const PackOptions& options);

    /// `pixels` are upright, and lie at `frame.offset`. Returns the frame to hand to `finish`, whose `page` names
    /// its pixels until then. A blank one has an empty rectangle. `normals` are of the same size, or else have no
    /// pixels.
    Frame add(const Image& pixels, Frame frame, const Image& normals = {});
    /// The same for a picture that keeps its transparent border.
    Frame add_whole(const Image& pixels, Frame frame, const Image& normals = {});

    /// Makes pages as large as the largest picture needs, instead of refusing it.
    void fit_largest();
    /// Throws `Error` if the pages would have over `most_pixels`.
    Atlas finish(std::vector<Frame> frames, std::uint64_t most_pixels) &&;

private:
    struct Picture {
        Image pixels;
        Image normals;
        friend bool operator==(const Picture&, const Picture&) = default;
    };

    Frame keep(const Image& pixels, const Image& normals, const Rect& part, Frame frame);

    PackOptions options_;
    std::vector<Picture> pictures_;
    std::unordered_multimap<std::size_t, int> by_hash_;
};

Image blank_image(Size size);

/// The upright pixels of a frame's trimmed part, with straight alpha.
Image trimmed_pixels(const Atlas& atlas, int frame);

} // namespace flipsheet
