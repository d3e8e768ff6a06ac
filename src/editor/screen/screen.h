/// Chooses what one view shows: a draft while things move, and the full picture when they rest.
#pragma once

#include "editor/screen/draft_scale.h"
#include "editor/screen/kept_frames.h"
#include "render/fingerprint.h"

#include <QTimer>

namespace hitmark {

class DisplayRenderer;
class OffscreenRenderer;
template <class Value>
class LatestJob;

/// Without a graphics card, full pictures are drawn on another thread, so that the window never waits for one. With a
/// card, there are drafts only of what proves slow.
class Screen : public QObject {
    Q_OBJECT

public:
    struct Conditions {
        double pixelRatio = 1;
        bool mayDraft = true;
        bool isPlaying = false;    ///< Another picture is sure to follow.
        double allowed = 1 / 36.0; ///< Seconds for a draft.
    };

    struct Shown {
        QImage image;
        Vec2 size{0}; ///< That it covers, in the middle of the view. The image may have fewer pixels.
    };

    Screen();
    ~Screen() override;

    /// Throws `std::runtime_error` if OpenGL cannot draw it.
    Shown show(Picture picture, const Camera& camera, const Conditions& conditions);
    /// The same for the cut. While the playhead moves, what is round the camera's own picture is left out. What has
    /// been played is kept, and drawn in full once it rests. `posed` gives the reel's stage at `time`, and is not asked
    /// for a frame that is kept or is already shown.
    Shown show(const Reel& reel, double time, const std::function<const Frame&()>& posed, const Conditions& conditions);
    /// Stops its work until it is next asked to show something.
    void sleep();

    /// Whether what it last gave is the full picture.
    bool isSettled() const { return m_isFull; }
    const KeptFrames& keptFrames() const { return m_kept; }
    /// What a draft has taken of late.
    double draftSeconds() const { return m_scale.seconds(); }

signals:
    /// `show` would now give a better picture.
    void improved();

private:
    /// The full picture of what is shown, or else of a frame of the cut.
    struct Print {
        QImage shown;
        long frame = 0;
        Fingerprint fingerprint = 0;
        QByteArray jpeg;
    };
    enum class Work { None, Shown, Cut };

    /// False if that is what it shows already.
    bool turnTo(Fingerprint fingerprint, const Camera& camera, const Conditions& conditions);
    /// That it has turned to. A kept frame's is made only if it is to be drawn after all.
    const Picture& shownPicture();
    /// `camera` is the one that it has turned to, or a crop of that.
    void draw(const Camera& camera);
    bool playsInFull();
    void drawFull();
    void rest();
    void printCut();
    void take(const Print& print);
    DisplayRenderer& display();

    std::optional<Picture> m_picture;
    Camera m_camera;
    Conditions m_conditions;
    Fingerprint m_fingerprint = 0;
    Shown m_shown;
    bool m_isFull = false;

    std::unique_ptr<DisplayRenderer> m_display;
    DraftScale m_scale;
    int m_slowPictures = 0; ///< Full ones, in a row.
    KeptFrames m_kept;
    std::optional<double> m_cutTime;
    QTimer m_rest;
    Work m_work = Work::None;
    bool m_hasDarkroom = true;
    std::shared_ptr<std::optional<OffscreenRenderer>> m_darkroom; ///< It belongs to the job's thread.
    std::unique_ptr<LatestJob<Print>> m_job;
};

} // namespace hitmark
