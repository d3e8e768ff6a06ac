#include "io/export/csv_field.h"
#include "io/export/writers.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark {

namespace {

double csvBytesPerKey(const Performer& performer, const BakeOptions& options) {
    constexpr double bytesPerRow = 150;
    return bytesPerRow * static_cast<double>(1 + (options.bones ? performer.skeleton().size() : 0));
}

void writeCsvFile(Take& take, const ExportFiles& files) {
    std::string text = "frame,time,actor,bone,x,y,z,qw,qx,qy,qz,sx,sy,sz\n";
    for (std::size_t key = 0; key < take.keys; ++key) {
        take.report(key);
        const double time = take.timeOf(key);
        Performance performance = take.performanceAt(key);
        for (const Performer& performer : take.cast) {
            const auto addRow = [&](const std::string& bone, const Transform& world) {
                const auto& [p, q, s] = world;
                fmt::format_to(std::back_inserter(text), "{},{},{},{},{}\n", take.frameNumberOf(key), time,
                               performer.id, csvField(bone),
                               fmt::join(std::array{p.x, p.y, p.z, q.w, q.x, q.y, q.z, s.x, s.y, s.z}, ","));
            };
            const ActorFrame frame = performance.frameOf(performer);
            addRow("", frame.world);
            for (BoneIndex bone = 0; take.options.bones && bone < performer.skeleton().size(); ++bone) {
                addRow(performer.skeleton()[bone].name,
                       {frame.bonePosition(bone), frame.boneRotation(bone),
                        frame.world.scale * decompose(frame.posture.matrices()[bone]).scale});
            }
        }
    }
    take.report(take.keys);
    files.write(take.file, text);
}

} // namespace

const BakeWriter writers::csv{.write = writeCsvFile, .bytesPerKey = csvBytesPerKey};

} // namespace hitmark
