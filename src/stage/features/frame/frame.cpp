#include "stage/features/frame/frame.h"

#include "base/numbers.h"
#include "stage/compiler/actors.h"
#include "stage/features/attach/schema.h"
#include "stage/features/frame/addresses.h"
#include "stage/features/frame/operating.h"
#include "stage/features/frame/placing.h"
#include "stage/features/frame/placing_problems.h"
#include "stage/features/frame/schema.h"
#include "stage/features/frame/setups.h"
#include "stage/features/keys/keys.h"
#include "stage/features/look/look.h"
#include "stage/features/path/timetable.h"
#include "stage/features/place/place.h"
#include "stage/features/shot/cuts.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// A smooth curve through the samples, which holds its ends.
template <class T>
T sampledAt(const std::vector<T>& samples, double step, double time) {
    const auto last = static_cast<long>(samples.size()) - 1;
    const double place = std::clamp(time / step, 0.0, static_cast<double>(last));
    const auto at = [&, index = static_cast<long>(place)](long offset) {
        return samples[static_cast<std::size_t>(std::clamp(index + offset, 0L, last))];
    };
    return hermite(at(0), (at(1) - at(-1)) / 2.0, at(1), (at(2) - at(0)) / 2.0, fraction(place));
}

/// One that has a parent that moves rides along with it.
bool ridesAlong(StageView& view) {
    const Uid parent = parentOf(view.graph(), view.self().element);
    return parent != 0 && !isStill(view.graph(), parent);
}

void carryAlong(StageView& view, const Shoot& shoot, std::vector<Vec3>& positions) {
    const auto baseAt = [&](std::size_t sample) {
        Evaluator evaluator = view.at(shoot.sampling.timeOf(sample));
        return baseFrameOf(evaluator, view.index());
    };
    const Transform framed = baseAt(shoot.framedSample);
    for (std::size_t i = 0; i < positions.size(); ++i) {
        positions[i] = baseAt(i).apply(framed.unapply(positions[i]));
    }
}

struct FramePart final : Part {
    Intention intention;
    double firstLive = 0;
    bool showsThing = false;
    bool onlyAims = false;
    Quat roll = noRotation;
    std::vector<double> returns; ///< Of a master: the starts of its shots after the first.

    // These are empty until it is solved.
    SolvedFraming solved;
    double step = 1;
    std::vector<Vec3> positions;
    std::vector<Vec2> aims;

    /// Of a master that is yet to be set up for some of its later shots.
    struct Unfinished {
        struct Turn {
            LaterShots shots;
            bool mayMove = false;
        };
        Intention written;
        std::vector<Setup> setups; ///< Those so far.
        std::vector<Turn> coming;  ///< The rest, in order.
    };
    std::optional<Unfinished> unfinished;

    Traits traits() const override { return {.moves = true, .shifts = !onlyAims}; }
    /// Each keeps to the side of the line that those before it took. One with a written angle has no choice, and so
    /// goes first, after its moves, and then one with a written side. The rest go in the order of the cut, but a thing
    /// looks well from more places than a face does, and so waits for the people.
    /// A master that takes a fresh place does so in its turn too, so that it suits the shot that it comes from.
    std::vector<Moment> events() const override {
        constexpr double afterPeople = 1e9;
        const double inCut = intention.side ? -0.25 : firstLive + (showsThing ? afterPeople : 0);
        std::vector<Moment> moments{{Moment::Phase::Final, intention.angle ? -0.5 : inCut}};
        for (const double start : returns) {
            moments.push_back({Moment::Phase::Final, std::max(start, inCut)});
        }
        return moments;
    }

    PartPtr solve(std::size_t event, StageView& view) const override {
        const double now = event == returns.size() ? infinity : (event == 0 ? -infinity : returns[event - 1]);
        if (event > 0 && !isDueAt(now)) {
            return nullptr;
        }
        FramePart part = *this;
        if (event == 0) {
            part.setUp(view);
        }
        while (part.isDueAt(now)) {
            part.setUpAfresh(view);
        }
        return std::make_shared<const FramePart>(std::move(part));
    }

    bool isDueAt(double time) const {
        return unfinished &&
               static_cast<double>(unfinished->coming.front().shots.airtime.front().first) * step < time + step;
    }

    void setUp(StageView& view) {
        Unfinished rest{intention};
        Shoot shoot(view, intention);
        for (const LaterShots& handover : shoot.splitOffHandovers()) {
            const auto leavesTime = [&](const Unfinished::Turn& other) {
                return leavesTimeToMove(handover.airtime, other.shots.airtime);
            };
            const bool mayMove = !onlyAims && !intention.angle && !ridesAlong(view) &&
                                 leavesTimeToMove(handover.airtime, shoot.airtime) &&
                                 std::ranges::all_of(rest.coming, leavesTime);
            rest.coming.push_back({handover, mayMove});
        }
        intention = shoot.intention;
        step = shoot.sampling.step;
        if (onlyAims) {
            for (std::size_t i = 0; i < shoot.sampling.count; ++i) {
                positions.push_back(view.at(shoot.sampling.timeOf(i)).worldOf(view.index(), Pass::Posed).position);
            }
        } else {
            shoot.keptPlace = keptPlace(0);
            findPlace(view, shoot);
        }
        aims = operate(shoot, positions);
        if (!rest.coming.empty()) {
            rest.setups = {{shoot.airtime, positions, aims}};
            unfinished = std::move(rest);
        }
    }

    /// For the next of its handovers.
    void setUpAfresh(StageView& view) {
        auto& [written, setups, coming] = required(unfinished);
        // It is made again, since the cameras that it cuts with have been placed by now.
        const Shoot shoot(view, written);
        Shoot handover = shoot.handoverTo(coming.front().shots);
        handover.keepSideOf(shoot, setups.front().positions[shoot.framedSample]);
        if (const SampleSpan away{setups.back().airtime.back().last, handover.airtime.front().first};
            handover.isAfterExit && away.first < away.last) {
            handover.keepEyeline(setups.back().positions[away.first], *handover.leaver, away);
        }
        std::vector<Vec3> places = coming.front().mayMove ? placeAfresh(handover) : setups.back().positions;
        std::vector<Vec2> turns = operate(handover, places);
        setups.push_back({handover.airtime, std::move(places), std::move(turns)});
        Setup whole = spliced(setups);
        positions = std::move(whole.positions);
        aims = std::move(whole.aims);
        coming.erase(coming.begin());
        if (coming.empty()) {
            unfinished.reset();
        }
    }

    std::optional<Vec3> keptPlace(std::size_t index) const {
        return index < intention.kept.size() ? std::optional(intention.kept[index]) : std::nullopt;
    }

    void notePlace(const Shoot& shoot, const Standoff& standoff) {
        const Vec3 pivot = shoot.pivot(shoot.framedSample);
        solved.places.push_back({pivot + standoff.offset(), pivot});
    }

    std::vector<Vec3> placeAfresh(Shoot& handover) {
        handover.keptPlace = keptPlace(solved.places.size());
        CameraPlacing placing = placeTripod(handover, compose(handover));
        notePlace(handover, placing.standoff);
        return std::move(placing.positions);
    }

    void findPlace(StageView& view, Shoot& shoot) {
        Composition ideal = compose(shoot);
        const bool tracks = intention.follow == Follow::Track;
        CameraPlacing placing = tracks ? placeDolly(shoot, ideal) : placeTripod(shoot, ideal);
        if (!tracks && standInForShoulder(shoot, ideal, placing)) {
            intention = shoot.intention;
        }
        reportPlacing(view, shoot, ideal, placing.standoff);
        positions = std::move(placing.positions);
        if (!tracks && ridesAlong(view)) {
            carryAlong(view, shoot, positions);
        }
        // A drag makes a plain single of one that looks past an arm, so its room is measured as a plain single's.
        const double wanted = shoot.isPastArm ? ideal.sizeDistance : ideal.distance;
        solved = {intention.time,
                  glm::degrees(wrapAngle(placing.standoff.yaw - yawOf(shoot.subject(shoot.framedSample).front))),
                  glm::degrees(placing.standoff.elevation),
                  placing.standoff.distance / wanted,
                  sideSeenFrom(shoot, positions[shoot.framedSample]),
                  placing.cost};
        if (!tracks && !intention.angle) {
            notePlace(shoot, placing.standoff);
        }
    }

    void place(const LayerInput& input, Placement& placement) const override {
        if (aims.empty()) {
            return;
        }
        if (!onlyAims) {
            placement.parent = {};
            placement.local.position = sampledAt(positions, step, input.time);
        }
        placement.local.rotation =
            glm::conjugate(placement.parent.rotation) * rotationOfAim(sampledAt(aims, step, input.time)) * roll;
    }
};

/// Nothing, with an error, for one who is not there or is the camera itself.
std::optional<std::size_t> castMember(ThingCompiler& thing, const Element& frame, const Property<Spot>& property) {
    const std::optional<Spot> named = frame.get(property);
    const std::optional<std::size_t> actor = named ? thing.requireActor(named->actor, frame) : std::nullopt;
    if (actor && kindOfActor(thing.graph(), *actor) == kinds::camera) {
        thing.report(
            errorAt(frame, "bad-value", fmt::format("'{}' is a camera, which no picture shows", named->actor)));
        return std::nullopt;
    }
    return actor;
}

std::optional<FramedCast> readCast(ThingCompiler& thing, const Element& frame) {
    const std::optional<std::size_t> subject = castMember(thing, frame, prop::framedSubject);
    const auto choice = componentsOf(frame, prop::shotSize);
    FramedCast cast{subject.value_or(0), choice ? static_cast<ShotSize>(choice->x) : ShotSize::Medium,
                    castMember(thing, frame, prop::overShoulder), castMember(thing, frame, prop::secondSubject)};
    for (const auto& [other, name] : {std::pair(&cast.over, "over"), {&cast.with, "with"}}) {
        if (*other && *other == subject) {
            thing.report(errorAt(frame, "bad-value", fmt::format("'{}' must name someone besides the subject", name)));
            other->reset();
        }
    }
    if (cast.over && cast.with) {
        thing.report(
            warningAt(frame, "unused-framing", "a shot over a shoulder has one subject, so 'with' is ignored"));
        cast.with.reset();
    }
    return subject ? std::optional(cast) : std::nullopt;
}

void reportOverridden(ThingCompiler& thing, bool onlyAims) {
    const Element& camera = thing.element();
    for (const PropertyInfo* property :
         std::initializer_list<const PropertyInfo*>{&prop::position, &prop::euler, &prop::rotation}) {
        const bool isPlace = property == &prop::position;
        if (camera.has(*property) && !(isPlace && onlyAims)) {
            Diagnostic warning = warningAt(
                camera, "unused-framing",
                fmt::format("the <frame> of '{}' overrides its '{}'; use the frame's {}", thing.id(), property->name,
                            isPlace ? "angle, elevation and distance, or a path of one mark" : "pan, tilt and roll"));
            warning.fix = Fix{"Remove it", {{camera.uid, std::string(property->name)}}};
            thing.report(std::move(warning));
        }
    }
}

/// A spare is for the talk, and not for wherever the scene finds its people.
double timeForSpare(Graph& graph, std::size_t subject) {
    if (cameraCutsOf(graph).empty()) {
        return 0;
    }
    const std::vector<Address>& lines = addressesOf(graph);
    const auto first = std::ranges::find(lines, subject, &Address::speaker);
    return first == lines.end() ? 0 : std::max(first->span.start, 0.0);
}

PartPtr compileFraming(ThingCompiler& thing) {
    Graph& graph = thing.graph();
    const Element* frame = thing.firstChild(kinds::frame);
    const std::optional<FramedCast> cast = frame ? readCast(thing, *frame) : std::nullopt;
    if (!cast) {
        return nullptr;
    }
    FramePart part;
    const std::vector<CameraCut>& cuts = cameraCutsOf(graph);
    const auto first = std::ranges::find(cuts, actorIndexOf(graph, thing.uid()), &CameraCut::camera);
    // One that no shot uses comes after all that are used.
    part.firstLive = first == cuts.end() ? std::numeric_limits<double>::max() : std::max(first->start, 0.0);
    const auto radiansOf = [&](const Property<double>& property) {
        const std::optional<double> degrees = frame->get(property);
        return degrees ? std::optional(glm::radians(*degrees)) : std::nullopt;
    };
    const std::optional<std::string> side = frame->get(prop::screenSide);
    part.intention = {.cast = *cast,
                      .side = side ? std::optional(*side == "left" ? -1.0 : 1.0) : std::nullopt,
                      .angle = radiansOf(prop::framingAngle),
                      .elevation = radiansOf(prop::framingElevation),
                      .distance = frame->value(prop::framingDistance),
                      .trim = glm::radians(Vec2(frame->value(prop::panTrim), frame->value(prop::tiltTrim))),
                      .follow = static_cast<Follow>(componentsOf(*frame, prop::following).value_or(Vec3(0)).x),
                      .time = resolveTime(graph, *frame, prop::framingTime)
                                  .value_or(first == cuts.end() ? timeForSpare(graph, cast->subject) : part.firstLive),
                      .kept = frame->value(prop::keptPlaces)};
    for (auto cut = first; cast->size == ShotSize::Wide && cut != cuts.end(); ++cut) {
        if (cut != first && cut->camera == first->camera) {
            part.returns.push_back(cut->start);
        }
    }
    const ModelPtr& model = likenessOf(graph, actorKeyAt(graph, cast->subject).element).model;
    part.showsThing = !model || !model->skeleton.isHumanoid;
    const auto holdsPosition = [](const ElementPtr& key) { return key->has(prop::position); };
    part.onlyAims = hasPath(graph, thing.uid()) || thing.firstChild(kinds::attach) ||
                    std::ranges::any_of(placeKeysOf(graph, thing.uid()), holdsPosition);
    part.roll = glm::angleAxis(glm::radians(frame->value(prop::roll)), unitZ);
    reportOverridden(thing, part.onlyAims);
    return std::make_shared<const FramePart>(std::move(part));
}

Inspection inspectFraming(const Stage& /*stage*/, const StageActor* actor, const Element& element) {
    const SolvedFraming* solved = actor ? solvedFramingOf(*actor) : nullptr;
    if (!solved) {
        return {.unused = {&prop::screenSide, &prop::framingAngle, &prop::framingElevation, &prop::framingDistance,
                           &prop::keptPlaces}};
    }
    std::vector<const PropertyInfo*> unused;
    if (element.has(prop::framingAngle)) {
        unused.push_back(&prop::screenSide);
    }
    // Edits write it, so there is only ever call to clear it.
    if (!element.has(prop::keptPlaces) || solved->places.empty()) {
        unused.push_back(&prop::keptPlaces);
    }
    return {.unused = std::move(unused),
            .solved = {{&prop::framingAngle, formatNumber(roundTo(solved->angle, 1))},
                       {&prop::framingElevation, formatNumber(roundTo(solved->elevation, 1))},
                       {&prop::framingTime, formatNumber(roundTo(solved->time, 2))}}};
}

} // namespace

constinit const Feature features::frame{
    .kinds = {kinds::frame},
    .compile = compileFraming,
    .inspect = inspectFraming,
};

const Handover* FramedCast::handoverAt(double time) const {
    const auto found = std::ranges::find_if(
        handovers, [&](const Handover& each) { return time >= each.span.start && time <= each.span.end; });
    return found == handovers.end() ? nullptr : &*found;
}

std::size_t FramedCast::subjectAt(double time) const {
    const Handover* handover = handoverAt(time);
    return handover ? handover->actor : subject;
}

const FramedCast* framedCastOf(const StageActor& camera) {
    const auto* part = camera.part<FramePart>();
    return part ? &part->intention.cast : nullptr;
}

const SolvedFraming* solvedFramingOf(const StageActor& camera) {
    const auto* part = camera.part<FramePart>();
    return part && !part->onlyAims ? &part->solved : nullptr;
}

bool isWaitingForFraming(const StageActor& camera, double time) {
    const auto* part = camera.part<FramePart>();
    if (!part || part->onlyAims) {
        return false;
    }
    const auto holdsTime = [&, sample = time / part->step](const SampleSpan& shot) {
        return sample > static_cast<double>(shot.first) - 1 && sample < static_cast<double>(shot.last) + 1;
    };
    const auto isUnsettled = [&](const FramePart::Unfinished::Turn& turn) {
        return turn.mayMove && std::ranges::any_of(turn.shots.airtime, holdsTime);
    };
    return part->aims.empty() || (part->unfinished && std::ranges::any_of(part->unfinished->coming, isUnsettled));
}

std::optional<Anchor> subjectOfCamera(const StageActor& camera, double time) {
    const FramedCast* cast = framedCastOf(camera);
    std::optional<Anchor> subject = cast ? std::optional(Anchor{cast->subjectAt(time)}) : std::nullopt;
    for (const Look* look : looksAround(camera, time)) {
        subject = look->weightAt(time) > 0.5 ? look->target : subject;
    }
    return subject;
}

std::optional<std::array<std::size_t, 2>> lineOfCut(const FramedCast& before, const FramedCast& after, double time) {
    const auto hasNoLine = [&](const FramedCast& cast) {
        const Handover* handover = cast.handoverAt(time);
        return looksAway(cast) || (handover && handover->isAfterExit);
    };
    if (hasNoLine(before) || hasNoLine(after)) {
        return std::nullopt;
    }
    for (const std::optional<std::size_t> other : {std::optional(after.subject), after.partner, before.partner}) {
        if (other && *other != before.subject) {
            return std::array{before.subject, *other};
        }
    }
    return std::nullopt;
}

double sideOfLine(const Vec3& from, const Vec3& to, const Vec3& camera) {
    return glm::cross(unitOr(horizontal(to - from), Vec3(0)), unitOr(horizontal(camera - (from + to) / 2.0), Vec3(0)))
        .y;
}

} // namespace hitmark
