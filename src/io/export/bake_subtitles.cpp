#include "base/text.h"
#include "io/export/subtitles.h"
#include "io/export/writers.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// SubRip has no escapes, so a word joiner, which shows as nothing, breaks up whatever a player would take for markup.
/// Players that use libass hide all that is in braces even then, so those give way to their look-alikes.
std::string asSubRipText(std::string_view row) {
    constexpr std::string_view joiner = "\u2060";
    std::string text;
    for (std::size_t i = 0; i < row.size(); ++i) {
        const std::string_view rest = row.substr(i + 1);
        const bool opensTag = row[i] == '<' && rest.find('>') != std::string_view::npos;
        const bool opensEntity = row[i] == '&' && rest.find(';') < rest.find(' ');
        const bool opensEscape = (row[i] == '\\' || row[i] == '<') && !rest.empty() && rest.front() != ' ';
        if (row[i] == '{' || row[i] == '}') {
            text += row[i] == '{' ? "❴" : "❵";
        } else {
            text += row[i];
        }
        if (opensTag || opensEntity || opensEscape || row.substr(i).starts_with("-->") || row.substr(i) == "<") {
            text += joiner;
        }
    }
    return text;
}

std::string subRipTime(long milliseconds) {
    return fmt::format("{:02}:{:02}:{:02},{:03}", milliseconds / 3'600'000, milliseconds / 60'000 % 60,
                       milliseconds / 1000 % 60, milliseconds % 1000);
}

void writeSubRipFile(Take& take, const ExportFiles& files) {
    std::vector<Subtitle> subtitles;
    for (const SpokenLine& line : linesOf(take.stage)) {
        std::ranges::move(subtitlesOf(line), std::back_inserter(subtitles));
    }
    std::ranges::stable_sort(subtitles, {}, &Subtitle::start);
    const double from = take.frames.timeOf(0, take.stage.fps);
    const double to = take.frames.timeOf(take.frames.count(), take.stage.fps);
    const auto inFile = [&](double time) { return std::lround(1000 * (std::clamp(time, from, to) - from)); };
    std::string text;
    std::size_t count = 0;
    for (const Subtitle& subtitle : subtitles) {
        if (inFile(subtitle.start) < inFile(subtitle.end)) {
            text += fmt::format("{}\n{} --> {}\n", ++count, subRipTime(inFile(subtitle.start)),
                                subRipTime(inFile(subtitle.end)));
            for (const std::string& row : subtitle.rows) {
                text += asSubRipText(row) + "\n";
            }
            text += "\n";
        }
    }
    if (count == 0) {
        take.notes.emplace_back("nobody speaks in these frames, so the file is empty");
    }
    take.progress(1);
    files.write(take.file, text);
}

} // namespace

const BakeWriter writers::subRip{.write = writeSubRipFile, .hasPoses = false};

} // namespace hitmark
