#include "render/picture.h"

#include "stage/features/architecture/architecture.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/camera/camera.h"
#include "stage/features/projectile/flight.h"
#include "stage/features/set/set.h"

#include <tbb/parallel_for.h>

namespace hitmark {

namespace {

bool isKnownToBeClosed(const StageActor& actor) {
    const Asset* asset = actor.asset.get();
    return wallOf(actor) || openingOf(actor) || actor.kind == kinds::floor || actor.kind == kinds::stairs ||
           furnishingOf(asset) || (asset && asset->isPerson());
}

void addRoom(Picture& picture, const Stage& stage, const Frame& frame, const Camera& camera, const Interior& room) {
    using Figure = Picture::Figure;
    const Wall& wall = required(wallOf(stage.actors[room.wall]));
    const Mat4 world = frame.actors[room.wall].world.matrix();
    if (room.needsFloor) {
        picture.figures.push_back({.model = wall.floor,
                                   .world = world,
                                   .color = stage.environment.boards,
                                   .role = Figure::Role::Floor,
                                   .isClosed = true});
    }
    if (room.needsCeiling) {
        const bool isBelow = camera.pose.position.y < room.bounds.max.y - 0.02;
        picture.figures.push_back({.model = wall.ceiling,
                                   .world = world,
                                   .style = isBelow ? Figure::Style::Solid : Figure::Style::Unseen,
                                   .role = Figure::Role::Ceiling,
                                   .isClosed = true});
    }
    picture.rooms.push_back(room);
}

} // namespace

Environment Picture::studio(Environment environment) {
    if (environment.isLit) {
        environment = Environment::of();
    }
    environment.sky = {0.2, 0.215, 0.25};
    environment.ground = {0.3, 0.31, 0.335};
    environment.grid = true;
    environment.toon = false;
    return environment;
}

Picture Picture::about(const Vec3& point) const {
    Picture moved = *this;
    moved.origin += point;
    for (Figure& figure : moved.figures) {
        figure.world[3] -= Vec4(point, 0);
    }
    for (Line& line : moved.lines) {
        line.from -= point;
        line.to -= point;
    }
    for (Beam& light : moved.lights) {
        light.frame.position -= point;
    }
    for (Interior& room : moved.rooms) {
        room.bounds = {room.bounds.min - point, room.bounds.max - point};
        for (Vec3& corner : room.corners) {
            corner -= point;
        }
        for (Interior::Window& window : room.windows) {
            window.middle -= point;
        }
    }
    return moved;
}

Picture Picture::of(const Stage& stage, const Frame& frame) {
    Picture picture{.ground = stage.ground};
    for (std::size_t i = 0; i < stage.actors.size(); ++i) {
        picture.add(stage.actors[i], frame.actors[i]);
    }
    return picture;
}

Picture Picture::shotOf(const Stage& stage, const Frame& frame, const Camera& camera,
                        const std::function<bool(Uid)>& shows) {
    Picture picture{.environment = stage.environment, .ground = stage.ground, .isShot = true};
    const Cutaway cutaway = Cutaway::of(stage, frame, camera);
    const std::vector<Luminaire> luminaires = luminairesOf(stage);
    for (std::size_t i = 0; i < stage.actors.size(); ++i) {
        // A camera's own model would fill its picture.
        const bool isOwnBody = lensOf(stage.actors[i]) && frame.actors[i].world.position == camera.pose.position;
        if (isOwnBody || (shows && !shows(stage.actors[i].element))) {
            continue;
        }
        const std::size_t first = picture.figures.size();
        picture.add(stage, frame, i, cutaway);
        const auto luminaire = std::ranges::find(luminaires, i, &Luminaire::actor);
        for (Figure& figure : std::span(picture.figures).subspan(first)) {
            figure.role = wallOf(stage.actors[i]) ? Figure::Role::Wall : Figure::Role::Thing;
            figure.isClosed = stage.environment.isLit && isKnownToBeClosed(stage.actors[i]);
            figure.bulb = luminaire != luminaires.end() ? std::optional(picture.lights.size()) : std::nullopt;
        }
        if (luminaire != luminaires.end()) {
            Beam beam = required(lightOf(stage.actors[i])).beamAt(frame.time, frame.actors[i].world);
            beam.castsShadows = luminaire->castsShadows;
            beam.lumens *= frame.actors[i].opacity;
            picture.lights.push_back(beam);
        }
    }
    for (const Interior& room : stage.environment.rooms ? roomsOf(stage, frame) : std::vector<Interior>()) {
        if (!shows || shows(stage.actors[room.wall].element)) {
            addRoom(picture, stage, frame, camera, room);
        }
    }
    for (const Crowd& crowd : stage.crowds) {
        if (!shows || shows(crowd.element)) {
            picture.add(Agents(stage, crowd, frame.time), camera);
        }
    }
    return picture;
}

void Picture::add(const StageActor& actor, const ActorFrame& frame, Figure::Style style, const Vec4& flatColor) {
    if (actor.model && frame.world.scale != Vec3(0)) {
        figures.push_back({actor.model, frame.world.matrix(), frame.posture.matrices(), actor.color, style, flatColor,
                           frame.morphWeights, flightOf(actor) != nullptr, frame.opacity});
    }
}

// In a shot, what is cut away still throws its shadow, so that the light does not change from one camera to the next.
void Picture::add(const Stage& stage, const Frame& frame, std::size_t actor, const Cutaway& cutaway,
                  Figure::Style style, const Vec4& flatColor) {
    const StageActor& staged = stage.actors[actor];
    if (cutaway.removes(staged)) {
        const bool isSelected = style == Figure::Style::Selected;
        add(staged, frame.actors[actor], cutaway.leavesStubs() ? Figure::Style::Ghost : Figure::Style::Unseen,
            isSelected ? Vec4(Vec3(flatColor), 0.3) : Vec4(1, 1, 1, 0.07));
        return;
    }
    const Wall* wall = cutaway.cutsAnyOf(actor) ? wallOf(staged) : nullptr;
    if (!wall) {
        add(staged, frame.actors[actor], style, flatColor);
        return;
    }
    for (std::size_t panel = 0; panel < wall->panels.size(); ++panel) {
        const bool isCut = cutaway.cuts(actor, panel);
        figures.push_back({.model = isCut && cutaway.leavesStubs() ? wall->stubs[panel] : wall->panels[panel],
                           .world = frame.actors[actor].world.matrix(),
                           .color = staged.color,
                           .style = isCut && !cutaway.leavesStubs() ? Figure::Style::Unseen : style,
                           .flatColor = flatColor});
    }
}

void Picture::add(const Agents& agents, const Camera& camera, Figure::Style style, const Vec4& flatColor) {
    // Pixels across, below which the simpler models look the same.
    constexpr double coarseBelow = 30;
    constexpr double distantBelow = 11;
    const Crowd& crowd = agents.crowd();
    const double size = 2 * crowd.asset->model->bounds.radius();
    const Transform toCamera = camera.pose.rigidInverse();
    std::vector<Figure> posed(crowd.size());
    tbb::parallel_for(
        tbb::blocked_range<std::size_t>(0, crowd.size(), 256), [&](const tbb::blocked_range<std::size_t>& range) {
            for (std::size_t agent = range.begin(); agent < range.end(); ++agent) {
                const Vec3 middle = agents.middleOf(agent);
                const Vec3 seen = toCamera.apply(middle);
                const double metresPerPixel = camera.metresPerPixelAt(middle);
                // One just outside the picture may throw its shadow into it.
                const bool isOutside =
                    glm::any(glm::greaterThan(glm::abs(Vec2(seen)), camera.size / 2.0 * metresPerPixel + 2.5 * size)) ||
                    (!camera.orthographic && seen.z > 2 * size);
                if (!crowd.present[agent] || isOutside) {
                    continue;
                }
                const double pixels = crowd.proxies->coarse ? size / metresPerPixel : infinity;
                Figure& figure = posed[agent] = {.color = crowd.colorOf(agent), .style = style, .flatColor = flatColor};
                if (pixels < distantBelow && !agents.bodyOf(agent)) {
                    figure.model = crowd.proxies->distant;
                    figure.world = agents.worldOf(agent).matrix();
                    continue;
                }
                const ActorFrame frame = agents.frameOf(agent);
                figure.model = pixels < coarseBelow ? crowd.proxies->coarse : crowd.asset->model;
                figure.world = frame.world.matrix();
                figure.bones = frame.posture.matrices();
                figure.morphWeights = frame.morphWeights;
            }
        });
    std::erase_if(posed, [](const Figure& figure) { return !figure.model; });
    std::ranges::move(posed, std::back_inserter(figures));
}

} // namespace hitmark
