#include "ui/command_needs.h"

#include "edit/action_edits.h"
#include "edit/new_element.h"
#include "edit/surface_edits.h"
#include "editor/kind_table.h"
#include "editor/qt_text.h"
#include "stage/features/architecture/schema.h"
#include "stage/features/camera/schema.h"
#include "stage/features/crowd/schema.h"
#include "stage/features/keys/schema.h"
#include "stage/features/look/schema.h"
#include "stage/features/path/schema.h"
#include "stage/features/place/place.h"
#include "stage/features/projectile/schema.h"
#include "stage/features/say/schema.h"
#include "stage/features/shot/schema.h"
#include "stage/features/tentacle/schema.h"
#include "ui/kind_actions.h"

namespace hitmark::ui {

namespace {

/// The selection, read once for all the commands.
struct Chosen {
    explicit Chosen(const Editor& of) : editor(of) {
        UidSet holders;
        editor.scene().visit([&](const Element& element, const Element& top) {
            if (!editor.selection().contains(element.uid)) {
                return;
            }
            const bool isThing = isKindOf(element.kind, kinds::actor);
            hasThing = hasThing || isThing;
            if (editor.isLocked(element.uid)) {
                hasLocked = true;
            } else {
                elements.push_back(&element);
                holders.insert(isThing ? element.uid : top.uid);
            }
        });
        for (const Uid holder : holders) {
            if (const StageActor* actor = editor.stage().actor(holder)) {
                actors.push_back(actor);
            }
        }
    }

    bool has(Kind kind) const {
        return std::ranges::any_of(elements, [&](const Element* element) { return isKindOf(element->kind, kind); });
    }
    template <class Test>
    bool hasActor(const Test& suits) const {
        return std::ranges::any_of(actors, [&](const StageActor* actor) { return suits(*actor); });
    }
    bool hasLineWith(const PropertyInfo& property) const {
        return std::ranges::any_of(
            elements, [&](const Element* element) { return element->kind == kinds::say && element->has(property); });
    }
    bool hasTimed() const {
        return std::ranges::any_of(editor.selection().elements(),
                                   [&](Uid element) { return editor.stage().times.contains(element); });
    }

    const Editor& editor;
    std::vector<const Element*> elements;  ///< That are not locked.
    std::vector<const StageActor*> actors; ///< That are, or hold, those.
    bool hasThing = false;
    bool hasLocked = false;
};

struct Need {
    const char* commands;
    const char* lack;
    bool (*isMet)(const Chosen& chosen);
};

bool isPlainActor(const StageActor& actor) {
    return actor.kind == kinds::actor;
}

bool isRigged(const StageActor& actor) {
    return isPlainActor(actor) && actor.asset && actor.asset->model->isSkinned();
}

bool hasAGroup(const Chosen& chosen) {
    const Stage& stage = chosen.editor.stage();
    return std::ranges::any_of(stage.actors, [&](const StageActor& member) {
        const std::optional<std::size_t> parent = parentOf(member);
        return parent && isPlainActor(stage.actors[*parent]) && !stage.actors[*parent].asset &&
               chosen.editor.selection().contains(stage.actors[*parent].element);
    });
}

bool hasTieOrPin(const Chosen& chosen) {
    return std::ranges::any_of(chosen.elements, [](const Element* element) {
        if (isKindOf(element->kind, kinds::mark)) {
            return element->has(prop::at) || element->has(prop::arrival) || element->has(prop::beat) ||
                   element->has(prop::until);
        }
        // A line with no start is tied to the one before.
        bool isTied = element->kind == kinds::say && !element->has(prop::lineStart);
        for (const PropertyInfo* property : element->kind->properties()) {
            const std::string* text = property->type == ValueType::Time ? element->text(property->name) : nullptr;
            isTied = isTied || (text && parseTime(*text).value_or(TimeRef()).isTied());
        }
        return isTied;
    });
}

constexpr auto commandNeeds = std::to_array<Need>({
    {"delete duplicate cut rename", "Select something", [](const Chosen& c) { return !c.elements.empty(); }},
    {"copy", "Select something", [](const Chosen& c) { return !c.editor.selection().elements().empty(); }},
    {"hide lock", "Select a thing", [](const Chosen& c) { return c.hasThing; }},
    {"group", "Select things", [](const Chosen& c) { return c.has(kinds::actor); }},
    {"ungroup", "Select a group", hasAGroup},
    {"clearParent", "Select a thing that has a parent",
     [](const Chosen& c) {
         return c.has(kinds::actor) && c.hasActor([](const StageActor& actor) { return parentOf(actor).has_value(); });
     }},
    {"setParent setKey", "Select a thing", [](const Chosen& c) { return !c.actors.empty(); }},
    {"look attach", "Select an actor, a camera or a light",
     [](const Chosen& c) {
         return c.hasActor([](const StageActor& actor) { return actor.kind->holds(kinds::look); });
     }},
    {"pickUp putDown addCollider addTentacle addRing ragdoll goLimp", "Select an actor",
     [](const Chosen& c) { return c.hasActor(isPlainActor); }},
    {"sit lie openDoor closeDoor give greet hug punch kick shove", "Select a person",
     [](const Chosen& c) { return c.hasActor(canAct); }},
    {"standUp", "Select someone who sits or lies down",
     [](const Chosen& c) {
         return c.hasActor([&](const StageActor& actor) {
             const Element* path = required(c.editor.scene().find(actor.element)).first(kinds::path);
             return path && (path->first(kinds::sit) || path->first(kinds::lie));
         });
     }},
    {"reach fitBones resetPose mirrorPose copyPose pastePose savePose", "Select an actor that has bones",
     [](const Chosen& c) { return c.hasActor(isRigged); }},
    {"addGait", "Select an actor that has clips",
     [](const Chosen& c) {
         return c.hasActor([](const StageActor& actor) { return actor.asset && !actor.asset->clipNames().empty(); });
     }},
    {"driveBones addJoint", "Press B and pick a bone",
     [](const Chosen& c) { return !c.actors.empty() && !c.editor.selection().bone().empty(); }},
    {"placeModel addClip clipFromFile boneMap", "Select a model, or an actor that has one",
     [](const Chosen& c) { return !c.editor.activeModel().empty(); }},
    {"editSurface exportObj", "Select a surface",
     [](const Chosen& c) { return surfaceAround(c.editor.scene(), c.editor.selection().primary()) != nullptr; }},
    {"addGuide loopWave tieToStride", "Select a tentacle", [](const Chosen& c) { return c.has(kinds::tentacle); }},
    {"speedStand speedWalk speedJog speedRun arriveTogether rideOn freeDirection stepEarlier stepLater",
     "Select a mark or an action", [](const Chosen& c) { return c.has(kinds::mark); }},
    {"untie", "Select what is tied or pinned", hasTieOrPin},
    {"loopSelection", "Select what has a time", [](const Chosen& c) { return c.hasTimed(); }},
    {"easeLinear easeSmooth easeStep easeBezier", "Select keys", [](const Chosen& c) { return c.has(kinds::key); }},
    {"chooseVoice chooseRecording lineEarlier lineLater", "Select a line",
     [](const Chosen& c) { return c.has(kinds::say); }},
    {"dropRecording", "Select a line that has a recording",
     [](const Chosen& c) { return c.hasLineWith(prop::recording); }},
    {"followLine", "Select a line that has a start of its own",
     [](const Chosen& c) {
         return c.hasLineWith(prop::lineStart) || c.hasLineWith(prop::notBefore) || c.hasLineWith(prop::end);
     }},
    {"coverConversation", "Add a line first",
     [](const Chosen& c) { return c.editor.scene().first(kinds::say) != nullptr; }},
    {"frameWide frameFull frameMedium frameClose frameOver frameTwo frameTrack", "Select the actor to frame",
     [](const Chosen& c) { return c.editor.activeActor() && c.editor.activeActor()->kind != kinds::camera; }},
    {"cutTo lookThrough shotView pushIn pullOut orbitLeft orbitRight craneUp craneDown rackFocus", "Add a camera first",
     [](const Chosen& c) { return c.editor.stage().cameraAt(0).has_value(); }},
    {"sensor0 sensor1 sensor2 sensor3 sensor4 sensor5", "Select a camera",
     [](const Chosen& c) { return c.has(kinds::camera); }},
    {"selectCamera", "Select a shot", [](const Chosen& c) { return c.has(kinds::shot); }},
    {"addDoor addWindow", "Draw a wall first",
     [](const Chosen& c) { return c.editor.scene().first(kinds::wall) != nullptr; }},
    {"addLanding", "Select stairs", [](const Chosen& c) { return c.has(kinds::stairs); }},
    {"makeEnemies", "Select a crowd", [](const Chosen& c) { return c.has(kinds::crowd); }},
    {"removeAgent promoteAgent", "Click one of a crowd",
     [](const Chosen& c) { return c.has(kinds::crowd) && c.editor.selection().agent().has_value(); }},
    {"aimAt", "Select a projectile", [](const Chosen& c) { return c.has(kinds::projectile); }},
});

bool canBeAdded(const KindStyle& style, const Chosen& chosen) {
    if (style.suits) {
        return chosen.hasActor(
            [&](const StageActor& actor) { return actor.kind->holds(*style.kind) && style.suits(actor); });
    }
    const Element* holder = holderFor(chosen.editor.scene(), chosen.editor.selection().primary(), style.kind);
    return holder && !chosen.editor.isLocked(holder->uid);
}

} // namespace

std::map<QString, QString> unmetNeeds(const Editor& editor) {
    const Chosen chosen(editor);
    const bool isLocked = chosen.hasLocked && chosen.elements.empty();
    std::map<QString, QString> unmet;
    for (const Need& need : commandNeeds) {
        if (need.isMet(chosen)) {
            continue;
        }
        const QString lack = need.lack;
        for (const QString& id : QString(need.commands).split(' ')) {
            unmet.emplace(id, isLocked && lack.startsWith("Select") ? "The selection is locked" : lack);
        }
    }
    for (const KindStyle& style : kindTable()) {
        if (const QString id = addActionIds({&style, 1}); !id.isEmpty() && !canBeAdded(style, chosen)) {
            unmet.emplace(id, "Select what can have a " + toQt(style.kind->label).toLower());
        }
    }
    return unmet;
}

QStringList commandsWithNeeds() {
    QStringList ids;
    for (const Need& need : commandNeeds) {
        ids << QString(need.commands).split(' ');
    }
    return ids;
}

} // namespace hitmark::ui
