// The text of a transition's conditions.

#include "import/parse/spellings.hpp"
#include "import/sheet_file/sheet_file.hpp"

#include <cmath>

namespace flipsheet::formats {
namespace {

Condition parse_test(std::string_view text) {
    constexpr std::string_view signs = "<>=!";
    const std::size_t start = std::min(text.find_first_of(signs), text.size());
    const std::size_t end = std::min(text.find_first_not_of(signs, start), text.size());
    const std::string parameter(trim(text.substr(0, start)));
    if (start == text.size() && !parameter.empty()) {
        return {parameter};
    }
    const auto compare =
        std::ranges::find(compare_spellings, text.substr(start, end - start)) - compare_spellings.begin();
    const std::optional<double> value = parse_number(text.substr(end));
    if (parameter.empty() || compare == std::ssize(compare_spellings) || !value ||
        std::abs(*value) > std::numeric_limits<float>::max()) {
        corrupt(concat("the condition ", cite(text),
                       " must be a parameter, alone or with <, <=, ==, !=, >= or > and a number, as in 'speed > 0.5'",
                       has_alternatives(text) ? concat("; ", alternatives_advice) : ""));
    }
    return {parameter, static_cast<Compare>(compare), static_cast<float>(*value)};
}

Condition parse_test_or_its_opposite(std::string_view text) {
    if (!text.starts_with("not ") && (!text.starts_with('!') || text.starts_with("!="))) {
        return parse_test(text);
    }
    constexpr std::array opposites{Compare::greater_equal, Compare::greater, Compare::not_equal,
                                   Compare::equal,         Compare::less,    Compare::less_equal};
    Condition test = parse_test(text.substr(text.starts_with('!') ? 1 : 4));
    test.compare = opposites[static_cast<std::size_t>(test.compare)];
    return test;
}

} // namespace

bool has_alternatives(std::string_view text) {
    return text.find("||") != std::string_view::npos || text.find(" or ") != std::string_view::npos;
}

std::vector<Condition> parse_condition(std::string_view text) {
    std::vector<Condition> all;
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        for (const std::string_view joint : {"&&", " and "}) {
            if (at >= start && text.substr(at).starts_with(joint)) {
                all.push_back(parse_test_or_its_opposite(trim(text.substr(start, at - start))));
                start = at + joint.size();
            }
        }
    }
    all.push_back(parse_test_or_its_opposite(trim(text.substr(start))));
    return all;
}

} // namespace flipsheet::formats
