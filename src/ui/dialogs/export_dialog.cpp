#include "ui/dialogs/export_dialog.h"

#include "base/numbers.h"
#include "editor/qt_text.h"
#include "output/footage.h"
#include "stage/features/actor/schema.h"
#include "stage/features/shot/schema.h"
#include "ui/dialogs/busy.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/theme.h"
#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QRegularExpression>
#include <QSettings>
#include <QSpinBox>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark::ui {

namespace {

/// What a format takes besides its file.
enum Setting : unsigned { Rate = 1U, Actors = 2U, Tolerance = 4U, Bones = 8U, Pictures = 16U, Numbered = 32U };

struct Format {
    const char* extension;
    const char* name;
    const char* note;
    unsigned settings;
};

constexpr std::array<Format, 13> formats{
    {{".glb", "glTF, binary", "One animation, with skins, textures, cameras, the cut and the sun.",
      Rate | Actors | Tolerance},
     {".gltf", "glTF, text", "The same as binary glTF, in one larger file.", Rate | Actors | Tolerance},
     {".mp4", "MP4 video", "The cut, with its sound.", Pictures},
     {".webm", "WebM video", "The cut, with its sound.", Pictures},
     {".gif", "GIF", "The cut, with no sound. Keep it small and short.", Pictures},
     {".png", "PNG frames", "The frame's number takes the place of ####.", Pictures | Numbered},
     {".pdf", "Storyboard PDF", "A frame for each shot, and a floor plan.", 0},
     {".otio", "OpenTimelineIO", "The cut, the sound and the cues, for an editing program.", 0},
     {".bvh", "BVH", "The bones of one actor.", Rate | Actors},
     {".ms3d", "MilkShape 3D", "One actor, with its animation.", Rate | Actors},
     {".obj", "OBJ frames", "The frame's number takes the place of ####.", Rate | Actors | Numbered},
     {".csv", "CSV", "Positions, rotations and scales in the world.", Rate | Actors | Bones},
     {".xml", "Solved paths", "Each path as acceleration points.", Actors}}};

class ExportDialog : public QDialog {
public:
    ExportDialog(Editor& editor, QWidget& parent) : QDialog(&parent) {
        setWindowTitle("Export");
        m_sources = editor.document().library()->files();
        m_sources.push_back(editor.document().file());
        const Stage& stage = editor.stage();
        const QDir folder =
            editor.document().file().empty() ? QDir::current() : QDir(pathToQt(editor.document().folder()));
        m_file->setObjectName("file");
        m_file->setMinimumWidth(380);
        connect(m_file->addAction(icon("open"), QLineEdit::TrailingPosition), &QAction::triggered, this, [this] {
            const QString chosen = QFileDialog::getSaveFileName(
                this, "Export", m_file->text(), QString("%1 (*%2)").arg(format().name, format().extension), nullptr,
                QFileDialog::DontConfirmOverwrite);
            m_file->setText(chosen.isEmpty() ? m_file->text() : chosen);
        });
        for (const Format& each : formats) {
            m_format->addItem(QString("%1 (%2)").arg(each.name, each.extension), each.extension);
        }
        m_format->setMaxVisibleItems(formats.size());
        m_form->addRow("File", m_file);
        m_form->addRow("Format", m_format);
        m_form->addRow("", m_note);
        addPair("Frames", m_first, "to", m_last, 0, 2'000'000'000);
        m_last->setValue(static_cast<int>(std::min(stage.lastFrame(), 2'000'000'000L)));
        connect(m_first, &QSpinBox::valueChanged, m_last, &QSpinBox::setMinimum);
        addBakeRows(editor);
        addRenderRows(stage);
        m_form->addRow(dialogButtons(*this, "Export"));
        m_form->setSizeConstraint(QLayout::SetFixedSize);

        connect(m_format, &QComboBox::activated, this, &ExportDialog::renameForFormat);
        connect(m_file, &QLineEdit::textChanged, this, &ExportDialog::followFile);
        m_file->setText(folder.filePath(QFileInfo(editor.document().name()).completeBaseName() + ".glb"));
        if (const int last = m_format->findData(QSettings().value("exportFormat")); last > 0) {
            m_format->setCurrentIndex(last);
            renameForFormat();
        }
    }

    QString file() const {
        return m_file->text() + (QFileInfo(m_file->text()).suffix().isEmpty() ? format().extension : "");
    }

    /// It owns all that it uses.
    auto job(const Stage& stage) const {
        const auto takes = [this](Setting setting) { return (format().settings & setting) != 0; };
        const Names actors = *parseValue<Names>(prop::subject, takes(Actors) ? m_actors->text().toStdString() : "");
        const BakeOptions baking{
            takes(Rate) && m_rate->value() != roundTo(stage.fps, 3) ? std::optional(m_rate->value()) : std::nullopt,
            actors, m_tolerance->value() / 1000, m_bones->isChecked()};
        const RenderOptions rendering =
            takes(Pictures) ? RenderOptions{Vec2(m_width->value(), m_height->value()),
                                            m_camera->currentData().toString().toStdString(), m_burnIn->isChecked(),
                                            takes(Numbered) && m_skip->isChecked()}
                            : RenderOptions();
        return [stage, baking, rendering, path = pathFromQt(file()),
                frames = FrameRange{m_first->value(), m_last->value()}](const Progress& progress) {
            return isBakeFormat(path) ? bake(stage, path, frames, progress, baking)
                                      : renderFootage(stage, path, frames, progress, rendering);
        };
    }

    void accept() override {
        const FilePath path = pathFromQt(file());
        const QString first = pathToQt((format().settings & Numbered) != 0 ? numbered(path, m_first->value()) : path);
        if (!isBakeFormat(path) && !isRenderFormat(path)) {
            showFailure(*this, "Hitmark cannot export to that file.",
                        "Its name must end as one of the formats in the list does.");
        } else if (std::ranges::any_of(m_sources, [&](const FilePath& source) {
                       std::error_code error;
                       return std::filesystem::equivalent(path, source, error);
                   })) {
            showFailure(*this, "Hitmark cannot export to that file.",
                        "It is the scene, or a file that the scene needs. Choose another name.");
        } else if (!QFile::exists(first) || (m_skip->isVisible() && m_skip->isChecked()) ||
                   QMessageBox::question(this, "Export", plainTip(first + " exists. Replace it?")) ==
                       QMessageBox::Yes) {
            QSettings settings;
            settings.setValue("exportFormat", format().extension);
            settings.setValue("exportWidth", m_width->value());
            settings.setValue("exportBurnIn", m_burnIn->isChecked());
            QDialog::accept();
        }
    }

private:
    const Format& format() const { return formats[static_cast<std::size_t>(m_format->currentIndex())]; }

    void addPair(const QString& label, QSpinBox* first, const QString& between, QSpinBox* second, int least, int most) {
        auto* row = new QHBoxLayout;
        for (QSpinBox* box : {first, second}) {
            box->setRange(least, most);
            box->setButtonSymbols(QAbstractSpinBox::NoButtons);
        }
        row->addWidget(first, 1);
        row->addWidget(plainLabel(between));
        row->addWidget(second, 1);
        m_form->addRow(label, row);
    }

    /// The row just added is shown only for formats that take all of `settings`.
    void onlyFor(unsigned settings) { m_rows.emplace_back(m_form->rowCount() - 1, settings); }

    void addBakeRows(const Editor& editor) {
        for (QDoubleSpinBox* box : {m_rate, m_tolerance}) {
            box->setDecimals(box == m_rate ? 3 : 2);
            box->setButtonSymbols(QAbstractSpinBox::NoButtons);
        }
        m_rate->setRange(prop::fps.min, prop::fps.max);
        m_rate->setValue(editor.stage().fps);
        m_form->addRow("Keys a second", m_rate);
        onlyFor(Rate);
        m_actors->setObjectName("actors");
        m_actors->setPlaceholderText("Everyone, muted or not");
        m_actors->setToolTip("Ids, separated by spaces; one agent is written like army[3]");
        Names chosen;
        for (const Element* actor : editor.scene().all(kinds::actor)) {
            if (editor.selection().contains(actor->uid)) {
                chosen.push_back(actor->id());
            }
        }
        QAction* take = m_actors->addAction(icon("select"), QLineEdit::TrailingPosition);
        take->setToolTip("Use the selected actors");
        connect(take, &QAction::triggered, this, [this, chosen] { m_actors->setText(toQt(formatValue(chosen))); });
        m_form->addRow("Actors", m_actors);
        onlyFor(Actors);
        m_tolerance->setRange(0, 1000);
        m_tolerance->setSuffix(" mm");
        m_tolerance->setSpecialValueText("Keep every key");
        m_form->addRow("Drop keys within", m_tolerance);
        onlyFor(Tolerance);
        m_form->addRow("", m_bones);
        onlyFor(Bones);
    }

    void addRenderRows(const Stage& stage) {
        addPair("Size", m_width, "×", m_height, 1, 8192);
        onlyFor(Pictures);
        connect(m_width, &QSpinBox::valueChanged, this, [this, aspect = stage.aspect](int pixels) {
            m_height->setValue(2 * static_cast<int>(std::lround(pixels / aspect / 2)));
        });
        const QSettings settings;
        m_width->setValue(settings.value("exportWidth", usualSizeOf(stage).x).toInt());
        m_burnIn->setChecked(settings.value("exportBurnIn").toBool());
        m_camera->addItem(stage.cameraAt(0) ? "The cut" : "An overview, as there is no camera");
        for (const StageActor& actor : stage.actors) {
            if (actor.lens) {
                m_camera->addItem(toQt(actor.id), toQt(actor.id));
            }
        }
        m_form->addRow("Camera", m_camera);
        onlyFor(Pictures);
        m_form->addRow("", m_burnIn);
        onlyFor(Pictures);
        m_form->addRow("", m_skip);
        onlyFor(Pictures | Numbered);
    }

    void renameForFormat() {
        const QFileInfo old(m_file->text());
        const QString stem = old.completeBaseName().remove(QRegularExpression("(_?#+|_paths)$"));
        m_file->setText(old.dir().filePath(stem + ((format().settings & Numbered) != 0 ? "_####" : "") +
                                           (m_format->currentData() == ".xml" ? "_paths" : "") + format().extension));
    }

    void followFile() {
        if (const int typed = m_format->findData(toQt(extensionOf(pathFromQt(m_file->text())))); typed >= 0) {
            m_format->setCurrentIndex(typed);
        }
        m_note->setText(format().note);
        for (const auto& [row, settings] : m_rows) {
            m_form->setRowVisible(row, (format().settings & settings) == settings);
        }
    }

    QFormLayout* m_form = new QFormLayout(this);
    std::vector<std::pair<int, unsigned>> m_rows;
    std::vector<FilePath> m_sources; ///< Which an export must not replace.
    QLineEdit* m_file = new QLineEdit;
    QComboBox* m_format = new QComboBox;
    QLabel* m_note = plainLabel("", "quiet");
    QSpinBox* m_first = new QSpinBox;
    QSpinBox* m_last = new QSpinBox;
    QDoubleSpinBox* m_rate = new QDoubleSpinBox;
    QLineEdit* m_actors = new QLineEdit;
    QDoubleSpinBox* m_tolerance = new QDoubleSpinBox;
    QCheckBox* m_bones = new QCheckBox("A row for each bone too");
    QSpinBox* m_width = new QSpinBox;
    QSpinBox* m_height = new QSpinBox;
    QComboBox* m_camera = new QComboBox;
    QCheckBox* m_burnIn = new QCheckBox("Write the shot, frame and lens on the picture");
    QCheckBox* m_skip = new QCheckBox("Skip frames that are already there");
};

} // namespace

void exportScene(Editor& editor, QWidget& parent) {
    if (hasErrors(editor.stage().diagnostics)) {
        showFailure(parent, "The scene has errors, so an export would not be what you meant.",
                    "The Problems panel lists them.");
        return;
    }
    ExportDialog dialog(editor, parent);
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    editor.playback().play(0);
    try {
        const std::optional<Names> notes = computeWithProgress(
            parent, "Exporting " + QFileInfo(dialog.file()).fileName() + "…", dialog.job(editor.stage()));
        emit editor.notice(
            !notes ? "Export cancelled"
                   : "Exported " + dialog.file() +
                         toQt(fmt::format("{}{}", notes->empty() ? "" : "  ·  Note: ", fmt::join(*notes, "; "))));
    } catch (const std::exception& error) {
        showFailure(parent, "Could not export " + dialog.file(), error.what());
    }
}

} // namespace hitmark::ui
