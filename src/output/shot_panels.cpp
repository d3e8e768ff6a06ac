#include "output/shot_panels.h"

#include "output/open_eyes.h"
#include "output/shot_view.h"

#include <numeric>
#include <set>

namespace hitmark {

namespace {

class PanelPlanner {
public:
    PanelPlanner(const Stage& stage, const ListedShot& shot)
        : m_stage(stage), m_cut(shot.cut), m_subject(shot.subjectActor), m_trace(stage, shot.cut, shot.subjectActor),
          m_samples(m_trace.samples()), m_watch(stage, shot, m_samples), m_beats(beats()) {}

    std::vector<ShotPanel> panels() const {
        const std::vector<std::size_t> chosen = tellingSamples();
        std::vector<ShotPanel> panels;
        for (std::size_t i = 0; i < chosen.size(); ++i) {
            ShotPanel& panel = panels.emplace_back(ShotPanel{m_samples[chosen[i]].frame});
            if (i + 1 < chosen.size()) {
                panel.moves = m_trace.movesBetween(panel.frame, m_samples[chosen[i + 1]].frame);
                panel.travels = m_watch.travelsBetween(chosen[i], chosen[i + 1]);
                // A tracking camera may cut across while its subject goes round something.
                const bool subjectGoes = std::ranges::count(panel.travels, m_subject, &Travel::actor) > 0 ||
                                         (!panel.moves.empty() && m_subject && risesAt(*m_subject, chosen[i + 1]));
                panel.follows = m_watch.followsBetween(chosen[i], chosen[i + 1]) ||
                                (subjectGoes && m_watch.followsBetween(0, m_samples.size() - 1));
                // They go nowhere until they are up.
                std::erase_if(panel.travels,
                              [&](const Travel& travel) { return risesAt(travel.actor, chosen[i + 1]); });
                std::erase_if(panel.moves, [&](const ShotMove& move) {
                    return panel.follows && m_watch.onlyKeepsUp(move, chosen[i], chosen[i + 1]);
                });
            }
            // A sample is only near its beat.
            if (const auto beat = m_beats.find(chosen[i]); beat != m_beats.end()) {
                panel.beats = beat->second;
                panel.frame = beat->second.front().frame;
            }
        }
        const bool isStill = chosen.front() == chosen.back() && m_beats.empty();
        panels.front().frame = isStill ? std::midpoint(m_cut.first, m_cut.last) : panels.front().frame;
        return panels;
    }

private:
    double secondsBetween(std::size_t a, std::size_t b) const {
        return static_cast<double>(std::abs(m_samples[a].frame - m_samples[b].frame)) / m_stage.fps;
    }

    ShotView viewAt(long frame) const { return {m_stage, m_cut, static_cast<double>(frame) / m_stage.fps}; }

    bool risesAt(std::size_t actor, std::size_t sample) const {
        return m_beats.contains(sample) && std::ranges::any_of(m_beats.at(sample), [&](const StoryBeat& beat) {
                   return beat.kind == StoryBeat::Kind::Rising && beat.actor == actor;
               });
    }

    /// Those that are seen, by their nearest samples. Actions have the first claim to a panel.
    std::map<std::size_t, std::vector<StoryBeat>> beats() const {
        constexpr double together = 0.6;
        std::vector<StoryBeat> all;
        for (const auto& entry : m_watch.tracks()) {
            std::ranges::copy(storyBeatsOf(m_stage, entry.first, m_cut, m_samples), std::back_inserter(all));
        }
        const auto isAction = [](const StoryBeat& beat) { return beat.kind == StoryBeat::Kind::Action; };
        std::ranges::stable_sort(all, {},
                                 [&](const StoryBeat& beat) { return std::pair(!isAction(beat), beat.frame); });
        std::map<std::size_t, std::vector<StoryBeat>> found;
        for (const StoryBeat& beat : all) {
            const auto nearest = std::ranges::min_element(
                m_samples, {}, [&](const CameraTrace::Sample& sample) { return std::abs(sample.frame - beat.frame); });
            const auto sample = static_cast<std::size_t>(nearest - m_samples.begin());
            const auto shared = std::ranges::find_if(found, [&](const auto& other) {
                return other.first == sample || (!isAction(beat) && secondsBetween(other.first, sample) < together);
            });
            if (shared == found.end() && found.size() + 2 >= mostPanels) {
                continue;
            }
            ShotView view = viewAt(beat.frame);
            if (view.shows(beat.actor) || (isAction(beat) && beat.with && view.showsDoor(*beat.with)) ||
                (isAction(beat) && !beat.with && m_watch.tracks().at(beat.actor)[sample].isShown)) {
                found[shared == found.end() ? sample : shared->first].push_back(beat);
            }
        }
        return found;
    }

    /// Just after each comes into the picture, unless another panel shows them about then.
    void addEntrances(std::set<std::size_t>& chosen) const {
        constexpr double soon = 1;
        for (const auto& [actor, track] : m_watch.tracks()) {
            const auto enters =
                static_cast<std::size_t>(std::ranges::find_if(track, &Sighting::isShown) - track.begin());
            const std::size_t sample = enters + 3;
            if (m_stage.actors[actor].skeleton().size() == 0 || enters == 0 || sample >= track.size() ||
                chosen.size() >= mostPanels) {
                continue;
            }
            const auto showsThem = [&, who = actor](std::size_t other) {
                const long frame = m_beats.contains(other) ? m_beats.at(other).front().frame : m_samples[other].frame;
                return secondsBetween(other, sample) < soon && viewAt(frame).shows(who);
            };
            if (std::ranges::none_of(chosen, showsThem) && viewAt(m_samples[sample].frame).shows(actor)) {
                chosen.insert(sample);
            }
        }
    }

    /// Half way between the two panels that differ most, if that is by more than `most` steps. Returns whether they do.
    bool addBetween(std::set<std::size_t>& chosen, const std::vector<std::size_t>& changes, std::ptrdiff_t most) const {
        constexpr double shortest = 0.75;
        std::optional<std::size_t> best;
        for (auto from = chosen.begin(), to = std::next(from); to != chosen.end(); from = to++) {
            const auto first = std::ranges::upper_bound(changes, *from);
            const std::ptrdiff_t count = std::ranges::upper_bound(changes, *to) - first;
            if (count > most &&
                std::min(secondsBetween(*from, first[count / 2]), secondsBetween(first[count / 2], *to)) >= shortest) {
                most = count;
                best = first[count / 2];
            }
        }
        return best && chosen.insert(*best).second;
    }

    bool looksAlike(std::size_t from, std::size_t to) const {
        return std::max(m_watch.changeBetween(from, to), m_watch.changeBetween(to, from)) < leastShotMove &&
               m_trace.movesBetween(m_samples[from].frame, m_samples[to].frame).empty();
    }

    std::vector<std::size_t> tellingSamples() const {
        const std::vector<std::size_t> changes = m_watch.steps();
        const std::size_t last = m_samples.size() - 1;
        std::set<std::size_t> chosen;
        for (const auto& entry : m_beats) {
            chosen.insert(entry.first);
        }
        if (changes.empty() && m_trace.movesBetween(m_cut.first, m_cut.last).empty()) {
            return chosen.empty() ? std::vector<std::size_t>{0} : std::vector(chosen.begin(), chosen.end());
        }
        // A shot that opens on a beat, or comes to rest on one, would have the same picture twice.
        const bool opensOnBeat =
            !chosen.empty() && secondsBetween(0, *chosen.begin()) < 1 && looksAlike(0, *chosen.begin());
        const bool restsOnBeat = !chosen.empty() && looksAlike(*chosen.rbegin(), last);
        if (!opensOnBeat) {
            chosen.insert(0);
        }
        if (!restsOnBeat) {
            chosen.insert(last);
        }
        const bool isTracking = m_watch.followsBetween(0, last);
        if (!isTracking) {
            addEntrances(chosen);
        }
        // One walk looks much like the next, and behind a walker the picture changes all the while.
        const bool isWalk = !m_watch.travelsBetween(0, last).empty();
        const std::size_t enoughForWalk = std::min<std::size_t>(chosen.size() + 1, isTracking ? 3 : 4);
        while (chosen.size() < (isWalk ? enoughForWalk : 6)) {
            if (!addBetween(chosen, changes, isWalk ? 7 : 4)) {
                break;
            }
        }
        return {chosen.begin(), chosen.end()};
    }

    static constexpr std::size_t mostPanels = 8;

    const Stage& m_stage;
    const Cut& m_cut;
    std::optional<std::size_t> m_subject;
    CameraTrace m_trace;
    std::span<const CameraTrace::Sample> m_samples;
    ShotWatch m_watch;
    std::map<std::size_t, std::vector<StoryBeat>> m_beats; ///< By sample.
};

} // namespace

std::vector<ShotPanel> panelsOf(const Stage& stage, const ListedShot& shot) {
    std::vector<ShotPanel> panels = PanelPlanner(stage, shot).panels();
    for (std::size_t i = 0; i < panels.size(); ++i) {
        const FrameRange between{i == 0 ? shot.cut.first : panels[i - 1].frame + 1,
                                 i + 1 == panels.size() ? shot.cut.last : panels[i + 1].frame - 1};
        panels[i].frame = frameWithOpenEyes(stage, shot, panels[i].frame, between);
    }
    for (std::size_t i = 0; i < panels.size(); ++i) {
        panels[i].nextFrame = panels[std::min(i + 1, panels.size() - 1)].frame;
    }
    for (const Utterance& utterance : shot.dialogue) {
        std::ranges::min_element(panels, {}, [&](const ShotPanel& panel) {
            return std::abs(static_cast<double>(panel.frame) - utterance.time * stage.fps);
        })->dialogue.push_back(utterance);
    }
    return panels;
}

} // namespace hitmark
