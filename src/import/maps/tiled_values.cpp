#include "import/maps/tiled.hpp"
#include "import/parse/xml.hpp"

#include <cmath>

namespace flipsheet::formats::tiled {
namespace {

/// Tiled writes a path from the file that holds it. This makes it start where the load did.
std::string rebased(const MapDocument& in, const std::string& path) {
    const bool is_relative = !path.empty() && !path.starts_with('/') && path.find(':') == std::string::npos;
    return is_relative && !in.folder.empty() ? path_text((in.folder / utf8_path(path)).lexically_normal()) : path;
}

MapProperty read_property(const MapDocument& in, const Value& entry) {
    const std::string_view type = entry["type"].string_or("string");
    // XML holds a text of several lines within the element.
    const Value value = entry["value"] || !in.is_xml ? entry["value"] : entry[xml_text];
    MapProperty property{.type = std::string(entry["propertytype"].string_or(type))};
    if (type == "class") {
        property.members = in.is_xml ? read_properties(in, entry) : plain_property(value).members;
    } else if (type == "list") {
        for (const Value& item : items(in, entry, "value", "item")) {
            property.members.push_back(read_property(in, item));
        }
    } else if (type == "int" || type == "float" || type == "object") {
        property.value = value.number_or(0);
    } else if (type == "bool") {
        property.value = value.boolean_or(false);
    } else if (type == "file") {
        property.value = rebased(in, std::string(value.string_or("")));
    } else if (type != "color") {
        property.value = value ? plain_property(value).value : std::string();
    } else if (const std::optional<Color> color = map_color(value)) {
        property.value = *color;
    }
    return property;
}

} // namespace

std::vector<Value> items(const MapDocument& in, const Value& parent, std::string_view key, std::string_view tag) {
    std::vector<Value> found;
    for (const Value item : in.is_xml ? parent : parent[key]) {
        if (!in.is_xml || item.key() == tag) {
            found.push_back(item);
        }
    }
    return found;
}

std::string class_of(const Value& owner) { return std::string(owner["class"].string_or(owner["type"].string_or(""))); }

MapProperties read_properties(const MapDocument& in, const Value& owner) {
    const Value list = owner["properties"];
    if (!in.is_xml && list.kind() == Kind::object) { // As before Tiled 1.2.
        return plain_property(list).members;
    }
    MapProperties properties;
    for (const Value& entry : items(in, in.is_xml ? list : owner, "properties", "property")) {
        properties.push_back(read_property(in, entry));
        properties.back().name = entry["name"].string();
    }
    return properties;
}

std::optional<int> read_image(MapImporter& maps, const MapDocument& in, const Value& owner) {
    const Value image = owner["image"];
    if (in.is_xml && image["data"]) {
        image.fail("an image within the file is not supported; save it as a file of its own", ErrorCode::unsupported);
    }
    const Value named = in.is_xml ? image["source"] : image;
    if (named.string_or("").empty()) {
        return std::nullopt;
    }
    return maps.add_page(in, named, map_color(in.is_xml ? image["trans"] : owner["transparentcolor"]));
}

Value root_of(const MapDocument& document, std::string_view kind) {
    const Value root = document.tree.root();
    if (const std::string_view found = document.is_xml ? root.key() : root["type"].string_or(kind); found != kind) {
        root.fail(concat("it holds a ", cite(found), " where a Tiled ", kind, " is needed"), ErrorCode::unsupported);
    }
    return root;
}

int choice(const Value& value, std::initializer_list<std::string_view> names) {
    const auto* found = std::ranges::find(names, value.string_or(*names.begin()));
    if (found == names.end()) {
        std::string known;
        for (const std::string_view name : names) {
            known += concat(known.empty() ? "" : ", ", name);
        }
        value.fail(concat(cite(value.key()), " is ", cite(value.string()), ", but only these are supported: ", known),
                   ErrorCode::unsupported);
    }
    return static_cast<int>(found - names.begin());
}

std::uint32_t read_gid(const Value& value) {
    const double number = value.number_or(0);
    if (number != std::floor(number) || number < 0 || number > 0xFFFFFFFFU) {
        value.must_be("the number of a tile");
    }
    return static_cast<std::uint32_t>(number);
}

} // namespace flipsheet::formats::tiled
