/// What each format of animation gives to `bake`.
#pragma once

#include "io/export/export_files.h"
#include "io/export/take.h"

namespace hitmark {

struct BakeWriter {
    /// Adds to the take's notes whatever the format cannot carry. Throws `FileError`.
    void (*write)(Take& take, const ExportFiles& files) = nullptr;
    /// The files that it writes besides the named ones, such as textures. It is asked before the simulation.
    std::vector<FilePath> (*sideFiles)(const Take& take) = nullptr;
    /// About how much one key of a performer takes, in a format that has every key in one file.
    double (*bytesPerKey)(const Performer& performer, const BakeOptions& options) = nullptr;
    /// If not, it has no keys, and the scene is not simulated for it.
    bool hasPoses = true;
};

namespace writers {

extern const BakeWriter gltf;
extern const BakeWriter fbx;
extern const BakeWriter usd;
extern const BakeWriter bvh;
extern const BakeWriter milkShape;
extern const BakeWriter obj;
extern const BakeWriter csv;
extern const BakeWriter timeline;
extern const BakeWriter editList;
extern const BakeWriter solvedPaths;
extern const BakeWriter subRip;
extern const BakeWriter shotList;

} // namespace writers

} // namespace hitmark
