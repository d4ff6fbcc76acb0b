#include "scene/playback/shared_frames.hpp"

namespace flipsheet {

const Clip* SharedFrames::find_clip(const ResolvedClip& leading, NameId prefix, SheetIndex sheet) {
    const ContentRegistry& content = animation_.content;
    Match& match =
        matches_[(leading.index + static_cast<std::size_t>(prefix) * 37 + std::size_t{sheet} * 17) % matches_.size()];
    if (match.revision != content.revision() || match.leading_clip != leading.index || match.prefix != prefix ||
        match.sheet != sheet) {
        name_.assign(content.names().text(prefix)).append(leading.clip().name());
        match = {content.revision(), leading.index, prefix, sheet, content.sheets()[sheet].sheet.find_clip(name_)};
    }
    return match.clip;
}

std::uint32_t SharedFrames::frame_for(const SpriteStore& store, Location child, Location source) {
    FLIPSHEET_ASSERT(&store == &animation_.store());
    if (store.has(source, flag::animated)) {
        const Playback playback = animation_.read(source);
        const ResolvedClip leading = animation_.resolve(source, playback.clip);
        if (const Clip* own = find_clip(leading, store.get(column::link_names, child).clip_prefix,
                                        store.cell(column::sheet, child))) {
            const ClipTimeline& timeline = ClipTimeline::of(leading.clip());
            const auto index =
                static_cast<std::uint64_t>(timeline.steps[timeline.locate(playback.playhead).step].index);
            const std::vector<int>& frames = ClipTimeline::of(*own).desc.frames;
            return static_cast<std::uint32_t>(frames[static_cast<std::size_t>(
                frames.size() == timeline.desc.frames.size() ? index
                                                             : index * frames.size() / timeline.desc.frames.size())]);
        }
    }
    const std::uint32_t number = store.cell(column::frame, source);
    return number < store.art(child).frames.size() ? number : 0;
}

} // namespace flipsheet
