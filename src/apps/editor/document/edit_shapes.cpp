#include "apps/editor/document/edits.hpp"

#include "core/concat.hpp"

#include <set>

namespace flipsheet::tool {

using formats::ShapeEntry;
using formats::SheetFile;

namespace {

/// Gives the frames a shape, or none, with as few changes to the entries as it can. `in_source` says whether the
/// source has a shape of that name, which only an entry can take away.
template <class Shape>
void assign(std::vector<ShapeEntry<Shape>>& entries, const Sheet& source, const std::string& name,
            const FrameList& frames, const std::optional<Shape>& shape, bool in_source) {
    using Entry = ShapeEntry<Shape>;
    std::set<int> wanted(frames.begin(), frames.end());
    const bool is_all = std::ssize(wanted) == source.frame_count();
    // The entries that it may join are those after the last one for all frames, which would count over them.
    std::vector<Entry*> open;
    std::size_t end = entries.size();
    for (Entry& entry : entries) {
        if (entry.name != name) {
            continue;
        }
        end = static_cast<std::size_t>(&entry - entries.data()) + 1;
        if (is_all) {
            entry.frames.emplace();
        } else if (entry.frames) {
            std::erase_if(*entry.frames, [&](const formats::FrameRef& ref) {
                return wanted.contains(ref.number_in(source).value_or(-1));
            });
            open.push_back(&entry);
        } else {
            open.clear();
            in_source = true;
        }
    }
    if (shape || in_source) {
        std::erase_if(open, [&](const Entry* entry) { // One that has missing frames stays as it is.
            return !std::ranges::all_of(*entry->frames,
                                        [&](const auto& ref) { return ref.number_in(source).has_value(); });
        });
        auto joined = std::ranges::find(open, shape, &Entry::shape);
        joined = joined != open.end() ? joined
                                      : std::ranges::find_if(open, [](Entry* entry) { return entry->frames->empty(); });
        Entry& entry = joined != open.end()
                           ? **joined
                           : *entries.insert(entries.begin() + static_cast<std::ptrdiff_t>(end), {name});
        for (const formats::FrameRef& ref : entry.frames.value_or(std::vector<formats::FrameRef>())) {
            wanted.insert(*ref.number_in(source));
        }
        entry.frames = is_all ? std::nullopt : std::optional(refer_to(source, {wanted.begin(), wanted.end()}));
        entry.shape = shape;
    }
    std::erase_if(entries, [](const Entry& entry) { return entry.frames && entry.frames->empty(); });
}

template <class Shape>
void rename_in(std::vector<ShapeEntry<Shape>>& entries, const Shapes<Shape>& shown, const Shapes<Shape>& own,
               const Sheet& source, const std::string& name, const std::string& new_name) {
    if (shown.contains(new_name)) {
        throw Error(ErrorCode::invalid_argument, concat("the name '", new_name, "' is taken"));
    }
    if (!own.contains(name) && !own.contains(new_name)) {
        for (ShapeEntry<Shape>& entry : entries) {
            entry.name = entry.name == name ? new_name : entry.name;
        }
        return;
    }
    FrameList frames;
    for (const auto& [frame, shape] : shown.at(name)) {
        assign(entries, source, new_name, {frame}, std::optional(shape), false);
        frames.push_back(frame);
    }
    assign(entries, source, name, frames, std::optional<Shape>(), own.contains(name));
}

/// How many drawn pixels of one frame fall on drawn pixels of another, once it is moved by so much.
int overlap_of(const Image& moved, const Image& fixed, Point by) {
    int count = 0;
    for (int y = std::max(0, -by.y); y < std::min(moved.height, fixed.height - by.y); ++y) {
        for (int x = std::max(0, -by.x); x < std::min(moved.width, fixed.width - by.x); ++x) {
            count += moved.at(x, y).a > 0 && fixed.at(x + by.x, y + by.y).a > 0 ? 1 : 0;
        }
    }
    return count;
}

} // namespace

/// The bottom edges stay level, as feet do. Of equally good places, that which is nearest to the middle counts.
void line_up(Document& document, const FrameList& frames) {
    const Atlas& atlas = document.sheet().atlas();
    std::map<int, Vec2> pivots{{frames.front(), atlas.frames()[frames.front()].pivot}};
    for (std::size_t i = 1; i < frames.size(); ++i) {
        const Image before = atlas.image(frames[i - 1]);
        const Image own = atlas.image(frames[i]);
        const Point middle{(before.width - own.width) / 2, before.height - own.height};
        constexpr int furthest = 64;
        std::pair best{-1, middle.x};
        for (int step = 0; step <= 2 * std::min(std::max(own.width, before.width) / 2, furthest); ++step) {
            const int x = middle.x + (step % 2 == 0 ? step / 2 : -(step + 1) / 2);
            const int overlap = overlap_of(own, before, {x, middle.y});
            best = overlap > best.first ? std::pair(overlap, x) : best;
        }
        pivots.emplace(frames[i], pivots.at(frames[i - 1]) - Vec2{best.second, middle.y});
    }
    document.edit("Line up", [&](SheetFile& desc) {
        for (const auto& [frame, pivot] : pivots) {
            if (pivot != atlas.frames()[frame].pivot) {
                assign(desc.pivots, document.source(), "", {frame}, std::optional(pivot), false);
            }
        }
    });
}

void shift_shapes(const Document& document, SheetFile& desc, int frame, Point by) {
    const Sheet& sheet = document.sheet();
    const Vec2 shift{by.x, by.y};
    const auto is_for_frame = [&](const ShapeEntry<Vec2>& entry) {
        return !entry.frames ||
               std::ranges::any_of(*entry.frames, [&](const auto& ref) { return ref.number_in(sheet) == frame; });
    };
    if (std::ranges::any_of(desc.pivots, is_for_frame)) {
        assign(desc.pivots, document.source(), "", {frame}, std::optional(sheet.atlas().frames()[frame].pivot + shift),
               false);
    }
    for (const auto& [name, by_frame] : sheet.boxes()) {
        if (const std::optional<Rect> box = sheet.box(name, frame)) {
            assign(desc.boxes, document.source(), name, {frame},
                   std::optional(Rect{box->x + by.x, box->y + by.y, box->width, box->height}), false);
        }
    }
    for (const auto& [name, by_frame] : sheet.sockets()) {
        if (const std::optional<Vec2> point = sheet.socket(name, frame)) {
            assign(desc.sockets, document.source(), name, {frame}, std::optional(*point + shift), false);
        }
    }
}

Rect drawn_part(const Atlas& atlas, int frame) {
    const Size size = atlas.frames()[frame].size;
    Point low{size.width, size.height};
    Point high{};
    const Rect area = atlas.frames()[frame].trimmed();
    for (int y = area.y; y < area.y + area.height; ++y) {
        for (int x = area.x; x < area.x + area.width; ++x) {
            if (atlas.pixel(frame, {x, y}).a > 0) {
                low = {std::min(low.x, x), std::min(low.y, y)};
                high = {std::max(high.x, x + 1), y + 1};
            }
        }
    }
    return high.x > 0 ? Rect{low.x, low.y, high.x - low.x, high.y - low.y} : Rect{0, 0, size.width, size.height};
}

void set_all_pivots(Document& document, Vec2 fraction) {
    document.edit("Set all pivots", [&](SheetFile& desc) {
        desc.pivot = fraction;
        desc.pivots.clear();
    });
}

void set_pivot(Document& document, const FrameList& frames, Vec2 pivot) {
    document.edit("Move pivot", [&](SheetFile& desc) {
        assign(desc.pivots, document.source(), "", frames, std::optional(pivot), false);
    });
}

void set_box(Document& document, const std::string& name, const FrameList& frames, std::optional<Rect> box) {
    const Sheet& source = document.source();
    document.edit(box ? "Set box" : "Remove box", [&](SheetFile& desc) {
        assign(desc.boxes, source, name, frames, box, source.boxes().contains(name));
    });
}

void set_socket(Document& document, const std::string& name, const FrameList& frames, std::optional<Vec2> point) {
    const Sheet& source = document.source();
    document.edit(point ? "Set socket" : "Remove socket", [&](SheetFile& desc) {
        assign(desc.sockets, source, name, frames, point, source.sockets().contains(name));
    });
}

void set_borders(Document& document, const FrameList& frames, std::optional<formats::Borders> borders) {
    const Sheet& source = document.source();
    document.edit(borders ? "Set borders" : "Remove borders", [&](SheetFile& desc) {
        assign(desc.nine_slices, source, "", frames, borders, source.nine_slices().contains(""));
    });
}

std::optional<formats::Borders> borders_of(const Sheet& sheet, int frame) {
    const auto whole = sheet.nine_slices().find("");
    if (whole == sheet.nine_slices().end() || !whole->second.contains(frame)) {
        return std::nullopt;
    }
    const auto& [bounds, center] = whole->second.at(frame);
    return formats::Borders{center.x, center.y, bounds.width - center.x - center.width,
                            bounds.height - center.y - center.height};
}

void copy_shape(Document& document, const ShapeName& shape, int from, const FrameList& frames) {
    const Sheet& sheet = document.sheet();
    switch (shape.kind) {
    case ShapeName::Kind::pivot: return set_pivot(document, frames, sheet.atlas().frames()[from].pivot);
    case ShapeName::Kind::box: return set_box(document, shape.name, frames, sheet.box(shape.name, from));
    case ShapeName::Kind::socket: return set_socket(document, shape.name, frames, sheet.socket(shape.name, from));
    case ShapeName::Kind::borders: return set_borders(document, frames, borders_of(sheet, from));
    }
}

void rename_shape(Document& document, const ShapeName& shape, const std::string& new_name) {
    const Sheet& sheet = document.sheet();
    const Sheet& source = document.source();
    document.edit("Rename", [&](SheetFile& desc) {
        if (shape.kind == ShapeName::Kind::box) {
            rename_in(desc.boxes, sheet.boxes(), source.boxes(), source, shape.name, new_name);
        } else {
            rename_in(desc.sockets, sheet.sockets(), source.sockets(), source, shape.name, new_name);
        }
    });
}

} // namespace flipsheet::tool
