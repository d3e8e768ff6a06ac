/// The upward faces of a thing, found from its shape: where it can be sat on, lain on, or have things put on it.
#pragma once

#include "set/ground.h"
#include "stage/graph/graph.h"

namespace hitmark {

/// Room for one person, in the thing's frame.
struct Seat {
    /// On the middle of its front edge. A sitter faces its +Z.
    Transform edge;
    double depth = 0; ///< From there to the back, or the far edge.
    bool hasBack = false;
    std::array<double, 2> toSides{}; ///< To where one can stand on its left and its right; endless where one cannot.
    std::optional<double> written;   ///< How far in from the edge the hips go, where the file says.
    bool isInCab = false;            ///< Of an imported vehicle, which may have neither doors nor a floor.
    bool isSill = false;             ///< The side of such a one, with nothing beyond it to sit on.
};

/// A surface to lie on, in the thing's frame.
struct Berth {
    Transform head; ///< On the middle of the head end. The feet go toward its +Z.
    double length = 0;
    double width = 0;
};

class Tops {
public:
    /// The thing has a model with triangles. `frame` is where it stands, with no scale.
    Tops(Graph& graph, Uid thing, const Transform& frame);

    const Transform& frame() const { return m_frame; }
    SetPiece pieceInScene() const { return {m_thing, m_piece.solid, m_frame.matrix() * m_piece.toWorld}; }

    /// Of the highest surface no more than `reach` above a point of its own frame.
    std::optional<double> heightAt(const Vec3& point, double reach = infinity) const;

    /// Those that are written or built in, and otherwise those that its shape has.
    std::vector<Seat> seats() const;
    std::optional<Berth> berth() const;

    /// These give places in the scene. The first is the one at a point of its own frame, or none.
    std::vector<Vec3> placeAt(const Vec3& point) const;
    /// Those that are level under a thing of that size, turned to that heading, and have room above for it.
    std::vector<Vec3> placesFor(const Vec3& size, double heading) const;

private:
    /// The level patch that is largest, from above.
    struct Patch {
        Bounds bounds;
        Vec3 towardBack{0}; ///< An axis; zero if nothing stands above it.
    };

    std::vector<double> heightsOver(const Vec3& point) const;
    /// How far the surface at `from` goes on along a level direction.
    double extentFrom(const Vec3& from, const Vec3& direction) const;
    std::optional<Patch> largestPatch() const;
    bool isImportedVehicle() const;
    Seat cabSeatAt(const Vec3& point, const Vec3& facing) const;
    Seat seatAt(const Vec3& point, const Vec3& facing) const;

    Graph& m_graph;
    Uid m_thing;
    Transform m_frame;
    Vec3 m_scale;
    SetPiece m_piece;
};

} // namespace hitmark
