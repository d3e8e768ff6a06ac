#include "base/text.h"
#include "io/export/byte_writer.h"
#include "io/export/writers.h"
#include "stage/features/say/say.h"
#include "stage/features/shot/cuts.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

namespace hitmark {

namespace {

using Otio = nlohmann::ordered_json;

std::string fileUrl(const FilePath& file) {
    std::string url = "file://";
    for (const char c : std::filesystem::absolute(file).generic_string()) {
        url += isLetter(c) || isDigit(c) || std::string_view("/-._~").find(c) != std::string_view::npos
                   ? std::string(1, c)
                   : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return url;
}

/// The scratch voices that are heard in a take. They are in no file, so they go into one beside the timeline.
struct ScratchVoices {
    explicit ScratchVoices(const Take& take)
        : file(take.file.parent_path() / (take.file.stem().string() + "_voices.wav")) {
        const double from = take.frames.timeOf(0, take.stage.fps);
        const double to = take.frames.timeOf(take.frames.count(), take.stage.fps);
        for (const Sound& sound : take.stage.sounds) {
            if (const double last = sound.start + sound.file->duration();
                sound.file->path.empty() && sound.start < to && last > from) {
                sounds.push_back(sound);
                start = std::min(start, std::max(sound.start, from));
                end = std::max(end, std::min(last, to));
            }
        }
    }

    std::string wave() const {
        constexpr double longest = 3 * 3600;
        if (end - start > longest) {
            throw FileError("the scratch voices span more than three hours, which is the limit; bake a shorter range");
        }
        const std::vector<std::int16_t> samples =
            mixSounds(sounds, start, static_cast<std::size_t>(std::ceil((end - start) * mixRate)));
        const std::size_t size = samples.size() * sizeof(std::int16_t);
        ByteWriter out{"RIFF"};
        out.put<std::uint32_t>(36 + size);
        out.bytes += "WAVEfmt ";
        out.put<std::uint32_t>(16);
        // PCM, in two channels of 16 bits.
        out.put<std::uint16_t>(1, 2);
        out.put<std::uint32_t>(mixRate, 4 * mixRate);
        out.put<std::uint16_t>(4, 16);
        out.bytes += "data";
        out.put<std::uint32_t>(size);
        out.bytes.append(reinterpret_cast<const char*>(samples.data()), size);
        return std::move(out.bytes);
    }

    FilePath file;
    std::vector<Sound> sounds;
    double start = infinity;
    double end = -infinity;
};

/// A sound file on the timeline, in seconds.
struct SoundClip {
    FilePath file;
    double start = 0;
    double length = 0;
    double gain = 1;
};

/// OpenTimelineIO's JSON. Times are in the scene's frames.
class TimelineWriter {
public:
    explicit TimelineWriter(const Take& take)
        : m_take(take), m_stage(take.stage), m_first(static_cast<double>(take.frames.first)),
          m_end(static_cast<double>(take.frames.last + 1)) {}

    Otio timeline(const ScratchVoices& voices) const {
        Otio stack = item("Stack.1", "tracks");
        stack["children"] = Otio::array({pictureTrack()});
        addSoundTracks(stack["children"]);
        if (!voices.sounds.empty()) {
            stack["children"].push_back(
                soundTrack("Scratch voices", {{voices.file, voices.start, voices.end - voices.start}}));
        }
        for (const auto& [id, seconds] : m_stage.cues) {
            if (const double frame = seconds * m_stage.fps; frame >= m_first && frame < m_end) {
                stack["markers"].push_back({{"OTIO_SCHEMA", "Marker.2"},
                                            {"name", id},
                                            {"metadata", Otio::object()},
                                            {"color", "YELLOW"},
                                            {"marked_range", range(frame - m_first, 0)}});
            }
        }
        return {{"OTIO_SCHEMA", "Timeline.1"},
                {"name", m_take.stem()},
                {"metadata", Otio::object()},
                {"global_start_time", timeAt(m_first)},
                {"tracks", stack}};
    }

private:
    Otio timeAt(double frames) const {
        return {{"OTIO_SCHEMA", "RationalTime.1"}, {"rate", m_stage.fps}, {"value", frames}};
    }
    Otio range(double start, double length) const {
        return {{"OTIO_SCHEMA", "TimeRange.1"}, {"start_time", timeAt(start)}, {"duration", timeAt(length)}};
    }

    static Otio item(const char* schema, const std::string& name, const Otio& sourceRange = nullptr) {
        return {{"OTIO_SCHEMA", schema},      {"name", name},
                {"metadata", Otio::object()}, {"source_range", sourceRange},
                {"effects", Otio::array()},   {"markers", Otio::array()}};
    }

    static Otio track(const char* kind, const std::string& name) {
        Otio made = item("Track.1", name);
        made["kind"] = kind;
        made["children"] = Otio::array();
        return made;
    }

    Otio pictureTrack() const {
        Otio shots = track("Video", "Shots");
        for (const Cut& cut : cutsOf(m_stage, m_take.frames.first, m_take.frames.last)) {
            Otio clip = item("Clip.1", cut.name,
                             range(static_cast<double>(cut.first), static_cast<double>(cut.last - cut.first + 1)));
            clip["media_reference"] = {{"OTIO_SCHEMA", "MissingReference.1"},
                                       {"name", cut.name},
                                       {"metadata", Otio::object()},
                                       {"available_range", nullptr}};
            if (cut.camera) {
                clip["metadata"]["hitmark"] = {{"camera", m_stage.actors[*cut.camera].id}};
            }
            if (const Shot* shot = m_stage.shotAt(static_cast<double>(cut.first) / m_stage.fps);
                shot && !shot->note.empty()) {
                clip["metadata"]["hitmark"]["note"] = shot->note;
            }
            shots["children"].push_back(clip);
        }
        return shots;
    }

    /// Each sound has its own, but recorded lines share as few as will keep them apart.
    void addSoundTracks(Otio& tracks) const {
        std::set<Uid> lines;
        for (const SpokenLine& line : linesOf(m_stage)) {
            lines.insert(line.element);
        }
        std::vector<SoundClip> recorded;
        for (const Sound& sound : m_stage.sounds) {
            const SoundClip clip{sound.file->path, sound.start, sound.file->duration(), sound.gain};
            if (!lines.contains(sound.element)) {
                tracks.push_back(soundTrack(clip.file.filename().string(), {clip}));
            } else if (!clip.file.empty()) {
                recorded.push_back(clip);
            }
        }
        std::ranges::stable_sort(recorded, {}, &SoundClip::start);
        std::vector<std::vector<SoundClip>> lanes;
        for (const SoundClip& clip : recorded) {
            const auto free = std::ranges::find_if(
                lanes, [&](const auto& lane) { return lane.back().start + lane.back().length <= clip.start; });
            (free == lanes.end() ? lanes.emplace_back() : *free).push_back(clip);
        }
        for (const std::vector<SoundClip>& lane : lanes) {
            tracks.push_back(soundTrack("Dialogue", lane));
        }
    }

    /// The sounds are in order, and do not overlap.
    Otio soundTrack(const std::string& title, const std::vector<SoundClip>& sounds) const {
        Otio made = track("Audio", title);
        double filled = m_first;
        for (const SoundClip& sound : sounds) {
            const std::string name = sound.file.filename().string();
            const double start = sound.start * m_stage.fps;
            const double length = sound.length * m_stage.fps;
            const double heardFrom = std::clamp(start, m_first, m_end);
            const double heardUntil = std::clamp(start + length, m_first, m_end);
            if (heardFrom > filled) {
                made["children"].push_back(item("Gap.1", "", range(0, heardFrom - filled)));
            }
            if (heardUntil > heardFrom) {
                Otio clip = item("Clip.1", name, range(heardFrom - start, heardUntil - heardFrom));
                clip["media_reference"] = {{"OTIO_SCHEMA", "ExternalReference.1"},
                                           {"name", name},
                                           {"metadata", Otio::object()},
                                           {"available_range", range(0, length)},
                                           {"target_url", fileUrl(sound.file)}};
                clip["metadata"]["hitmark"] = {{"gain", sound.gain}};
                made["children"].push_back(clip);
            }
            filled = heardUntil;
        }
        return made;
    }

    const Take& m_take;
    const Stage& m_stage;
    double m_first;
    double m_end;
};

std::vector<FilePath> sideFilesOfTimeline(const Take& take) {
    const ScratchVoices voices(take);
    return voices.sounds.empty() ? std::vector<FilePath>() : std::vector{voices.file};
}

void writeTimelineFile(Take& take, const ExportFiles& files) {
    const ScratchVoices voices(take);
    take.progress(1);
    if (!voices.sounds.empty()) {
        files.write(voices.file, voices.wave());
    }
    files.write(take.file,
                TimelineWriter(take).timeline(voices).dump(2, ' ', false, Otio::error_handler_t::replace) + "\n");
}

} // namespace

const BakeWriter writers::timeline{.write = writeTimelineFile, .sideFiles = sideFilesOfTimeline, .hasPoses = false};

} // namespace hitmark
