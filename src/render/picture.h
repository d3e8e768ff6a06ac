#pragma once

#include "stage/evaluate.h"

namespace hitmark {

/// Everything that one picture shows. Colours are sRGB.
struct Picture {
    struct Figure {
        enum class Style { Solid, Selected, Ghost, Wire };
        ModelPtr model;
        Mat4 world{1};
        std::vector<Mat4> bones; ///< In the model's space.
        std::optional<Vec3> color;
        Style style = Style::Solid;
        Vec4 flatColor{1}; ///< Of a ghost, of wires, or of the outline of a selected figure.
        std::vector<double> morphWeights;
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
    Vec3 sky{0.2, 0.215, 0.25};
    Vec3 ground{0.3, 0.31, 0.335};
    bool grid = true;

    /// All the actors, and nothing else.
    static Picture of(const Stage& stage, const Frame& frame) {
        Picture picture;
        for (std::size_t i = 0; i < stage.actors.size(); ++i) {
            picture.add(stage.actors[i], frame.actors[i]);
        }
        return picture;
    }

    /// Does nothing for an actor with no model.
    void add(const StageActor& actor, const ActorFrame& frame, Figure::Style style = Figure::Style::Solid,
             const Vec4& flatColor = Vec4(1)) {
        if (actor.model) {
            figures.push_back({actor.model, frame.world.matrix(), frame.posture.matrices(), actor.color, style,
                               flatColor, frame.morphWeights});
        }
    }
};

} // namespace hitmark
