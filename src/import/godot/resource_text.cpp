// The syntax of Godot's text resources and scenes.

#include "import/parse/tree.hpp"

#include <algorithm>
#include <set>

namespace flipsheet::formats {
namespace {

class Parser {
public:
    explicit Parser(Tree& tree) : tree_(tree), text_(tree.text()) {}

    void parse_file() {
        tree_.open(0, Kind::array);
        while (more()) {
            parse_section();
        }
        tree_.close();
    }

private:
    /// Skips spaces and comments, and returns whether anything is left.
    bool more() {
        while (at_ < text_.size()) {
            const char c = text_[at_];
            if (c == ';') {
                at_ = std::min(text_.find('\n', at_), text_.size());
            } else if (c == ' ' || c == '\r' || c == '\n' || c == '\t') {
                ++at_;
            } else {
                return true;
            }
        }
        return false;
    }

    bool sees(char wanted) { return more() && text_[at_] == wanted; }

    bool take(char wanted) {
        const bool found = sees(wanted);
        at_ += found ? 1 : 0;
        return found;
    }

    [[noreturn]] void expected(std::string_view what) {
        tree_.fail(at_,
                   concat("expected ", what, ", not ", more() ? cite(text_.substr(at_, 1)) : "the end of the file"));
    }

    void expect(char wanted) {
        if (!take(wanted)) {
            expected(cite({&wanted, 1}));
        }
    }

    /// A name or a number.
    std::string_view word(std::string_view stops, std::string_view what) {
        more();
        const std::string_view found = text_.substr(at_, text_.find_first_of(stops, at_) - at_);
        if (found.empty()) {
            expected(what);
        }
        at_ += found.size();
        return found;
    }

    char32_t hexadecimal(int digits) {
        char32_t code = 0;
        for (; digits > 0; --digits) {
            const std::size_t value = std::string_view("0123456789abcdef").find(lower_case(text_.substr(at_, 1)));
            if (at_ == text_.size() || value == std::string_view::npos) {
                expected("a hexadecimal digit");
            }
            code = code * 16 + static_cast<char32_t>(value);
            ++at_;
        }
        return code;
    }

    std::string string() {
        const std::size_t start = at_;
        expect('"');
        std::string text;
        while (at_ < text_.size() && text_[at_] != '"') {
            const char c = text_[at_++];
            if (c != '\\' || at_ == text_.size()) {
                text += c;
            } else if (const char escaped = text_[at_++]; escaped == 'u' || escaped == 'U') {
                append_utf8(text, hexadecimal(escaped == 'u' ? 4 : 6));
            } else {
                const std::size_t control = std::string_view("bfnrt").find(escaped);
                text += control != std::string_view::npos ? "\b\f\n\r\t"[control] : escaped;
            }
        }
        if (at_++ == text_.size()) {
            tree_.fail(start, "a string never ends");
        }
        return text;
    }

    /// Returns the name. A property that is called as one of its section's `attributes` must not replace that.
    std::string parse_assignment(const std::set<std::string>& attributes) {
        std::string name = sees('"') ? string() : std::string(word(" \t\r\n=[]", "a name"));
        tree_.key(attributes.contains(name) ? "property " + name : name);
        expect('=');
        parse_value();
        return name;
    }

    void parse_section() {
        const std::size_t start = at_;
        expect('[');
        tree_.key(word(" \t\r\n]", "a section's name"));
        tree_.open(start, Kind::object);
        std::set<std::string> attributes;
        while (!take(']')) {
            attributes.insert(parse_assignment({}));
        }
        while (more() && !sees('[')) {
            parse_assignment(attributes);
        }
        tree_.close();
    }

    /// Values up to `last`. A colon between two of them makes the first a key.
    void parse_items(char last) {
        while (!take(last)) {
            const std::size_t start = at_;
            static_cast<void>(take('&') || take('^'));
            const std::optional<std::string> name = sees('"') ? std::optional(string()) : std::nullopt;
            if (name && take(':')) {
                tree_.key(*name);
                parse_value();
            } else if (name) {
                tree_.add_string(start, *name);
            } else {
                parse_value();
            }
            if (!sees(last) && !take(':')) {
                expect(',');
            }
        }
        tree_.close();
    }

    void parse_value() {
        more();
        const std::size_t start = at_;
        if (take('&') || take('^') || sees('"')) {
            return tree_.add_string(start, string());
        }
        if (const bool is_array = take('['); is_array || take('{')) {
            tree_.open(start, is_array ? Kind::array : Kind::object);
            return parse_items(is_array ? ']' : '}');
        }
        const std::string_view name = word(" \t\r\n,:;()[]{}\"", "a value");
        if ((name == "Array" || name == "Dictionary") && sees('[')) {
            return parse_typed();
        }
        if (take('(')) {
            return parse_call(start, name);
        }
        if (const std::optional<double> number = parse_number(name)) {
            tree_.add(start, Kind::number, *number);
        } else if (name == "true" || name == "false") {
            tree_.add(start, Kind::boolean, name == "true" ? 1 : 0);
        } else if (name == "null") {
            tree_.add(start, Kind::null);
        } else {
            tree_.add_string(start, name);
        }
    }

    /// `Array[Type]([...])` is the array alone.
    void parse_typed() {
        at_ = std::min(text_.find(']', at_), text_.size());
        expect(']');
        expect('(');
        if (!sees('[') && !sees('{')) {
            expected("an array or a dictionary");
        }
        parse_value();
        expect(')');
    }

    void parse_call(std::size_t start, std::string_view name) {
        tree_.open(start, Kind::object);
        tree_.key("()");
        tree_.add_string(start, name);
        // A scene's packed arrays can be huge, and say nothing of sprites.
        if (name.starts_with("P") && name.ends_with("Array") && !name.ends_with("StringArray")) {
            at_ = std::min(text_.find(')', at_), text_.size());
        }
        parse_items(')');
    }

    Tree& tree_;
    std::string_view text_;
    std::size_t at_ = 0;
};

} // namespace

Tree parse_godot(std::string text, const Limits& limits) {
    Tree tree(std::move(text), limits);
    Parser(tree).parse_file();
    return tree;
}

} // namespace flipsheet::formats
