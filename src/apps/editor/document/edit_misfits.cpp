#include "apps/editor/document/edits.hpp"

#include "core/concat.hpp"

namespace flipsheet::tool {

using formats::EntryList;
using formats::FrameRef;
using formats::Misfit;
using formats::SheetFile;

namespace {

void end_doubt(SheetFile& desc, const Misfit& misfit, const Sheet& source) {
    for (const FrameRef& ref : misfit.frames) {
        if (const std::optional<int> frame = ref.number_in(source); frame && desc.art) {
            desc.art->in_doubt.erase(*frame);
        }
    }
}

} // namespace

void replace_frames(Document& document, const Misfit& misfit, const FrameList& frames) {
    if (frames.size() != misfit.frames.size()) {
        throw Error(ErrorCode::invalid_argument, concat("pick ", misfit.frames.size(), " frames on the sheet first"));
    }
    const std::vector<FrameRef> others = refer_to(document.source(), frames);
    document.edit("Replace frames", [&](SheetFile& desc) {
        formats::for_each_with_frames(desc, [&](EntryList, auto& entry) {
            for (FrameRef& ref : *entry.frames) {
                const auto found = std::ranges::find(misfit.frames, ref.frame, &FrameRef::frame);
                ref = found != misfit.frames.end() ? others[found - misfit.frames.begin()] : ref;
            }
        });
        end_doubt(desc, misfit, document.source());
    });
}

void accept_frames(Document& document, const Misfit& misfit) {
    document.edit("Keep frames", [&](SheetFile& desc) { end_doubt(desc, misfit, document.source()); });
}

void leave_out_frames(Document& document, const Misfit& misfit) {
    const auto goes = [&](const FrameRef& ref) {
        return std::ranges::count(misfit.frames, ref.frame, &FrameRef::frame) > 0;
    };
    document.edit("Leave out frames", [&](SheetFile& desc) {
        formats::for_each_with_frames(desc, [&]<class Entry>(EntryList, Entry& entry) {
            if constexpr (std::is_same_v<Entry, formats::ClipEntry>) {
                formats::leave_out(entry, goes);
            } else {
                std::erase_if(*entry.frames, goes);
            }
        });
        formats::for_each_list(desc, [](EntryList, auto& entries) {
            if constexpr (requires { entries[0].frames; }) {
                std::erase_if(entries, [](const auto& entry) { return entry.frames && entry.frames->empty(); });
            }
        });
    });
}

void remove_entry(Document& document, const Misfit& misfit) {
    document.edit("Delete", [&](SheetFile& desc) {
        formats::for_each_list(desc, [&](EntryList list, auto& entries) {
            if (list == misfit.list) {
                entries.erase(entries.begin() + static_cast<std::ptrdiff_t>(misfit.place));
            }
        });
    });
}

} // namespace flipsheet::tool
