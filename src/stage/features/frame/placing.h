/// Finds room for a framed camera: where it sees the subject all the while that it is live.
#pragma once

#include "stage/features/frame/composition.h"

namespace hitmark {

struct CameraPlacing {
    std::vector<Vec3> positions; ///< For each sample.
    Standoff standoff;           ///< At the framed moment, before any move.
    double cost = 0;             ///< Of a tripod's place.
    bool isKept = false;         ///< It is where it stood before a note.
};

/// A camera keeps this far from the set, and from people.
inline constexpr double cameraClearance = 0.22;

/// To hold its company, a wide shot may stand this many times as far off as its size asks.
inline constexpr double farthestForCompany = 1.6;

/// In metres a second. Anyone slower is standing, or sitting.
inline constexpr double slowestWalk = 0.4;

/// For one that stays where it is put.
CameraPlacing placeTripod(Shoot& shoot, const Composition& ideal);
/// Where a shot over a shoulder has only a poor place and a single has a good one, makes all three the single's.
bool standInForShoulder(Shoot& shoot, Composition& ideal, CameraPlacing& placing);
/// For one that goes along with the subject. It keeps its bearing, and swings round only to keep a clear view.
CameraPlacing placeDolly(Shoot& shoot, const Composition& wanted);

// What those two share. A cost of 1 is a blemish, 10 is a poor shot, and 100 is no shot.

/// What is near enough to matter.
const Sightlines& sightlinesFor(Shoot& shoot, const Composition& ideal, std::size_t sample);
/// How far it can stand from `pivot` that way, up to the standoff's own distance.
double roomFor(const Sightlines& sightlines, const Vec3& pivot, const Standoff& standoff);
/// It comes no closer than this to get a clear view.
double leastRoomFor(const Shoot& shoot, const Composition& ideal);
/// Of standing at that yaw rather than an ideal one.
double costOfYaw(const Composition& ideal, double yaw);
/// Of standing at that share of the wanted distance.
double costOfCloseness(double share);
/// Of seeing the face from the side or from behind.
double costOfProfile(const Shoot& shoot, std::size_t sample, const Vec3& camera);
/// Of a steady look along the lens, which seems to address the audience. A head may turn past it.
double costOfStare(const Shoot& shoot, std::size_t sample, const Vec3& camera);
/// Whether the subject stays in one place just then.
bool isStill(const Shoot& shoot, std::size_t sample);
/// Of the people who hide the face, crowd the picture or bump the camera.
double costOfBodies(const Shoot& shoot, const Sightlines& sightlines, std::size_t sample, const Vec3& camera);
/// Of a lamp or a post behind the subject that seems to grow out of their head.
double costOfUprights(const Shoot& shoot, std::size_t sample, const Vec3& camera);
/// From 0 where two people stand clear of each other across the picture, to 1 where one is behind the other.
double overlapOf(const SubjectPose& one, const SubjectPose& other, const Vec3& camera);

/// Draws the camera toward its pivots, smoothly, wherever it would go into the set while it is live.
void keepOutOfSet(Shoot& shoot, const Composition& ideal, const std::vector<Vec3>& pivots,
                  std::vector<Vec3>& positions);

} // namespace hitmark
