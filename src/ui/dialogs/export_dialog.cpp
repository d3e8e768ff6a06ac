#include "ui/dialogs/export_dialog.h"

#include "base/numbers.h"
#include "base/text.h"
#include "editor/qt_text.h"
#include "io/export/bake.h"
#include "io/export/formats.h"
#include "io/scene/scene_sources.h"
#include "output/exporting.h"
#include "output/footage.h"
#include "stage/features/actor/schema.h"
#include "stage/features/camera/camera.h"
#include "stage/features/say/say.h"
#include "stage/features/shot/schema.h"
#include "ui/dialogs/busy.h"
#include "ui/dialogs/form_dialog.h"
#include "ui/panels/whole_text_field.h"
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
#include <QStandardItemModel>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace hitmark::ui {

namespace {

/// With the take's name where there are several, so that the export of one does not replace another's.
QString usualStemOf(const Document& document) {
    QString stem = QFileInfo(document.name()).completeBaseName();
    if (const std::vector<SceneTake> takes = takesOf(document.scene()); takes.size() > 1) {
        const QRegularExpression gaps(R"(\W+)", QRegularExpression::UseUnicodePropertiesOption);
        const QString name = toQt(takes[currentTakeOf(document.scene())].name);
        stem += "-" + name.left(50).split(gaps, Qt::SkipEmptyParts).join('-');
    }
    return stem;
}

constexpr std::array formatHeadings{"Video", "Boards", "Animation", "Editing", "Data"};

std::string_view headingOfFormat(const ExportFormat& format) {
    using enum ExportFormat::Medium;
    const std::string_view extension = format.extension;
    if (format.medium == Video || format.medium == Stills) {
        return "Video";
    }
    if (format.medium == Storyboard || format.has(ExportFormat::IsShotList)) {
        return "Boards";
    }
    if (!format.has(ExportFormat::TakesActors)) {
        return "Editing";
    }
    return extension == ".csv" || extension == ".xml" ? "Data" : "Animation";
}

/// An export as the dialog's fields ask for it. It owns all that it uses, so it can run on another thread.
struct ExportJob {
    Stage stage;
    Destination destination;
    FrameRange frames;
    BakeOptions baking;
    RenderOptions rendering;
    std::optional<FilePath> boardsFile; ///< Written as well.

    std::vector<FilePath> files() const {
        std::vector<FilePath> all = filesOfExport(stage, destination.file, frames, baking, rendering);
        if (boardsFile) {
            std::ranges::copy(filesOfExport(stage, *boardsFile, frames, {}, {.boards = rendering.boards}),
                              std::back_inserter(all));
        }
        return all;
    }

    Names operator()(const Progress& progress) const {
        const double share = boardsFile ? 0.9 : 1;
        Names notes = hitmark::exportScene(
            stage, destination, frames, [&](double done) { progress(share * done); }, baking, rendering);
        if (boardsFile) {
            const Progress rest = [&](double done) { progress(share + (1 - share) * done); };
            for (const std::string& note : hitmark::exportScene(stage, {*boardsFile, destination.sources}, frames, rest,
                                                                {}, {.boards = rendering.boards})) {
                if (std::ranges::count(notes, note) == 0) {
                    notes.push_back(note);
                }
            }
        }
        return notes;
    }
};

class ExportDialog : public QDialog {
public:
    ExportDialog(Editor& editor, QWidget& parent) : QDialog(&parent), m_editor(editor) {
        setWindowTitle("Export");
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
        listFormats();
        m_format->setMaxVisibleItems(m_format->count());
        m_form->addRow("File", m_file);
        m_form->addRow("Format", m_format);
        m_form->addRow("", m_note);
        addPair("Frames", m_first, "to", m_last, 0, 2'000'000'000);
        m_last->setValue(static_cast<int>(std::min(stage.lastFrame(), 2'000'000'000L)));
        connect(m_first, &QSpinBox::valueChanged, m_last, &QSpinBox::setMinimum);
        addBakeRows(editor);
        addRenderRows(stage);
        addBoardRows();
        addWarningRow(editor.problems());
        m_form->addRow(dialogButtons(*this, "Export"));
        m_form->setSizeConstraint(QLayout::SetFixedSize);

        connect(m_format, &QComboBox::activated, this, &ExportDialog::renameForFormat);
        connect(m_file, &QLineEdit::textChanged, this, &ExportDialog::followFile);
        connect(m_boards, &QCheckBox::toggled, this, &ExportDialog::showBoardRows);
        m_file->setText(folder.filePath(usualStemOf(editor.document()) + (stage.shots.empty() ? ".glb" : ".mp4")));
        if (const int last =
                rowOfFormat(QSettings().value("exportFormat").toString(), QSettings().value("exportShots").toBool());
            last >= 0) {
            m_format->setCurrentIndex(last);
            renameForFormat();
        }
    }

    QString file() const {
        return m_file->text() + (QFileInfo(m_file->text()).suffix().isEmpty() ? format().extension : "");
    }

    ExportJob job() const {
        const Document& document = m_editor.document();
        ExportJob asked{m_editor.stage(),
                        {pathFromQt(file()), sourcesOf(document.scene(), document.file(), *document.library())},
                        {m_first->value(), m_last->value()}};
        if (format().has(TakesRate) && m_rate->value() != roundTo(asked.stage.fps, 3)) {
            asked.baking.rate = m_rate->value();
        }
        if (format().has(TakesActors)) {
            const std::string typed = m_actors->text().toStdString();
            const std::vector<std::string_view> ids = split(typed, ", \t");
            asked.baking.actors.assign(ids.begin(), ids.end());
        }
        asked.baking.tolerance = m_tolerance->value() / 1000;
        asked.baking.perActor = format().has(TakesPerActor) && m_perActor->isChecked();
        if (format().has(TakesHandles)) {
            asked.baking.handles = m_handles->value();
            asked.baking.listOnly = !m_videos->isChecked();
        }
        asked.baking.bones = m_bones->isChecked();
        if (format().has(TakesPicture) || format().has(TakesHandles)) {
            asked.rendering = {Vec2(m_width->value(), m_height->value()),
                               format().has(TakesPicture) ? m_camera->currentData().toString().toStdString() : "",
                               m_burnIn->isChecked(), format().has(FileForEachFrame) && m_skip->isChecked(),
                               m_subtitles->isChecked() && m_subtitles->isEnabled()};
        }
        asked.baking.shots = format().has(IsShotList);
        asked.rendering.boards = {boardLayouts.at(static_cast<std::size_t>(m_layout->currentIndex())),
                                  m_paper->currentIndex() == 1};
        if (addsBoards()) {
            asked.boardsFile = FilePath(asked.destination.file).replace_extension(".pdf");
        }
        return asked;
    }

    void accept() override {
        if (isAllowed()) {
            QSettings settings;
            settings.setValue("exportFormat", format().extension);
            settings.setValue("exportWidth", m_width->value());
            settings.setValue("exportBurnIn", m_burnIn->isChecked());
            settings.setValue("exportShots", format().has(IsShotList));
            settings.setValue("exportSubtitles", m_subtitles->isChecked());
            settings.setValue("exportBoards", m_boards->isChecked());
            settings.setValue("exportLayout", m_layout->currentData());
            settings.setValue("exportOnLetter", m_paper->currentIndex() == 1);
            QDialog::accept();
        }
    }

private:
    using enum ExportFormat::Trait;

    const ExportFormat& format() const { return exportFormats()[m_format->currentData().toUInt()]; }
    bool addsBoards() const { return format().medium == ExportFormat::Medium::Video && m_boards->isChecked(); }

    /// Only those with a time, which are about something that will be seen.
    void addWarningRow(Diagnostics problems) {
        std::erase_if(problems, [](const Diagnostic& each) { return !each.time; });
        if (problems.empty()) {
            return;
        }
        const QString rest =
            problems.size() > 1 ? QString(" The Problems panel lists %1 more.").arg(problems.size() - 1) : QString();
        QLabel* label = plainLabel(toQt(problems.front().message) + "." + rest, "warning");
        label->setWordWrap(true);
        m_form->addRow("Warning", label);
    }

    /// Each row holds its format's place in the table.
    void listFormats() {
        const auto& rows = required(qobject_cast<QStandardItemModel*>(m_format->model()));
        QFont bold = font();
        bold.setBold(true);
        for (const char* heading : formatHeadings) {
            m_format->addItem(heading);
            QStandardItem& title = required(rows.item(m_format->count() - 1));
            title.setFlags(Qt::NoItemFlags);
            title.setFont(bold);
            title.setForeground(colors::quiet);
            for (int index = 0; const ExportFormat& each : exportFormats()) {
                if (headingOfFormat(each) == heading) {
                    m_format->addItem(QString("%1 (%2)").arg(each.name, each.extension), index);
                }
                ++index;
            }
        }
        m_format->setCurrentIndex(rowOfFormat(".glb", false));
    }

    /// -1 if there is none.
    int rowOfFormat(const QString& extension, bool isShotList) const {
        const ExportFormat* found = findExportFormat(pathFromQt("file" + extension), isShotList);
        return found ? m_format->findData(static_cast<int>(found - exportFormats().data())) : -1;
    }

    /// Says why an export cannot be, while the dialog is still open to mend it, and asks before a file is replaced.
    bool isAllowed() {
        const QString refusal = "Hitmark cannot export to that file.";
        if (!findExportFormat(pathFromQt(file()))) {
            showFailure(*this, refusal, "Its name must end as one of the formats in the list does.");
            return false;
        }
        const ExportJob asked = job();
        std::vector<FilePath> files;
        try {
            files = asked.files();
            requireSourcesSpared(files, asked.destination.sources);
        } catch (const FileError& error) {
            showFailure(*this, refusal, error.what());
            return false;
        }
        const auto old =
            std::ranges::find_if(files, [](const FilePath& each) { return QFile::exists(pathToQt(each)); });
        return old == files.end() || asked.rendering.skipExisting ||
               QMessageBox::question(this, "Export", plainTip(pathToQt(*old) + " exists. Replace it?")) ==
                   QMessageBox::Yes;
    }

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

    /// The row just added is shown only for formats that have all of `traits`, or else `other`.
    void onlyFor(unsigned traits, std::optional<unsigned> other = std::nullopt) {
        m_rows.emplace_back(m_form->rowCount() - 1, traits, other.value_or(traits));
    }

    void addBakeRows(const Editor& editor) {
        for (QDoubleSpinBox* box : {m_rate, m_tolerance}) {
            box->setDecimals(box == m_rate ? 3 : 2);
            box->setButtonSymbols(QAbstractSpinBox::NoButtons);
        }
        m_rate->setRange(prop::fps.min, prop::fps.max);
        m_rate->setValue(editor.stage().fps);
        m_form->addRow("Keys a second", m_rate);
        onlyFor(TakesRate);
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
        onlyFor(TakesActors);
        m_tolerance->setRange(0, 1000);
        m_tolerance->setSuffix(" mm");
        m_tolerance->setSpecialValueText("Keep every key");
        m_form->addRow("Drop keys within", m_tolerance);
        onlyFor(TakesTolerance);
        m_form->addRow("", m_bones);
        onlyFor(TakesBones);
        m_perActor->setObjectName("perActor");
        m_form->addRow("", m_perActor);
        onlyFor(TakesPerActor);
        m_handles->setObjectName("handles");
        m_handles->setRange(0, static_cast<int>(BakeOptions::mostHandles));
        m_handles->setButtonSymbols(QAbstractSpinBox::NoButtons);
        m_handles->setSuffix(" frames");
        m_handles->setToolTip("Extra frames at each end of a shot's video, for the editor to trim");
        m_form->addRow("Handles", m_handles);
        onlyFor(TakesHandles);
        m_videos->setObjectName("videos");
        m_videos->setChecked(true);
        m_form->addRow("", m_videos);
        onlyFor(TakesHandles);
    }

    void addRenderRows(const Stage& stage) {
        addPair("Size", m_width, "×", m_height, 1, largestPictureSide);
        onlyFor(TakesPicture, TakesHandles);
        connect(m_width, &QSpinBox::valueChanged, this, [this, aspect = stage.aspect](int pixels) {
            m_height->setValue(2 * static_cast<int>(std::lround(pixels / aspect / 2)));
        });
        const QSettings settings;
        m_width->setValue(settings.value("exportWidth", usualSizeOf(stage).x).toInt());
        m_burnIn->setChecked(settings.value("exportBurnIn").toBool());
        m_camera->addItem(stage.cameraAt(0) ? "The cut" : "An overview, as there is no camera");
        for (const StageActor& actor : stage.actors) {
            if (lensOf(actor)) {
                m_camera->addItem(toQt(actor.id), toQt(actor.id));
            }
        }
        m_form->addRow("Camera", m_camera);
        onlyFor(TakesPicture);
        m_form->addRow("", m_burnIn);
        onlyFor(TakesPicture, TakesHandles);
        m_subtitles->setObjectName("subtitles");
        m_subtitles->setChecked(settings.value("exportSubtitles").toBool());
        m_subtitles->setEnabled(!linesOf(stage).empty());
        m_form->addRow("", m_subtitles);
        onlyFor(TakesPicture, TakesHandles);
        m_form->addRow("", m_skip);
        onlyFor(TakesPicture | FileForEachFrame);
    }

    void addBoardRows() {
        const QSettings settings;
        m_boards->setObjectName("boards");
        m_boards->setChecked(settings.value("exportBoards").toBool());
        m_form->addRow("", m_boards);
        for (const BoardLayout& layout : boardLayouts) {
            m_layout->addItem(layout.description, layout.name);
        }
        m_layout->setObjectName("layout");
        m_layout->setCurrentIndex(std::max(m_layout->findData(settings.value("exportLayout")), 0));
        m_form->addRow("Layout", m_layout);
        m_paper->addItems({"A4", "US Letter"});
        m_paper->setCurrentIndex(settings.value("exportOnLetter").toBool() ? 1 : 0);
        m_form->addRow("Paper", m_paper);
    }

    /// A video has the rows whether or not the box is ticked, so that a tick moves nothing.
    void showBoardRows() {
        const bool isVideo = format().medium == ExportFormat::Medium::Video;
        m_form->setRowVisible(m_boards, isVideo);
        for (QComboBox* box : {m_layout, m_paper}) {
            m_form->setRowVisible(box, isVideo || format().has(TakesLayout));
            box->setEnabled(!isVideo || addsBoards());
            m_form->labelForField(box)->setEnabled(box->isEnabled());
        }
    }

    void renameForFormat() {
        const QFileInfo old(m_file->text());
        const QString stem = old.completeBaseName().remove(QRegularExpression("(_?#+|_paths|_shots)$"));
        m_file->setText(old.dir().filePath(stem + (format().has(FileForEachFrame) ? "_####" : "") +
                                           (std::string_view(format().extension) == ".xml" ? "_paths" : "") +
                                           (format().has(IsShotList) ? "_shots" : "") + format().extension));
    }

    void followFile() {
        const QString extension = toQt(extensionOf(pathFromQt(m_file->text())));
        if (const int typed = rowOfFormat(extension, false); typed >= 0 && extension != format().extension) {
            m_format->setCurrentIndex(typed);
        }
        m_note->setText(format().description);
        for (const auto& [row, traits, other] : m_rows) {
            m_form->setRowVisible(row, format().has(traits) || format().has(other));
        }
        showBoardRows();
    }

    Editor& m_editor;
    QFormLayout* m_form = new QFormLayout(this);
    std::vector<std::tuple<int, unsigned, unsigned>> m_rows;
    QLineEdit* m_file = new QLineEdit;
    QComboBox* m_format = new QComboBox;
    QLabel* m_note = plainLabel("", "quiet");
    QSpinBox* m_first = new WholeTextSpinBox;
    QSpinBox* m_last = new WholeTextSpinBox;
    QDoubleSpinBox* m_rate = new QDoubleSpinBox;
    QLineEdit* m_actors = new QLineEdit;
    QDoubleSpinBox* m_tolerance = new QDoubleSpinBox;
    QCheckBox* m_bones = new QCheckBox("A row for each bone too");
    QCheckBox* m_perActor = new QCheckBox("A file for each actor, with root motion");
    QSpinBox* m_handles = new WholeTextSpinBox;
    QCheckBox* m_videos = new QCheckBox("Render a video of each shot");
    QSpinBox* m_width = new WholeTextSpinBox;
    QSpinBox* m_height = new WholeTextSpinBox;
    QComboBox* m_camera = new QComboBox;
    QCheckBox* m_burnIn = new QCheckBox("Write the shot, frame and lens on the picture");
    QCheckBox* m_subtitles = new QCheckBox("Write the lines on the picture, as subtitles");
    QCheckBox* m_boards = new QCheckBox("Write the boards beside it, as a PDF");
    QComboBox* m_layout = new QComboBox;
    QComboBox* m_paper = new QComboBox;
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
        const ExportJob job = dialog.job();
        const QString written = dialog.file() + (job.boardsFile ? " and " + pathToQt(job.boardsFile->filename()) : "");
        const std::optional<Names> notes =
            computeWithProgress(parent, "Exporting " + QFileInfo(dialog.file()).fileName() + "…", job);
        if (!notes) {
            emit editor.notice("Export cancelled");
        } else if (notes->empty()) {
            emit editor.notice("Exported " + written);
        } else {
            emit editor.notice("Exported " + written + toQt(fmt::format("  ·  Note: {}", fmt::join(*notes, "; "))));
        }
    } catch (const std::exception& error) {
        showFailure(parent, "Could not export " + dialog.file(), error.what());
    }
}

} // namespace hitmark::ui
