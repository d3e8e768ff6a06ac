#include "editor/viewport/ghost_take.h"

#include "editor/latest_job.h"
#include "editor/qt_text.h"
#include "editor/viewport/picking.h"
#include "scene/takes.h"
#include "stage/features/place/place.h"
#include "stage/features/set/set.h"

namespace hitmark {

namespace {

/// Far from the colours of a walk or a run, of the selection, and of the ghosts of nearby frames.
const Vec3 ghostTakeColor{1, 0.42, 0.86};

std::vector<Vec3> pointsAlong(const ActorPath& path) {
    std::vector<Vec3> points;
    for (const PathPoint& point : flattenPath(path)) {
        // Just clear of a floor or the steps of a stair, and of a live path that runs the same way.
        points.push_back(point.position + unitY * (path.isRouted ? 0.02 + 0.16 * point.slope : 0.005));
    }
    return points;
}

std::vector<std::pair<Vec3, Vec3>> dashesAlong(const std::vector<Vec3>& points) {
    constexpr double mostDashes = 1000;
    double length = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        length += glm::distance(points[i - 1], points[i]);
    }
    const double period = std::max(0.2, length / mostDashes);
    std::vector<std::pair<Vec3, Vec3>> dashes;
    double start = 0;
    for (std::size_t i = 1; i < points.size(); ++i) {
        const double end = start + glm::distance(points[i - 1], points[i]);
        const auto pointAt = [&](double way) {
            return glm::mix(points[i - 1], points[i], (way - start) / (end - start));
        };
        for (auto dash = static_cast<int>(start / period); dash * period < end; ++dash) {
            const double from = std::max(start, dash * period);
            if (const double to = std::min(end, (dash + 0.6) * period); from < to) {
                dashes.emplace_back(pointAt(from), pointAt(to));
            }
        }
        start = end;
    }
    return dashes;
}

/// Facing the camera: a ring for a mark that is passed, a square for a stop and a diamond for an action, as the live
/// marks are, but hollow.
void addGhostMark(Picture& picture, const Camera& camera, const Vec3& place, bool isStop, bool isAction) {
    const int sides = isStop || isAction ? 4 : 12;
    const double radius = (sides == 4 ? 8 : 6) * camera.metresPerPixelAt(place);
    const auto corner = [&](int number) {
        const double angle = 2 * pi * (number + (isAction ? 0 : 0.5)) / sides;
        // Drawn forward, so that the floor does not cut off its lower half.
        return place + camera.pose.rotation * Vec3(std::cos(angle), std::sin(angle), 0) * radius -
               camera.rayThrough(camera.project(place).value_or(Vec2(0))).direction * (4 * radius);
    };
    for (int side = 0; side < sides; ++side) {
        picture.lines.push_back({corner(side), corner(side + 1), Vec4(ghostTakeColor, 0.95), 1.8});
    }
}

/// A ghost that coincides with its live actor would only stain it.
bool standsTheSame(const ActorFrame& ghost, const ActorFrame& live, std::size_t bones) {
    constexpr double slack = 0.02;
    const auto isNear = [](const Vec3& a, const Vec3& b) { return glm::distance(a, b) < slack; };
    for (BoneIndex bone = 0; bone < bones; ++bone) {
        if (!isNear(ghost.bonePosition(bone), live.bonePosition(bone))) {
            return false;
        }
    }
    return std::ranges::all_of(std::array{Vec3(0), unitX, unitY, unitZ}, [&](const Vec3& point) {
        return isNear(ghost.world.apply(point), live.world.apply(point));
    });
}

} // namespace

struct GhostTake::Compiled {
    /// In the frame of its actor's path.
    struct DashedPath {
        std::size_t actor = 0;
        std::vector<std::pair<Vec3, Vec3>> dashes;
    };

    Stage stage;
    std::vector<DashedPath> paths;
};

GhostTake::GhostTake(Editor& editor)
    : QObject(&editor), m_editor(editor),
      m_job(std::make_unique<LatestJob<std::shared_ptr<const Compiled>>>(
          [this](const std::shared_ptr<const Compiled>& compiled) {
              m_frame.reset();
              m_compiled = compiled;
              emit m_editor.redraw();
          },
          [this](const QString& cause) { emit m_editor.notice("The ghost take could not be played: " + cause); })) {
    connect(&editor.document(), &Document::opened, this,
            [this] { m_editor.setModes([](Modes& modes) { modes.ghostTake.clear(); }); });
    connect(&editor.document(), &Document::committed, this, &GhostTake::followScene);
    connect(&editor, &Editor::modesChanged, this, &GhostTake::followMode);
    followScene();
}

GhostTake::~GhostTake() = default;

const Stage* GhostTake::stage() const {
    return m_compiled ? &m_compiled->stage : nullptr;
}

void GhostTake::followScene() {
    const Scene& scene = m_editor.scene();
    const std::string left = std::exchange(m_currentName, takesOf(scene)[currentTakeOf(scene)].name);
    std::string wanted = m_editor.modes().ghostTake == m_currentName ? left : m_editor.modes().ghostTake;
    if (wanted == m_currentName || !findTake(scene, wanted)) {
        wanted.clear();
    }
    if (wanted != m_editor.modes().ghostTake && !m_editor.modes().ghostTake.empty()) {
        m_editor.setModes([&](Modes& modes) { modes.ghostTake = wanted; });
    }
    followMode();
}

void GhostTake::followMode() {
    ElementPtr root;
    for (const SceneTake& take : takesOf(m_editor.scene())) {
        if (!root && !take.isCurrent && !take.name.empty() && take.name == m_editor.modes().ghostTake) {
            root = take.root;
        }
    }
    const std::shared_ptr<ModelLibrary> library = root ? m_editor.document().library() : nullptr;
    if (root == m_root && library == m_library) {
        return;
    }
    m_root = root;
    m_library = library;
    m_frame.reset();
    m_compiled.reset();
    m_job->cancel();
    emit m_editor.redraw();
    if (!root) {
        return;
    }
    using Job = LatestJob<std::shared_ptr<const Compiled>>;
    m_job->start([root, library](const Job::Poll& poll, const Job::Report& report) {
        StageCache cache(*library);
        Compiled compiled{compile(sceneAroundRoot(root), cache)};
        for (std::size_t actor = 0; actor < compiled.stage.actors.size(); ++actor) {
            if (const auto& path = compiled.stage.actors[actor].path) {
                compiled.paths.push_back({actor, dashesAlong(pointsAlong(*path))});
            }
        }
        report(std::make_shared<const Compiled>(compiled));
        if (compiled.stage.signature != 0) {
            compiled.stage = simulated(compiled.stage, compiled.stage.duration, [&](double /*done*/) { poll(); });
            report(std::make_shared<const Compiled>(std::move(compiled)));
        }
    });
}

void GhostTake::addTo(Picture& picture, const Camera& camera) const {
    if (!m_compiled) {
        return;
    }
    const Stage& ghost = m_compiled->stage;
    std::unordered_map<std::string_view, std::size_t> liveById;
    for (std::size_t i = 0; i < m_editor.stage().actors.size(); ++i) {
        liveById.emplace(m_editor.stage().actors[i].id, i);
    }
    const auto isShown = [&](std::size_t actor) {
        const auto live = liveById.find(ghost.actors[actor].id);
        return live == liveById.end() || m_editor.isVisible(m_editor.stage().actors[live->second].element);
    };

    Evaluator evaluator(ghost, m_editor.time());
    for (const auto& [actor, dashes] : m_compiled->paths) {
        if (!isShown(actor)) {
            continue;
        }
        const Transform frame = pathFrameOf(evaluator, actor);
        for (const auto& [from, to] : dashes) {
            picture.lines.push_back({frame.apply(from), frame.apply(to), Vec4(ghostTakeColor, 0.9), 2});
        }
        const ActorPath& path = *ghost.actors[actor].path;
        for (std::size_t mark = 0; mark < path.spec.marks.size(); ++mark) {
            const double arrival = path.trajectory->solved().marks[mark].arrive;
            addGhostMark(picture, camera, frame.apply(path.spec.marks[mark].position),
                         glm::length(path.trajectory->stateAt(arrival).velocity) < 1e-6, path.actions.contains(mark));
        }
    }

    if (!m_frame || m_frame->time != m_editor.time()) {
        m_frame = evaluate(ghost, m_editor.time());
    }
    const Vec4 tint(ghostTakeColor, 0.3);
    for (std::size_t i = 0; i < ghost.actors.size(); ++i) {
        const StageActor& actor = ghost.actors[i];
        // Furniture that was moved is worth seeing, but another set of walls would hide everything.
        const bool isScenery = isFixture(actor) && !furnishingOf(actor.asset.get());
        if (!actor.model || isScenery || m_frame->actors[i].opacity <= 0 || !isShown(i)) {
            continue;
        }
        const auto live = liveById.find(actor.id);
        const std::size_t bones = actor.skeleton().size();
        if (live == liveById.end() || m_editor.stage().actors[live->second].skeleton().size() != bones ||
            !standsTheSame(m_frame->actors[i], m_editor.frame().actors[live->second], bones)) {
            picture.add(actor, m_frame->actors[i], Picture::Figure::Style::Ghost, tint);
        }
    }
    for (const Crowd& crowd : ghost.crowds) {
        if (isShown(crowd.handle)) {
            picture.add(Agents(ghost, crowd, m_editor.time()), camera, Picture::Figure::Style::Ghost, tint);
        }
    }
}

void addGhostTake(Picture& picture, const Editor& editor, const Camera& camera) {
    if (const auto* ghost = editor.findChild<const GhostTake*>(QString(), Qt::FindDirectChildrenOnly)) {
        ghost->addTo(picture, camera);
    }
}

} // namespace hitmark
