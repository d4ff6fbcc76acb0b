// The text and XML forms of BMFont, which have the same tags and attributes.

#include "import/fonts/bmfont.hpp"
#include "import/parse/tree.hpp"

#include <cmath>

namespace flipsheet::formats {
namespace {

/// Takes an attribute's value from the front of `line`. The format has no escapes, so a quote ends a value only before
/// a space or the end of the line.
std::string_view take_bmfont_value(const Tree& tree, std::size_t offset, std::string_view& line) {
    const bool is_quoted = line.starts_with('"');
    std::size_t end = is_quoted ? line.find('"', 1) : std::min(line.find_first_of(" \t"), line.size());
    while (is_quoted && end < line.size() - 1 && line[end + 1] != ' ' && line[end + 1] != '\t') {
        end = line.find('"', end + 1);
    }
    if (end == std::string_view::npos) {
        tree.fail(offset, "a quote is not closed");
    }
    const std::string_view value = is_quoted ? line.substr(1, end - 1) : line.substr(0, end);
    line = trim(line.substr(end + (is_quoted ? 1 : 0)));
    return value;
}

void add_bmfont_line(Tree& tree, std::size_t offset, std::string_view line) {
    tree.key(take_bmfont_value(tree, offset, line));
    tree.open(offset, Kind::object);
    while (!line.empty()) {
        const std::size_t equals = line.find('=');
        if (equals == std::string_view::npos) {
            tree.fail(offset, concat(cite(line), " is not of the form name=value"));
        }
        tree.key(trim(line.substr(0, equals)));
        line = trim(line.substr(equals + 1));
        tree.add_string(offset, take_bmfont_value(tree, offset, line));
    }
    tree.close();
}

float bmfont_length(const Value& value) {
    if (std::abs(value.number()) > 1e6) {
        value.must_be("a number of pixels up to a million");
    }
    return static_cast<float>(value.number());
}

class BmFontTags {
public:
    explicit BmFontTags(Importer& importer) : importer_(importer) {}

    BmFont read(const Value& root) && {
        root.warn_of_repeats(importer_);
        read_within(root);
        if (!has_common_) {
            corrupt("it has no 'common', which gives the height of a line");
        }
        check_count(declared_characters_, font_.characters.size(), "characters");
        check_count(declared_kernings_, font_.kernings.size(), "kerning pairs");
        return std::move(font_);
    }

private:
    void check_count(int declared, std::size_t found, std::string_view what) {
        if (std::cmp_greater(declared, found)) {
            importer_.warn(concat("it declares ", declared, " ", what, " but has ", found, ", so it may be cut short"));
        }
    }

    void read_within(const Value& parent) {
        for (const Value tag : parent) {
            if (tag.kind() == Kind::object) {
                read_tag(tag);
                read_within(tag);
            }
        }
    }

    void read_tag(const Value& tag) {
        const std::string_view name = tag.key();
        if (name == "char") {
            const auto optional = [&](std::string_view key) { return tag[key] ? bmfont_length(tag[key]) : 0; };
            font_.characters.push_back(
                {tag["id"].integer(),
                 {tag["x"].integer(), tag["y"].integer(), tag["width"].integer(), tag["height"].integer()},
                 {optional("xoffset"), optional("yoffset")},
                 bmfont_length(tag["xadvance"]),
                 tag["page"].integer_or(0),
                 tag["chnl"].integer_or(0)});
        } else if (name == "kerning") {
            font_.kernings.push_back({tag["first"].integer(), tag["second"].integer(), bmfont_length(tag["amount"])});
        } else if (name == "page") {
            font_.pages[tag["id"].integer_or(0)] = tag["file"].string();
        } else if (name == "info") {
            font_.charset = tag["unicode"].string_or("1") == "0" ? tag["charset"].string_or("") : "";
        } else if (name == "common") {
            read_common(tag);
        } else if (name == "chars") {
            declared_characters_ = tag["count"].integer_or(0);
        } else if (name == "kernings") {
            declared_kernings_ = tag["count"].integer_or(0);
        } else if (name == "distanceField") {
            tag.fail("it is a distance field font, which is not supported", ErrorCode::unsupported);
        } else if (name != "pages") {
            importer_.warn(concat(cite(name), " is not part of BMFont, and was ignored"));
        }
    }

    void read_common(const Value& tag) {
        has_common_ = true;
        font_.line_height = bmfont_length(tag["lineHeight"]);
        font_.baseline = tag["base"] ? bmfont_length(tag["base"]) : font_.line_height;
        font_.page_size = {tag["scaleW"].integer_or(0), tag["scaleH"].integer_or(0)};
        font_.packed = tag["packed"].boolean_or(false);
        font_.contents = {tag["alphaChnl"].integer_or(0), tag["redChnl"].integer_or(0), tag["greenChnl"].integer_or(0),
                          tag["blueChnl"].integer_or(0)};
    }

    Importer& importer_;
    BmFont font_;
    bool has_common_ = false;
    int declared_characters_ = 0;
    int declared_kernings_ = 0;
};

} // namespace

BmFont read_bmfont_text(Importer& importer, std::string text) {
    Tree tree(std::move(text), importer.limits);
    const std::string_view all = tree.text();
    tree.open(0, Kind::array);
    for (std::size_t start = 0, end = 0; start < all.size(); start = end + 1) {
        end = std::min(all.find('\n', start), all.size());
        if (const std::string_view line = trim(all.substr(start, end - start)); !line.empty()) {
            add_bmfont_line(tree, start, line);
        }
    }
    tree.close();
    return BmFontTags(importer).read(tree.root());
}

BmFont read_bmfont_xml(Importer& importer, std::string text) {
    const Tree tree = parse_xml(std::move(text), importer.limits);
    if (tree.root().key() != "font") {
        tree.root().fail(concat("it is XML, but its root is ", cite(tree.root().key()), " where a BMFont has 'font'"),
                         ErrorCode::unsupported);
    }
    return BmFontTags(importer).read(tree.root());
}

} // namespace flipsheet::formats
