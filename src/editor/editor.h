/// The state that every panel shares. It has no widgets, so tests and tools can drive it.
#pragma once

#include "edit/edit.h"
#include "editor/document.h"
#include "editor/gesture.h"
#include "editor/playback.h"
#include "editor/selection.h"
#include "editor/simulator.h"
#include "stage/evaluate.h"

namespace hitmark {

template <class Value>
class LatestJob;

enum class Tool { Select, Move, Rotate, Scale, Path, Push, Wall, Floor, Place };
enum class Shading { Shaded, Wireframe, Skeleton };
enum class TimeUnits { Frames, Seconds, Timecode };
enum class BoxPicks { Everything, Things, Marks };

/// Where the shots that an edit re-times go in the file.
enum class ShotOrder { AsPlayed, AsWritten };

/// How the user is working, which is no part of the scene.
struct Modes {
    Tool tool = Tool::Select;
    std::string item; ///< That the Place tool adds.
    Shading shading = Shading::Shaded;
    TimeUnits units = TimeUnits::Seconds;
    bool autoKey = false;
    bool posing = false;
    bool snapInSpace = false;
    bool snapToFrames = true;
    bool ghosts = false;
    bool vectors = false;
    bool frameTicks = false;
    bool colliders = false;
    bool guides = true; ///< Thirds and safe areas, in a camera's view.
    bool subtitles = true;
    bool drafts = true; ///< Whether a slow picture is drawn more plainly while things move.
    BoxPicks boxPicks = BoxPicks::Everything;
    std::string ghostTake; ///< The name of the take whose paths are drawn behind this one's.
};

/// The outline that the Wall or the Floor tool is drawing. It joins the scene when it is finished.
struct Sketch {
    std::vector<Vec3> corners;
    std::optional<Vec3> next; ///< Where a click would put one.
    QString typed;            ///< The length of the next stretch.
    bool isRectangle = false;
};

/// A question that a click on a thing or a mark answers.
struct TargetPick {
    struct Choice {
        Uid target = 0; ///< 0 for the ground. Several choices may have one target.
        QString label;
        std::function<void()> run;
    };

    QString prompt;
    std::vector<Choice> choices;
};

/// What all the panels share: the document, the selection, the playhead, and the drag in progress.
class Editor : public QObject {
    Q_OBJECT

public:
    explicit Editor(PlayClock clock = PlayClock());
    ~Editor() override;

    Document& document() { return m_document; }
    Selection& selection() { return m_selection; }
    const Selection& selection() const { return m_selection; }
    /// Notes what was typed to put the playhead where it is.
    void setTypedTie(std::optional<TimeRef> tie);
    /// Whether that is a tie, and was typed since the selection last changed.
    bool isTieNewerThanSelection() const { return m_isTieNewer && m_playback.typedTie(); }
    Playback& playback() { return m_playback; }
    const Simulator& simulator() const { return m_simulator; }
    const Modes& modes() const { return m_modes; }
    void setModes(const std::function<void(Modes&)>& change);

    const Sketch& sketch() const { return m_sketch; }
    void changeSketch(const std::function<void(Sketch&)>& change);
    /// Makes it a wall or a floor, as the tool says. A change of tool does so too.
    void finishSketch(bool isClosed);

    const Scene& scene() const { return m_document.scene(); }
    /// The reference lasts until the scene, the time or the recording changes; `snapshot` keeps a stage for longer.
    const Stage& stage() const { return m_document.stage(); }
    double time() const { return m_playback.time(); }
    /// The stage at the playhead. The reference lasts until either changes.
    const Frame& frame() const;
    Snapshot snapshot() const;

    /// The stage's, and those of its review, which come a moment after each edit.
    Diagnostics problems() const;
    const Diagnostics& reviewed() const { return m_reviewed; }

    /// The actor that is or holds the primary selection, or null.
    const Element* activeActor() const;
    /// The id of the selected model, or of the active actor's; empty if there is none.
    std::string activeModel() const;
    /// Null if the stage has no such model.
    AssetPtr assetNamed(const std::string& id) const;
    bool isVisible(Uid actor) const { return !m_hidden.contains(actor); }
    /// Whether it belongs to a locked actor, or to one that is under a locked one.
    bool isLocked(Uid element) const;
    /// The selection, less what is locked; of one kind if that is given.
    UidSet editable(std::optional<Kind> kind = std::nullopt) const;

    /// One undo step, which also selects what the edit made. Shots that it adds or re-times go to their places in the
    /// file, and framed cameras are kept where they were if they can be.
    void apply(const QString& label, const Edit& edit);

    /// The same, but it selects nothing.
    void commit(const QString& label, const Scene& edited, ShotOrder order = ShotOrder::AsPlayed);
    /// The same for what the document is previewing.
    void commitPreview(const QString& label) { commit(label, Scene(scene())); }

    bool isDragging() const { return m_gesture.has_value(); }
    /// It lasts until it ends or is cancelled, or until another edit, an undo or another scene cancels it.
    void beginGesture(Gesture gesture, const Pointer& pointer);
    void moveGesture(const Pointer& pointer);
    void endGesture();
    void cancelGesture();
    /// It has no text unless the drag has given it one.
    const Readout& readout() const { return m_readout; }
    void showReadout(Readout readout) { m_readout = std::move(readout); }

    /// Null unless one is being picked. That ends with any edit, or change of tool or of the selection.
    const TargetPick* targetPick() const { return m_pick ? &*m_pick : nullptr; }
    void beginPick(TargetPick pick);
    /// Runs that one of its choices, if one is given.
    void endPick(std::optional<std::size_t> choice = std::nullopt);
    /// The candidate under the pointer, or 0.
    Uid pointedTarget() const { return m_pointedTarget; }
    void pointAtTarget(Uid target);

    /// Drags out `marquee`, selecting what `inside` finds in it.
    Gesture boxSelection(std::optional<Marquee>& marquee, const Pointer& start,
                         std::function<UidSet(const Marquee&)> inside);

signals:
    void modesChanged();
    void tieTyped();
    void problemsChanged();
    /// The picking of a target has begun or ended.
    void pickChanged();
    /// Something that is drawn has changed: the scene, the time, the selection, a mode or a drag.
    void redraw();
    /// A line for the user, such as why an action did nothing.
    void notice(const QString& text);

private:
    void followDocument();
    void followSimulation();
    void pickSelected();
    void startReview();
    void takeReview(const Diagnostics& found);

    Document m_document;
    std::shared_ptr<const Stage> m_committedStage = m_document.sharedStage(); ///< As it was before any drag.
    Selection m_selection;
    bool m_isTieNewer = false;
    Uid m_selectedActor = 0; ///< The one that was, or held, the primary selection when that was made.
    Playback m_playback;
    Modes m_modes;
    Sketch m_sketch;
    UidSet m_hidden;
    UidSet m_locked;
    mutable std::optional<Frame> m_frame;

    std::optional<Gesture> m_gesture;
    Vec2 m_pressedAt{0};
    bool m_moved = false;
    Readout m_readout;
    std::optional<TargetPick> m_pick;
    Uid m_pointedTarget = 0;
    Simulator m_simulator;
    Diagnostics m_reviewed;
    std::unique_ptr<LatestJob<Diagnostics>> m_reviewer;
};

} // namespace hitmark
