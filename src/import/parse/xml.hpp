#pragma once

#include "import/parse/tree.hpp"

namespace flipsheet::formats {

inline constexpr std::string_view xml_text = "#text";

/// As `parse_xml`, but an element that holds text has it as a last member, under the key `xml_text`.
Tree parse_xml_with_text(std::string text, const Limits& limits);

} // namespace flipsheet::formats
