/// What the reviews of the blocking and of the shots share: a list of warnings about the things of one scene.
#pragma once

#include "scene/scene.h"
#include "stage/stage.h"

namespace hitmark {

/// It keeps references to the scene and the stage.
class Reviewer {
public:
    Reviewer(const Scene& scene, const Stage& stage) : m_stage(stage) {
        for (const ElementPtr& thing : scene.things()) {
            m_elements[thing->uid] = thing.get();
        }
    }

protected:
    const std::string& idOf(std::size_t actor) const { return m_stage.actors[actor].id; }

    void warn(Uid element, std::string code, double time, const std::vector<std::size_t>& actors, std::string message) {
        Diagnostic& warning =
            m_found.emplace_back(warningAt(*m_elements.at(element), std::move(code), std::move(message)));
        warning.time = time;
        for (const std::size_t actor : actors) {
            warning.actors.push_back(idOf(actor));
        }
    }

    const Stage& m_stage;
    std::unordered_map<Uid, const Element*> m_elements;
    Diagnostics m_found;
};

} // namespace hitmark
