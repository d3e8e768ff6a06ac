#include "stage/features/surface/schema.h"
#include "support/studio.h"

#include <QCheckBox>
#include <QMessageBox>
#include <QSpinBox>
#include <QTimer>

namespace hitmark::test {

namespace {

/// Runs the command, types `file` into its dialog, says yes to any question, and returns all that it was then told.
std::string messagesOnExportTo(Studio& studio, const char* command, const FilePath& file) {
    std::string messages;
    QTimer reader;
    QObject::connect(&reader, &QTimer::timeout, [&] {
        auto* box = qobject_cast<QMessageBox*>(QApplication::activeModalWidget());
        if (!box) {
            return;
        }
        messages += (box->text() + box->informativeText()).toStdString();
        QAbstractButton* yes = box->button(QMessageBox::Yes);
        yes ? yes->click() : box->accept();
    });
    reader.start(10);
    studio.withDialog([&] { studio.run(command); },
                      [&](QWidget& dialog) {
                          typeAndEnter(file)(dialog);
                          dialog.close();
                      });
    return messages;
}

} // namespace

TEST_CASE("The editor's exports refuse to replace a file that the scene needs", "[ui]") {
    const TempFolder folder;
    const std::string obj = "mtllib set.mtl\nusemtl wall\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    const FilePath model = folder.write("set.obj", obj);
    const FilePath materials = folder.write("set.mtl", "newmtl wall\n");
    Studio studio(R"(<curve id="c" points="0 0 0; 1 0 0; 1 1 0; 0 1 0"/><surface id="vase" revolve="c"/>
                     <actor id="a" model="m"/><cue id="end" time="2f"/><model id="m" file=")" +
                  model.string() + R"("/>)");

    CHECK(contains(messagesOnExportTo(studio, "export", folder / "set_#.obj"), "set.mtl', which the scene needs"));
    CHECK(readFile(materials) == "newmtl wall\n");
    CHECK_FALSE(std::filesystem::exists(folder / "set_0.obj"));

    studio.editor.selection().select(studio.editor.scene().first(kinds::surface)->uid);
    CHECK(contains(messagesOnExportTo(studio, "exportObj", model), "set.obj', which the scene needs"));
    CHECK(readFile(model) == obj);
}

TEST_CASE("The Export dialog writes a file for each actor, and an edit list with handles", "[ui]") {
    const TempFolder folder;
    Studio studio(R"(<actor id="a" model="mannequin"/><camera id="c" position="0 1 5"/><shot camera="c"/>
                     <shot camera="c" start="12f" name="later"/><cue id="end" time="1"/>)");
    const auto exportTo = [&](const char* name, const std::function<void(QWidget&)>& choose) {
        studio.withDialog([&] { studio.run("export"); },
                          [&](QWidget& dialog) {
                              choose(dialog);
                              typeAndEnter(folder / name)(dialog);
                          });
    };
    exportTo("take.fbx", [](QWidget& dialog) { dialog.findChild<QCheckBox*>("perActor")->setChecked(true); });
    CHECK(readFile(folder / "take_a.fbx").starts_with("Kaydara FBX Binary"));
    CHECK(std::filesystem::exists(folder / "take.fbx"));

    exportTo("cut.edl", [](QWidget& dialog) {
        dialog.findChild<QSpinBox*>("handles")->setValue(5);
        dialog.findChild<QCheckBox*>("videos")->setChecked(false);
    });
    CHECK(contains(readFile(folder / "cut.edl"), "002 "));
    CHECK(std::distance(std::filesystem::directory_iterator(folder.path()), {}) == 3);
}

} // namespace hitmark::test
