#include "io/export/formats.h"

#include "base/result.h"
#include "io/export/writers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace hitmark {

std::span<const ExportFormat> exportFormats() {
    using enum ExportFormat::Medium;
    using enum ExportFormat::Trait;
    static constexpr auto formats = std::to_array<ExportFormat>({
        {".glb", "glTF, binary", "One animation, with skins, textures, cameras, the cut and the sun.", Animation,
         TakesRate | TakesActors | TakesTolerance | TakesPerActor, &writers::gltf},
        {".gltf", "glTF, text", "The same as binary glTF, in one larger file.", Animation,
         TakesRate | TakesActors | TakesTolerance | TakesPerActor, &writers::gltf},
        {".fbx", "FBX", "For Maya, Unreal, Unity and others: skins, morphs, textures, lights and cameras.", Animation,
         TakesRate | TakesActors | TakesPerActor, &writers::fbx},
        {".usda", "USD, text", "For Houdini and others, with its textures beside it.", Animation,
         TakesRate | TakesActors | TakesPerActor, &writers::usd},
        {".usdz", "USD, packed", "The same in one file, with its textures inside.", Animation,
         TakesRate | TakesActors | TakesPerActor, &writers::usd},
        {".mp4", "MP4 video", "The cut, with its sound.", Video, HoldsSound | TakesPicture},
        {".webm", "WebM video", "The cut, with its sound.", Video, HoldsSound | TakesPicture},
        {".gif", "GIF", "The cut, with no sound. Keep it small and short.", Video, TakesPicture},
        {".png", "PNG frames", "The frame's number takes the place of ####.", Stills, FileForEachFrame | TakesPicture},
        {".pdf", "Storyboard PDF", "Panels for each shot, with arrows and dialogue, and a floor plan.", Storyboard,
         TakesLayout},
        {".csv", "Shot list", "A row for each shot, with its size, lens, note and dialogue.", Animation, IsShotList,
         &writers::shotList},
        {".srt", "Subtitles", "The lines and their times, as SubRip.", Animation, 0, &writers::subRip},
        {".otio", "OpenTimelineIO", "The cut, the sound and the cues, for an editing program.", Animation, HoldsSound,
         &writers::timeline},
        {".edl", "Edit list", "The cut as CMX 3600, with a video of each shot beside it.", Animation,
         HoldsSound | TakesHandles, &writers::editList},
        {".bvh", "BVH", "The bones of one actor.", Animation, TakesRate | TakesActors, &writers::bvh},
        {".ms3d", "MilkShape 3D", "One actor, with its animation.", Animation, TakesRate | TakesActors,
         &writers::milkShape},
        {".obj", "OBJ frames", "The frame's number takes the place of ####.", Animation,
         FileForEachFrame | TakesRate | TakesActors, &writers::obj},
        {".csv", "CSV", "Positions, rotations and scales in the world.", Animation,
         TakesRate | TakesActors | TakesBones, &writers::csv},
        {".xml", "Solved paths", "Each path as acceleration points.", Animation, TakesActors, &writers::solvedPaths},
    });
    return formats;
}

const ExportFormat* findExportFormat(const FilePath& file, bool isShotList) {
    const std::string extension = extensionOf(file);
    for (const ExportFormat& format : exportFormats()) {
        if (extension == format.extension && format.has(ExportFormat::IsShotList) == isShotList) {
            return &format;
        }
    }
    return nullptr;
}

const ExportFormat& exportFormatOf(const FilePath& file, ExportCommand command, bool isShotList) {
    if (const ExportFormat* format = findExportFormat(file, isShotList); format && format->command() == command) {
        return *format;
    }
    std::vector<std::string_view> extensions;
    for (const ExportFormat& format : exportFormats()) {
        if (format.command() == command && format.has(ExportFormat::IsShotList) == isShotList) {
            extensions.emplace_back(format.extension);
        }
    }
    throw FileError(fmt::format("{} must end in {}{}", isShotList ? "a shot list's name" : "its name",
                                extensions.size() > 1 ? "one of " : "", fmt::join(extensions, ", ")));
}

std::string describeFilesOf(ExportCommand command) {
    std::vector<std::string> names;
    for (const ExportFormat& format : exportFormats()) {
        if (format.command() == command && !format.has(ExportFormat::IsShotList)) {
            const std::string stem = format.has(ExportFormat::FileForEachFrame) ? "frame_####" : "";
            names.push_back(stem + format.extension);
        }
    }
    return fmt::format("A {} or {} file", fmt::join(names.begin(), names.end() - 1, ", "), names.back());
}

} // namespace hitmark
