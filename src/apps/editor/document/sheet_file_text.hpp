#pragma once

#include "import/sheet_file/sheet_file.hpp"

namespace flipsheet::tool {

/// The text of a sheet file, without the record of its art. Its keys come in a fixed order, with a line for each clip,
/// shape, state and transition.
std::string sheet_file_text(const formats::SheetFile& desc);
/// The same with that record.
std::string text_to_save(const formats::SheetFile& desc);

} // namespace flipsheet::tool
