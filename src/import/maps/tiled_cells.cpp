#include "import/maps/tiled.hpp"
#include "import/maps/unpack.hpp"
#include "import/parse/xml.hpp"

#include <charconv>

namespace flipsheet::formats::tiled {
namespace {

/// Takes the gids of a range of cells, row by row, and refuses the first one too many.
class CellWriter {
public:
    CellWriter(CellGrid<Tile>& cells, const Rect& range, const Tilesets& tilesets, const GidTable& gids)
        : cells_(cells), range_(range), tilesets_(tilesets), gids_(gids) {}

    void add(std::uint32_t gid) {
        if (rows_ == range_.height || range_.width == 0) {
            corrupt(concat("there are more tiles than the ", range_.width, "x", range_.height, " cells"));
        }
        if (gid != last_gid_) {
            last_tile_ = tilesets_.tile(gids_, gid);
            last_gid_ = gid;
        }
        row_.push_back(last_tile_);
        if (std::ssize(row_) == range_.width) {
            cells_.set_row({range_.x, range_.y + rows_++}, row_);
            row_.clear();
        }
    }

    void add_bytes(std::string_view bytes) {
        for (const char byte : bytes) {
            gid_ = gid_ >> 8U | std::uint32_t{static_cast<std::uint8_t>(byte)} << 24U;
            if (++bytes_ % 4 == 0) {
                add(gid_);
            }
        }
    }

    void add_csv(std::string_view text) {
        for (text = trim(text); !text.empty();) {
            const std::size_t comma = std::min(text.find(','), text.size());
            const std::string_view digits = trim(text.substr(0, comma));
            std::uint32_t gid = 0;
            const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), gid);
            if (failure != std::errc() || end != digits.data() + digits.size()) {
                corrupt(concat(cite(digits), ", in column ", row_.size(), " of row ", rows_,
                               ", is not the number of a tile"));
            }
            add(gid);
            text.remove_prefix(std::min(comma + 1, text.size()));
        }
    }

    void finish() const {
        if (rows_ < range_.height && range_.width > 0) {
            corrupt(concat("there are only ", area_of({range_.width, rows_}) + row_.size(), " tiles for the ",
                           range_.width, "x", range_.height, " cells"));
        }
        if (bytes_ % 4 != 0) {
            corrupt("the data ends within a tile");
        }
    }

private:
    CellGrid<Tile>& cells_;
    Rect range_;
    const Tilesets& tilesets_;
    const GidTable& gids_;
    std::vector<Tile> row_;
    int rows_ = 0;
    std::uint32_t last_gid_ = 0;
    Tile last_tile_;
    std::uint32_t gid_ = 0; ///< The last four bytes.
    std::uint32_t bytes_ = 0;
};

/// `packing` says how the data is encoded, and `holder`, which is a chunk or the same, has the data.
void read_range(const MapDocument& in, const Value& packing, const Value& holder, CellWriter& writer) {
    const Value data = holder[in.is_xml ? xml_text : "data"];
    const bool is_base64 = choice(packing["encoding"], {"csv", "base64"}) == 1;
    if (in.is_xml ? !packing["encoding"] : data.kind() != Kind::string) {
        for (const Value cell : in.is_xml ? holder : data) {
            if (!in.is_xml || cell.key() == "tile") {
                const std::uint32_t gid = read_gid(in.is_xml ? cell["gid"] : cell);
                cell.blame([&] { writer.add(gid); });
            }
        }
    } else if (const std::string_view text = data.string_or(""); is_base64) {
        const std::string_view compression = packing["compression"].string_or("");
        holder.blame([&] {
            decompress(decode_base64(text), compression, [&](std::string_view bytes) { writer.add_bytes(bytes); });
        });
    } else {
        holder.blame([&] { writer.add_csv(text); });
    }
    holder.blame([&] { writer.finish(); });
}

} // namespace

CellGrid<Tile> read_cells(MapImporter& maps, const MapDocument& in, const Value& layer, const Tilesets& tilesets,
                          const GidTable& gids) {
    CellGrid<Tile> cells;
    const Value packing = in.is_xml ? layer["data"] : layer;
    const auto read = [&](const Value& holder, const Rect& range) {
        holder.blame([&] { maps.spend_cells(range); });
        CellWriter writer(cells, range, tilesets, gids);
        read_range(in, packing, holder, writer);
    };
    const std::vector<Value> chunks = items(in, packing, "chunks", "chunk");
    for (const Value& chunk : chunks) {
        read(chunk, {chunk["x"].integer(), chunk["y"].integer(), chunk["width"].integer(), chunk["height"].integer()});
    }
    const Value root = in.tree.root();
    const bool has_data = in.is_xml ? packing[xml_text] || packing["tile"] : static_cast<bool>(layer["data"]);
    if (chunks.empty() && (has_data || !root["infinite"].boolean_or(false))) {
        const auto side = [&](std::string_view key) { return (layer[key] ? layer : root)[key].integer(); };
        read(packing, {0, 0, side("width"), side("height")});
    }
    return cells;
}

} // namespace flipsheet::formats::tiled
