// libGDX's .atlas, in its legacy and its current syntax.

#include "import/formats.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <set>

namespace flipsheet::formats {
namespace {

/// A line with a colon is a field, and any other that is not blank is a name.
class Lines {
public:
    explicit Lines(std::string_view text) : rest_(text) { next(); }

    void next() {
        at_end_ = rest_.empty();
        number_ += at_end_ ? 0 : 1;
        const std::size_t length = std::min(rest_.find('\n'), rest_.size());
        text_ = trim(rest_.substr(0, length));
        rest_.remove_prefix(std::min(length + 1, rest_.size()));
    }

    [[nodiscard]] bool at_end() const { return at_end_; }
    [[nodiscard]] int number() const { return number_; }
    [[nodiscard]] std::string_view text() const { return text_; }
    /// The colon after the drive in a page's path does not count.
    [[nodiscard]] bool has_colon() const {
        return text_.find(':') != std::string_view::npos && text_.substr(1, 2) != ":\\" && text_.substr(1, 2) != ":/";
    }
    [[nodiscard]] bool is_field() const { return has_colon() && !is_name_with_colon(); }
    [[nodiscard]] bool is_name() const { return !text_.empty() && !is_field(); }
    /// Whether it names an image, and has no place on a page. It then starts one, even with no blank line before it.
    [[nodiscard]] bool is_page() const {
        const std::string ending = lower_case(text_.substr(std::min(text_.rfind('.'), text_.size())));
        if (!is_name() || (ending != ".png" && ending != ".jpg" && ending != ".jpeg" && ending != ".webp")) {
            return false;
        }
        Lines field = *this;
        for (field.next(); field.is_field() && field.key() != "xy" && field.key() != "bounds";) {
            field.next();
        }
        return !field.is_field();
    }
    [[nodiscard]] std::string_view key() const { return trim(text_.substr(0, text_.find(':'))); }
    [[nodiscard]] std::string_view value() const { return trim(text_.substr(text_.find(':') + 1)); }

    template <std::size_t Count> [[nodiscard]] std::array<double, Count> numbers() const {
        std::array<double, Count> values{};
        std::string_view rest = value();
        for (double& each : values) {
            const std::size_t length = &each == &values.back() ? rest.size() : std::min(rest.find(','), rest.size());
            const std::optional<double> parsed = parse_number(rest.substr(0, length));
            if (!parsed) {
                corrupt(concat(cite(key()), " must be ", Count, Count == 1 ? " number" : " numbers", ", not ",
                               cite(value())));
            }
            each = *parsed;
            rest.remove_prefix(std::min(length + 1, rest.size()));
        }
        return values;
    }
    [[nodiscard]] Pair pair() const {
        const auto [x, y] = numbers<2>();
        return {x, y};
    }

private:
    /// Such as "ui:coin". A field has a key that the format knows, or numbers for its value.
    [[nodiscard]] bool is_name_with_colon() const {
        constexpr std::array<std::string_view, 7> worded{"format", "filter", "repeat", "pma", "rotate", "bounds", "xy"};
        constexpr std::array<std::string_view, 4> opening{"rotate", "xy", "bounds", "index"};
        if (value().find_first_not_of("0123456789+-., \t") == std::string_view::npos ||
            std::ranges::count(worded, key()) > 0) {
            return false;
        }
        Lines following = *this;
        following.next();
        return key() != "size" && following.has_colon() && std::ranges::count(opening, following.key()) > 0;
    }

    std::string_view rest_;
    std::string_view text_;
    int number_ = 0;
    bool at_end_ = false;
};

Rotation read_rotation(const Lines& line) {
    const std::string value = lower_case(line.value());
    const double degrees = value == "true" ? 90 : value == "false" ? 0 : line.numbers<1>()[0];
    constexpr std::array turns{Rotation::none, Rotation::counterclockwise, Rotation::half, Rotation::clockwise};
    if (degrees < 0 || degrees > 270 || std::fmod(degrees, 90) != 0) {
        unsupported(concat("a rotation of ", cite(value), " degrees is not supported"));
    }
    return turns[static_cast<std::size_t>(degrees / 90)];
}

std::size_t count_pages(std::string_view text) {
    std::size_t count = 0;
    bool after_blank = true;
    for (Lines line(text); !line.at_end(); line.next()) {
        count += (after_blank && line.is_name()) || line.is_page() ? 1 : 0;
        after_blank = line.text().empty() || (after_blank && line.is_field());
    }
    return count;
}

class LibgdxReader {
public:
    LibgdxReader(Importer& importer, const File& file, std::string_view text)
        : importer_(importer), file_(file), line_(text), has_one_page_(count_pages(text) == 1) {}

    void read() try {
        while (!line_.at_end()) {
            if (line_.is_name()) {
                const int page = read_page();
                while (line_.is_name() && !line_.is_page()) {
                    read_region(page);
                }
            } else if (line_.is_field() && has_page_) {
                blamed_ = line_.number();
                corrupt(concat("a blank line ends a page, so the field ", cite(line_.key()), " belongs to nothing"));
            } else {
                line_.next();
            }
        }
    } catch (const Error& error) {
        throw error.at(concat("line ", blamed_));
    }

    /// Regions that share a name and have an index are one animation.
    void add_clips() {
        std::map<std::string_view, std::vector<std::pair<double, int>>> animations;
        for (int frame = 0; frame < importer_.frame_count(); ++frame) {
            if (indices_[frame] >= 0) {
                animations[importer_.frame_name(frame)].emplace_back(indices_[frame], frame);
            }
        }
        std::vector<int> others;
        for (int frame = 0; frame < importer_.frame_count(); ++frame) {
            if (const auto found = animations.find(importer_.frame_name(frame)); found == animations.end()) {
                others.push_back(frame);
            } else if (indices_[frame] < 0) {
                found->second.emplace_back(std::numeric_limits<double>::infinity(), frame);
            }
        }
        for (auto& [name, members] : animations) {
            std::ranges::sort(members);
            ClipDesc clip{.name = std::string(name)};
            std::vector<double> numbers;
            for (const auto& member : members) {
                clip.frames.push_back(member.second);
                numbers.push_back(member.first);
            }
            importer_.check_numbers(name, clip.frames, numbers);
            importer_.add_clip(std::move(clip));
        }
        importer_.add_numbered_clips(others);
    }

private:
    /// Calls `read_field(key)` for each field after the current name, and leaves any later fault to the name's line.
    template <class Read> void read_fields(Read read_field) {
        const int name_line = line_.number();
        const std::string_view name = line_.text();
        std::set<std::string_view> seen;
        for (line_.next(); line_.is_field(); line_.next()) {
            blamed_ = line_.number();
            if (!seen.insert(line_.key()).second) {
                corrupt(concat(cite(name), " has ", cite(line_.key()),
                               " twice; a region's name may be missing above, or look like a field"));
            }
            read_field(line_.key());
        }
        blamed_ = name_line;
    }

    int read_page() {
        PageDesc page{.named = line_.text(), .is_only = has_one_page_};
        read_fields([&](std::string_view key) {
            const std::string value = lower_case(line_.value());
            if (key == "size") {
                page.size = line_.pair();
            } else if (key == "pma") {
                page.premultiplied = value == "true";
            } else if (key == "scale") {
                importer_.info.scale = std::clamp(line_.numbers<1>()[0], 1.0 / 1024, 1024.0);
            } else if (key == "filter" && !has_page_ && !value.ends_with("nearest")) {
                importer_.sampling.filter = value.starts_with("mipmap") ? Filter::mipmap : Filter::linear;
            } else if (key == "xy" || key == "bounds") {
                corrupt(concat("a blank line starts a page, but ", cite(page.named), " is a region"));
            }
        });
        has_page_ = true;
        return importer_.add_page(file_, page);
    }

    void read_region(int page) {
        const std::string_view name = line_.text();
        Region region{.page = page};
        bool has_size = false;
        double index = -1;
        std::optional<std::array<double, 4>> split;
        read_fields([&](std::string_view key) {
            has_size = has_size || key == "size" || key == "bounds";
            if (key == "xy") {
                region.at = line_.pair();
            } else if (key == "size") {
                region.trimmed = line_.pair();
            } else if (key == "offset") {
                region.offset = line_.pair();
            } else if (key == "orig") {
                region.size = line_.pair();
            } else if (key == "bounds") {
                const auto [x, y, width, height] = line_.numbers<4>();
                region.at = {x, y};
                region.trimmed = {width, height};
            } else if (key == "offsets") {
                const auto [x, y, width, height] = line_.numbers<4>();
                region.offset = {x, y};
                region.size = {width, height};
            } else if (key == "rotate") {
                region.rotation = read_rotation(line_);
            } else if (key == "index") {
                index = line_.numbers<1>()[0];
            } else if (key == "split") {
                split = line_.numbers<4>();
            } else {
                importer_.warn(concat("the field ", cite(key), " was ignored"));
            }
        });
        if (!has_size) {
            corrupt(concat("region ", cite(name), " has neither 'bounds' nor 'size'"));
        }
        if (region.size && region.size->x == 0 && region.size->y == 0) {
            region.size.reset();
        }
        // The file's offset is from the bottom left.
        region.offset.y = region.size.value_or(region.trimmed).y - region.trimmed.y - region.offset.y;
        const int frame = importer_.add_region(name, region);
        if (split) {
            const auto [left, right, top, bottom] = *split;
            importer_.add_borders(frame, {left, top, right, bottom});
        }
        indices_.push_back(index);
    }

    Importer& importer_;
    const File& file_;
    Lines line_;
    bool has_one_page_;
    bool has_page_ = false;
    int blamed_ = 1;
    std::vector<double> indices_;
};

} // namespace

bool is_libgdx(std::string_view text) {
    constexpr std::array<std::string_view, 10> keys{"size",  "format", "filter", "repeat", "pma",
                                                    "scale", "xy",     "bounds", "index",  "rotate"};
    bool has_name = false;
    for (Lines line(text); !line.at_end() && line.number() < 1000; line.next()) {
        if (has_name && line.is_field()) {
            return std::ranges::count(keys, line.key()) > 0;
        }
        has_name = has_name || line.is_name();
    }
    return false;
}

void import_libgdx(Importer& importer, const File& file, std::string_view text) {
    importer.info.format = "libgdx";
    LibgdxReader reader(importer, file, text);
    reader.read();
    reader.add_clips();
}

} // namespace flipsheet::formats
