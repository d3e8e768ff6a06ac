/// The most that Hitmark reads or writes. The limits are far above real use, and keep a wrong file from exhausting
/// time or memory. docs/limits.md lists them.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace hitmark::limits {

inline constexpr std::size_t sceneMegabytes = 128;
inline constexpr std::size_t tags = 1'200'000;
inline constexpr std::size_t attributes = 5'000'000;
inline constexpr std::size_t attributesOfElement = 200;
inline constexpr std::size_t attributeMegabytes = 4;
inline constexpr std::size_t problems = 10'000;

inline constexpr std::size_t actors = 10'000;
inline constexpr std::size_t marks = 1'000'000;
inline constexpr std::size_t actions = 5'000;
inline constexpr std::size_t keys = 1'000'000;
inline constexpr std::size_t generatedBones = 100'000;
inline constexpr std::size_t poses = 1'000;
inline constexpr std::size_t libraries = 1'000;
inline constexpr std::size_t sceneVertices = 16'000'000;
/// Of any written time, in seconds or in frames.
inline constexpr std::size_t time = 10'000'000;

inline constexpr std::size_t parentDepth = 100;
inline constexpr std::size_t setTriangles = 2'000'000;
/// Of one wall or floor.
inline constexpr std::size_t outlinePoints = 1'000;
/// Between the two marks of a leg that is to go round the set.
inline constexpr std::size_t routeMetres = 1'000;
/// That the search for one leg's way may try.
inline constexpr std::size_t routeCells = 4'000'000;

inline constexpr std::size_t modelMegabytes = 512;
inline constexpr std::size_t modelVertices = 8'000'000;
inline constexpr std::size_t modelTriangles = 8'000'000;
inline constexpr std::size_t modelLineMegabytes = 4;
inline constexpr std::size_t concaveCorners = 5'000;
inline constexpr std::size_t morphTargets = 4'096;
/// Each is one morph target's movement of one vertex.
inline constexpr std::size_t modelMorphVertices = 64'000'000;
inline constexpr std::size_t modelKeys = 32'000'000;
inline constexpr std::size_t surfaceVertices = 4'000'000;

inline constexpr std::size_t imageMegabytes = 256;
inline constexpr std::size_t imageSide = 16'384;
inline constexpr std::size_t imagePixels = std::size_t{8192} * 8192;

/// Past this, single-precision key times run together.
inline constexpr std::size_t exportedFrames = 2'000'000;

/// "there are more than 10,000 actors, which is the limit"
std::string tooMany(std::size_t limit, std::string_view things);
/// Throws `FileError`, in those words, if `count` is past `limit`.
void require(std::size_t count, std::size_t limit, std::string_view things, int line = 0);

} // namespace hitmark::limits
