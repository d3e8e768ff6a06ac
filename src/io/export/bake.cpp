#include "io/export/bake.h"

#include "base/contract.h"
#include "base/limits.h"
#include "io/export/formats.h"
#include "io/export/writers.h"
#include "sim/simulation.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

void requireRoomInOneFile(const Take& take, const BakeWriter& writer) {
    double bytes = 0;
    for (const Performer& performer : take.cast) {
        bytes += writer.bytesPerKey(performer, take.options) * static_cast<double>(take.keys);
    }
    if (bytes > 4e9) {
        throw FileError(fmt::format("the animation would take about {:.1f} GB, and one file holds 4; bake a shorter "
                                    "range, at a lower rate, or fewer actors",
                                    bytes / 1e9));
    }
}

/// Refuses what it can before the simulation, which could take long.
std::vector<FilePath> planFiles(const Take& take, const ExportFormat& format) {
    const BakeWriter& writer = required(format.writer);
    if (writer.hasPoses) {
        requireFramesWithinLimit(take.keys);
    }
    if (writer.bytesPerKey) {
        requireRoomInOneFile(take, writer);
    }
    std::vector<FilePath> files;
    if (format.has(ExportFormat::FileForEachFrame)) {
        requireFileForEachFrame(take.file, take.keys);
        for (std::size_t key = 0; key < take.keys; ++key) {
            files.push_back(numbered(take.file, take.frameNumberOf(key)));
        }
    } else {
        files.push_back(take.file);
    }
    if (writer.sideFiles) {
        std::ranges::move(writer.sideFiles(take), std::back_inserter(files));
    }
    return files;
}

/// The take itself; or one for each actor who is no fixture, and one in the named file for all the rest.
std::vector<Take> takesOf(const Take& whole, const ExportFormat& format) {
    if (!whole.options.perActor) {
        return {whole};
    }
    if (!format.has(ExportFormat::TakesPerActor)) {
        throw FileError(fmt::format("a file for each actor is not offered as {}", format.name));
    }
    Take rest = whole;
    rest.cast.clear();
    rest.options.perActor = false;
    std::vector<Take> takes;
    for (const Performer& performer : whole.cast) {
        const StageActor* actor = performer.crowd ? nullptr : &whole.stage.actors[performer.index];
        if (!actor || !actor->model || actor->kind != kinds::actor ||
            (actor->isFixed() && !actor->model->isSkinned())) {
            rest.cast.push_back(performer);
            continue;
        }
        // Each holds a copy of the stage.
        constexpr std::size_t mostFiles = 500;
        if (takes.size() == mostFiles) {
            throw FileError(limits::tooMany(mostFiles, "actors with a file each") + "; choose some with --actors");
        }
        Take& own = takes.emplace_back(whole);
        own.cast = {performer};
        own.file.replace_filename(
            fmt::format("{}_{}{}", whole.file.stem().string(), performer.id, whole.file.extension().string()));
    }
    if (!rest.cast.empty() || takes.empty()) {
        takes.push_back(std::move(rest));
    }
    return takes;
}

std::vector<FilePath> planAllFiles(const std::vector<Take>& takes, const ExportFormat& format) {
    std::vector<FilePath> files;
    for (const Take& take : takes) {
        std::ranges::move(planFiles(take, format), std::back_inserter(files));
    }
    return files;
}

} // namespace

Names bake(const Stage& stage, const Destination& destination, const FrameRange& frames, const Progress& progress,
           const BakeOptions& options) {
    const ExportFormat& format = exportFormatOf(destination.file, ExportCommand::Bake, options.shots);
    const BakeWriter& writer = required(format.writer);
    std::vector<Take> takes = takesOf(Take::of(stage, destination.file, frames, options), format);
    const ExportFiles files(planAllFiles(takes, format), destination.sources);

    const double simulationShare = writer.hasPoses && stage.signature != 0 ? 0.6 : 0;
    Stage played = stage;
    if (writer.hasPoses) {
        played = simulated(std::move(played), takes.front().timeOf(takes.front().keys - 1),
                           [&](double done) { progress(done * simulationShare); });
    }
    Names notes;
    for (std::size_t i = 0; i < takes.size(); ++i) {
        Take take = std::move(takes[i]);
        take.stage = played;
        take.progress = [&](double done) {
            progress(
                glm::mix(simulationShare, 1.0, (static_cast<double>(i) + done) / static_cast<double>(takes.size())));
        };
        writer.write(take, files);
        std::ranges::copy_if(take.notes, std::back_inserter(notes),
                             [&](const std::string& note) { return std::ranges::count(notes, note) == 0; });
    }
    return notes;
}

std::vector<FilePath> filesOfBake(const Stage& stage, const FilePath& file, const FrameRange& frames,
                                  const BakeOptions& options) {
    const ExportFormat& format = exportFormatOf(file, ExportCommand::Bake, options.shots);
    return planAllFiles(takesOf(Take::of(stage, file, frames, options), format), format);
}

} // namespace hitmark
