#include "bench/bench.h"
#include "bench/scenes.h"
#include "io/scene/scene_file.h"
#include "ui/application.h"
#include "ui/main_window.h"
#include "ui/theme.h"
#include "ui/views/timeline_view.h"

#include <QApplication>
#include <QThread>
#include <QTimer>
#include <QWindow>
#include <fmt/format.h>

namespace hitmark::bench {

namespace {

/// Leaves the user's settings and recovery files alone.
void useScratchHome() {
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME"}) {
        qputenv(variable, scratchFolder().c_str());
    }
}

/// The real window, showing a scene.
struct Shown {
    explicit Shown(const Scene& scene) {
        window.resize(1440, 900);
        editor.document().open(OpenedScene::from(scene, {}));
        window.show();
        while (!window.windowHandle()->isExposed()) {
            QApplication::processEvents();
        }
        QApplication::processEvents();
    }

    int argumentCount = (useScratchHome(), ui::prepareApplication(), 1);
    std::string name = "editor_benchmarks";
    std::array<char*, 2> arguments{name.data(), nullptr};
    QApplication application{argumentCount, arguments.data()};
    bool themed = (ui::applyTheme(), true);
    ui::MainWindow window;
    Editor& editor = window.editor();
};

void timeTimeline() {
    for (const std::size_t actors : {100U, 1U}) {
        Shown shown(parseScene(keysScene(actors, 100'000 / actors)));
        Editor& editor = shown.editor;
        auto& timeline = *shown.window.findChild<ui::TimelineView*>();
        QImage picture(timeline.size(), QImage::Format_RGB32);
        const std::vector<double> shares = randomTimes(10, 1);
        const auto time = [&](std::string_view what, const std::function<void(double)>& step) {
            const double seconds = secondsFor([&] {
                for (const double share : shares) {
                    step(share);
                    timeline.render(&picture);
                }
            });
            report(fmt::format("100,000 keys on {}: {}", actors, what), 1e3 * seconds / double(shares.size()), "ms");
        };
        const auto scrub = [&](double share) { editor.playback().seek(share * editor.stage().duration); };
        time("scrub", scrub);

        TimelineController& controller = timeline.controller();
        const Vec2 key(timeline.axis().xOf(editor.stage().duration / 2), controller.rowCenter(2));
        controller.press({key});
        time("drag a key", [&](double share) { editor.moveGesture({key + Vec2(10 + 100 * share, 0)}); });
        if (!editor.document().isPreviewing() && !controller.landing()) {
            throw std::logic_error("the drag missed the key");
        }
        editor.cancelGesture();
        // Each press is on a key that has not been moved yet, or it would soon start a box in the gap that they left.
        int moved = 0;
        time("press, drag and release", [&](double share) {
            const Vec2 next(timeline.axis().xOf(editor.stage().duration * (0.7 - 0.002 * moved)), key.y);
            controller.press({next});
            editor.moveGesture({next + Vec2(10 + 100 * share, 0)});
            editor.endGesture();
            if (editor.document().history().index() != ++moved) {
                throw std::logic_error("the drag moved no key");
            }
        });

        UidSet all;
        for (const TimelineItem& item : controller.rows().front().items) {
            all.insert(item.element);
        }
        editor.selection().set(std::move(all));
        time("scrub, all selected", scrub);
    }
}

void timeViewport(const std::string& name, const Scene& scene) {
    Shown shown(scene);
    while (shown.editor.simulator().isBusy()) {
        QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    ui::Viewport& viewport = shown.window.viewport();
    QEventLoop loop;
    int frames = 0;
    QObject::connect(&viewport, &ui::PictureWidget::painted, &loop, [&] { ++frames; });
    const std::vector<double> times = randomTimes(8, shown.editor.stage().duration);
    const double seconds = secondsFor([&] {
        for (const double time : times) {
            shown.editor.playback().seek(time);
            for (const int before = frames; frames == before;) {
                QApplication::processEvents(QEventLoop::WaitForMoreEvents);
            }
        }
    });
    report(fmt::format("viewport of {}x{}: {}", viewport.width(), viewport.height(), name),
           1e3 * seconds / static_cast<double>(times.size()), "ms a frame");
    QApplication::processEvents();
    frames = 0;
    QTimer::singleShot(1000, &loop, &QEventLoop::quit);
    loop.exec();
    report("idle for a second", frames, "frames");
}

void timeViewports() {
    timeViewport("one walker", parseScene(walkersScene(1)));
    timeViewport("the battle", loadScene(FilePath(HITMARK_SOURCE_DIR) / "scenes/battle.xml"));
    timeViewport("10,000 agents", parseScene(armiesScene(10'000, 10)));
}

/// By the wall clock, as the transport bar counts them.
double framesShownInASecond(Shown& shown, double from, double seconds) {
    Playback& playback = shown.editor.playback();
    playback.seek(from);
    std::set<double> times;
    QEventLoop loop;
    QObject::connect(&shown.window.viewport(), &ui::PictureWidget::painted, &loop,
                     [&] { times.insert(playback.time()); });
    playback.play(1);
    QTimer::singleShot(static_cast<int>(1000 * seconds), Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
    playback.play(0);
    return static_cast<double>(times.size() - 1) / seconds;
}

/// The whole scene, from a window that has come to rest. Those `commands` are run first.
void timePlay(const std::string& name, const Scene& scene, const QStringList& commands = {}) {
    Shown shown(scene);
    QApplication::processEvents();
    for (const QString& command : commands) {
        shown.window.commands()[command]->trigger();
    }
    const ui::Viewport& viewport = shown.window.viewport();
    const auto waitWhile = [](const std::function<bool()>& isBusy) {
        do {
            QApplication::processEvents();
            QThread::msleep(10);
        } while (isBusy());
    };
    waitWhile([&] { return shown.editor.simulator().isBusy() || !viewport.pictures().isSettled(); });
    const double seconds = std::floor(shown.editor.stage().duration - 0.1);
    const auto play = [&](std::string_view which) {
        const double before = processorSeconds();
        const double rate = framesShownInASecond(shown, 0, seconds);
        const std::string label = fmt::format("{}x{}: {}{}", viewport.width(), viewport.height(), name, which);
        report(label + ", processor", 1e3 * (processorSeconds() - before) / (rate * seconds), "ms a frame");
        report(label, rate, "frames a second");
    };
    play("");
    if (viewport.pictures().keptFrames().reel().stage) {
        waitWhile([&] { return !viewport.pictures().keptFrames().wanted().empty(); });
        play(", kept");
    }
}

Scene bundled(const char* file) {
    return loadScene(FilePath(HITMARK_SOURCE_DIR) / "scenes" / file);
}

/// Ends the program once a viewport has shown a picture.
class FirstFrameWatcher : public QObject {
    bool eventFilter(QObject* watched, QEvent* event) override {
        if (const auto* viewport = event->type() == QEvent::Show ? qobject_cast<ui::Viewport*>(watched) : nullptr) {
            connect(viewport, &ui::PictureWidget::painted, [] {
                std::filesystem::remove_all(scratchFolder());
                std::_Exit(0);
            });
        }
        return false;
    }
};

/// Timed from outside, as a whole process. It is the last by name, so a run of all of them ends with it.
void startEditor() {
    useScratchHome();
    qAddPreRoutine([] { QCoreApplication::instance()->installEventFilter(new FirstFrameWatcher); });
    ui::runEditor("", "first-steps");
}

const Benchmark playWalkers("play-walkers", [] { timePlay("16 walkers", parseScene(walkersScene(16))); });
const Benchmark playApartment("play-apartment", [] { timePlay("the apartment", bundled("apartment.xml")); });
const Benchmark playCut("play-cut",
                        [] { timePlay("the apartment's cut", bundled("apartment.xml"), {"lookThrough", "shotView"}); });
const Benchmark playBattle("play-battle", [] { timePlay("the battle", bundled("battle.xml")); });
const Benchmark timeline("scrub-timeline", timeTimeline);
const Benchmark viewports("scrub-viewport", timeViewports);
const Benchmark start("until-first-frame", startEditor);

} // namespace

} // namespace hitmark::bench
