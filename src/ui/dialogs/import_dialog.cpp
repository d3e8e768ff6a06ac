#include "ui/dialogs/import_dialog.h"

#include "base/numbers.h"
#include "base/quantity.h"
#include "edit/import_guess.h"
#include "editor/qt_text.h"
#include "scene/references.h"
#include "stage/features/model/asset_builder.h"
#include "stage/features/model/schema.h"
#include "stage/features/play/schema.h"
#include "stage/features/say/mouth_rig.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/dialogs/model_preview.h"
#include "ui/theme.h"

#include <QFormLayout>
#include <QPushButton>

namespace hitmark::ui {

ImportDialog::ImportDialog(QWidget& parent, const Element& guess, const Element& sceneRoot, ModelLibrary& library)
    : QDialog(&parent), m_guess(guess), m_sceneRoot(sceneRoot), m_cache(library), m_preview(new ModelPreview),
      m_summary(plainLabel("", "quiet")) {
    setWindowTitle("Import " + toQt(guess.value(prop::file)).section('/', -1));
    m_id->setText(toQt(guess.id()));
    m_id->selectAll();
    m_scale->setText(toQt(formatValue(guess.value(prop::modelScale))));
    for (QComboBox* box : {m_up, m_forward}) {
        box->addItems(toQt(prop::up.choices).split(' '));
        connect(box, &QComboBox::activated, this, &ImportDialog::refresh);
    }
    m_up->setCurrentText(toQt(guess.value(prop::up)));
    m_forward->setCurrentText(toQt(axisName(glm::conjugate(uprightRotation(guess).value_or(noRotation)) * unitZ)));
    m_origin->addItem("The file's own", "file");
    m_origin->addItem("The middle of its base", "base");
    m_origin->setCurrentIndex(m_origin->findData(toQt(guess.value(prop::modelOrigin))));
    connect(m_origin, &QComboBox::activated, this, &ImportDialog::refresh);
    m_ranges->setPlaceholderText("One on each line, such as:\n2-14 Walk\n16-26 Run");
    m_ranges->setTabChangesFocus(true);
    m_summary->setWordWrap(true);
    connect(m_id, &QLineEdit::textEdited, this, &ImportDialog::refresh);
    connect(m_scale, &QLineEdit::textEdited, this, &ImportDialog::refresh);
    connect(m_height, &QLineEdit::textEdited, this, &ImportDialog::scaleToHeight);
    connect(m_solid, &QCheckBox::clicked, this, [this] { m_isSolidChosen = true; });
    connect(m_ranges, &QPlainTextEdit::textChanged, this, &ImportDialog::refresh);
    connect(m_playing, &QComboBox::activated, this, &ImportDialog::refresh);

    auto* turnButton = new QPushButton("Turn 90°");
    turnButton->setAutoDefault(false);
    connect(turnButton, &QPushButton::clicked, this, &ImportDialog::turn);
    auto* forward = new QHBoxLayout;
    forward->addWidget(m_forward, 1);
    forward->addWidget(turnButton);

    auto* form = new QFormLayout;
    form->addRow("Id", m_id);
    form->addRow("Scale", m_scale);
    form->addRow("Height (m)", m_height);
    form->addRow("Up axis", m_up);
    form->addRow("Forward axis", forward);
    form->addRow("Origin", m_origin);
    form->addRow("Solid", m_solid);
    form->addRow("Clips by frame", m_ranges);
    form->addRow("Preview", m_playing);
    const Model& file = required(library.load(ModelRequest::of(guess))->model);
    m_hasAnimation = !file.animations.empty();
    form->setRowVisible(m_solid, !file.skeleton.isHumanoid && !file.isStickFigure);
    form->setRowVisible(m_ranges, m_hasAnimation);
    form->setRowVisible(m_playing, m_hasAnimation || file.skeleton.isHumanoid);
    form->addRow(m_summary);
    QDialogButtonBox* buttons = dialogButtons(*this, "Import");
    const QList<QAbstractButton*> all = buttons->buttons();
    m_importButton = *std::ranges::find(all, QString("Import"), &QAbstractButton::text);
    auto* grid = new QGridLayout(this);
    grid->addWidget(m_preview, 0, 0, 2, 1);
    grid->addLayout(form, 0, 1);
    grid->addWidget(buttons, 1, 1);
    grid->setColumnStretch(0, 1);
    grid->setColumnMinimumWidth(0, 440);
    grid->setColumnMinimumWidth(1, 320);
    resize(860, 480);
    refresh();
}

Element ImportDialog::modelElement() const {
    Element model = m_guess;
    model.set(prop::id, freeId(m_sceneRoot, actorId() + "_model"))
        .setText(prop::modelScale.name, m_scale->text().replace(',', '.').toStdString());
    model.set(prop::up, m_up->currentText().toStdString()).set(prop::forward, m_forward->currentText().toStdString());
    model.set(prop::modelOrigin, m_origin->currentData().toString().toStdString());
    const std::array<std::pair<const PropertyInfo*, std::string_view>, 4> usual{
        {{&prop::modelScale, "1"},
         {&prop::modelOrigin, "file"},
         {&prop::up, "y"},
         {&prop::forward, m_up->currentText() == "y" ? "z" : ""}}};
    for (const auto& [property, text] : usual) {
        if (required(model.text(property->name)) == text) {
            model.unset(*property);
        }
    }
    for (Element& clip : parseClipRanges(m_ranges->toPlainText().toStdString())) {
        model.add(std::move(clip));
    }
    return model;
}

std::string ImportDialog::actorId() const {
    return freeId(m_sceneRoot, m_id->text().toStdString());
}

Names ImportDialog::gaitClips() const {
    return m_asset ? m_asset->guessGaitClips() : Names();
}

double ImportDialog::lift() const {
    const Bounds& bounds = this->bounds();
    // A rig's own zero is its ground, unless it is clearly centred on something else.
    return std::abs(bounds.min.y) < (m_asset->model->isSkinned() ? 0.1 : 0.005) * bounds.size().y ? 0 : -bounds.min.y;
}

void ImportDialog::scaleToHeight() {
    const Result<double> height = parseQuantity(m_height->text().replace(',', '.').toStdString(), "m");
    const double inFile = bounds().size().y / m_asset->unit;
    if (height && *height > 0 && inFile > 0) {
        m_scale->setText(QString::number(*height / inFile, 'g', 4));
        refresh();
    }
}

void ImportDialog::turn() {
    const Quat toFile = glm::conjugate(uprightRotation(modelElement()).value_or(noRotation));
    m_forward->setCurrentText(toQt(axisName(toFile * unitX)));
    refresh();
}

void ImportDialog::refresh() {
    const Element model = modelElement().set(prop::id, "imported");
    Scene scene;
    scene = scene.add(model);
    const Stage bare = compile(scene, m_cache);
    m_asset = bare.assets.at("imported");
    const Model& shape = *required(m_asset).model;

    const QString playing = m_playing->currentText();
    const int count = m_playing->count();
    m_playing->clear();
    for (const std::string& name : m_asset->clipNames()) {
        m_playing->addItem(toQt(name));
    }
    // A range that has just been typed is the one to see.
    const int kept = m_playing->findText(playing);
    const int lastOwn = std::max(static_cast<int>(m_asset->clips.size()) - 1, 0);
    m_playing->setCurrentIndex(count > 0 && (m_playing->count() > count || kept < 0) ? lastOwn : std::max(kept, 0));
    // A whole timeline may take a person anywhere, and they are to be compared with the mannequin.
    if (count == 0 && m_playing->currentText() == "timeline") {
        m_playing->setCurrentText("idle");
    }

    Element actor =
        Element::make(kinds::actor).set(prop::id, "a").set(prop::model, "imported").set(prop::position, unitY * lift());
    if (m_playing->count() > 0) {
        actor.add(
            Element::make(kinds::play).set(prop::clip, m_playing->currentText().toStdString()).set(prop::fade, 0));
    }
    const Element yardstick = Element::make(kinds::actor)
                                  .set(prop::id, "b")
                                  .set(prop::model, "mannequin")
                                  .set(prop::color, Vec3(0.55))
                                  .set(prop::position, unitX * (shape.bounds.max.x + 0.6));
    m_preview->setStage(compile(scene.add(actor).add(yardstick), m_cache));

    const Vec3 size = shape.bounds.size();
    if (!m_height->hasFocus()) {
        m_height->setText(QString::number(size.y, 'g', 3));
    }
    if (!m_isSolidChosen) {
        m_solid->setChecked(seemsSolid(shape));
    }
    QString summary = QString::asprintf("%.3g m tall, %.3g m wide and %.3g m long, with %zu triangles and %zu bones. "
                                        "It should face the way the mannequin does.",
                                        size.y, size.x, size.z, shape.triangleCount(), shape.skeleton.size());
    if (shape.skeleton.isHumanoid) {
        summary += " It is a humanoid, so it can play the built-in clips and any other person's.";
        summary += MouthRig::of(shape).canSpeak() ? "" : " It has no jaw or mouth shapes, so its lips will not move.";
    }
    if (model.has(prop::texture)) {
        summary += " It names no texture, and is given " + toQt(model.value(prop::texture)).section('/', -1) + ".";
    } else if (awaitsTexture(shape)) {
        summary += " It names no texture. If it has one, select the model afterwards and choose its Texture.";
    }
    if (m_hasAnimation) {
        summary += QString(" Its first animation has %1 frames.")
                       .arg(std::round(shape.animations.front().duration * shape.animations.front().frameRate));
    }
    for (std::size_t i = 0; i < std::min<std::size_t>(bare.diagnostics.size(), 3); ++i) {
        summary +=
            QString("\n\n%1: %2").arg(severityName(bare.diagnostics[i].severity), toQt(bare.diagnostics[i].message));
    }
    m_summary->setText(summary);
    m_importButton->setEnabled(!hasErrors(bare.diagnostics));
}

} // namespace hitmark::ui
