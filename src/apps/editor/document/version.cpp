#include "apps/editor/document/version.hpp"

#include "apps/editor/document/sheet_file_text.hpp"
#include "core/concat.hpp"

namespace flipsheet::tool {

using formats::SheetFile;

namespace {

/// Equal for descriptions to which `load_source` gives the same.
std::string source_key(const SheetFile& desc) {
    SheetFile key{.source_is_list = desc.source_is_list,
                  .import = desc.import,
                  .frame_ms = desc.frame_ms,
                  .palette = desc.palette};
    for (const formats::SourceEntry& source : desc.sources) {
        key.sources.push_back({source.path});
    }
    return concat(desc.is_cut(), sheet_file_text(key));
}

std::string slicing_key(const SheetFile& desc) {
    return sheet_file_text({.sources = desc.sources, .source_is_list = true, .grid = desc.grid, .rects = desc.rects});
}

Sheet blank_sheet() { return Sheet(Atlas({{1, 1, {transparent}}}, {{.rect = {0, 0, 1, 1}, .size = {1, 1}}})); }

/// A file that says nothing of any one frame needs no record of them.
bool needs_record(const SheetFile& desc) {
    bool lists_frames = false;
    formats::for_each_with_frames(desc, [&](formats::EntryList, const auto&) { lists_frames = true; });
    return lists_frames || !desc.art->clips.empty();
}

void load_frames(Version& version, const std::filesystem::path& file, const LoadOptions& options,
                 const Version* earlier) {
    const SheetFile& desc = version.desc;
    const bool has_art = earlier != nullptr && earlier->is_loaded && source_key(earlier->desc) == source_key(desc);
    version.source = version.uncut = has_art ? earlier->uncut : formats::load_source(desc, file, options);
    version.is_loaded = true;
    if (has_art && earlier->prints && slicing_key(earlier->desc) == slicing_key(desc)) {
        version.source = earlier->source;
        version.prints = earlier->prints;
    } else {
        version.source = formats::cut_source(desc, version.uncut, options);
        version.prints = std::make_shared<ArtPrints>(prints_of(version.source, options.limits));
    }
}

} // namespace

std::string work_of(const SheetFile& desc) {
    std::string work = sheet_file_text(desc);
    for (const int frame : desc.art ? desc.art->in_doubt : std::set<int>()) {
        work += concat(frame, "?");
    }
    return work;
}

bool have_same_frames(const SheetFile& a, const SheetFile& b) {
    return source_key(a) == source_key(b) && slicing_key(a) == slicing_key(b);
}

Version build_version(SheetFile desc, const std::filesystem::path& file, const Limits& limits, const Version* earlier) {
    const LoadOptions options{.limits = limits};
    desc.has_lines = false;
    Version version{std::move(desc), "", blank_sheet(), blank_sheet(), blank_sheet()};
    try {
        version.is_loaded = false;
        load_frames(version, file, options, earlier);
    } catch (const Error& error) {
        version.misfits.push_back({formats::Misfit::Kind::source, error});
        version.sheet = version.source;
    }
    if (version.prints) {
        version.followed = formats::follow_art(version.desc, version.source, version.prints);
        version.sheet = formats::build_sheet(version.desc, version.source, options, &version.misfits);
        version.desc.art = needs_record(version.desc) ? version.desc.art : std::nullopt;
    }
    version.work = work_of(version.desc);
    return version;
}

} // namespace flipsheet::tool
