#pragma once

#include "import/sheet_file/sheet_file.hpp"

namespace flipsheet::tool {

/// One state of a sheet file, and all that follows from it and from its art.
struct Version {
    formats::SheetFile desc; ///< It refers to the art as that is now.
    std::string work;        ///< Equal for versions in which the user has done the same.
    Sheet uncut;             ///< A blank, if the source cannot be loaded.
    Sheet source;            ///< That, cut into frames if it can be.
    Sheet sheet;             ///< That, with all that fits it.
    std::shared_ptr<const ArtPrints> prints{};
    std::vector<formats::Misfit> misfits{};
    std::vector<std::string> followed{}; ///< What had to follow its frames to this art.
    bool is_loaded = true;

    /// Null unless the source cannot be loaded or cut. No other misfit is then looked for.
    [[nodiscard]] const Error* failure() const {
        return !misfits.empty() && misfits[0].kind == formats::Misfit::Kind::source ? &misfits[0].error : nullptr;
    }
};

/// See `Version::work`.
std::string work_of(const formats::SheetFile& desc);
/// Whether two descriptions give the same frames of the same files.
bool have_same_frames(const formats::SheetFile& a, const formats::SheetFile& b);

/// Makes the version of a sheet file that lies at `file`, however far its art has changed. It takes what it can from an
/// `earlier` one, in place of reading files. Throws `Error` only at a limit.
Version build_version(formats::SheetFile desc, const std::filesystem::path& file, const Limits& limits,
                      const Version* earlier = nullptr);

} // namespace flipsheet::tool
