#include "base/text.h"
#include "scene/references.h"
#include "stage/features/audio/schema.h"
#include "stage/features/gait/gait.h"
#include "stage/features/keys/keys.h"
#include "stage/features/keys/schema.h"
#include "stage/features/look/look.h"
#include "stage/features/look/schema.h"
#include "stage/features/play/play.h"
#include "stage/features/registry.h"
#include "stage/graph/graph.h"
#include "support/random_edits.h"
#include "support/same_frames.h"

namespace hitmark::test {

namespace {

/// Something of every feature, all tied together. `@` is for a prefix that keeps one such company from another.
const std::string company = R"(
    <cue id="@go" time="1"/>
    <actor id="@lead" model="mannequin">
      <path><AP p0="0 0 0" time="@go"/><AP id="mid" p0="3 0 0"/><AP id="meet" p0="6 0 0" hold="3"/><AP p0="6 0 4"/></path>
      <play clip="wave" start="@lead.mid"/><key time="@go" bone="head" euler="0 20 0"/>
      <key time="@go" bone="hips" ik="0 -0.1 0"/>
      <reach target="@cup" bone="hand_r" start="@lead.meet+0.5" end="@lead.meet+1"/>
      <force time="@lead.meet+2" bone="chest" vector="0 0 3"/><joint bone="chest" stiffness="0.2"/>
    </actor>
    <actor id="@other" model="mannequin">
      <gait clips="idle walk"/><path><AP p0="9 0 5"/><AP id="meet" p0="7.5 0 0" time="@lead.meet"/></path>
      <look target="@lead:head" bone="head"/><ragdoll/><collider radius="0.4"/>
      <tentacle id="tail" parent="hips" count="3" tip="20" guide="@cup"><key time="2" tip="40"/></tentacle>
    </actor>
    <actor id="@cup" model="box" position="6.4 1.1 0" scale="0.1">
      <attach to="@lead:hand_r" start="@lead.meet+0.75" end="@lead.meet.leave+2"/>
    </actor>
    <projectile id="@stone" from="@lead:hand_l" time="@go+1" target="@other:chest" count="2"/>
    <crowd id="@mob" count="4" position="0 0 -9"/>
    <camera id="@eye" position="3 2 9" shake="1"><look target="@cup"/><key time="@go" lens="50"/></camera>
    <shot camera="@eye" start="@go"/>)";

/// There is only one set, so this goes with one company alone.
const std::string furnishedRoom = R"(
    <wall id="room" points="-2 0 -2; 8 0 -2; 8 0 7" height="3"><door id="way" position="1 0 -2"><key time="lead.mid" angle="80"/></door><window position="8 0 3"/></wall>
    <floor id="dais" parent="flight" points="-1 0.35 0.56; 1 0.35 0.56; 1 0.35 2; -1 0.35 2"/><stairs id="flight" position="1 0 3" steps="2"/>
    <actor id="desk" model="table" position="4.5 0 0" size="1 0.7 1"/>
    <actor id="guest" model="mannequin"><path><AP p0="1 0 -4" until="go"/><AP at="desk" p0="0 0 1.5" toward="lead.meet" hold="1"/><AP at="flight" p0="0 0.35 1.2"/></path></actor>)";

/// Every action, and their dialogue and its picture, for that room.
const std::string actingPair = R"(
    <actor id="tea" model="mug" parent="desk" position="0.3 0.7 0.3"><grip position="0 0.05 0"/></actor>
    <actor id="bunk" model="box" position="-4 0.25 3" scale="1 0.5 2"><seat position="0.3 0.5 0" euler="0 90 0"/></actor>
    <actor id="host" model="woman"><path><sit target="bunk"/><take id="t" target="tea"/><give item="tea" target="visitor.in"/><greet target="visitor.in"/><strike target="visitor.in"/></path></actor>
    <say id="hello" actor="host" to="visitor" text="Come in." start="host.t"/><say actor="visitor" text="Thanks."/>
    <light id="bulb" parent="desk" position="0 2 0"><key time="hello" power="300"/></light>
    <camera id="tight" fstop="2" focus="tea"><frame subject="host" over="visitor"/><move start="hello" push="1.2"/></camera>
    <shot camera="tight" start="hello-0.2"/>
    <actor id="visitor" model="man"><path><AP p0="1 0 -6"/><open target="way"/><close target="way"/><AP id="in" p0="3 0 2" until="host.t.beat"/><put item="tea" target="desk"/><lie target="bunk"/><stand/></path></actor>)";

std::string companyNamed(const std::string& prefix) {
    std::string text;
    for (const char c : company) {
        text += c == '@' ? prefix : std::string(1, c);
    }
    return text;
}

/// Right for the property's type, or now and then wrong. It names only what is of the company with that prefix.
std::string anyValue(Random& random, const PropertyInfo& property, const std::string& prefix) {
    const auto oneOf = [&](const std::vector<std::string>& choices) { return random.pick(choices); };
    const auto number = [&] { return std::to_string(1 + random.below(5)); };
    std::string actor = prefix + oneOf({"lead", "other", "cup", "eye", "mob"});
    if (random.chance(0.05)) {
        return "1 oops";
    }
    switch (property.type) {
    case ValueType::Time:
        return oneOf({number(), number() + "0f", prefix + "go+" + number(), prefix + "lead.mid+" + number(),
                      prefix + "lead.meet.leave", prefix + "other.meet+" + number()});
    case ValueType::Vector: return number() + " " + oneOf({"0", "1"}) + " " + number();
    case ValueType::Flag: return oneOf({"true", "false"});
    case ValueType::Choice: return std::string(random.pick(split(property.choices, " ")));
    case ValueType::Color: return oneOf({"#ff0000", "#00ff00"});
    case ValueType::ModelName: return oneOf({"mannequin", "box", "round_soldier"});
    case ValueType::ClipName: return oneOf({"wave", "kick"});
    case ValueType::ClipNames: return oneOf({"idle walk", "idle walk run"});
    case ValueType::BoneName:
    case ValueType::BoneNames: return oneOf({"head", "hand_l", "chest"});
    case ValueType::ActorName:
    case ValueType::ActorNames: return actor;
    case ValueType::Spot: return oneOf({actor, prefix + "lead.meet", prefix + "other.meet"});
    case ValueType::Outline: return fmt::format("0 0 -{}; {} 0 1; 9 0 {}", number(), number(), number());
    case ValueType::Focus: return oneOf({actor, number()});
    case ValueType::Place:
    case ValueType::Target: return actor + oneOf({"", ":hand_l"});
    default: return number();
    }
}

/// Sets or removes any attribute but the id, of anything in `thing`; or removes something from it.
Scene editedAnyhow(const Scene& scene, const Element& thing, const std::string& prefix, Random& random) {
    std::vector<const Element*> elements;
    visitBelow(thing, [&](const Element& element) {
        if (element.kind->isInFormat()) {
            elements.push_back(&element);
        }
    });
    const Element& chosen = *random.pick(elements);
    if (&chosen != &thing && random.chance(0.05)) {
        return scene.remove({chosen.uid});
    }
    const PropertyInfo& property = *random.pick(chosen.kind->properties());
    return scene.update(chosen.uid, [&](Element& element) {
        if (property.type == ValueType::Id) {
            return;
        }
        if (random.chance(0.15)) {
            element.unset(property);
        } else {
            element.setText(property.name, anyValue(random, property, prefix));
        }
    });
}

void requireSameStage(const Stage& kept, const Stage& fresh, Random& random) {
    REQUIRE(problemsOf(kept) == problemsOf(fresh));
    REQUIRE(kept.duration == fresh.duration);
    REQUIRE((kept.times == fresh.times));
    REQUIRE(kept.cues == fresh.cues);
    REQUIRE((kept.signature == 0) == (fresh.signature == 0));
    REQUIRE(std::ranges::equal(kept.shots, fresh.shots, [](const Shot& a, const Shot& b) {
        return a.camera == b.camera && a.start == b.start && a.subjects == b.subjects;
    }));
    REQUIRE(std::ranges::equal(kept.crowds, fresh.crowds, [](const Crowd& a, const Crowd& b) {
        return a.handle == b.handle && a.present == b.present && a.enemies == b.enemies && a.color == b.color;
    }));
    REQUIRE(std::ranges::equal(kept.actors, fresh.actors, [](const StageActor& a, const StageActor& b) {
        return a.id == b.id && a.color == b.color && a.targets == b.targets && a.parts.size() == b.parts.size();
    }));
    for (const double time : {random.between(0, 5), random.between(5, 15), random.between(60, 100)}) {
        REQUIRE(isSame(evaluate(kept, time), evaluate(fresh, time)));
    }
}

/// These run in every compile, or for every thing, to find out what an edit has touched. They do no other work.
bool isLookUp(const Graph::Computed& computed) {
    return contains(computed.rule, "lookUp") || contains(computed.rule, "findLastYield");
}

} // namespace

TEST_CASE("After any change of any attribute, or any undo, a kept stage equals one compiled from nothing", "[stage]") {
    Random random(23);
    ModelLibrary library({});
    for (int trial = 0; trial < 12; ++trial) {
        StageCache cache(library);
        std::vector<Scene> history{
            sceneOf(companyNamed("") + (trial % 2 == 0 ? furnishedRoom : "") + (trial % 4 == 0 ? actingPair : ""))};
        for (int step = 0; step < 30; ++step) {
            const Scene& last = history.back();
            const ElementPtr thing = random.pick(last.things());
            Scene scene = random.pick(history);
            if (random.chance(0.85)) {
                scene = random.chance(0.04) ? last.remove({thing->uid}) : editedAnyhow(last, *thing, "", random);
            }
            history.push_back(scene);
            INFO(writeScene(scene));
            requireSameStage(compile(scene, cache), stageOf(scene), random);
        }
    }
}

TEST_CASE("After any of the editor's edits, a kept stage equals one compiled from nothing", "[stage]") {
    Random random(24);
    ModelLibrary library({});
    for (int trial = 0; trial < 4; ++trial) {
        StageCache cache(library);
        Snapshot now{
            sceneOf(trial % 2 == 0 ? tiedScene : companyNamed("") + furnishedRoom + (trial == 1 ? actingPair : ""))};
        for (int step = 0; step < 30; ++step) {
            INFO(writeScene(now.scene));
            now.stage = std::make_shared<const Stage>(compile(now.scene, cache));
            requireSameStage(*now.stage, stageOf(now.scene), random);
            now.time = random.between(0, 10);
            now.scene = randomEdit(random, now);
        }
    }
}

TEST_CASE("Any edit of one company computes nothing again for another", "[stage]") {
    Random random(25);
    ModelLibrary library({});
    std::size_t computedForEdited = 0;
    for (int trial = 0; trial < 6; ++trial) {
        // The duration is written, since a reach is checked as far as the scene's end.
        Scene scene = parseScene(R"(<scene duration="20">)" + companyNamed("a_") + companyNamed("b_") + "</scene>");
        const std::size_t thingsEach = scene.things().size() / 2;
        UidSet bystanders;
        for (std::size_t i = 0; i < thingsEach; ++i) {
            bystanders.insert(scene.things()[i]->uid);
        }
        StageCache cache(library);
        const Stage first = compile(scene, cache);
        REQUIRE(problemsOf(first).empty());
        for (int step = 0; step < 30; ++step) {
            // What joins the set is in everyone's way.
            scene = editedAnyhow(scene, *scene.things()[thingsEach + random.below(thingsEach)], "b_", random)
                        .updateWhere(anyElement, [](Element& element) { element.unset(prop::inSet); });
            INFO(writeScene(scene));
            const Stage stage = compile(scene, cache);
            for (const Graph::Computed& computed : cache.graph().computed()) {
                INFO(computed.rule);
                REQUIRE((isLookUp(computed) || !bystanders.contains(computed.element)));
                computedForEdited += !isLookUp(computed) && computed.element != 0 ? 1 : 0;
            }
            for (std::size_t i = 0; bystanders.contains(stage.actors[i].element); ++i) {
                REQUIRE((stage.actors[i].parts == first.actors[i].parts));
            }
        }
    }
    CHECK(computedForEdited > 1000);
}

TEST_CASE("Within one actor, an edit keeps whatever does not depend on it", "[stage]") {
    const Scene scene = sceneOf(R"(<actor id="other"/><actor id="a" model="mannequin">
        <path><AP p0="0 0 0"/><AP id="early" p0="4 0 0" time="5"/><AP id="late" p0="8 0 0"/></path>
        <key time="a.early" scale="1"/><play clip="wave" start="a.late"/><look target="other" bone="head"/></actor>)");
    ModelLibrary library({});
    StageCache cache(library);
    // The path, the walker, the keys, the strips and the looks.
    using Kept = std::array<bool, 5>;
    const auto keptAfter = [&](Uid element, const char* attribute, const char* text) {
        const StageActor before = compile(scene, cache).actors[1];
        const StageActor after =
            compile(scene.update(element, [&](Element& edited) { edited.setText(attribute, text); }), cache).actors[1];
        return Kept{after.path == before.path, walkerOf(after) == walkerOf(before),
                    &keyTracksOf(after) == &keyTracksOf(before), stripsOf(after).data() == stripsOf(before).data(),
                    looksOf(after).data() == looksOf(before).data()};
    };
    const Element& actor = *scene.withId(kinds::actor, "a");
    CHECK(keptAfter(uidOf(scene, "late"), "p0", "9 0 0") == Kept{false, false, true, false, true});
    CHECK(keptAfter(uidOf(scene, "early"), "time", "6") == Kept{false, false, false, false, true});
    CHECK(keptAfter(actor.uid, "color", "#ff0000") == Kept{true, true, true, true, true});
    CHECK(keptAfter(actor.uid, "position", "0 0 1") == Kept{true, false, true, true, true});
    CHECK(keptAfter(actor.first(kinds::key)->uid, "scale", "2") == Kept{true, true, false, true, true});
    CHECK(keptAfter(actor.first(kinds::look)->uid, "limit", "30") == Kept{true, true, true, true, false});
    CHECK(keptAfter(uidOf(scene, "other"), "position", "1 1 1") == Kept{true, true, true, true, true});
}

TEST_CASE("The company has something of every feature that compiles", "[stage]") {
    std::set<Kind> used{kinds::audio};
    sceneOf(companyNamed("") + furnishedRoom + actingPair).visit([&](const Element& element, const Element& /*top*/) {
        used.insert(element.kind);
    });
    for (const Feature* feature : allFeatures()) {
        for (const Kind kind : feature->kinds) {
            INFO("Add <" << kind->tag << "> to the company, so that its caching is tested");
            CHECK((!feature->compile || used.contains(kind)));
        }
    }
}

} // namespace hitmark::test
