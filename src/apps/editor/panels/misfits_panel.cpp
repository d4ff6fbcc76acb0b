#include "apps/editor/panels/panels.hpp"

#include "core/concat.hpp"

namespace flipsheet::tool {

using namespace widgets;
using formats::Misfit;

namespace {

void source_buttons(Workspace& workspace) {
    const formats::SheetFile& desc = workspace.session.document().desc();
    for (int place = 0; place < std::ssize(desc.sources); ++place) {
        const IdScope scope(place);
        if (button(concat("Replace ", desc.sources[place].path, "...###source"), "Chooses another file for it.", true,
                   true)) {
            workspace.wanted_source = place;
        }
    }
    if (desc.is_cut() && button("Slice again", "Shows how the art is cut (G).", true, true)) {
        workspace.focus(Tab::slice, Field::none);
    }
    if (button("Plain import", "Forgets the file's choice of layers, its key colours and its palette.", true, true)) {
        workspace.edit_or_ask("The file's choice of layers, its key colours and its palette will be forgotten.",
                              [](Document& document) {
                                  document.edit("Plain import", [](formats::SheetFile& changed) {
                                      changed.import = {};
                                      changed.palette.reset();
                                  });
                              });
    }
}

/// Shows the frames that were guessed.
void guess_thumbnails(Workspace& workspace, const Misfit& misfit) {
    std::vector<Painter::Thumbnail> thumbnails;
    for (const formats::FrameRef& ref :
         std::span(misfit.frames).first(std::min<std::size_t>(misfit.frames.size(), 5))) {
        const int frame = ref.number_in(workspace.session.document().source()).value_or(0);
        if (!thumbnails.empty()) {
            ImGui::SameLine();
        }
        ImGui::Dummy({picture_side, picture_side});
        const Bounds area{vec(ImGui::GetItemRectMin()), vec(ImGui::GetItemRectMax())};
        ImGui::GetWindowDrawList()->AddRectFilled(im(area.low), im(area.high), raised, 4);
        thumbnails.push_back({frame, area, workspace.extents.of({&frame, 1})});
    }
    workspace.painter.add_thumbnails(workspace.session.sheet().atlas(), thumbnails);
}

void frame_buttons(Workspace& workspace, const Misfit& misfit) {
    Session& session = workspace.session;
    const bool is_guess = misfit.kind == Misfit::Kind::doubtful_frames;
    if (is_guess) {
        guess_thumbnails(workspace, misfit);
    }
    if (button("Use picked",
               concat("Pick ", misfit.frames.size(),
                      " on the sheet, in this order. They take the place of these, in "
                      "every clip and shape."),
               true, true)) {
        workspace.shows_sheet = true;
        workspace.later([&session, misfit] {
            if (session.edit([&](Document& document) { replace_frames(document, misfit, session.picked); })) {
                session.picked.clear();
            }
        });
    }
    if (is_guess && button("Keep", "These are the right frames.")) {
        workspace.edit([misfit](Document& document) { accept_frames(document, misfit); });
    }
    if (button("Leave out", "Takes them out of every clip and shape.")) {
        workspace.edit_or_ask("These frames will be taken out of every clip, and their shapes will go. So will a clip "
                              "that has no others.",
                              [misfit](Document& document) { leave_out_frames(document, misfit); });
    }
}

void entry_buttons(Workspace& workspace, const Misfit& misfit) {
    const Session& session = workspace.session;
    const auto change_clip = [&](auto change) {
        workspace.edit_file("Mend clip",
                            [=, place = misfit.place](formats::SheetFile& desc) { change(desc.clips.at(place)); });
    };
    const bool is_clip = misfit.list == formats::EntryList::clips;
    if (is_clip && !session.document().desc().clips[misfit.place].frames) {
        std::vector<std::string> names;
        std::ranges::transform(session.document().source().clips(), std::back_inserter(names), &Clip::name);
        if (const auto name = choice("##from", "", names, -1, "Take a clip of the art")) {
            change_clip([name](formats::ClipEntry& clip) { clip.from = *name; });
        }
    }
    if (is_clip && button("Use picked", "Gives the clip the frames that are picked on the sheet.",
                          !session.picked.empty(), true)) {
        change_clip([frames = refer_to(session.document().source(), session.picked)](formats::ClipEntry& clip) {
            clip.frames = frames;
            clip.from.clear();
        });
    }
    if (button("Delete it", "Takes it out of the sheet file.", true, !is_clip)) {
        workspace.edit_or_ask("It will be taken out of the sheet file, with all that it says.",
                              [misfit](Document& document) { remove_entry(document, misfit); });
    }
}

void misfit_row(Workspace& workspace, const Misfit& misfit) {
    ImGui::Separator();
    paragraph(misfit.error.what(), misfit.kind == Misfit::Kind::doubtful_frames ? gold : red);
    if (misfit.kind == Misfit::Kind::source) {
        source_buttons(workspace);
    } else if (misfit.kind != Misfit::Kind::entry) {
        frame_buttons(workspace, misfit);
    } else if (misfit.list != formats::EntryList::none) {
        entry_buttons(workspace, misfit);
    }
    ImGui::Spacing();
}

} // namespace

void misfits_panel(Workspace& workspace) {
    constexpr std::size_t most = 50; // Of each kind.
    const Document& document = workspace.session.document();
    ImGui::BeginChild("misfits");
    if (const std::span<const Misfit> misfits = document.misfits(); !misfits.empty()) {
        paragraph(concat("To mend (", misfits.size(), ")"), bright);
        paragraph("These do not fit the art as it is now. The file keeps them until you decide.");
        for (int row = 0; row < static_cast<int>(std::min(misfits.size(), most)); ++row) {
            const IdScope scope(row);
            misfit_row(workspace, misfits[row]);
        }
    }
    if (const std::span<const std::string> notes = document.followed(); !notes.empty()) {
        document.misfits().empty() ? paragraph("Followed", bright) : heading("Followed");
        for (const std::string& note : notes.first(std::min(notes.size(), most))) {
            paragraph(note);
        }
        if (button("Got it", "Saving (Ctrl+S) writes the new numbers to the sheet file.", true, true)) {
            workspace.edit(&Document::forget_followed);
        }
    }
    ImGui::EndChild();
}

} // namespace flipsheet::tool
