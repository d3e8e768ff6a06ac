#include "stage/features/model/definitions.h"

#include "base/limits.h"
#include "scene/validate.h"
#include "stage/features/model/schema.h"
#include "stage/features/pose/schema.h"
#include "stage/features/registry.h"
#include "stage/features/surface/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

class DefinitionGatherer {
public:
    DefinitionGatherer(ModelSource& source, Diagnostics& diagnostics) : m_source(source), m_diagnostics(diagnostics) {}

    void gather(const Scene& scene, const Definition& origin) {
        const std::vector<ElementPtr> things = scene.things();
        for (const ElementPtr& child : things) {
            if (child->kind == kinds::model || child->kind == kinds::curve || child->kind == kinds::surface ||
                child->kind == kinds::pose) {
                definitions.push_back({child, origin.include, origin.file});
            }
        }
        for (const ElementPtr& include : things) {
            if (const std::optional<std::string> file = include->get(prop::libraryFile);
                file && include->kind == kinds::include) {
                follow(include, *file, origin);
            }
        }
    }

    std::vector<Definition> definitions;

private:
    void follow(const ElementPtr& include, const std::string& file, const Definition& origin) {
        const std::shared_ptr<const LibraryFile> library = m_source.loadLibrary(file);
        const auto fail = [&](const std::string& cause) {
            m_diagnostics.push_back(origin.locate(errorAt(*include, "bad-include", cause)));
        };
        if (!library->error.empty()) {
            fail(fmt::format("{}{}: {}", file, library->errorLine > 0 ? fmt::format(":{}", library->errorLine) : "",
                             library->error));
        } else if (std::ranges::count(m_open, library.get()) > 0) {
            fail(fmt::format("{} includes itself", file));
        } else if (m_seen.size() == limits::libraries && !m_seen.contains(library.get())) {
            fail(limits::tooMany(limits::libraries, "libraries"));
        } else if (m_seen.insert(library.get()).second) {
            const Definition inside{nullptr, origin.include ? origin.include : include, file};
            for (const Diagnostic& problem : validate(library->scene, allKinds())) {
                m_diagnostics.push_back(inside.locate(problem));
            }
            m_open.push_back(library.get());
            gather(library->scene, inside);
            m_open.pop_back();
        }
    }

    ModelSource& m_source;
    Diagnostics& m_diagnostics;
    std::vector<const LibraryFile*> m_open;
    std::set<const LibraryFile*> m_seen;
};

} // namespace

Diagnostic Definition::locate(Diagnostic problem) const {
    if (include) {
        problem = {problem.severity, problem.code == "bad-model" ? "bad-include" : problem.code,
                   fmt::format("{}:{}: {}", file, problem.line, problem.message), include->line, include->uid};
    }
    return problem;
}

std::vector<Definition> gatherDefinitions(const Scene& scene, ModelSource& source, Diagnostics& diagnostics) {
    DefinitionGatherer gatherer(source, diagnostics);
    gatherer.gather(scene, {});
    return std::move(gatherer.definitions);
}

} // namespace hitmark
