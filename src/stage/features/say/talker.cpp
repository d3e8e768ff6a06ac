#include "stage/features/say/talker.h"

#include "stage/compiler/actors.h"
#include "stage/features/action/action.h"
#include "stage/features/action/written_actions.h"
#include "stage/features/person/person.h"
#include "stage/features/say/attention.h"
#include "stage/features/say/conversation.h"
#include "stage/features/say/gestures.h"
#include "stage/features/say/script.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

struct Talker final : Part {
    std::vector<TimedSpeech> spoken;
    std::shared_ptr<const MouthRig> mouthRig;
    MouthTrack mouth;
    Accents accents;
    std::uint64_t seed = 0;

    // Of a person.
    Attention attention;
    std::set<std::size_t> company;
    Demands demands;
    Choreography gestures;

    Traits traits() const override { return {}; }

    /// After the steps are planned and the actions rehearsed.
    std::vector<Moment> events() const override {
        return attention.rig ? std::vector<Moment>{{Moment::Phase::Planned, 3}} : std::vector<Moment>();
    }

    PartPtr solve(std::size_t /*event*/, StageView& view) const override {
        Talker planned = *this;
        planned.demands = Demands::on(view.graph(), view.self(), *attention.rig, attention.actions);
        planned.gestures = planHandGestures(view, *attention.rig, spoken, planned.demands, company, seed);
        return std::make_shared<const Talker>(std::move(planned));
    }

    void animate(const LayerInput& input, Pose& pose, ActorFrame& frame) const override {
        if (const double share = mouth.shareAt(input.time); share > 0) {
            mouthRig->shape(mouth.visemesAt(input.time), share, input.actor.skeleton(), pose, frame.morphWeights);
        }
        const auto raise = [&](const std::vector<std::size_t>& morphs, double share) {
            for (const std::size_t morph : morphs) {
                frame.morphWeights[morph] += share * (1 - saturate(frame.morphWeights[morph]));
            }
        };
        raise(mouthRig->brows, accents.at(input.time).brows);
        raise(mouthRig->lids, blinkAt(seed, input.time));
        if (attention.rig) {
            playHandGestures(*attention.rig, gestures, input.time, pose);
        }
    }

    void adjust(const LayerInput& input, ActorFrame& frame) const override {
        if (attention.rig && input.pass == Pass::Aimed) {
            attention.turnChest(input, demands, frame);
        } else if (attention.rig && input.pass == Pass::Looked) {
            attention.turnHead(input, demands, accents.at(input.time).turn, frame);
        }
    }
};

std::shared_ptr<const MouthRig> findMouthRig(Graph& /*graph*/, const ModelPtr& model) {
    return std::make_shared<const MouthRig>(MouthRig::of(*model));
}

std::shared_ptr<const ActingRig> actingRigOf(Graph& graph, Uid actor) {
    const std::optional<Player>& player = playerOf(graph, actor);
    return player ? player->rig : nullptr;
}

/// Noted, so that a simulation is made again when the line moves.
TimeSpan noteLine(ThingCompiler& thing, Uid line) {
    const double start = startOfLine(thing.graph(), line);
    const TimeSpan span{start, std::max(start, endOfLine(thing.graph(), line))};
    thing.noteSpan(line, span);
    return span;
}

std::vector<TimedSpeech> speechesOf(ThingCompiler& thing, const std::vector<Uid>& lines) {
    std::vector<TimedSpeech> spoken;
    for (const Uid line : lines) {
        const Element& element = attributesOf(thing.graph(), line);
        const double start = noteLine(thing, line).start;
        if (const double early = spoken.empty() ? 0 : spoken.back().end() - start; early > unnoticedOverlap) {
            Diagnostic warning =
                warningAt(element, "overlapping-lines",
                          fmt::format("'{}' starts this line {:.2f} s before finishing another", thing.id(), early));
            warning.time = start;
            warning.actors = {thing.id()};
            thing.report(std::move(warning));
        }
        const std::string text = element.value(prop::lineText);
        const std::string_view ending =
            std::string_view(text).substr(text.size() - std::min<std::size_t>(text.size(), 4));
        spoken.push_back({start, speechOf(thing.graph(), line),
                          ending.find('?') != std::string_view::npos || ending.find("？") != std::string_view::npos});
    }
    return spoken;
}

} // namespace

PartPtr compileTalker(ThingCompiler& thing) {
    Graph& graph = thing.graph();
    const Involvement& involvement = involvementOf(graph, thing.uid());
    if (involvement == Involvement()) {
        return nullptr;
    }
    Talker talker;
    talker.spoken = speechesOf(thing, involvement.spoken);
    const ModelPtr& model = thing.likeness().model;
    if (!model || thing.kind() != kinds::actor) {
        return nullptr;
    }
    talker.mouthRig = graph.get<findMouthRig>(model);
    if (!talker.spoken.empty() && !talker.mouthRig->canSpeak() && hintsAtMouth(*model)) {
        thing.report(warningAt(thing.element(), "no-mouth",
                               fmt::format("the mouth of '{}' will not move: its model has no jaw bone, and no morph "
                                           "targets with known names such as viseme_aa, jawOpen or mouthOpen",
                                           thing.id())));
    }
    std::vector<TimeSpan> heard;
    heard.reserve(involvement.heard.size());
    for (const Uid line : involvement.heard) {
        heard.push_back(noteLine(thing, line));
    }
    talker.seed = mannerSeedOf(thing.element());
    talker.mouth = MouthTrack(talker.spoken);
    talker.accents = Accents(talker.spoken, heard, talker.seed);
    talker.attention.rig = actingRigOf(graph, thing.uid());
    if (const Choreography* actions = choreographyOf(graph, thing.uid())) {
        talker.attention.actions = *actions;
    }
    for (const Regard& regard : involvement.regards) {
        std::optional<Attended> other;
        if (regard.target != 0) {
            other = {actorIndexOf(graph, regard.target), actingRigOf(graph, regard.target)};
            talker.company.insert(other->actor);
        }
        talker.attention.regards.add(regard.start, regard.end, std::move(other));
    }
    for (const std::size_t other : talker.company) {
        thing.noteTarget(other);
    }
    return std::make_shared<const Talker>(std::move(talker));
}

} // namespace hitmark
