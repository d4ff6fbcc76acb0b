// The XML of Starling and Sparrow, which Adobe Animate writes too.

#include "import/formats.hpp"
#include "import/parse/tree.hpp"

#include <set>

namespace flipsheet::formats {
namespace {

/// Starling takes an empty attribute, like a missing one, for zero.
Pair pair_or_zero(const Value& element, std::string_view x, std::string_view y) {
    const auto number = [](const Value& value) { return value.string_or("").empty() ? 0 : value.number(); };
    return {number(element[x]), number(element[y])};
}

std::optional<Pair> own_pivot(const Value& element) {
    const Pair pivot = pair_or_zero(element, "pivotX", "pivotY");
    return pivot.x != 0 || pivot.y != 0 ? std::optional(pivot) : std::nullopt;
}

/// Animate gives a pivot to the first frame of an animation only. It holds for every name that starts with the text
/// before that frame's number; where several do, the longest text wins.
class Pivots {
public:
    void note(std::string_view name, Pair pivot, std::size_t most_digits) {
        const std::size_t digits = std::min(name.size() - (name.find_last_not_of("0123456789") + 1), most_digits);
        if (const std::string_view stem = name.substr(0, name.size() - digits); digits > 0) {
            by_stem_.try_emplace(stem, pivot);
            lengths_.insert(stem.size());
        }
    }

    [[nodiscard]] std::optional<Pair> find(std::string_view name) const {
        for (auto length = lengths_.lower_bound(name.size()); length != lengths_.end(); ++length) {
            if (const auto found = by_stem_.find(name.substr(0, *length)); found != by_stem_.end()) {
                return found->second;
            }
        }
        return std::nullopt;
    }

private:
    std::map<std::string_view, Pair> by_stem_;
    std::set<std::size_t, std::greater<>> lengths_;
};

Region read_subtexture(const Value& element, int page) {
    Region region{
        .page = page, .at = pair_or_zero(element, "x", "y"), .trimmed = pair_or_zero(element, "width", "height")};
    if (!element["rotated"].string_or("").empty() && element["rotated"].boolean()) {
        region.rotation = Rotation::clockwise;
        std::swap(region.trimmed.x, region.trimmed.y);
    }
    if (const Pair size = pair_or_zero(element, "frameWidth", "frameHeight"); size.x > 0 && size.y > 0) {
        const Pair corner = pair_or_zero(element, "frameX", "frameY");
        region.offset = {-corner.x, -corner.y};
        region.size = size;
    }
    return region;
}

} // namespace

void import_starling(Importer& importer, const File& file, const Value& root) {
    if (root.key() != "TextureAtlas") {
        root.fail(concat("it is XML, but its root is ", cite(root.key()), " and not 'TextureAtlas' or 'plist'"),
                  ErrorCode::unsupported);
    }
    if (const Value sprite = root["sprite"]) {
        sprite.fail("it is TexturePacker's generic XML, which is not supported; export for Starling or as JSON",
                    ErrorCode::unsupported);
    }
    importer.info.format = "starling";
    importer.note_exporter(decode_text(file.bytes.substr(0, 1024)).text); // It signs in a comment near the top.
    importer.info.scale = root["scale"].scale();
    const PageDesc desc{.named = root["imagePath"].string_or(""), .size = pair_or_zero(root, "width", "height")};
    const int page = root.blame([&] { return importer.add_page(file, desc); });

    std::vector<Value> elements;
    Pivots pivots;
    for (const Value element : root) {
        if (element.key() == "SubTexture") {
            elements.push_back(element);
            if (const std::optional<Pair> pivot = own_pivot(element)) {
                pivots.note(element["name"].string(), *pivot, importer.most_digits());
            }
        }
    }
    for (const Value& element : elements) {
        refuse_polygon(element);
        if (element["flipX"].boolean_or(false) || element["flipY"].boolean_or(false)) {
            importer.warn("flipX and flipY were ignored");
        }
        const std::string_view name = element["name"].string();
        Region region = read_subtexture(element, page);
        region.pivot = own_pivot(element) ? own_pivot(element) : pivots.find(name);
        element.blame([&] { importer.add_region(name, region); });
    }
    importer.add_numbered_clips();
}

} // namespace flipsheet::formats
