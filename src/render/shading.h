/// What lights a picture's figures and draws its sky and ground.
#pragma once

#include "render/sun_shadows.h"

namespace hitmark {

/// What one picture is drawn from.
struct Sitting {
    const Picture& picture;
    const Camera& camera;
    FigureDrawer& figures;
    const SunShadows& sun;
    bool isFinished = false; ///< It goes on to `Finishing`.
};

/// The programs for figures, in the order in which they are drawn, so that what is likely to be hidden goes last.
enum class Recipe {
    Pixels,
    Vertices, ///< For a small figure.
    Wall,     ///< And a ceiling.
    Floor,
};

class Shader {
public:
    virtual ~Shader() = default;

    /// Before the picture's framebuffer is bound.
    virtual void prepare(const Sitting& sitting) = 0;
    virtual Recipe recipeOf(const Batch& batch) const { return batch.isSmall ? Recipe::Vertices : Recipe::Pixels; }
    /// Puts its program in use. It must be one that `recipeOf` gave for this picture.
    virtual gl::Program& use(Recipe recipe) = 0;
    /// Sets what it needs of a batch, beyond the material.
    virtual void ready(gl::Program& /*program*/, const Batch& /*batch*/, bool /*isSeenThrough*/) const {}
    /// Puts in use the program for the sky and the ground, and sets all but its rays.
    virtual gl::Program& useForBackdrop(const Sitting& sitting) = 0;

protected:
    /// What any program for figures needs. It is in use.
    static gl::Program& setView(gl::Program& program, const Camera& camera) {
        return program.set("matrices", matrixUnit)
            .set("image", imageUnit)
            .set("emissionImage", emissionUnit)
            .set("viewProjection", camera.viewProjection())
            .set("eye", camera.orthographic ? Vec4(-camera.forward(), 0) : Vec4(camera.pose.position, 1));
    }

    /// Lines darken a pale ground, and lighten a dark one.
    static double gridStrengthOf(const Environment& environment) {
        const double strength = glm::dot(environment.ground, Vec3(1)) > 1.3 ? -0.8 : 1.0;
        return environment.grid ? strength : 0.0;
    }

    /// How far off the ground of a shot is half lost in the sky.
    static double hazeOf(const Sitting& sitting) {
        return 260 + 8 * std::abs(sitting.camera.pose.position.y - sitting.figures.groundLevel());
    }
};

/// For an environment that is not lit: the sun and the sky alone, with shaders that are as short as can be.
std::unique_ptr<Shader> makeSunlitShader();
/// For one that is, with its lights and its rooms.
std::unique_ptr<Shader> makeLitShader();

} // namespace hitmark
