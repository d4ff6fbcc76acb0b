#pragma once

#include "sheet/frame_map.hpp"

#include <flipsheet/sheet/sheet.hpp>

#include <set>

namespace flipsheet {

struct StripOrder {
    bool operator()(const Strip& a, const Strip& b) const noexcept {
        const auto key = [](const Strip& strip) {
            return std::array{strip.page,       strip.start.x,     strip.start.y,
                              strip.cell.width, strip.cell.height, strip.count};
        };
        return key(a) < key(b);
    }
};

/// What a frame is, in any version of its art: the cell that was cut for it, or else its name.
struct FrameKey {
    std::string name{};
    std::uint32_t number = 0; ///< Tells frames of one name apart.
    std::optional<Strip> cell{};

    [[nodiscard]] bool matches(const FrameKey& other) const noexcept {
        return cell ? cell == other.cell : name == other.name;
    }
};

/// The keys of one sheet's frames. Each call is given that sheet.
class FrameKeys {
public:
    explicit FrameKeys(const Sheet& art) noexcept : art_frames_(art.frame_count()) {}

    std::vector<int> add_strips(Sheet& sheet, const std::vector<Strip>& strips);
    /// Cuts every strip that fits from new art, and returns the keys of that. Corrects `frames` for those cells.
    FrameKeys carry_to(Sheet& art, FrameMap& frames) const;

    [[nodiscard]] FrameKey key_of(const Sheet& sheet, std::uint32_t frame) const;
    /// `no_frame` if the sheet lacks it.
    [[nodiscard]] std::uint32_t find(const Sheet& sheet, const FrameKey& key) const noexcept;

private:
    void note_cells(const Strip& strip, std::span<const int> frames);

    int art_frames_; ///< Those that no strip added.
    std::set<Strip, StripOrder> strip_set_;
    std::vector<Strip> strips_; ///< All that were ever cut, in order, whether or not they fit now.
    std::map<std::uint32_t, Strip> cells_;
    std::map<Strip, std::uint32_t, StripOrder> frames_;
};

} // namespace flipsheet
