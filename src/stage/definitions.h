#pragma once

#include "stage/model_source.h"

namespace hitmark {

/// A model, curve or surface, of the scene itself or from a file that it includes.
struct Definition {
    ElementPtr element;
    const Element* include = nullptr; ///< The scene's own, through which it came.
    std::string file;

    /// Moves a problem with an included element to the line that includes it.
    Diagnostic locate(Diagnostic problem) const;
};

/// The scene's own come first, so that they win over included ones of the same id.
std::vector<Definition> gatherDefinitions(const Element& root, ModelSource& source, Diagnostics& diagnostics);

} // namespace hitmark
