// Laying what a sheet file says over its source.

#include "import/importer.hpp"
#include "import/sheet_file/sheet_file.hpp"
#include "sheet/baked_effect.hpp"

namespace flipsheet::formats {
namespace {

class SheetBuilder {
public:
    SheetBuilder(const SheetFile& desc, const Sheet& source, const LoadOptions& host, std::vector<Misfit>* misfits)
        : desc_(desc), source_(source), misfits_(misfits), budget_(host), sheet_(source.bare(source.atlas())) {}

    Sheet build() && {
        place_pivots();
        add_clips();
        add_shapes();
        add_effects();
        add_facings_and_machines();
        std::ranges::copy(budget_.info.warnings, std::back_inserter(sheet_.info.warnings));
        return std::move(sheet_);
    }

private:
    [[noreturn]] void refuse(int line, const std::string& cause) const {
        throw Error(ErrorCode::unknown_name, desc_.place(line) + cause);
    }

    /// Says which entry a misfit is for. It is none for what the source itself gives.
    template <class Entry> [[nodiscard]] Misfit misfit_of(const Entry& entry, Misfit::Kind kind, Error error) const {
        Misfit misfit{kind, std::move(error)};
        for_each_list(desc_, [&]<class Other>(EntryList list, const std::vector<Other>& entries) {
            if constexpr (std::is_same_v<Other, Entry>) {
                const std::less<const Entry*> before;
                if (!before(&entry, entries.data()) && before(&entry, entries.data() + entries.size())) {
                    misfit.list = list;
                    misfit.place = static_cast<std::size_t>(&entry - entries.data());
                }
            }
        });
        return misfit;
    }

    /// Calls `use()` for an entry. If misfits are listed, its failure is one.
    void fit(const auto& entry, auto use) {
        try {
            use();
        } catch (const Error& error) {
            if (misfits_ == nullptr || error.code() == ErrorCode::over_limit) {
                throw;
            }
            misfits_->push_back(misfit_of(entry, Misfit::Kind::entry, error));
        }
    }

    void add_at(int line, const auto& entry, auto add) {
        fit(entry, [&] { desc_.at_line(line, add); });
    }

    /// Does nothing if there are no frames.
    void report(const auto& entry, Misfit::Kind kind, std::vector<FrameRef> frames, std::string_view cause) {
        std::set<decltype(FrameRef::frame)> seen;
        std::erase_if(frames, [&seen](const FrameRef& ref) { return !seen.insert(ref.frame).second; });
        if (frames.empty()) {
            return;
        }
        std::vector<std::string> texts;
        std::ranges::transform(frames, std::back_inserter(texts), &FrameRef::text);
        Misfit misfit = misfit_of(entry, kind, Error(ErrorCode::unknown_name, ""));
        misfit.error = Error(ErrorCode::unknown_name, concat(desc_.place(entry.line), title_of(misfit.list, entry.name),
                                                             cause, listed_briefly(texts)));
        misfit.frames = std::move(frames);
        misfits_ != nullptr ? misfits_->push_back(std::move(misfit)) : budget_.warn(misfit.error.what());
    }

    [[noreturn]] void refuse_frame(const FrameRef& ref) const {
        const auto* name = std::get_if<std::string>(&ref.frame);
        refuse(ref.line, name != nullptr ? concat("there is no frame ", cite(*name),
                                                  " in the source, whose frames have names such as ",
                                                  cite(source_.frame_names().front()))
                                         : concat("there is no frame ", ref.text(), " in the source, which has 0 to ",
                                                  source_.frame_count() - 1));
    }

    /// All frames, if it lists none. Those that are missing are left out, if that is no error.
    template <class Entry> std::vector<int> frames_of(const Entry& entry) {
        desc_.at_line(entry.line, [&] {
            budget_.spend_entries(entry.frames ? entry.frames->size() : source_.frame_names().size(), entry.name);
        });
        if (!entry.frames) {
            return frames_in({0, source_.frame_count() - 1});
        }
        std::vector<int> frames;
        std::vector<FrameRef> missing;
        std::vector<FrameRef> doubtful;
        for (const FrameRef& ref : *entry.frames) {
            const auto* name = std::get_if<std::string>(&ref.frame);
            if (const std::optional<int> frame = ref.number_in(source_)) {
                frames.push_back(*frame);
                if (desc_.art && desc_.art->in_doubt.contains(*frame)) {
                    doubtful.push_back(ref);
                }
            } else if (misfits_ != nullptr || (name != nullptr && desc_.art && desc_.art->lost.contains(*name))) {
                missing.push_back(ref);
            } else {
                refuse_frame(ref);
            }
        }
        report(entry, Misfit::Kind::missing_frames, std::move(missing),
               " is without frames that the art no longer has: ");
        report(entry, Misfit::Kind::doubtful_frames, std::move(doubtful),
               " has frames that are in doubt, since the art was both painted and rearranged there: ");
        return frames;
    }

    void place_pivots() {
        const Sampling own = source_.atlas().sampling();
        const bool soft = desc_.soft_edges.value_or(own.edge == Edge::soft);
        sheet_.set_sampling({desc_.filter.value_or(own.filter), soft ? Edge::soft : Edge::clamp});
        std::set<int> given(source_.info.frames_with_pivots.begin(), source_.info.frames_with_pivots.end());
        if (desc_.pivot) {
            sheet_.set_pivot(*desc_.pivot);
            std::ranges::copy(frames_in({0, source_.frame_count() - 1}), std::inserter(given, given.end()));
        }
        std::vector<Frame> frames(sheet_.atlas().frames().begin(), sheet_.atlas().frames().end());
        for (const ShapeEntry<Vec2>& entry : desc_.pivots) {
            for (const int frame : frames_of(entry)) {
                frames[frame].pivot = entry.shape.value_or(sheet_.atlas().frames()[frame].pivot);
                given.insert(frame);
            }
        }
        if (!desc_.pivots.empty()) {
            sheet_ = sheet_.bare(sheet_.atlas().with_frames(std::move(frames)));
        }
        sheet_.info.frames_with_pivots = {given.begin(), given.end()};
    }

    ClipDesc base_of(const ClipEntry& entry) {
        if (entry.frames) {
            if (!entry.from.empty() && source_.find_clip(entry.from) == nullptr) {
                budget_.warn(
                    concat(desc_.place(entry.line), "the source has no clip ", cite(entry.from), " to replace"));
            }
            return {.frames = frames_of(entry), .durations = {desc_.frame_duration(budget_.options)}};
        }
        return desc_.at_line(entry.line, [&] {
            ClipDesc base =
                at_place(concat("clip ", cite(entry.name), " has no 'frames', so it must come from the source"),
                         [&] { return source_.clip(entry.source_name()).desc(); });
            budget_.spend_entries(base.frames.size() + base.markers.size() + base.windows.size());
            return base;
        });
    }

    void add_clip(const ClipEntry& given) {
        fit(given, [&] {
            ClipDesc base = base_of(given);
            if (!given.frames || base.frames.size() == given.frames->size()) {
                return add_changed(std::move(base), given);
            }
            if (!base.frames.empty()) {
                ClipEntry rest = given;
                leave_out(rest, [this](const FrameRef& ref) { return !ref.number_in(source_); });
                add_changed(std::move(base), rest);
            } else if (misfits_ == nullptr) {
                refuse(given.line, concat("the art no longer has any frame of clip ", cite(given.name),
                                          "; open the file in the editor to give it others"));
            }
        });
    }

    void add_changed(ClipDesc clip, const ClipEntry& entry) {
        clip.name = entry.name;
        if (entry.fps > 0 || !entry.durations_ms.empty()) {
            clip.fps = entry.fps;
            clip.durations.clear();
        }
        for (const double ms : entry.durations_ms) {
            clip.durations.push_back(to_time(std::chrono::duration<double, std::milli>(ms)));
        }
        clip.direction = entry.direction.value_or(clip.direction);
        clip.repeat = entry.repeat.value_or(clip.repeat);
        clip.loop = entry.loop ? entry.loop : clip.loop;
        clip.markers = entry.markers.value_or(clip.markers);
        clip.windows = entry.windows.value_or(clip.windows);
        desc_.at_line(entry.line, [&] { sheet_.add_clip(std::move(clip)); });
    }

    /// The source's clips keep their places. The file's take, in its order, those of the clips that they replace.
    void add_clips() {
        std::set<std::string_view> replaced;
        for (const ClipEntry& entry : desc_.clips) {
            replaced.insert({entry.name, entry.source_name()});
        }
        std::set<std::string_view> removed;
        for (const Lined<std::string>& name : desc_.removed_clips) {
            removed.insert(name);
            if (source_.find_clip(name) == nullptr) {
                budget_.warn(concat(desc_.place(name.line), "the source has no clip ", cite(name), " to remove"));
            }
        }
        // An image's only clip stands in for real ones.
        if (!desc_.clips.empty() && (source_.info.format == "grid" || source_.info.format == "image")) {
            removed.insert("default");
        }
        auto next = desc_.clips.begin();
        for (const Clip& clip : source_.clips()) {
            if (replaced.contains(clip.name()) && next != desc_.clips.end()) {
                add_clip(*next++);
            } else if (!replaced.contains(clip.name()) && !removed.contains(clip.name())) {
                sheet_.add_clip(clip.desc());
            }
        }
        std::for_each(next, desc_.clips.end(), [&](const ClipEntry& entry) { add_clip(entry); });
    }

    /// The source's shapes, changed by the entries. `make` turns an entry's value into the shape of a frame.
    template <class Shape, class Given, class Make>
    void add_all(Shapes<Shape> shapes, const std::vector<ShapeEntry<Given>>& entries, Make make, auto set) {
        for (const ShapeEntry<Given>& entry : entries) {
            std::map<int, Shape>& by_frame = shapes[entry.name];
            fit(entry, [&] {
                for (const int frame : frames_of(entry)) {
                    if (entry.shape) {
                        by_frame[frame] = desc_.at_line(entry.line, [&] { return make(*entry.shape, frame); });
                    } else {
                        by_frame.erase(frame);
                    }
                }
            });
        }
        for (const auto& [name, by_frame] : shapes) {
            for (const auto& [frame, shape] : by_frame) {
                (sheet_.*set)(name, frame, shape);
            }
        }
    }

    void add_shapes() {
        const auto as_given = [](const auto& shape, int /*frame*/) { return shape; };
        add_all(source_.boxes(), desc_.boxes, as_given, &Sheet::set_box);
        add_all(source_.sockets(), desc_.sockets, as_given, &Sheet::set_socket);
        const auto within = [&](const Borders& borders, int frame) {
            const Size size = source_.atlas().frames()[frame].size;
            const auto [left, top, right, bottom] = borders;
            if (left + right > size.width || top + bottom > size.height) {
                throw Error(ErrorCode::invalid_argument, concat("the borders do not fit in frame ", frame,
                                                                ", which is ", size.width, "x", size.height));
            }
            return NineSlice{{0, 0, size.width, size.height},
                             {left, top, size.width - left - right, size.height - top - bottom}};
        };
        add_all(source_.nine_slices(), desc_.nine_slices, within, &Sheet::set_nine_slice);
    }

    /// Each comes at the place of its first emitter.
    void add_effects() {
        std::map<std::string_view, ParticleEffect> effects;
        for (const EmitterEntry& entry : desc_.emitters) {
            fit(entry, [&] {
                desc_.at_line(entry.line, [&] {
                    static_cast<void>(sheet_.clip(entry.emitter.clip));
                    budget_.spend_entries(BakedEmitter::steps, entry.name);
                });
                effects.try_emplace(entry.name, ParticleEffect{entry.name})
                    .first->second.emitters.push_back(entry.emitter);
            });
        }
        for (const EmitterEntry& entry : desc_.emitters) {
            if (auto node = effects.extract(entry.name)) {
                add_at(entry.line, entry, [&] { sheet_.add_effect(std::move(node.mapped())); });
            }
        }
    }

    /// The names of the windows of a clip, or of the clips in a set of facings.
    const std::set<std::string>& windows_of(const std::string& played) {
        const auto [known, is_new] = windows_.try_emplace(played);
        const auto set = sheet_.facing_sets().find(played);
        std::set<std::string>& names = known->second;
        if (is_new && set != sheet_.facing_sets().end()) {
            for (const std::string& clip : set->second.clips) {
                const std::set<std::string> own = clip.empty() ? std::set<std::string>() : windows_of(clip);
                names.insert(own.begin(), own.end());
            }
        } else if (is_new) {
            for (const Window& window : sheet_.clip(played).desc().windows) {
                names.insert(window.name);
            }
        }
        return names;
    }

    /// Finds wrong names, each at its own line.
    void warn_of_alternatives(const MachineEntry& machine) {
        for (const auto& transition : machine.transitions) {
            for (const Condition& condition : transition.when) {
                if (has_alternatives(condition.parameter)) {
                    budget_.warn(concat(desc_.place(transition.line), cite(condition.parameter),
                                        " was read as the name of one parameter; ", alternatives_advice));
                }
            }
        }
    }

    void check_names(const MachineEntry& machine) {
        std::map<std::string_view, const std::set<std::string>*> windows_by_state;
        std::set<std::string> any_window;
        windows_by_state[""] = &any_window;
        for (const Lined<SheetState>& state : machine.states) {
            const std::set<std::string>* own = desc_.at_line(state.line, [&] { return &windows_of(state.clip); });
            desc_.at_line(state.line, [&] { budget_.spend_entries(own->size()); });
            windows_by_state[state.name] = own;
            any_window.insert(own->begin(), own->end());
        }
        for (const Lined<Transition>& transition : machine.transitions) {
            for (const std::string& state : {transition.from, transition.to}) {
                if (!windows_by_state.contains(state)) {
                    refuse(transition.line,
                           concat("there is no state ", cite(state), " in machine ", cite(machine.name)));
                }
            }
            if (!transition.window.empty() && !windows_by_state.at(transition.from)->contains(transition.window)) {
                refuse(transition.line,
                       concat("there is no window ", cite(transition.window), " in the clip of ",
                              transition.from.empty() ? "any state" : "state " + cite(transition.from)));
            }
            // One from any state is kept once for each.
            desc_.at_line(transition.line, [&] {
                budget_.spend_entries(
                    times(transition.from.empty() ? machine.states.size() : 1, 1 + transition.when.size()));
            });
        }
    }

    void add_facings_and_machines() {
        const int source_line = desc_.sources.front().line;
        for (const auto& own : source_.facing_sets()) {
            if (std::ranges::count(desc_.facings, own.first, &FacingSet::name) == 0) {
                add_at(source_line, own, [&] { sheet_.add_facing_set(own.second); });
            }
        }
        for (const Lined<FacingSet>& set : desc_.facings) {
            add_at(set.line, set, [&] { sheet_.add_facing_set(set); });
        }
        for (const MachineEntry& machine : desc_.machines) {
            fit(machine, [&] {
                check_names(machine);
                warn_of_alternatives(machine);
                desc_.at_line(machine.line, [&] { sheet_.add_machine(machine.machine()); });
            });
        }
        for (const auto& own : source_.machines()) {
            if (!sheet_.machines().contains(own.first)) {
                add_at(source_line, own, [&] { sheet_.add_machine(own.second); });
            }
        }
    }

    const SheetFile& desc_;
    const Sheet& source_;
    std::vector<Misfit>* misfits_;
    Importer budget_;
    Sheet sheet_;
    std::map<std::string, std::set<std::string>> windows_;
};

} // namespace

Sheet build_sheet(const SheetFile& desc, const Sheet& source, const LoadOptions& host, std::vector<Misfit>* misfits) {
    return SheetBuilder(desc, source, host, misfits).build();
}

} // namespace flipsheet::formats
