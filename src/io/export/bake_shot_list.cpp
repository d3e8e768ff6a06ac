#include "base/numbers.h"
#include "io/export/csv_field.h"
#include "io/export/shot_table.h"
#include "io/export/writers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark {

namespace {

void writeShotListFile(Take& take, const ExportFiles& files) {
    std::string text = "shot,name,camera,size,subject,lens,move,start,length,first_frame,last_frame,note,dialogue\n";
    for (const ListedShot& shot : listShots(take.stage, take.frames, take.progress)) {
        Names fields{std::to_string(shot.number),
                     shot.cut.name,
                     shot.camera,
                     shot.size,
                     shot.subject,
                     shot.lens,
                     shot.move,
                     formatNumber(roundTo(shot.start, 3)),
                     formatNumber(roundTo(shot.length, 3)),
                     std::to_string(shot.cut.first),
                     std::to_string(shot.cut.last),
                     shot.note,
                     dialogueTextOf(shot, "\n")};
        std::ranges::transform(fields, fields.begin(), csvField);
        text += fmt::format("{}\n", fmt::join(fields, ","));
    }
    take.progress(1);
    files.write(take.file, text);
}

} // namespace

const BakeWriter writers::shotList{.write = writeShotListFile, .hasPoses = false};

} // namespace hitmark
