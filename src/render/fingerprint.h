/// Numbers that differ whenever what would be drawn does.
#pragma once

#include "render/picture.h"

namespace hitmark {

/// A model counts by its address, so two fingerprints can be compared only while the models of both are alive.
using Fingerprint = std::uint64_t;

Fingerprint fingerprintOf(const Picture::Figure& figure);
Fingerprint fingerprintOf(const Picture::Line& line);
Fingerprint fingerprintOf(const Mat4& matrix);
/// Of the camera, and all of the picture but its figures and lines.
Fingerprint fingerprintOfSetting(const Picture& picture, const Camera& camera);
Fingerprint fingerprintOf(const Picture& picture, const Camera& camera);

} // namespace hitmark
