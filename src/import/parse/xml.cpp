#include "import/parse/xml.hpp"

#include <pugixml.hpp>

#include <algorithm>

namespace flipsheet::formats {
namespace {

std::size_t offset_of(pugi::xml_node node) {
    return static_cast<std::size_t>(std::max<std::ptrdiff_t>(node.offset_debug(), 0));
}

/// The first element from `node` on.
pugi::xml_node element_from(pugi::xml_node node) {
    while (!node.empty() && node.type() != pugi::node_element) {
        node = node.next_sibling();
    }
    return node;
}

void add_element(Tree& tree, pugi::xml_node element, bool with_text) {
    const std::size_t offset = offset_of(element);
    tree.key(element.name());
    tree.open(offset, Kind::object);
    std::size_t attributes = 0;
    for (const pugi::xml_attribute attribute : element.attributes()) {
        ++attributes;
        tree.key(attribute.name());
        tree.add_string(offset, to_utf8(attribute.value()));
    }
    for (auto child = element_from(element.first_child()); !child.empty(); child = element_from(child.next_sibling())) {
        add_element(tree, child, with_text);
    }
    if (with_text && !element.text().empty()) {
        std::string text;
        for (const pugi::xml_node child : element.children()) { // Comments and CDATA split it.
            text += child.value();
        }
        tree.key(xml_text);
        tree.add_string(offset_of(element.text().data()), to_utf8(text));
    }
    tree.close(attributes);
}

void add_property(Tree& tree, pugi::xml_node element) {
    const std::size_t offset = offset_of(element);
    const std::string_view tag = element.name();
    if (tag == "true" || tag == "false") {
        return tree.add(offset, Kind::boolean, tag == "true" ? 1 : 0);
    }
    if (tag == "string" || tag == "integer" || tag == "real" || tag == "date" || tag == "data") {
        return tree.add_string(offset, to_utf8(element.text().get()));
    }
    if (tag != "dict" && tag != "array") {
        tree.fail(offset, concat(cite(tag), " is not a value of a property list"));
    }
    tree.open(offset, tag == "dict" ? Kind::object : Kind::array);
    for (auto child = element_from(element.first_child()); !child.empty(); child = element_from(child.next_sibling())) {
        if (tag == "dict") {
            const pugi::xml_node key = std::exchange(child, element_from(child.next_sibling()));
            if (key.name() != std::string_view("key") || child.empty()) {
                tree.fail(offset_of(key), "a dict must hold pairs of a key and a value");
            }
            tree.key(to_utf8(key.text().get()));
        }
        add_property(tree, child);
    }
    tree.close();
}

Tree xml_tree(std::string text, const Limits& limits, bool with_text) {
    Tree tree(std::move(text), limits);
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(tree.text().data(), tree.text().size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) {
        tree.fail(static_cast<std::size_t>(result.offset), concat("bad XML: ", lower_case(result.description())),
                  result.status == pugi::status_out_of_memory ? ErrorCode::over_limit : ErrorCode::corrupt);
    }
    const pugi::xml_node root = document.document_element();
    if (const pugi::xml_node extra = element_from(root.next_sibling()); !extra.empty()) {
        tree.fail(offset_of(extra), concat("bad XML: ", cite(extra.name()), " comes after the end of ",
                                           cite(root.name()), "; move it inside"));
    }
    if (root.name() != std::string_view("plist")) {
        add_element(tree, root, with_text);
    } else if (const pugi::xml_node value = element_from(root.first_child()); !value.empty()) {
        tree.key("plist");
        add_property(tree, value);
    }
    return tree;
}

} // namespace

Tree parse_xml(std::string text, const Limits& limits) { return xml_tree(std::move(text), limits, false); }
Tree parse_xml_with_text(std::string text, const Limits& limits) { return xml_tree(std::move(text), limits, true); }

} // namespace flipsheet::formats
