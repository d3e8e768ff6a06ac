#include "output/exporting.h"

#include "io/export/formats.h"
#include "output/video_encoder.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark {

namespace {

const ExportFormat& formatOfExport(const FilePath& file, const BakeOptions& baking) {
    if (baking.shots) {
        return exportFormatOf(file, ExportCommand::Bake, true);
    }
    if (const ExportFormat* format = findExportFormat(file)) {
        return *format;
    }
    std::vector<std::string_view> extensions;
    for (const ExportFormat& format : exportFormats()) {
        if (!format.has(ExportFormat::IsShotList)) {
            extensions.emplace_back(format.extension);
        }
    }
    throw FileError(fmt::format("its name must end in one of {}", fmt::join(extensions, ", ")));
}

bool wantsVideos(const ExportFormat& format, const BakeOptions& baking) {
    return format.has(ExportFormat::TakesHandles) && !baking.listOnly;
}

/// The list comes last, so that a new one never names a video that is not there.
Names exportCut(const Stage& stage, const Destination& destination, const FrameRange& frames, const Progress& progress,
                const BakeOptions& baking, const RenderOptions& rendering) {
    requireSourcesSpared(filesOfExport(stage, destination.file, frames, baking), destination.sources);
    Names notes;
    if (VideoEncoder::isAvailable()) {
        notes = renderClips(stage, destination, editEventsOf(stage, destination.file, frames, baking.handles), progress,
                            rendering);
    } else {
        notes = {"the list is written without its videos, which need the ffmpeg program; it is not on the PATH"};
    }
    std::ranges::move(bake(stage, destination, frames, ignoreProgress, baking), std::back_inserter(notes));
    return notes;
}

} // namespace

Names exportScene(const Stage& stage, const Destination& destination, const FrameRange& frames,
                  const Progress& progress, const BakeOptions& baking, const RenderOptions& rendering) {
    const ExportFormat& format = formatOfExport(destination.file, baking);
    if (format.command() == ExportCommand::Render) {
        return renderFootage(stage, destination, frames, progress, rendering);
    }
    return wantsVideos(format, baking) ? exportCut(stage, destination, frames, progress, baking, rendering)
                                       : bake(stage, destination, frames, progress, baking);
}

std::vector<FilePath> filesOfExport(const Stage& stage, const FilePath& file, const FrameRange& frames,
                                    const BakeOptions& baking, const RenderOptions& rendering) {
    const ExportFormat& format = formatOfExport(file, baking);
    if (format.command() == ExportCommand::Render) {
        return filesOfFootage(file, frames, rendering);
    }
    std::vector<FilePath> files = filesOfBake(stage, file, frames, baking);
    if (wantsVideos(format, baking) && VideoEncoder::isAvailable()) {
        for (const EditEvent& event : editEventsOf(stage, file, frames, baking.handles)) {
            files.push_back(event.video);
        }
    }
    return files;
}

} // namespace hitmark
