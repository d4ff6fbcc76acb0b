#pragma once

// What JSON, XML, property lists and Godot's resources are all parsed into. Members keep their order, and each value
// knows its line, so that every format reports a fault in the same way.

#include "import/importer.hpp"
#include "import/parse/spellings.hpp"

#include <array>
#include <cstdint>
#include <deque>

namespace flipsheet::formats {

enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

class Value;

class Tree {
public:
    Tree(std::string text, const Limits& limits) : text_(std::move(text)), limits_(limits) {}

    [[nodiscard]] const std::string& text() const { return text_; }
    /// Valid while the tree lives and stays where it is.
    [[nodiscard]] Value root() const;

    /// Names the next value.
    void key(std::string_view name) { key_ = store(name); }
    /// Values are added in the order of the text, each with its `offset` there. Throws `Error` at the limits.
    void add(std::size_t offset, Kind kind, double number = 0);
    void add_string(std::size_t offset, std::string_view text);
    /// Until `close`, values go into this array or object.
    void open(std::size_t offset, Kind kind);
    /// Of two members with one key, the last replaces the first. With `unique`, that holds only among the first so
    /// many.
    void close(std::size_t unique = ~std::size_t{0});

    [[noreturn]] void fail(std::size_t offset, std::string_view cause, ErrorCode code = ErrorCode::corrupt) const;

private:
    friend class Value;

    struct TextRange {
        std::uint32_t start;
        std::uint32_t size;
    };
    struct Node {
        union {
            double number;
            TextRange text;
            std::uint32_t count;
        };
        TextRange key;
        std::uint32_t offset;
        std::uint32_t end; ///< The node after this one and all within it.
        Kind kind;
        bool replaced = false; ///< By a later member with its key.
    };

    [[nodiscard]] std::string place_of(std::size_t offset) const;
    TextRange store(std::string_view text);
    [[nodiscard]] std::string_view view(TextRange piece) const {
        return std::string_view(pieces_).substr(piece.start, piece.size);
    }

    std::string text_;
    Limits limits_;
    std::deque<Node> nodes_;
    std::vector<Node*> open_;
    std::string pieces_;
    TextRange key_{};
    std::vector<std::uint32_t> open_indices_;
    std::vector<std::pair<std::string_view, std::uint32_t>> members_; ///< Working memory for `close`.
    std::vector<std::array<std::uint32_t, 2>> repeats_; ///< The first few: the object, and the later member.
};

/// A value in a `Tree`, or the lack of one. Asking for the wrong kind throws an `Error` with the line and the key.
class Value {
public:
    Value(const Tree& tree, std::uint32_t index) : tree_(&tree), index_(index) {}

    [[nodiscard]] Kind kind() const { return missing_.empty() ? node().kind : Kind::null; }
    /// False if it is missing or null.
    explicit operator bool() const { return kind() != Kind::null; }
    [[nodiscard]] std::string_view key() const { return missing_.empty() ? tree_->view(node().key) : missing_; }

    /// Where it is in the tree's text; if it is missing, where the value that lacks it is.
    [[nodiscard]] std::size_t offset() const { return node().offset; }
    [[nodiscard]] const Tree& tree() const { return *tree_; }

    /// The member of that name, by a linear search. `name` must outlive the result.
    Value operator[](std::string_view name) const;
    /// The same by position.
    [[nodiscard]] Value item(std::size_t position) const;

    /// What is missing or null has no elements.
    [[nodiscard]] std::size_t size() const;
    struct Iterator {
        const Tree* tree;
        std::uint32_t index;
        std::uint32_t end;
        Value operator*() const { return {*tree, index}; }
        void operator++() { *this = Iterator{tree, tree->nodes_[index].end, end}.past_replaced(); }
        [[nodiscard]] Iterator past_replaced() const;
        bool operator==(const Iterator&) const = default;
    };
    [[nodiscard]] Iterator begin() const {
        return size() > 0 ? Iterator{tree_, index_ + 1, node().end}.past_replaced() : end();
    }
    [[nodiscard]] Iterator end() const { return {tree_, node().end, node().end}; }
    /// The elements, with those too that a later member of the same key has replaced.
    [[nodiscard]] std::vector<Value> with_replaced() const;
    /// Warns of the keys that are repeated anywhere in the tree, except directly within `allowed`.
    void warn_of_repeats(Importer& importer, const Value* allowed = nullptr) const;

    /// Numbers and booleans may be written as strings.
    [[nodiscard]] double number() const;
    [[nodiscard]] int integer() const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::string_view string() const;
    /// Two members, both numbers.
    [[nodiscard]] Pair pair(std::string_view x, std::string_view y) const {
        return {(*this)[x].number(), (*this)[y].number()};
    }
    /// A duration in units of so many seconds.
    [[nodiscard]] Time duration(double unit) const;
    /// A resolution, by default 1.
    [[nodiscard]] double scale() const;

    [[nodiscard]] double number_or(double fallback) const { return *this ? number() : fallback; }
    [[nodiscard]] int integer_or(int fallback) const { return *this ? integer() : fallback; }
    [[nodiscard]] bool boolean_or(bool fallback) const { return *this ? boolean() : fallback; }
    [[nodiscard]] std::string_view string_or(std::string_view fallback) const { return *this ? string() : fallback; }

    [[noreturn]] void fail(std::string_view cause, ErrorCode code = ErrorCode::corrupt) const {
        tree_->fail(node().offset, cause, code);
    }
    [[noreturn]] void must_be(std::string_view wanted) const;

    /// Runs `work`, and puts this value's line before the message of any `Error` that it throws.
    template <class Work> auto blame(Work work) const -> decltype(work()) {
        try {
            return work();
        } catch (const Error& error) {
            throw error.at(tree_->place_of(offset()));
        }
    }

private:
    [[nodiscard]] const Tree::Node& node() const { return tree_->nodes_[index_]; }
    [[nodiscard]] Value lack(std::string_view name) const;

    const Tree* tree_;
    std::uint32_t index_;      ///< If it is missing, of the value that lacks it.
    std::string_view missing_; ///< Its name, if so.
};

/// What is missing is the first enumerator.
template <class Enum> Enum read_enum(const Value& value, const Spellings& spellings) {
    if (const std::optional<Enum> found = spelt<Enum>(value.string_or(spellings[0]), spellings)) {
        return *found;
    }
    value.must_be(concat(spellings[0], ", ", spellings[1], ", ", spellings[2], " or ", spellings[3]));
}

/// TexturePacker marks a frame that is no rectangle in the same way in every format that it writes.
void refuse_polygon(const Value& frame);

/// Whether a text, without the spaces before it, opens with a list, an object or a comment.
constexpr bool starts_as_json(std::string_view text) {
    return text.starts_with('{') || text.starts_with('[') || text.starts_with("//") || text.starts_with("/*");
}
/// The text may have comments.
Tree parse_json(std::string text, const Limits& limits);
bool has_comments(std::string_view valid_json);

/// The root's key is its tag. A property list becomes the value that it holds. Any other element becomes an object
/// of its attributes and then its elements.
Tree parse_xml(std::string text, const Limits& limits);

/// An array of sections, each an object keyed by its tag, of its attributes and then its properties.
/// A call such as `Rect2(0, 0, 8, 8)` is an object whose first member, `()`, is the name.
Tree parse_godot(std::string text, const Limits& limits);

} // namespace flipsheet::formats
