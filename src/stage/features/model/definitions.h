/// Finds the models, poses, curves and surfaces of a scene, and of the libraries that it includes.
#pragma once

#include "stage/model_source.h"

namespace hitmark {

/// A model, pose, curve or surface, of the scene itself or from a file that it includes.
struct Definition {
    ElementPtr element;
    ElementPtr include; ///< The scene's own, through which it came.
    std::string file;

    /// Moves a problem with an included element to the line that includes it.
    Diagnostic locate(Diagnostic problem) const;
    bool operator==(const Definition&) const = default;
};

/// The scene's own come first, so that they win over included ones of the same id.
std::vector<Definition> gatherDefinitions(const Scene& scene, ModelSource& source, Diagnostics& diagnostics);

} // namespace hitmark
