// Making what a sheet file says of frames hold for art that has changed since it was saved.

#include "core/concat.hpp"
#include "import/sheet_file/sheet_file.hpp"

namespace flipsheet::formats {
namespace {

/// For each index of a clip, the index that its frame has now; nothing if that has gone.
using IndexMap = std::vector<std::optional<int>>;

bool uses_indices(const ClipEntry& clip) {
    return clip.loop || clip.markers || clip.windows || clip.durations_ms.size() > 1;
}

/// Where the indices of `range` are among `count` new ones. If all have gone, it is the next that has not.
IndexRange followed(IndexRange range, const IndexMap& indices, int count) {
    if (range.first < 0 || range.last < range.first || range.last >= std::ssize(indices)) {
        return range;
    }
    std::optional<IndexRange> now;
    for (int index = range.first; index < std::ssize(indices) && (index <= range.last || !now); ++index) {
        if (const std::optional<int> to = indices[index]) {
            now = IndexRange{std::min(now ? now->first : *to, *to), std::max(now ? now->last : *to, *to)};
        }
    }
    return now.value_or(IndexRange{count - 1, count - 1});
}

/// `durations_ms` is for each new index, where no old one comes to it. An index that was out of range stays so.
void reindex(ClipEntry& clip, const IndexMap& indices, std::vector<double> durations_ms) {
    const auto follow = [&](IndexRange range) {
        return followed(range, indices, static_cast<int>(durations_ms.size()));
    };
    clip.loop = clip.loop ? std::optional(follow(*clip.loop)) : std::nullopt;
    for (Marker& marker : clip.markers ? std::span(*clip.markers) : std::span<Marker>()) {
        marker.index = follow({marker.index, marker.index}).first;
    }
    for (Window& window : clip.windows ? std::span(*clip.windows) : std::span<Window>()) {
        window.range = follow(window.range);
    }
    if (clip.durations_ms.size() > 1 && clip.durations_ms.size() == indices.size()) {
        for (std::size_t index = 0; index < indices.size(); ++index) {
            if (indices[index]) {
                durations_ms[*indices[index]] = clip.durations_ms[index];
            }
        }
        clip.durations_ms = std::move(durations_ms);
    }
}

class ArtFollower {
public:
    ArtFollower(const SheetFile& desc, const Sheet& source, std::shared_ptr<const ArtPrints> prints)
        : desc_(desc), source_(source), old_(desc.art.value_or(ArtRecord{prints})), record_{std::move(prints)},
          match_(match_art(*old_.prints, *record_.prints)) {}

    void follow_frames(EntryList list, auto& entry) {
        std::vector<std::string> moves;
        for (FrameRef& ref : *entry.frames) {
            const FrameRef before = ref;
            if (follow(ref); ref.frame != before.frame && ref.number_in(source_)) {
                moves.push_back(concat(before.text(), " is now ", ref.text()));
            }
        }
        if (!moves.empty()) {
            notes_.push_back(concat(desc_.place(entry.line), title_of(list, entry.name),
                                    " has followed its frames in the changed art: ", listed_briefly(moves)));
        }
    }

    /// For a clip that has the frames of one of the source's.
    void follow_indices(ClipEntry& entry) {
        const Clip* const clip = source_.find_clip(entry.source_name());
        if (clip == nullptr || !uses_indices(entry)) {
            return;
        }
        record_.clips[clip->name()] = clip->desc().frames;
        const auto old = old_.clips.find(clip->name());
        if (old == old_.clips.end()) {
            return;
        }
        const IndexMap indices = indices_in(clip->desc().frames, old->second);
        std::vector<double> durations_ms;
        for (const Time duration : clip->desc().durations) {
            durations_ms.push_back(std::chrono::duration<double, std::milli>(duration).count());
        }
        const auto indices_of = [](const ClipEntry& it) {
            return std::tuple(it.loop, it.markers, it.windows, it.durations_ms);
        };
        const auto before = indices_of(entry);
        reindex(entry, indices, std::move(durations_ms));
        const bool is_unsure =
            std::ranges::count(indices, std::optional<int>()) > 0 ||
            std::ranges::any_of(old->second, [&](int frame) { return match_.guessed.contains(frame); });
        if (before != indices_of(entry) || is_unsure) {
            notes_.push_back(concat(desc_.place(entry.line), "the markers, windows and times of ",
                                    title_of(EntryList::clips, entry.name),
                                    " have followed its frames in the changed art",
                                    is_unsure ? "; some of those have gone or are in doubt, so check them" : ""));
        }
    }

    std::vector<std::string> finish(SheetFile& desc) && {
        desc.art = std::move(record_);
        return std::move(notes_);
    }

private:
    /// A frame that a clip shows several times is followed copy by copy.
    [[nodiscard]] IndexMap indices_in(const std::vector<int>& frames, const std::vector<int>& old_frames) const {
        std::multimap<std::uint32_t, int> free;
        for (int index = 0; index < std::ssize(frames); ++index) {
            free.emplace(frames[index], index);
        }
        IndexMap indices;
        for (const int old : old_frames) {
            const std::uint32_t frame = match_.frames[old];
            const auto found = free.lower_bound(frame);
            indices.push_back(found != free.end() && found->first == frame ? std::optional(free.extract(found).mapped())
                                                                           : std::nullopt);
        }
        return indices;
    }

    /// Nothing if the old art had no such frame.
    std::optional<std::uint32_t> old_number_of(const FrameRef& ref) {
        const std::vector<std::string>& names = old_.prints->names;
        if (const int* number = std::get_if<int>(&ref.frame)) {
            return *number >= 0 && *number < std::ssize(names) ? std::optional(*number) : std::nullopt;
        }
        for (std::uint32_t frame = old_numbers_.empty() ? 0 : no_frame; frame < names.size(); ++frame) {
            old_numbers_.emplace(names[frame], frame);
        }
        const auto found = old_numbers_.find(std::get<std::string>(ref.frame));
        return found != old_numbers_.end() ? std::optional(found->second) : std::nullopt;
    }

    /// A name stays a name, if the frame has one of its own.
    void point_to(std::uint32_t frame, FrameRef& ref) const {
        const std::string& name = source_.frame_names()[frame];
        const bool by_name = std::holds_alternative<std::string>(ref.frame) &&
                             source_.find_frame(name) == static_cast<int>(frame) &&
                             (name != concat(frame) || ref.frame == decltype(ref.frame)(name));
        ref.frame = by_name ? decltype(ref.frame)(name) : static_cast<int>(frame);
    }

    void lose(std::uint32_t old, FrameRef& ref) {
        std::string name = concat(old_.prints->names[old], " (lost)");
        while (old_.lost.contains(name) || source_.find_frame(name) ||
               lost_numbers_.try_emplace(name, old).first->second != old) {
            name += "+";
        }
        record_.lost[name] = old_.prints->frames[old];
        ref.frame = name;
    }

    /// A frame that was lost before returns if the art has its very picture as a new frame.
    void look_for_lost(FrameRef& ref) {
        const auto* name = std::get_if<std::string>(&ref.frame);
        const auto lost = name != nullptr ? old_.lost.find(*name) : old_.lost.end();
        if (lost == old_.lost.end()) {
            return;
        }
        if (!new_pictures_) {
            std::set<std::uint32_t> known;
            for (std::size_t old = 0; old < match_.frames.size(); ++old) {
                const std::uint32_t frame = match_.frames[old];
                if (frame != no_frame && record_.prints->frames[frame] == old_.prints->frames[old]) {
                    known.insert(frame);
                }
            }
            new_pictures_.emplace();
            for (std::uint32_t frame = 0; frame < record_.prints->frames.size(); ++frame) {
                if (!known.contains(frame)) {
                    new_pictures_->emplace(record_.prints->frames[frame].pixels, frame);
                }
            }
        }
        if (const auto found = new_pictures_->find(lost->second.pixels); found != new_pictures_->end()) {
            point_to(found->second, ref);
        } else {
            record_.lost.insert(*lost);
        }
    }

    void follow(FrameRef& ref) {
        const std::optional<std::uint32_t> old = old_number_of(ref);
        if (!old) {
            look_for_lost(ref);
        } else if (const std::uint32_t frame = match_.frames[*old]; frame == no_frame) {
            lose(*old, ref);
        } else {
            point_to(frame, ref);
            if (match_.guessed.contains(*old) || old_.in_doubt.contains(static_cast<int>(*old))) {
                record_.in_doubt.insert(static_cast<int>(frame));
            }
        }
    }

    const SheetFile& desc_;
    const Sheet& source_;
    ArtRecord old_;
    ArtRecord record_;
    ArtMatch match_;
    std::map<std::string_view, std::uint32_t> old_numbers_;
    std::map<std::string, std::uint32_t> lost_numbers_; ///< The old frame that each new name is for.
    std::optional<std::map<std::uint32_t, std::uint32_t>>
        new_pictures_; ///< The frames that are not an old one unchanged, by hash.
    std::vector<std::string> notes_;
};

} // namespace

std::string listed_briefly(std::span<const std::string> texts) {
    constexpr std::size_t most = 8;
    std::string all;
    for (const std::string& text : texts.first(std::min(texts.size(), most))) {
        all += concat(all.empty() ? "" : ", ", text);
    }
    return texts.size() > most ? concat(all, " and ", texts.size() - most, " more") : all;
}

std::vector<std::string> follow_art(SheetFile& desc, const Sheet& source, std::shared_ptr<const ArtPrints> prints) {
    ArtFollower follower(desc, source, std::move(prints));
    for_each_with_frames(desc, [&](EntryList list, auto& entry) { follower.follow_frames(list, entry); });
    for (ClipEntry& clip : desc.clips) {
        if (!clip.frames) {
            follower.follow_indices(clip);
        }
    }
    return std::move(follower).finish(desc);
}

void leave_out(ClipEntry& clip, const std::function<bool(const FrameRef&)>& goes) {
    IndexMap indices;
    int kept = 0;
    for (const FrameRef& ref : *clip.frames) {
        indices.push_back(goes(ref) ? std::nullopt : std::optional(kept++));
    }
    std::erase_if(*clip.frames, goes);
    reindex(clip, indices, std::vector<double>(clip.frames->size()));
}

} // namespace flipsheet::formats
