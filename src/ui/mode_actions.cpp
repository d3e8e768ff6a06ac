#include "editor/timeline/rows.h"
#include "ui/actions.h"
#include "ui/theme.h"

namespace hitmark::ui {

void addModeActions(Actions& actions, Editor& editor) {
    const auto addChoice = [&]<class T>(ActionSpec spec, T Modes::* mode, T value) {
        spec.run = [&editor, mode, value] { editor.setModes([&](Modes& modes) { modes.*mode = value; }); };
        spec.isOn = [&editor, mode, value] { return editor.modes().*mode == value; };
        actions.add(std::move(spec));
    };
    const auto addToggle = [&](ActionSpec spec, bool Modes::* mode) {
        spec.run = [&editor, mode] { editor.setModes([&](Modes& modes) { modes.*mode = !(modes.*mode); }); };
        spec.isOn = [&editor, mode] { return editor.modes().*mode; };
        actions.add(std::move(spec));
    };
    addChoice({"toolSelect", "Select Tool", "Q", "select"}, &Modes::tool, Tool::Select);
    addChoice({"toolMove", "Move Tool", "W", "move"}, &Modes::tool, Tool::Move);
    addChoice({"toolRotate", "Rotate Tool", "E", "rotate"}, &Modes::tool, Tool::Rotate);
    addChoice({"toolScale", "Scale Tool", "R", "scale"}, &Modes::tool, Tool::Scale);
    addChoice({"toolPath", "Path Tool", "P", "path"}, &Modes::tool, Tool::Path);
    addChoice({"toolPush", "Push Tool", "H", "force"}, &Modes::tool, Tool::Push);
    addChoice({"toolWall", "Wall Tool", "D", "wall"}, &Modes::tool, Tool::Wall);
    addChoice({"toolFloor", "Floor Tool", "Shift+D", "floor"}, &Modes::tool, Tool::Floor);
    addChoice({"boxEverything", "Box Selects Marks, or Else Things"}, &Modes::boxPicks, BoxPicks::Everything);
    addChoice({"boxThings", "Box Selects Only Things"}, &Modes::boxPicks, BoxPicks::Things);
    addChoice({"boxMarks", "Box Selects Only Marks"}, &Modes::boxPicks, BoxPicks::Marks);
    addChoice({"shaded", "Shaded", "Alt+1", "shaded"}, &Modes::shading, Shading::Shaded);
    addChoice({"wireframe", "Wireframe", "Alt+2", "wireframe"}, &Modes::shading, Shading::Wireframe);
    addChoice({"skeleton", "Skeleton", "Alt+3", "character"}, &Modes::shading, Shading::Skeleton);
    addChoice({"unitsFrames", "Show Frames"}, &Modes::units, TimeUnits::Frames);
    addChoice({"unitsSeconds", "Show Seconds"}, &Modes::units, TimeUnits::Seconds);
    addChoice({"unitsTimecode", "Show Timecode"}, &Modes::units, TimeUnits::Timecode);
    addToggle({"autoKey", "Auto-Key", "A", "record"}, &Modes::autoKey);
    addToggle({"snapSpace", "Snap to Grid and Angles", "X", "snap"}, &Modes::snapInSpace);
    addToggle({"snapFrames", "Snap to Frames", "Shift+X", "snap"}, &Modes::snapToFrames);
    addToggle({"ghosts", "Ghosts of Nearby Frames", "G", "ghosts"}, &Modes::ghosts);
    addToggle({"vectors", "Velocity and Acceleration Arrows", "V", "vectors"}, &Modes::vectors);
    addToggle({"frameTicks", "A Tick for Each Frame"}, &Modes::frameTicks);
    addToggle({"colliders", "Show All Colliders", "", "collider"}, &Modes::colliders);
    addToggle({"guides", "Thirds and Safe Areas"}, &Modes::guides);
    addToggle({"drafts", "Draft While Things Move"}, &Modes::drafts);
    addToggle({"subtitles", "Subtitles"}, &Modes::subtitles);
    actions.add({"pose", "Pose Bones", "B", "bone",
                 [&editor] {
                     editor.setModes([](Modes& modes) {
                         modes.posing = !modes.posing;
                         modes.tool = modes.posing ? Tool::Rotate : Tool::Select;
                     });
                     editor.selection().set(editor.selection().elements(), editor.selection().primary());
                 },
                 [&editor] { return editor.modes().posing; }});
}

void addPlaybackActions(Actions& actions, Editor& editor) {
    Playback& playback = editor.playback();
    const auto jump = [&editor](int direction) {
        UidSet actors;
        editor.scene().visit([&](const Element& element, const Element& top) {
            if (isKindOf(top.kind, kinds::actor) && editor.selection().contains(element.uid)) {
                actors.insert(top.uid);
            }
        });
        editor.playback().play(0);
        std::optional<double> nearest;
        for (const Uid actor : actors.empty() ? UidSet{0} : actors) {
            const std::optional<double> event =
                adjacentEvent(editor.scene(), editor.stage(), actor, editor.time(), direction);
            nearest = event && (!nearest || (*event - *nearest) * direction < 0) ? event : nearest;
        }
        editor.playback().seek(nearest.value_or(editor.time()));
    };
    QAction* play = actions.add({"play", "Play or Pause", "Space", "play", [&playback] { playback.toggle(); }});
    QObject::connect(&playback, &Playback::stateChanged, play,
                     [play, &playback] { play->setIcon(icon(playback.rate() == 0 ? "play" : "pause")); });
    actions.add({"shuttleBack", "Shuttle Backwards", "J", "", [&playback] { playback.shuttle(-1); }});
    actions.add({"pause", "Stop", "K", "", [&playback] { playback.play(0); }});
    actions.add({"shuttleOn", "Shuttle Forwards", "L", "", [&playback] { playback.shuttle(1); }});
    actions.add({"previousFrame", "Previous Frame", "Left", "", [&playback] { playback.step(-1); }});
    actions.add({"nextFrame", "Next Frame", "Right", "", [&playback] { playback.step(1); }});
    actions.add({"previousKey", "Previous Key or Mark", ",", "previous-key", [jump] { jump(-1); }});
    actions.add({"nextKey", "Next Key or Mark", ".", "next-key", [jump] { jump(1); }});
    actions.add({"toStart", "Go to Start", "Home", "to-start", [&playback] { playback.seek(playback.range().start); }});
    actions.add({"toEnd", "Go to End", "End", "to-end", [&playback] { playback.seek(playback.range().end); }});
    actions.add({"loopIn", "Start Loop Here", "I", "",
                 [&playback] { playback.setLoopRange(TimeSpan{playback.time(), playback.range().end}); }});
    actions.add({"loopOut", "End Loop Here", "O", "",
                 [&playback] { playback.setLoopRange(TimeSpan{playback.range().start, playback.time()}); }});
    actions.add({"loopRange", "Loop Range", "Alt+L", "loop",
                 [&playback] {
                     playback.setLoopRange(playback.loopRange()
                                               ? std::nullopt
                                               : std::optional(TimeSpan{playback.time(), playback.time() + 2}));
                 },
                 [&playback] { return playback.loopRange().has_value(); }});
}

} // namespace hitmark::ui
