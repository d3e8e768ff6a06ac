#include "editor/editor.h"

#include "edit/choices.h"
#include "edit/kept_cameras.h"
#include "edit/order_edits.h"
#include "edit/place_edits.h"
#include "edit/resting_props.h"
#include "edit/set_edits.h"
#include "editor/latest_job.h"
#include "editor/qt_text.h"
#include "scene/takes.h"
#include "stage/features/actor/schema.h"
#include "stage/features/model/schema.h"
#include "stage/features/surface/schema.h"
#include "stage/review/review.h"

namespace hitmark {

Editor::Editor(PlayClock clock)
    : m_playback(std::move(clock)), m_reviewer(std::make_unique<LatestJob<Diagnostics>>(
                                        [this](const Diagnostics& found) { takeReview(found); },
                                        [this](const QString& cause) {
                                            takeReview({});
                                            emit notice("Collisions and shots could not be checked: " + cause);
                                        })) {
    connect(&m_document, &Document::changed, this, &Editor::followDocument);
    connect(&m_document, &Document::committed, this, [this] {
        // An edit or an undo that lands during a drag ends it, since the drag works from the scene before.
        cancelGesture();
        endPick();
        m_committedStage = m_document.sharedStage();
        const Uid holder = m_selectedActor;
        m_selection.prune(scene());
        // Undoing or deleting a strip or a key leaves its actor selected.
        if (m_selection.elements().empty() && holder != 0 && scene().find(holder)) {
            m_selection.select(holder);
        }
        startReview();
    });
    connect(&m_selection, &Selection::changed, this,
            [this] { m_selectedActor = activeActor() ? activeActor()->uid : 0; });
    connect(&m_simulator, &Simulator::advanced, this, [this] {
        followSimulation();
        emit redraw();
    });
    connect(&m_simulator, &Simulator::failed, this, &Editor::notice);
    connect(&m_document, &Document::opened, this, [this] {
        cancelGesture();
        m_sketch = {};
        m_reviewed.clear();
        m_simulator.forget();
        followSimulation();
        m_playback.play(0);
        m_playback.setLoopRange(std::nullopt);
        m_playback.seek(0);
        m_playback.setTypedTie(std::nullopt);
    });
    connect(&m_playback, &Playback::timeChanged, this, [this] {
        followSimulation();
        emit redraw();
    });
    connect(&m_selection, &Selection::changed, this, [this] { m_isTieNewer = false; });
    connect(&m_selection, &Selection::changed, this, &Editor::redraw);
    connect(&m_selection, &Selection::changed, this, &Editor::pickSelected);
    connect(this, &Editor::modesChanged, this, &Editor::redraw);
    connect(this, &Editor::pickChanged, this, &Editor::redraw);
}

Editor::~Editor() = default;

void Editor::setTypedTie(std::optional<TimeRef> tie) {
    m_playback.setTypedTie(std::move(tie));
    m_isTieNewer = true;
    emit tieTyped();
}

Snapshot Editor::snapshot() const {
    return {.scene = scene(),
            .stage = m_document.sharedStage(),
            .time = time(),
            .isInteractive = true,
            .typed = m_playback.typedTie(),
            .compileAside = [this](const Scene& tried) { return m_document.compileAside(tried); }};
}

void Editor::followSimulation() {
    m_simulator.follow(m_document.sharedStage(), std::max(stage().duration, time()));
    m_document.setRecording(m_simulator.recordingAt(time()));
    m_frame.reset();
}

void Editor::startReview() {
    using Job = LatestJob<Diagnostics>;
    m_reviewer->start([reviewed = snapshot()](const Job::Poll& poll, const Job::Report& report) {
        report(review(reviewed.scene, *reviewed.stage, [&poll](double /*done*/) { poll(); }));
    });
    emit problemsChanged();
}

void Editor::takeReview(const Diagnostics& found) {
    if (!found.empty() || !m_reviewed.empty()) {
        m_reviewed = found;
        emit problemsChanged();
        emit redraw();
    }
}

Diagnostics Editor::problems() const {
    Diagnostics all = stage().diagnostics;
    all.insert(all.end(), m_reviewed.begin(), m_reviewed.end());
    return all;
}

void Editor::followDocument() {
    followSimulation();
    m_playback.follow(stage());
    m_hidden.clear();
    m_locked.clear();
    const std::vector<const Element*> actors = scene().all(kinds::actor);
    const auto familiesWith = [&](const Property<bool>& flag) {
        UidSet heads;
        for (const Element* actor : actors) {
            if (actor->value(flag)) {
                heads.insert(actor->uid);
            }
        }
        return familyOf(scene(), heads);
    };
    const UidSet solo = familiesWith(prop::solo);
    const UidSet muted = familiesWith(prop::mute);
    const UidSet locked = familiesWith(prop::lock);
    for (const Element* actor : actors) {
        if (solo.empty() ? muted.contains(actor->uid) : !solo.contains(actor->uid)) {
            m_hidden.insert(actor->uid);
        }
        if (locked.contains(actor->uid)) {
            visitBelow(*actor, [this](const Element& element) { m_locked.insert(element.uid); });
        }
    }
    emit redraw();
}

void Editor::setModes(const std::function<void(Modes&)>& change) {
    Modes changed = m_modes;
    change(changed);
    if (changed.tool != m_modes.tool) {
        finishSketch(false);
        endPick();
    }
    m_modes = changed;
    emit modesChanged();
}

void Editor::changeSketch(const std::function<void(Sketch&)>& change) {
    change(m_sketch);
    emit redraw();
}

void Editor::finishSketch(bool isClosed) {
    const std::vector<Vec3> corners = std::exchange(m_sketch, {}).corners;
    if (m_modes.tool == Tool::Wall && corners.size() > 1) {
        apply(isClosed ? "Add Room" : "Add Wall", addWall(scene(), corners, isClosed));
    } else if (m_modes.tool == Tool::Floor && corners.size() > 1) {
        if (const Result<Edit> floor = addFloor(scene(), corners)) {
            apply("Add Floor", *floor);
        } else {
            emit notice("No floor was added: " + toQt(floor.error()));
        }
    }
    emit redraw();
}

const Frame& Editor::frame() const {
    if (!m_frame) {
        m_frame = evaluate(stage(), time());
    }
    return *m_frame;
}

const Element* Editor::activeActor() const {
    return scene().enclosing(m_selection.primary(), kinds::actor);
}

std::string Editor::activeModel() const {
    const Element* model = scene().enclosing(m_selection.primary(), kinds::surface);
    if (!model) {
        model = scene().enclosing(m_selection.primary(), kinds::model);
    }
    std::string id;
    if (model) {
        id = model->id();
    } else if (const Element* actor = activeActor()) {
        id = modelIdOf(*actor);
    }
    return stage().assets.contains(id) ? id : "";
}

AssetPtr Editor::assetNamed(const std::string& id) const {
    const auto found = stage().assets.find(id);
    return found == stage().assets.end() ? nullptr : found->second;
}

bool Editor::isLocked(Uid element) const {
    return m_locked.contains(element);
}

UidSet Editor::editable(std::optional<Kind> kind) const {
    UidSet found;
    scene().visit(m_selection.elements(), [&](const Element& element, const Element& /*top*/) {
        if (!isLocked(element.uid) && isKindOf(element.kind, kind.value_or(element.kind))) {
            found.insert(element.uid);
        }
    });
    return found;
}

void Editor::commit(const QString& label, const Scene& edited, ShotOrder order) {
    const Scene before = m_document.committedScene();
    // Another take's shots and cameras come as they were left.
    if (edited.isSameAs(before) || before.document().first(kinds::takes) != edited.document().first(kinds::takes)) {
        m_document.apply(label, edited);
        return;
    }
    // Only the new stage can say where the cameras stand and the shots play.
    const std::shared_ptr<const Stage> stageBefore = m_committedStage;
    m_document.preview(edited);
    if (const Scene carried = withRestingPropsCarried({before, stageBefore}, snapshot()); !carried.isSameAs(scene())) {
        m_document.preview(carried);
    }
    const Scene kept = withCamerasKept(before, *stageBefore, snapshot());
    const bool sorts = order == ShotOrder::AsPlayed && !shotsRetimed(before, edited).empty();
    m_document.apply(label, sorts ? withRetimedShotsInPlace(before, *stageBefore, kept, stage()) : kept);
}

void Editor::apply(const QString& label, const Edit& edit) {
    commit(label, edit.scene);
    if (!edit.made.empty() && !scene().find(*edit.made.begin())) {
        // The scene has refused an element that its holder cannot have.
        const Element* actor = activeActor();
        emit notice(label + " is not possible " + (actor ? "for a " + toQt(actor->kind->label).toLower() : "here"));
    } else if (!edit.made.empty()) {
        m_selection.set(edit.made);
    }
}

void Editor::beginGesture(Gesture gesture, const Pointer& pointer) {
    cancelGesture();
    m_gesture = std::move(gesture);
    m_pressedAt = pointer.pixel;
    m_moved = false;
}

void Editor::moveGesture(const Pointer& pointer) {
    // A hand that is only clicking still moves a pixel or two.
    m_moved = m_moved || glm::distance(pointer.pixel, m_pressedAt) > 3;
    if (m_gesture && m_moved && m_gesture->update) {
        m_gesture->update(pointer);
        emit redraw();
    }
}

void Editor::endGesture() {
    const std::optional<Gesture> gesture = std::exchange(m_gesture, std::nullopt);
    if (!gesture) {
        return;
    }
    m_readout = {};
    commitPreview(gesture->label);
    if (!m_moved && gesture->click) {
        gesture->click();
    }
    if (gesture->finish) {
        gesture->finish(false);
    }
    emit redraw();
}

void Editor::cancelGesture() {
    const std::optional<Gesture> gesture = std::exchange(m_gesture, std::nullopt);
    if (!gesture) {
        return;
    }
    m_readout = {};
    m_document.cancelPreview();
    m_selection.prune(scene());
    if (gesture->finish) {
        gesture->finish(true);
    }
    emit redraw();
}

void Editor::beginPick(TargetPick pick) {
    m_pick = std::move(pick);
    m_pointedTarget = 0;
    emit pickChanged();
}

void Editor::endPick(std::optional<std::size_t> choice) {
    const std::optional<TargetPick> pick = std::exchange(m_pick, std::nullopt);
    if (!pick) {
        return;
    }
    m_pointedTarget = 0;
    emit pickChanged();
    if (choice) {
        pick->choices.at(*choice).run();
    }
}

void Editor::pointAtTarget(Uid target) {
    if (std::exchange(m_pointedTarget, target) != target) {
        emit redraw();
    }
}

/// A candidate can also be picked by selecting it, in the outliner for one.
void Editor::pickSelected() {
    if (!m_pick) {
        return;
    }
    const auto isSelected = [this](const TargetPick::Choice& choice) {
        return m_selection.elements().size() == 1 && m_selection.contains(choice.target);
    };
    if (std::ranges::count_if(m_pick->choices, isSelected) == 1) {
        // Later, since the panel that has changed the selection is not done with it.
        QMetaObject::invokeMethod(
            this,
            [this, run = std::ranges::find_if(m_pick->choices, isSelected)->run,
             askedIn = m_document.committedScene()] {
                if (scene().isSameAs(askedIn)) {
                    run();
                }
            },
            Qt::QueuedConnection);
    }
    endPick();
}

Gesture Editor::boxSelection(std::optional<Marquee>& marquee, const Pointer& start,
                             std::function<UidSet(const Marquee&)> inside) {
    const UidSet before = m_selection.elements();
    const UidSet kept = start.shift() ? before : UidSet();
    return {.update =
                [this, &marquee, start, kept, inside = std::move(inside)](const Pointer& pointer) {
                    UidSet found = inside(marquee.emplace(Marquee{start.pixel, pointer.pixel}));
                    found.insert(kept.begin(), kept.end());
                    // The inspector then shows what most things have, rather than a camera's or a light's.
                    Uid primary = 0;
                    for (const StageActor& actor : stage().actors) {
                        primary = actor.kind == kinds::actor && actor.model && found.contains(actor.element)
                                      ? actor.element
                                      : primary;
                    }
                    m_selection.set(std::move(found), primary);
                },
            .click = [this, kept] { m_selection.set(kept); },
            .finish =
                [this, &marquee, before](bool cancelled) {
                    marquee.reset();
                    if (cancelled) {
                        m_selection.set(before);
                    }
                }};
}

} // namespace hitmark
