#include "import/parse/tree.hpp"

#include <nlohmann/json.hpp>

#include <iterator>

namespace flipsheet::formats {
namespace {

/// Reads the text for the parser and shows how far that has got, which it does not tell.
struct Cursor {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char** next;

    reference operator*() const { return **next; }
    Cursor& operator++() {
        ++*next;
        return *this;
    }
    bool operator==(const Cursor& other) const { return *next == *other.next; }
};

/// nlohmann's own documents either sort their keys or search them linearly, and frames are numbered by position.
class Builder : public nlohmann::json::json_sax_t {
public:
    explicit Builder(Tree& tree) : next(tree.text().data()), tree_(tree) {}

    const char* next;

    bool null() override { return add(Kind::null, 0); }
    bool boolean(bool value) override { return add(Kind::boolean, value ? 1 : 0); }
    bool number_integer(number_integer_t value) override { return add(Kind::number, static_cast<double>(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(Kind::number, static_cast<double>(value)); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return add(Kind::number, value); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(Kind::object); }
    bool start_array(std::size_t /*size*/) override { return open(Kind::array); }
    bool end_object() override { return end_array(); }

    bool end_array() override {
        tree_.close();
        return true;
    }
    bool string(string_t& text) override {
        tree_.add_string(offset(), text);
        return true;
    }
    bool key(string_t& name) override {
        tree_.key(name);
        return true;
    }
    bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        const std::string_view read = std::string_view(tree_.text()).substr(0, offset() + 1);
        if (read.ends_with('\'')) {
            tree_.fail(offset(), "bad JSON: a single quote; JSON needs double quotes");
        }
        for (const std::string_view curly :
             {"\xE2\x80\x98", "\xE2\x80\x99", "\xE2\x80\x9C", "\xE2\x80\x9D", "\xE2\x80\x9E"}) {
            if (std::string_view(tree_.text()).substr(offset()).starts_with(curly)) {
                tree_.fail(offset(),
                           concat("bad JSON: the curly quotation mark ", curly, "; JSON needs straight ones"));
            }
        }
        if ((read.ends_with('}') || read.ends_with(']')) && trim(read.substr(0, offset())).ends_with(',')) {
            tree_.fail(read.rfind(','), "bad JSON: a comma after the last item; remove it");
        }
        // Its message starts with its own code and place, and may end with all that it last read.
        std::string_view cause = error.what();
        const std::size_t dash = cause.find(" - ");
        cause.remove_prefix(dash != std::string_view::npos ? dash + 3 : cause.find("] ") + 2);
        tree_.fail(offset(),
                   concat("bad JSON: ", cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200))));
    }

private:
    [[nodiscard]] std::size_t offset() const { return std::max<std::size_t>(next - tree_.text().data(), 1) - 1; }
    bool add(Kind kind, double number) {
        tree_.add(offset(), kind, number);
        return true;
    }
    bool open(Kind kind) {
        tree_.open(offset(), kind);
        return true;
    }

    Tree& tree_;
};

} // namespace

Tree parse_json(std::string text, const Limits& limits) {
    Tree tree(std::move(text), limits);
    Builder builder(tree);
    const char* end = builder.next + tree.text().size();
    constexpr bool strict = true;
    constexpr bool ignore_comments = true;
    nlohmann::json::sax_parse(Cursor{&builder.next}, Cursor{&end}, &builder, nlohmann::json::input_format_t::json,
                              strict, ignore_comments);
    return tree;
}

bool has_comments(std::string_view valid_json) { return !nlohmann::json::accept(valid_json); }

} // namespace flipsheet::formats
