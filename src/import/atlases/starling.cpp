// The XML of Starling and Sparrow, which Adobe Animate writes too.

#include "import/formats.hpp"
#include "import/parse/tree.hpp"

namespace flipsheet::formats {
namespace {

/// Starling takes an empty attribute, like a missing one, for zero.
Pair pair_or_zero(const Value& element, std::string_view x, std::string_view y) {
    const auto number = [](const Value& value) { return value.string_or("").empty() ? 0 : value.number(); };
    return {number(element[x]), number(element[y])};
}

/// Animate gives a pivot to the first frame of an animation only, and it holds for all that have the same text before
/// their number. Some exporters write 0, 0 for those others, so that counts only where the animation has no pivot.
class Pivots {
public:
    explicit Pivots(std::size_t most_digits) : most_digits_(most_digits) {}

    void note(const Value& element) {
        const std::string_view name = element["name"].string();
        if (const Pair pivot = pair_or_zero(element, "pivotX", "pivotY"); is_given(element) && stem_of(name) != name) {
            by_stem_.try_emplace(stem_of(name), pivot);
        }
    }

    [[nodiscard]] std::optional<Pair> of(const Value& element) const {
        const Pair own = pair_or_zero(element, "pivotX", "pivotY");
        if (const auto found = by_stem_.find(stem_of(element["name"].string()));
            is_zero(own) && found != by_stem_.end()) {
            return found->second;
        }
        return is_given(element) ? std::optional(own) : std::nullopt;
    }

private:
    static bool is_zero(Pair pivot) { return pivot.x == 0 && pivot.y == 0; }
    static bool is_given(const Value& element) {
        return !element["pivotX"].string_or("").empty() || !element["pivotY"].string_or("").empty();
    }
    [[nodiscard]] std::string_view stem_of(std::string_view name) const {
        return name.substr(0, name.size() -
                                  std::min(name.size() - (name.find_last_not_of("0123456789") + 1), most_digits_));
    }

    std::size_t most_digits_;
    std::map<std::string_view, Pair> by_stem_;
};

Region read_subtexture(const Value& element, int page) {
    const bool is_trimmed = element["frameWidth"] || element["frameHeight"];
    for (const Value& needed : {element["width"], element["height"], element[is_trimmed ? "frameWidth" : "width"],
                                element[is_trimmed ? "frameHeight" : "height"]}) {
        if (!needed) {
            needed.must_be("a number");
        }
    }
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
    region.flip_x = element["flipX"].boolean_or(false);
    region.flip_y = element["flipY"].boolean_or(false);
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
    importer.note_exporter(std::string_view(root.tree().text()).substr(0, 1024)); // It signs in a comment near the top.
    importer.info.scale = root["scale"].scale();
    const PageDesc desc{.named = root["imagePath"].string_or(""), .size = pair_or_zero(root, "width", "height")};
    const int page = root.blame([&] { return importer.add_page(file, desc); });

    std::vector<Value> elements;
    Pivots pivots(importer.most_digits());
    for (const Value element : root) {
        if (element.key() == "SubTexture") {
            elements.push_back(element);
            pivots.note(element);
        } else if (element.kind() == Kind::object) {
            importer.warn(concat("the element ", cite(element.key()), " was ignored"));
        }
    }
    for (const Value& element : elements) {
        refuse_polygon(element);
        const std::string_view name = element["name"].string();
        Region region = read_subtexture(element, page);
        region.pivot = pivots.of(element);
        if (const Pair corner = pair_or_zero(element, "frameX", "frameY");
            !region.size && (corner.x != 0 || corner.y != 0)) {
            importer.warn(
                concat("frame ", cite(name), " has no 'frameWidth' and 'frameHeight', so its trim was ignored"));
        }
        element.blame([&] { importer.add_region(name, region); });
    }
    importer.add_numbered_clips();
}

} // namespace flipsheet::formats
