/// What the renderer is given: plain data, with no OpenGL in it.
#pragma once

#include "geometry/camera.h"
#include "stage/cutaway.h"
#include "stage/evaluate.h"
#include "stage/features/architecture/rooms.h"
#include "stage/features/light/light.h"
#include "stage/recording/agents.h"

namespace hitmark {

/// Everything that one picture shows. Colours are sRGB.
struct Picture {
    struct Figure {
        /// Of one that is `Unseen`, only the shadow is drawn.
        enum class Style { Solid, Selected, Ghost, Wire, Unseen };
        /// The floor of a room throws no shadow, and its ceiling stops only the sun.
        enum class Role { Thing, Wall, Ceiling, Floor };
        ModelPtr model;
        Mat4 world{1};
        std::vector<Mat4> bones; ///< In the model's space.
        std::optional<Vec3> color;
        Style style = Style::Solid;
        Vec4 flatColor{1}; ///< Of a ghost, of wires, or of the outline of a selected figure.
        std::vector<double> morphWeights;
        /// The ground hides it even in a view to work in, where what else has sunk can still be seen and picked.
        bool digsIn = false;
        double opacity = 1; ///< Of a solid or selected figure as a whole, on top of its materials' own.
        Role role = Role::Thing;
        bool isClosed = false;           ///< The backs of its triangles are never seen, so they need not be drawn.
        std::optional<std::size_t> bulb; ///< Among the picture's lights: the one that is inside its shade.
    };
    /// Its width is in the camera's pixels.
    struct Line {
        Vec3 from{0};
        Vec3 to{0};
        Vec4 color{1};
        double width = 1;
    };

    std::vector<Figure> figures;
    std::vector<Line> lines;
    /// These two need an environment that is lit. The lights are within their limits.
    std::vector<Beam> lights;
    std::vector<Interior> rooms;
    Environment environment = studio(Environment::of());
    Ground ground;       ///< What shadows fall on, and the grid lies on.
    bool isShot = false; ///< Rather than a view to work in, which has axes, and fades round what it looks at.
    Vec3 origin{0};      ///< Where its own origin is in the world, which `ground` alone is still in.

    double groundLevel() const { return ground.level() - origin.y; }
    /// Of the ground plane and the set.
    double lowestLevel() const { return std::min(ground.level(), ground.bounds().min.y) - origin.y; }
    /// The same picture, with that point of it as its origin.
    Picture about(const Vec3& point) const;

    /// Plain daylight, from the scene's own sun unless it has lights or a preset, with dark surroundings that marks and
    /// paths stand out from.
    static Environment studio(Environment environment);
    /// All the actors, and nothing else.
    static Picture of(const Stage& stage, const Frame& frame);
    /// The actors and the crowds in the stage's own environment, less those that `shows` refuses.
    static Picture shotOf(const Stage& stage, const Frame& frame, const Camera& camera,
                          const std::function<bool(Uid)>& shows = {});

    /// Does nothing for an actor with no model.
    void add(const StageActor& actor, const ActorFrame& frame, Figure::Style style = Figure::Style::Solid,
             const Vec4& flatColor = Vec4(1));
    /// The same for an actor of the stage, less what is cut away.
    void add(const Stage& stage, const Frame& frame, std::size_t actor, const Cutaway& cutaway,
             Figure::Style style = Figure::Style::Solid, const Vec4& flatColor = Vec4(1));
    /// Leaves out the agents that `camera` cannot see, and gives small ones simpler models.
    void add(const Agents& agents, const Camera& camera, Figure::Style style = Figure::Style::Solid,
             const Vec4& flatColor = Vec4(1));
};

} // namespace hitmark
