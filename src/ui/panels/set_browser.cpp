#include "ui/panels/set_browser.h"

#include "builtin/architecture.h"
#include "builtin/builtin_models.h"
#include "edit/dressing_edits.h"
#include "editor/latest_job.h"
#include "editor/qt_text.h"
#include "render/offscreen.h"
#include "ui/theme.h"

#include <QMimeData>

namespace hitmark::ui {

namespace {

constexpr int thumbnailSide = 46;

ModelPtr sampleOf(const std::string& item) {
    if (ModelPtr model = builtinModel(item)) {
        return model;
    }
    if (item == "stairs") {
        return std::make_shared<const Model>(stairsModel({6, 0.175, 0.28, 1}));
    }
    return std::make_shared<const Model>(item == "door"
                                             ? doorModel({.width = 0.9, .height = 2.05, .depth = 0.12, .hasLeaf = true})
                                             : windowModel({1.2, 1.2, 0.12, 0.05}));
}

QImage thumbnailOf(OffscreenRenderer& renderer, const std::string& item) {
    const ModelPtr model = sampleOf(item);
    // All are drawn about two metres across, and stairs from their foot.
    const Transform placement{Vec3(0), yawRotation(item == "stairs" ? pi + 1.3 : 0), Vec3(1 / model->bounds.radius())};
    Picture picture{.figures = {{model, placement.matrix(), model->skeleton.modelMatrices(model->skeleton.restPose())}},
                    .isShot = true};
    picture.environment.grid = false;
    Bounds bounds;
    bounds.add(model->bounds, placement.matrix());
    const Vec2 size(2 * thumbnailSide);
    Orbit view{.yaw = 0.6, .pitch = 0.5};
    view.frame({bounds}, size);
    const Image image = renderer.render(picture, view.camera(size));
    return QImage(image.rgba.data(), image.width, image.height, QImage::Format_RGBX8888).copy();
}

} // namespace

SetBrowser::SetBrowser(Editor& editor) {
    setViewMode(IconMode);
    setResizeMode(Adjust);
    setMovement(Static);
    setDragDropMode(DragOnly);
    setIconSize({thumbnailSide, thumbnailSide});
    setGridSize({thumbnailSide + 8, thumbnailSide + 24});
    setFocusPolicy(Qt::NoFocus);
    QPixmap blank(iconSize());
    blank.fill(colors::raised);
    for (const std::string& name : setItemNames()) {
        (new QListWidgetItem(blank, toQt(name), this))->setToolTip("Click it and then the stage, or drag it there");
    }
    connect(this, &QListWidget::itemClicked, this, [&editor](const QListWidgetItem* item) {
        editor.setModes([&](Modes& modes) {
            modes.tool = Tool::Place;
            modes.item = item->text().toStdString();
            modes.posing = false;
        });
    });
    connect(&editor, &Editor::modesChanged, this, [this, &editor] {
        if (editor.modes().tool != Tool::Place) {
            clearSelection();
        }
    });
}

SetBrowser::~SetBrowser() = default;

QMimeData* SetBrowser::mimeData(const QList<QListWidgetItem*>& items) const {
    auto* dragged = new QMimeData;
    dragged->setData(setItemMimeType, items.front()->text().toUtf8());
    return dragged;
}

void SetBrowser::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    if (m_thumbnails) {
        return;
    }
    using Job = LatestJob<std::pair<int, QImage>>;
    m_thumbnails = std::make_unique<Job>(
        [this](const std::pair<int, QImage>& drawn) { item(drawn.first)->setIcon(QPixmap::fromImage(drawn.second)); },
        // Its names are enough to work with.
        [](const QString& cause) { qWarning("%s", qUtf8Printable(cause)); });
    m_thumbnails->start([](const Job::Poll& poll, const Job::Report& report) {
        OffscreenRenderer renderer;
        int row = 0;
        for (const std::string& name : setItemNames()) {
            poll();
            report({row++, thumbnailOf(renderer, name)});
        }
    });
}

} // namespace hitmark::ui
