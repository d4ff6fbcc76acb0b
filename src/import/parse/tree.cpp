#include "import/parse/tree.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace flipsheet::formats {

Value Tree::root() const {
    if (nodes_.empty()) {
        fail(text_.size(), "it holds nothing");
    }
    return {*this, 0};
}

Tree::TextRange Tree::store(std::string_view text) {
    const TextRange piece{static_cast<std::uint32_t>(pieces_.size()), static_cast<std::uint32_t>(text.size())};
    pieces_ += text;
    return piece;
}

void Tree::add(std::size_t offset, Kind kind, double number) {
    // A list may hold other things than frames, so a small limit on those does not bind it.
    if (const std::size_t limit = std::max<std::size_t>(limits_.frames, 4096);
        !open_.empty() && ++open_.back()->count > limit) {
        throw over_own_limit("frames", "a list is over the limit of ", limit, " frames or other entries")
            .at(place_of(offset));
    }
    const auto end = static_cast<std::uint32_t>(nodes_.size() + 1);
    nodes_.push_back({{number}, std::exchange(key_, {}), static_cast<std::uint32_t>(offset), end, kind});
}

void Tree::add_string(std::size_t offset, std::string_view text) {
    add(offset, Kind::string);
    nodes_.back().text = store(text);
}

void Tree::open(std::size_t offset, Kind kind) {
    try {
        check_nesting(static_cast<int>(open_.size()) + 1, limits_);
    } catch (const Error& error) {
        throw error.at(place_of(offset));
    }
    add(offset, kind);
    open_.emplace_back(&nodes_.back())->count = 0;
    open_indices_.push_back(static_cast<std::uint32_t>(nodes_.size() - 1));
}

void Tree::close(std::size_t unique) {
    constexpr std::size_t most_repeats = 20;
    Node& closed = *open_.back();
    closed.end = static_cast<std::uint32_t>(nodes_.size());
    members_.clear();
    for (std::uint32_t index = open_indices_.back() + 1;
         closed.kind == Kind::object && index < closed.end && members_.size() < unique; index = nodes_[index].end) {
        members_.emplace_back(view(nodes_[index].key), index);
    }
    std::ranges::sort(members_);
    for (std::size_t i = 1; i < members_.size(); ++i) {
        if (members_[i].first == members_[i - 1].first && !members_[i].first.empty()) {
            nodes_[members_[i - 1].second].replaced = true;
            --closed.count;
            repeats_.insert(repeats_.end(), repeats_.size() < most_repeats ? 1 : 0,
                            {open_indices_.back(), members_[i].second});
        }
    }
    open_.pop_back();
    open_indices_.pop_back();
}

std::string Tree::place_of(std::size_t offset) const {
    const std::string_view before = std::string_view(text_).substr(0, offset);
    const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
    // The column matters only where an exporter has put everything on one line.
    return concat("line ", std::ranges::count(before, '\n') + 1, column > 200 ? concat(", column ", column) : "");
}

void Tree::fail(std::size_t offset, std::string_view cause, ErrorCode code) const {
    throw Error(code, std::string(cause)).at(place_of(offset));
}

Value::Iterator Value::Iterator::past_replaced() const {
    Iterator next = *this;
    while (next.index < end && tree->nodes_[next.index].replaced) {
        next.index = tree->nodes_[next.index].end;
    }
    return next;
}

std::vector<Value> Value::with_replaced() const {
    std::vector<Value> all;
    for (std::uint32_t index = index_ + 1; size() > 0 && index < node().end; index = tree_->nodes_[index].end) {
        all.emplace_back(*tree_, index);
    }
    return all;
}

void Value::warn_of_repeats(Importer& importer, const Value* allowed) const {
    for (const auto& [object, member] : tree_->repeats_) {
        if (const Tree::Node& later = tree_->nodes_[member]; allowed == nullptr || object != allowed->index_) {
            importer.warn(concat(tree_->place_of(later.offset), ": ", cite(tree_->view(later.key)),
                                 " is given twice, and the last one counts"));
        }
    }
}

Value Value::lack(std::string_view name) const {
    Value value = *this;
    value.missing_ = missing_.empty() ? name : missing_;
    return value;
}

Value Value::operator[](std::string_view name) const {
    if (*this && kind() != Kind::object) {
        must_be("an object");
    }
    for (const Value member : *this) {
        if (member.key() == name) {
            return member;
        }
    }
    return lack(name);
}

Value Value::item(std::size_t position) const {
    for (const Value element : *this) {
        if (position-- == 0) {
            return element;
        }
    }
    fail(concat(cite(key()), " has too few values"));
}

std::size_t Value::size() const {
    if (*this && kind() != Kind::array && kind() != Kind::object) {
        must_be("a list");
    }
    return *this ? node().count : 0;
}

void Value::must_be(std::string_view wanted) const {
    const std::string subject = key().empty() ? "a value" : cite(key());
    if (!missing_.empty()) {
        fail(
            concat(subject, " is missing", node().key.size > 0 ? concat(" from ", cite(tree_->view(node().key))) : ""));
    }
    fail(concat(subject, " must be ", wanted, kind() == Kind::string ? concat(", not ", cite(string())) : ""));
}

double Value::number() const {
    if (kind() == Kind::number) {
        return node().number;
    }
    if (const std::optional<double> parsed = kind() == Kind::string ? parse_number(string()) : std::nullopt) {
        return *parsed;
    }
    must_be("a number");
}

int Value::integer() const {
    const double value = number();
    if (value != std::floor(value) || std::abs(value) > std::numeric_limits<int>::max()) {
        must_be("a whole number that fits in 32 bits");
    }
    return static_cast<int>(value);
}

bool Value::boolean() const {
    if (kind() == Kind::boolean || kind() == Kind::number) {
        return node().number != 0;
    }
    const std::string text = kind() == Kind::string ? lower_case(trim(string())) : "";
    if (text != "true" && text != "false" && text != "1" && text != "0") {
        must_be("true or false");
    }
    return text == "true" || text == "1";
}

std::string_view Value::string() const {
    if (kind() != Kind::string) {
        must_be("a string");
    }
    return tree_->view(node().text);
}

Time Value::duration(double unit) const {
    const Time time = to_time(std::chrono::duration<double>(number() * unit));
    if (time < Time::zero()) {
        must_be("a duration that is not negative");
    }
    return time;
}

double Value::scale() const {
    const double value = number_or(1);
    if (!(value >= 1.0 / 1024 && value <= 1024)) {
        must_be("from 1/1024 to 1024");
    }
    return value;
}

void refuse_polygon(const Value& frame) {
    if (frame["vertices"] || frame["triangles"]) {
        frame.fail("it is a polygon-packed atlas, which is not supported; pack it with rectangles",
                   ErrorCode::unsupported);
    }
}

} // namespace flipsheet::formats
