/// The one table of the formats that Hitmark exports. The commands, their help and the Export dialog all read it, and
/// a test holds the manual to it. A new format of animation is one row there and one `BakeWriter`.
#pragma once

#include "base/files.h"

#include <span>

namespace hitmark {

struct BakeWriter;

/// In pixels, of a render.
inline constexpr int largestPictureSide = 8192;

enum class ExportCommand { Bake, Render };

struct ExportFormat {
    /// Animation is baked by the format's own writer. The others are drawn, by `renderFootage`.
    enum class Medium { Animation, Stills, Video, Storyboard };
    /// What it can hold, and the settings that it takes.
    enum Trait : unsigned {
        HoldsSound = 1U << 0U,
        FileForEachFrame = 1U << 1U,
        TakesRate = 1U << 2U,
        TakesActors = 1U << 3U,
        TakesTolerance = 1U << 4U,
        TakesBones = 1U << 5U,
        TakesPicture = 1U << 6U, ///< A size, a camera, a burn-in and subtitles.
        TakesLayout = 1U << 7U,
        /// It shares its extension with another, and is asked for by `BakeOptions::shots`.
        IsShotList = 1U << 8U,
        TakesPerActor = 1U << 9U,
        TakesHandles = 1U << 10U,
    };

    const char* extension = ""; ///< With its dot, in lower case.
    const char* name = "";
    const char* description = "";
    Medium medium = Medium::Animation;
    unsigned traits = 0;
    const BakeWriter* writer = nullptr; ///< For animation, and only for that.

    /// Whether it has all of them.
    bool has(unsigned wanted) const { return (traits & wanted) == wanted; }
    ExportCommand command() const { return medium == Medium::Animation ? ExportCommand::Bake : ExportCommand::Render; }
};

/// In the order in which they are offered.
std::span<const ExportFormat> exportFormats();

/// The one that the file's extension names, or null.
const ExportFormat* findExportFormat(const FilePath& file, bool isShotList = false);
/// The same among those of one command. Throws `FileError`, which lists them, if there is none.
const ExportFormat& exportFormatOf(const FilePath& file, ExportCommand command, bool isShotList = false);

/// "A .mp4, frame_####.png or .pdf file", for help.
std::string describeFilesOf(ExportCommand command);

} // namespace hitmark
