#include "base/text.h"
#include "io/export/writers.h"
#include "stage/features/shot/cuts.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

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

/// OpenTimelineIO's JSON. Times are in the scene's frames.
class TimelineWriter {
public:
    explicit TimelineWriter(const Take& take)
        : m_take(take), m_stage(take.stage), m_first(static_cast<double>(take.frames.first)),
          m_end(static_cast<double>(take.frames.last + 1)) {}

    Otio timeline() const {
        Otio stack = item("Stack.1", "tracks");
        stack["children"] = Otio::array({pictureTrack()});
        for (const Sound& sound : m_stage.sounds) {
            stack["children"].push_back(soundTrack(sound));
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
            shots["children"].push_back(clip);
        }
        return shots;
    }

    Otio soundTrack(const Sound& sound) const {
        const std::string name = FilePath(sound.file->path).filename().string();
        const double start = sound.start * m_stage.fps;
        const double length = sound.file->duration() * m_stage.fps;
        const double heardFrom = std::clamp(start, m_first, m_end);
        const double heardUntil = std::clamp(start + length, m_first, m_end);
        Otio made = track("Audio", name);
        if (heardFrom > m_first) {
            made["children"].push_back(item("Gap.1", "", range(0, heardFrom - m_first)));
        }
        if (heardUntil > heardFrom) {
            Otio clip = item("Clip.1", name, range(heardFrom - start, heardUntil - heardFrom));
            clip["media_reference"] = {{"OTIO_SCHEMA", "ExternalReference.1"},
                                       {"name", name},
                                       {"metadata", Otio::object()},
                                       {"available_range", range(0, length)},
                                       {"target_url", fileUrl(sound.file->path)}};
            clip["metadata"]["hitmark"] = {{"gain", sound.gain}};
            made["children"].push_back(clip);
        }
        return made;
    }

    const Take& m_take;
    const Stage& m_stage;
    double m_first;
    double m_end;
};

void writeTimelineFile(Take& take, const ExportFiles& files) {
    take.progress(1);
    files.write(take.file, TimelineWriter(take).timeline().dump(2, ' ', false, Otio::error_handler_t::replace) + "\n");
}

} // namespace

const BakeWriter writers::timeline{.write = writeTimelineFile, .hasPoses = false};

} // namespace hitmark
