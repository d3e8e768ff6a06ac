/// The checks on an export's options, which the commands and the installed API share.
#pragma once

#include "io/export/formats.h"
#include "output/exporting.h"

#include <hitmark/api/scene.h>

namespace hitmark::api {

struct ExportSettings {
    BakeOptions baking;
    RenderOptions rendering;
};

/// How a refusal names an option: `--burn-in`, or `burn_in`.
enum class OptionStyle { Flag, Keyword };

/// Refuses a value that is out of range, and an option that the format does not take.
Result<ExportSettings> exportSettingsFrom(const ExportOptions& options, const ExportFormat& format, OptionStyle style);

} // namespace hitmark::api
