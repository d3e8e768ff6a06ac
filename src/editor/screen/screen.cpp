#include "editor/screen/screen.h"

#include "editor/latest_job.h"
#include "editor/screen/display_renderer.h"
#include "output/projector.h"

namespace hitmark {

namespace {

double secondsTakenBy(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

OffscreenRenderer& opened(std::optional<OffscreenRenderer>& darkroom) {
    return darkroom ? *darkroom : darkroom.emplace();
}

} // namespace

Screen::Screen()
    : m_darkroom(std::make_shared<std::optional<OffscreenRenderer>>()),
      m_job(std::make_unique<LatestJob<Print>>([this](const Print& print) { take(print); },
                                               [this](const QString& cause) {
                                                   // The display can still draw the full picture.
                                                   qWarning("%s", qUtf8Printable(cause));
                                                   m_hasDarkroom = false;
                                                   sleep();
                                                   m_rest.start();
                                               })) {
    m_rest.setSingleShot(true);
    m_rest.setInterval(120);
    connect(&m_rest, &QTimer::timeout, this, &Screen::rest);
}

Screen::~Screen() {
    m_job->finishWith([darkroom = m_darkroom] { darkroom->reset(); });
}

DisplayRenderer& Screen::display() {
    if (!m_display) {
        m_display = std::make_unique<DisplayRenderer>();
    }
    return *m_display;
}

void Screen::sleep() {
    m_rest.stop();
    m_job->cancel();
    m_work = Work::None;
}

bool Screen::turnTo(Fingerprint fingerprint, const Camera& camera, const Conditions& conditions) {
    const bool isNew = fingerprint != m_fingerprint || conditions.pixelRatio != m_conditions.pixelRatio ||
                       m_shown.image.isNull() || (!conditions.mayDraft && !m_isFull);
    // Printing the cut gives way to anything that the user does.
    if (isNew || m_work != Work::Shown) {
        sleep();
        if (!conditions.isPlaying) {
            m_rest.start();
        }
    }
    m_conditions = conditions;
    if (isNew) {
        m_camera = camera;
        m_fingerprint = fingerprint;
        m_shown = {};
        m_isFull = false;
    }
    return isNew;
}

const Picture& Screen::shownPicture() {
    if (!m_picture) {
        const Reel& reel = m_kept.reel();
        m_picture = reel.pictureOf(evaluate(*reel.stage, required(m_cutTime)), m_camera);
    }
    return *m_picture;
}

Screen::Shown Screen::show(Picture picture, const Camera& camera, const Conditions& conditions) {
    m_kept.load({});
    m_picture = std::move(picture);
    if (turnTo(fingerprintOf(*m_picture, camera), camera, conditions)) {
        draw(camera);
    }
    return m_shown;
}

Screen::Shown Screen::show(const Reel& reel, double time, const std::function<const Frame&()>& posed,
                           const Conditions& conditions) {
    const bool isShown = m_kept.reel() == reel && m_cutTime == time;
    m_kept.load(reel);
    const Camera camera = reel.cameraAt(time);
    const long frame = std::lround(time * reel.stage->fps);
    const bool isOnFrame = std::abs(time * reel.stage->fps - static_cast<double>(frame)) < 1e-6;
    if (conditions.isPlaying && isOnFrame) {
        m_kept.notePlayed(frame);
    }
    const bool hasMoved = std::exchange(m_cutTime, time).value_or(time) != time;
    const bool mayBeCropped = hasMoved && isOnFrame && conditions.mayDraft;
    Fingerprint fingerprint = m_fingerprint;
    if (const std::optional<Fingerprint> ofKept = m_kept.fingerprintAt(frame); ofKept && mayBeCropped) {
        m_picture.reset();
        fingerprint = *ofKept;
    } else if (!isShown) {
        m_picture = reel.pictureOf(posed(), camera);
        fingerprint = fingerprintOf(*m_picture, camera);
    }
    if (!turnTo(fingerprint, camera, conditions)) {
        return m_shown;
    }
    if (!mayBeCropped) {
        draw(camera);
    } else if (const QImage kept = m_kept.find(frame); !kept.isNull()) {
        m_shown = {kept, reel.cropped(camera).size};
    } else {
        draw(reel.cropped(camera));
        if (!m_isFull) {
            m_kept.keepDraft(frame, fingerprint, m_shown.image);
        }
    }
    return m_shown;
}

bool Screen::playsInFull() {
    // One slow picture may only have waited for its shaders.
    return !m_conditions.mayDraft || (!display().renderer().isSoftware() && m_slowPictures < 2);
}

void Screen::draw(const Camera& camera) {
    if (playsInFull()) {
        drawFull();
        return;
    }
    Renderer& renderer = display().renderer();
    // With fewer than this, faces cannot be read, and it is better to drop frames.
    constexpr double fewestPixels = 90'000;
    const double ratio = m_conditions.pixelRatio;
    const double least = std::min(std::sqrt(fewestPixels / (camera.size.x * camera.size.y)) / ratio, 1.0);
    const double share = std::max(m_scale.share(), least);
    const double seconds = secondsTakenBy(
        [&] { m_shown = {toQImage(renderer.draft(shownPicture(), camera, ratio * share)), camera.size}; });
    m_scale.note(seconds, m_conditions.allowed, least);
}

void Screen::drawFull() {
    Renderer& renderer = display().renderer();
    const double seconds = secondsTakenBy([&] {
        m_shown = {toQImage(renderer.render(shownPicture(), m_camera, m_conditions.pixelRatio)), m_camera.size};
    });
    m_slowPictures = seconds > m_conditions.allowed ? m_slowPictures + 1 : 0;
    m_isFull = true;
}

void Screen::rest() {
    if (m_shown.image.isNull()) {
        return;
    }
    if (m_isFull) {
        printCut();
    } else if (m_hasDarkroom && display().renderer().isSoftware()) {
        m_work = Work::Shown;
        m_job->start([darkroom = m_darkroom, picture = shownPicture(), camera = m_camera,
                      ratio = m_conditions.pixelRatio](const auto& /*poll*/, const auto& report) {
            report({.shown = toQImage(opened(*darkroom).render(picture, camera, ratio))});
        });
    } else {
        drawFull();
        emit improved();
    }
}

void Screen::printCut() {
    std::vector<long> frames = m_kept.wanted();
    if (frames.empty() || !m_hasDarkroom || playsInFull()) {
        return;
    }
    m_work = Work::Cut;
    m_job->start([darkroom = m_darkroom, reel = m_kept.reel(), frames = std::move(frames)](const auto& poll,
                                                                                           const auto& report) {
        qsizetype bytes = 0;
        for (auto frame = frames.begin(); frame != frames.end() && bytes < KeptFrames::mostBytesOfEach; ++frame) {
            poll();
            const double time = static_cast<double>(*frame) / reel.stage->fps;
            const Camera camera = reel.cameraAt(time);
            const Picture picture = reel.pictureOf(evaluate(*reel.stage, time), camera);
            const QByteArray jpeg =
                KeptFrames::jpegOf(toQImage(opened(*darkroom).render(picture, reel.cropped(camera), reel.pixelRatio)));
            bytes += jpeg.size();
            report({.frame = *frame, .fingerprint = fingerprintOf(picture, camera), .jpeg = jpeg});
        }
    });
}

void Screen::take(const Print& print) {
    if (m_work == Work::Cut) {
        m_kept.keepFull(print.frame, print.fingerprint, print.jpeg);
    } else if (m_work == Work::Shown) {
        m_work = Work::None;
        m_shown = {print.shown, m_camera.size};
        m_isFull = true;
        emit improved();
    }
}

} // namespace hitmark
