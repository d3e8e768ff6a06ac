#include "io/export/edit_list.h"

#include "base/romanize.h"
#include "base/text.h"
#include "base/unicode.h"
#include "io/export/writers.h"
#include "stage/features/shot/cuts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark {

namespace {

long framesInHours(long hours, double fps) {
    return Timecode{.hours = hours, .isDropFrame = dropsFrames(fps)}.frameAt(fps);
}

/// An edit list is ASCII, in lines of 80 columns.
std::string forEditList(std::string_view text, std::size_t columns) {
    return std::string(trim(onOneLine(romanize(text).ascii).substr(0, columns)));
}

/// Editors find a clip by its file's name, which must therefore read the same on the list's line.
std::string videoNameOf(const FilePath& list, std::size_t number, const std::string& shot) {
    const std::string plain = forEditList(shot, 32);
    const std::vector<std::string_view> words = wordsIn(plain);
    return fmt::format("{}_{:03}{}{}.mp4", onOneLine(list.stem().string()), number, words.empty() ? "" : "_",
                       fmt::join(words, "_"));
}

void requireTimecodes(const FrameRange& frames, long handles, double fps) {
    if (handles < 0 || handles > BakeOptions::mostHandles) {
        throw FileError(fmt::format("handles are from 0 to {} frames, not {}", BakeOptions::mostHandles, handles));
    }
    if (fps < 1 || fps > 100) {
        throw FileError(fmt::format("an edit list's timecode counts from 1 to 100 frames a second, and the scene has "
                                    "{:g}; bake an .otio file instead",
                                    fps));
    }
    const long start = framesInHours(1, fps);
    if (start + frames.first - handles < 0 || start + frames.last + 1 + handles >= framesInHours(24, fps)) {
        throw FileError("the frames and their handles pass the 24 hours of timecode, in which the scene starts at "
                        "01:00:00:00; bake a shorter range");
    }
}

std::string textOfEvent(const Stage& stage, const EditEvent& event, std::size_t number) {
    // An out point is the frame after the last.
    const std::string inAndOut = editTimecodeOf(event.used.first, stage.fps).text() + " " +
                                 editTimecodeOf(event.used.last + 1, stage.fps).text();
    std::string text =
        fmt::format("\r\n{0:03}  {1:<8} {2:<5} C        {3} {3}\r\n* FROM CLIP NAME: {4}\r\n", number, event.reel,
                    stage.sounds.empty() ? "V" : "AA/V", inAndOut, event.video.filename().string());
    if (const std::string note = event.shot ? forEditList(event.shot->note, 69) : ""; !note.empty()) {
        text += fmt::format("* COMMENT: {}\r\n", note);
    }
    return text;
}

bool isEditingRate(double fps) {
    return std::ranges::any_of(std::array{23.976, 24.0, 25.0, 29.97, 30.0, 48.0, 50.0, 59.94, 60.0},
                               [&](double usual) { return std::abs(fps - usual) < 0.005; });
}

void writeEditList(Take& take, const ExportFiles& files) {
    const Stage& stage = take.stage;
    const std::string title = forEditList(take.file.stem().string(), 70);
    std::string text = fmt::format("TITLE: {}\r\nFCM: {}\r\n", title.empty() ? "scene" : title,
                                   dropsFrames(stage.fps) ? "DROP FRAME" : "NON-DROP FRAME");
    std::size_t number = 0;
    for (const EditEvent& event : editEventsOf(stage, take.file, take.frames, take.options.handles)) {
        text += textOfEvent(stage, event, ++number);
    }
    if (!isEditingRate(stage.fps)) {
        take.notes.push_back(fmt::format(
            "an edit list does not say its frame rate, and few editing programs offer the scene's {:g}", stage.fps));
    }
    if (take.options.rate || !take.options.actors.empty()) {
        take.notes.emplace_back("an edit list is of the whole scene at its own frame rate, so the choice of rate or "
                                "actors is ignored");
    }
    take.progress(1);
    files.write(take.file, text);
}

} // namespace

std::vector<EditEvent> editEventsOf(const Stage& stage, const FilePath& file, const FrameRange& frames, long handles) {
    requireTimecodes(frames, handles, stage.fps);
    // They are numbered in the whole cut, as in the shot list.
    const std::vector<Cut> cuts = cutsOf(stage, std::min(frames.first, 0L), frames.last);
    std::vector<EditEvent> events;
    for (std::size_t i = 0; i < cuts.size(); ++i) {
        const FrameRange used{std::max(cuts[i].first, frames.first), cuts[i].last};
        if (used.first > used.last) {
            continue;
        }
        const Shot* shot = stage.shotAt(used.timeOf(0, stage.fps));
        events.push_back({shot ? std::optional(*shot) : std::nullopt,
                          fmt::format("SH{:04}", i + 1),
                          file.parent_path() / videoNameOf(file, i + 1, cuts[i].name),
                          used,
                          {used.first - handles, used.last + handles}});
    }
    if (constexpr std::size_t mostEvents = 999; events.size() > mostEvents) {
        throw FileError(fmt::format("an edit list holds {} shots, and there are {}; bake it in parts, such as frames "
                                    "{} to {} first",
                                    mostEvents, events.size(), frames.first, events[mostEvents - 1].used.last));
    }
    return events;
}

Timecode editTimecodeOf(long frame, double fps) {
    return Timecode::of(framesInHours(1, fps) + frame, fps);
}

const BakeWriter writers::editList{.write = writeEditList, .hasPoses = false};

} // namespace hitmark
