/// What stands between a camera and what it looks at.
#pragma once

#include "stage/evaluate.h"

namespace hitmark {

/// All that can hide something, in the whole scene. Crowds, hand props and what is faint do not count.
class Occluders {
public:
    using SolidSource = std::function<std::shared_ptr<const Solid>(const ModelPtr&)>;

    enum class Windows { Open, Boarded };

    /// `actors` are those to consider, and `start` is at the scene's start.
    Occluders(Evaluator& start, const Ground& ground, const std::vector<std::size_t>& actors, SolidSource solidOf,
              Windows windows);

private:
    friend class Sightlines;

    Ground m_fixtures;
    std::vector<std::size_t> m_movers;
    std::unordered_map<Uid, std::size_t> m_actorOfPiece;
    SolidSource m_solidOf;
};

/// The occluders at one time. The set and props are their own triangles, and bodies are a box for each limb.
class Sightlines {
public:
    struct Block {
        std::optional<std::size_t> actor; ///< None for the ground plane.
        double distance = 0;
    };
    struct Body {
        std::size_t actor = 0;
        Bounds bounds;
        std::vector<Volume> volumes;
    };
    using Filter = std::function<bool(std::size_t actor, const Vec3& point)>;

    /// Of what is within `radius` of the line from `from` to `to`, less the subject. It keeps a reference to
    /// `occluders`.
    Sightlines(const Occluders& occluders, Evaluator& evaluator, std::size_t subject, const Vec3& from, const Vec3& to,
               double radius);

    /// The nearest to `from`, of the set, the doors and the props; and if there is a filter, that it takes.
    std::optional<Block> sceneryBetween(const Vec3& from, const Vec3& to, const Filter& counts = {}) const;
    /// Any whose volumes, grown by `margin`, are in the way; and if there is a filter, that it takes.
    std::optional<Block> bodyBetween(const Vec3& from, const Vec3& to, double margin = 0,
                                     const Filter& counts = {}) const;
    bool isNearScenery(const Vec3& point, double radius) const;
    bool isNearBody(const Vec3& point, double radius) const;
    const std::vector<Body>& bodies() const { return m_bodies; }

private:
    const Occluders& m_occluders;
    Uid m_subject;
    Ground m_props;
    std::vector<Body> m_openings;
    std::vector<Body> m_bodies;
};

} // namespace hitmark
