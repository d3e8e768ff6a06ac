#include "io/export/shot_table.h"

#include "base/text.h"
#include "base/unicode.h"
#include "io/export/camera_trace.h"
#include "io/export/subtitles.h"
#include "stage/features/camera/camera.h"
#include "stage/features/frame/frame.h"
#include "stage/features/set/set.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <numeric>

namespace hitmark {

namespace {

const char* nameOfSize(ShotSize size) {
    return std::array{"wide", "full", "medium", "close"}.at(static_cast<std::size_t>(size));
}

/// The space after a comma or a stop, if one is near that place; or else the next space.
std::size_t breakNear(const std::string& text, std::size_t place) {
    constexpr std::size_t leeway = 14;
    const std::size_t mark = text.find_first_of(",.;:?!", place - std::min(place, leeway));
    const std::size_t space = text.find_first_of(" \n", mark);
    return space <= place + leeway ? space : text.find_first_of(" \n", place);
}

/// Parted between words at each cut that it runs well across, so that every shot has what is said in it.
std::vector<Subtitle> partedAtCuts(const Stage& stage, const std::vector<Subtitle>& subtitles) {
    constexpr double shortestPart = 0.8;
    std::vector<Subtitle> parts;
    for (Subtitle rest : subtitles) {
        for (auto cut = std::ranges::upper_bound(stage.shots, rest.start + shortestPart, {}, &Shot::start);
             cut != stage.shots.end() && cut->start < rest.end - shortestPart; ++cut) {
            const double share = (cut->start - rest.start) / (rest.end - rest.start);
            const std::size_t space =
                breakNear(rest.text, static_cast<std::size_t>(share * static_cast<double>(rest.text.size())));
            if (space != std::string::npos) {
                Subtitle& part = parts.emplace_back(rest);
                part.text.resize(space);
                rest.text.erase(0, space + 1);
                part.end = rest.start = cut->start;
            }
        }
        parts.push_back(std::move(rest));
    }
    return parts;
}

class ShotLister {
public:
    explicit ShotLister(const Stage& stage) : m_stage(stage), m_names(stage) {
        for (const SpokenLine& line : linesOf(stage)) {
            bool continues = false;
            for (Subtitle& subtitle : partedAtCuts(stage, subtitlesOf(line))) {
                // A speaker's shot has their first words, though it soon cuts away.
                const double time =
                    std::min(std::midpoint(subtitle.start, subtitle.end), continues ? infinity : subtitle.start + 1);
                m_utterances.push_back({line.element, nameOf(line.speaker), std::move(subtitle.text), time,
                                        std::exchange(continues, true)});
            }
        }
        std::ranges::stable_sort(m_utterances, {}, &Utterance::time);
        for (std::size_t actor = 0; actor < stage.actors.size(); ++actor) {
            const StageActor& each = stage.actors[actor];
            if (each.model && each.kind == kinds::actor && !isOfSet(each)) {
                (each.model->isSkinned() ? m_characters : m_props).push_back(actor);
            }
        }
    }

    ListedShot describe(const Cut& cut, std::size_t number) const {
        const double start = static_cast<double>(cut.first) / m_stage.fps;
        const double last = static_cast<double>(cut.last) / m_stage.fps;
        ListedShot listed{.number = number, .cut = cut, .start = start};
        listed.length = static_cast<double>(cut.last - cut.first + 1) / m_stage.fps;
        const auto from = [&](double time) {
            return std::ranges::lower_bound(m_utterances, time, {}, &Utterance::time);
        };
        listed.dialogue.assign(from(start), from(static_cast<double>(cut.last + 1) / m_stage.fps));
        const Shot* shot = m_stage.shotAt(start);
        if (shot) {
            listed.element = shot->element;
            listed.isWritten = shot->isWritten();
            listed.note = shot->note;
        }
        if (!cut.camera) {
            return listed;
        }
        const StageActor& camera = m_stage.actors[*cut.camera];
        listed.camera = camera.id;
        const VectorTrack& focalLength = required(lensOf(camera)).focalLength;
        const long opening = std::lround(focalLength.at(start).x);
        const long closing = std::lround(focalLength.at(last).x);
        listed.lens = opening == closing ? std::to_string(opening) : fmt::format("{} to {}", opening, closing);
        findSubject(listed, shot, std::midpoint(start, last));
        listed.move = moveOf(listed);
        return listed;
    }

private:
    std::string nameOf(std::size_t actor) const { return m_names.of(actor); }

    /// One who is followed round a room takes the camera every way, and a list of those would say nothing. Nor is it a
    /// push to keep up with one who walks away.
    std::string moveOf(const ListedShot& shot) const {
        const std::vector<ShotMove> moves =
            CameraTrace(m_stage, shot.cut, shot.subjectActor).movesBetween(shot.cut.first, shot.cut.last);
        if (!shot.subjectActor || moves.empty()) {
            return describeMoves(moves);
        }
        const auto endsOf = [&](std::size_t actor) {
            return std::pair(
                Evaluator(m_stage, shot.start).worldOf(actor).position,
                Evaluator(m_stage, static_cast<double>(shot.cut.last) / m_stage.fps).worldOf(actor).position);
        };
        const auto [subjectFrom, subjectTo] = endsOf(*shot.subjectActor);
        const auto [cameraFrom, cameraTo] = endsOf(*shot.cut.camera);
        const Vec3 walk = subjectTo - subjectFrom;
        const Vec3 ride = cameraTo - cameraFrom;
        const bool bothGoFar = glm::length(walk) > 1 && glm::length(ride) > 1;
        const bool keepsUp = glm::distance(ride, walk) < 0.5 * glm::length(walk);
        return bothGoFar && (moves.size() > 2 || keepsUp) ? "track with " + nameOf(*shot.subjectActor)
                                                          : describeMoves(moves);
    }

    void findSubject(ListedShot& listed, const Shot* shot, double time) const {
        const StageActor& camera = m_stage.actors[*listed.cut.camera];
        const Camera view = cameraOf(m_stage, *listed.cut.camera, time, Vec2(m_stage.aspect, 1) * 100.0);
        Evaluator evaluator(m_stage, time);
        const FramedCast* framed = framedCastOf(camera);
        std::optional<std::size_t>& subject = listed.subjectActor;
        if (const std::optional<Anchor> aim = subjectOfCamera(camera, time)) {
            subject = aim->actor;
        }
        subject = shot && !shot->subjects.empty() ? shot->subjects.front() : subject;
        subject = framed ? framed->subjectAt(time) : subject;
        subject = subject ? subject : largestIn(view, evaluator, m_characters);
        subject = subject || !m_stage.crowds.empty() ? subject : largestIn(view, evaluator, m_props);
        if (!subject) {
            listed.size = m_stage.crowds.empty() ? "" : nameOfSize(ShotSize::Wide);
            return;
        }
        listed.subject = nameOf(*subject);
        if (framed) {
            listed.subject += framed->with ? " and " + nameOf(*framed->with) : "";
            listed.subject += framed->over ? " over " + nameOf(*framed->over) : "";
        }
        ShotSize size = sizeOfShare(shareOf(view, evaluator, *subject));
        // A framed camera with a place of its own only aims.
        if (framed && solvedFramingOf(camera)) {
            // To hold both of a two-shot, it may stand back until they are seen from head to foot.
            size = framed->with ? std::min(framed->size, std::max(size, ShotSize::Full)) : framed->size;
        }
        listed.size = nameOfSize(size);
    }

    /// `share` is the subject's height over the picture's.
    static ShotSize sizeOfShare(double share) {
        if (share < 1.05) {
            return share < 0.5 ? ShotSize::Wide : ShotSize::Full;
        }
        return share < 2.6 ? ShotSize::Medium : ShotSize::Close;
    }

    double shareOf(const Camera& view, Evaluator& evaluator, std::size_t actor) const {
        const ModelPtr& model = m_stage.actors[actor].model;
        const double height = model ? model->bounds.size().y * std::abs(evaluator.worldOf(actor).scale.y) : 0;
        return height / std::max(view.metresPerPixelAt(evaluator.middleOf({actor})) * view.size.y, 1e-6);
    }

    /// Those at the picture's edges count for less, as a shoulder in the foreground should.
    std::optional<std::size_t> largestIn(const Camera& view, Evaluator& evaluator,
                                         const std::vector<std::size_t>& actors) const {
        std::optional<std::size_t> largest;
        double most = 0;
        for (const std::size_t actor : actors) {
            const std::optional<Vec2> middle = view.project(evaluator.middleOf({actor}));
            if (!middle) {
                continue;
            }
            const double share = shareOf(view, evaluator, actor);
            const Vec2 off = glm::abs(*middle / view.size - 0.5);
            const double weight = std::sqrt(share) * (0.5 - off.x);
            if (weight > most && off.y < 0.5 + share / 2 && evaluator.actor(actor).opacity > 0) {
                most = weight;
                largest = actor;
            }
        }
        return largest;
    }

    const Stage& m_stage;
    CastNames m_names;
    std::vector<Utterance> m_utterances;
    std::vector<std::size_t> m_characters;
    std::vector<std::size_t> m_props;
};

} // namespace

CastNames::CastNames(const Stage& stage) : m_stage(stage) {
    for (const SpokenLine& line : linesOf(stage)) {
        m_speakers[line.speaker] = line.speakerName;
    }
}

std::string CastNames::of(std::size_t actor) const {
    const auto named = m_speakers.find(actor);
    const std::string& id = m_stage.actors[actor].id;
    return named == m_speakers.end() || named->second == id ? asSentence(id) : named->second;
}

std::vector<ListedShot> listShots(const Stage& stage, const FrameRange& frames, const Progress& progress) {
    const ShotLister lister(stage);
    const std::vector<Cut> cuts = cutsOf(stage, std::min(frames.first, 0L), frames.last);
    std::vector<ListedShot> shots;
    for (std::size_t i = 0; i < cuts.size(); ++i) {
        progress(static_cast<double>(i) / static_cast<double>(cuts.size()));
        if (Cut cut = cuts[i]; cut.last >= frames.first) {
            cut.first = std::max(cut.first, frames.first);
            shots.push_back(lister.describe(cut, i + 1));
        }
    }
    return shots;
}

std::vector<Utterance> joinedByLine(std::span<const Utterance> utterances) {
    std::vector<Utterance> lines;
    std::map<Uid, std::size_t> placeOf;
    for (const Utterance& utterance : utterances) {
        if (const auto [place, isNew] = placeOf.emplace(utterance.line, lines.size()); isNew) {
            lines.push_back(utterance);
        } else {
            lines[place->second].text += utterance.text;
        }
    }
    for (Utterance& line : lines) {
        line.text = std::string(trim(line.text));
    }
    return lines;
}

std::string dialogueTextOf(const ListedShot& shot, std::string_view separator) {
    Names lines;
    for (const Utterance& line : joinedByLine(shot.dialogue)) {
        lines.push_back(fmt::format("{}{}: {}", line.speaker, line.continues ? " (cont'd)" : "", line.text));
    }
    return fmt::format("{}", fmt::join(lines, separator));
}

} // namespace hitmark
