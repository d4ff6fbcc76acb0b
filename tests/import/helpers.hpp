#pragma once

#include "import/fixtures.hpp"
#include "support/errors.hpp"
#include "support/scratch.hpp"

#include <algorithm>

namespace flipsheet::test {

using namespace std::chrono_literals;
using Frames = std::vector<int>;
using Names = std::vector<std::string>;

inline Sheet fixture(const std::string& name, const LoadOptions& options = {}) {
    return load(name, reading(fixtures(), options));
}

/// Loads `content` as if it lay among the fixtures under that name.
inline Sheet load_as(const std::string& name, std::string_view content, const LoadOptions& options = {}) {
    return load(bytes_of(content), name, reading(fixtures(), options));
}

inline std::string replaced(std::string text, std::string_view from, std::string_view to) {
    EXPECT_NE(text.find(from), std::string::npos) << from;
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

/// A fixture with every `from` made `to`.
inline Sheet edited(const std::string& name, std::string_view from, std::string_view to) {
    return load_as(name, replaced(fixtures().at(name), from, to));
}

inline testing::AssertionResult edit_is_refused(const std::string& name, std::string_view from, std::string_view to,
                                                ErrorCode code, std::initializer_list<std::string_view> words) {
    return refused([&] { return edited(name, from, to); }, code, words);
}

inline std::string picture(const Sheet& sheet, int frame = 0) { return letters(sheet.atlas().image(frame)); }
inline const Frame& record(const Sheet& sheet, int frame) { return sheet.atlas().frames()[frame]; }
inline Names frame_names(const Sheet& sheet) { return {sheet.frame_names().begin(), sheet.frame_names().end()}; }

inline Names clip_names(const Sheet& sheet) {
    Names names;
    for (const Clip& clip : sheet.clips()) {
        names.push_back(clip.name());
    }
    return names;
}

inline bool warns(const Sheet& sheet, std::string_view words) {
    return std::ranges::any_of(sheet.info.warnings,
                               [&](const std::string& warning) { return warning.find(words) != std::string::npos; });
}

/// Whether it is F: 40x32, trimmed to 10x20 at (6, 4), and G there.
inline bool is_f(const Sheet& sheet, int frame) {
    return record(sheet, frame).trimmed() == Rect{6, 4, 10, 20} && record(sheet, frame).size == Size{40, 32} &&
           std::ranges::count(picture(sheet, frame), 'G') == 200;
}

inline bool same_frames(const Sheet& a, const Sheet& b) {
    return std::ranges::equal(a.atlas().frames(), b.atlas().frames()) &&
           std::ranges::equal(a.atlas().pages(), b.atlas().pages()) && frame_names(a) == frame_names(b) &&
           clip_names(a) == clip_names(b);
}

} // namespace flipsheet::test
