#include "apps/editor/document/edits.hpp"

#include "core/assert.hpp"

namespace flipsheet::tool {

using formats::SheetFile;

namespace {

/// Takes the way of cutting that `change` gives to the file as it is now.
void slice(Document& document, const std::function<void(SheetFile&)>& change) {
    SheetFile wanted = document.desc();
    change(wanted);
    document.try_out("Slice", [&](SheetFile& desc) {
        desc.grid = wanted.grid;
        desc.rects = wanted.rects;
        desc.sources = wanted.sources;
        desc.pivot = desc.rects ? desc.pivot.value_or(Vec2{0.5F, 1}) : desc.pivot;
    });
}

/// Has a file of one image list its frames as they are now, and returns that list.
std::vector<Rect>& list_rects(const Document& document, SheetFile& desc) {
    if (desc.source_is_list || document.source().atlas().pages().size() > 1 || !document.can_slice()) {
        throw Error(ErrorCode::invalid_argument, "frames can be drawn only on a single plain image");
    }
    if (!desc.rects || desc.rects->empty()) {
        const std::span<const Frame> frames =
            document.source().atlas().frames().first(desc.is_cut() ? document.source().frame_count() : 0);
        std::ranges::transform(frames, std::back_inserter(desc.rects.emplace()), &Frame::rect);
    }
    desc.grid.reset();
    return *desc.rects;
}

} // namespace

void set_grid(Document& document, const std::optional<Grid>& grid) {
    slice(document, [&](SheetFile& desc) {
        desc.grid = grid ? std::optional(formats::Lined<Grid>{*grid}) : std::nullopt;
        desc.rects.reset();
        for (formats::SourceEntry& source : desc.sources) {
            source.grid = grid ? source.grid : std::nullopt;
        }
    });
}

void set_strip_grid(Document& document, int strip, const std::optional<Grid>& grid) {
    FLIPSHEET_ASSERT(document.desc().source_is_list);
    slice(document, [&](SheetFile& desc) { desc.sources.at(strip).grid = grid; });
}

void set_found_frames(Document& document) {
    slice(document, [](SheetFile& desc) {
        desc.grid.reset();
        desc.rects.emplace();
    });
}

void draw_frame(Document& document, const Rect& rect) {
    document.edit("Draw frame", [&](SheetFile& desc) {
        std::vector<Rect>& rects = list_rects(document, desc);
        const auto is_covered = [&rect](const Rect& other) {
            const Point middle{other.x + other.width / 2 - rect.x, other.y + other.height / 2 - rect.y};
            return middle.x >= 0 && middle.y >= 0 && middle.x < rect.width && middle.y < rect.height;
        };
        const auto first = std::ranges::find_if(rects, is_covered);
        if (first == rects.end()) {
            return rects.push_back(rect);
        }
        if (const Point moved{first->x - rect.x, first->y - rect.y}; moved != Point{}) {
            shift_shapes(document, desc, static_cast<int>(first - rects.begin()), moved);
        }
        *first = rect;
        rects.erase(std::remove_if(first + 1, rects.end(), is_covered), rects.end());
    });
}

void remove_drawn_frames(Document& document, const FrameList& frames) {
    document.edit("Remove frames", [&](SheetFile& desc) {
        std::vector<Rect>& rects = list_rects(document, desc);
        for (const int frame : frames) {
            rects.at(frame) = {};
        }
        if (std::erase(rects, Rect{}); rects.empty()) {
            throw Error(ErrorCode::invalid_argument, "a sheet needs at least one frame");
        }
    });
}

void set_source(Document& document, int place, const std::filesystem::path& file) {
    const bool adds = place >= std::ssize(document.desc().sources);
    document.edit(adds ? "Add strip" : "Change art", [&](SheetFile& desc) {
        (adds ? desc.sources.emplace_back() : desc.sources[place]).path =
            path_from(document.file().parent_path(), whole_path(file));
    });
}

} // namespace flipsheet::tool
