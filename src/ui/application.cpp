#include "ui/application.h"

#include "editor/qt_text.h"
#include "ui/examples.h"
#include "ui/main_window.h"
#include "ui/theme.h"

namespace hitmark::ui {

namespace {

void checkExample(const QString& name) {
    QStringList known;
    for (const Example& example : examples()) {
        known << example.name;
    }
    if (!name.isEmpty() && !known.contains(name)) {
        throw std::runtime_error(
            QString("there is no example '%1'; there are: %2").arg(name, known.join(", ")).toStdString());
    }
}

} // namespace

bool Application::notify(QObject* receiver, QEvent* event) {
    try {
        return QApplication::notify(receiver, event);
    } catch (const std::exception& error) {
        if (!onFault) {
            throw;
        }
        // Not at once, since the event may have been a paint, or on another thread.
        QMetaObject::invokeMethod(
            this,
            [this, cause = QString(error.what())] {
                if (onFault) {
                    onFault(cause);
                }
            },
            Qt::QueuedConnection);
        return true;
    }
}

void prepareApplication() {
    QCoreApplication::setOrganizationName("hitmark");
    QCoreApplication::setApplicationName("hitmark");
    QCoreApplication::setApplicationVersion(HITMARK_VERSION);
}

int runEditor(const std::string& sceneFile, const std::string& example, const std::string& take) {
    checkExample(toQt(example));
    // Qt would abort.
    const bool hasDisplay = !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY");
    if (!hasDisplay || qEnvironmentVariable("QT_QPA_PLATFORM") == "offscreen") {
        throw std::runtime_error("the editor needs a display; the commands in 'hitmark --help' work without one");
    }
    prepareApplication();
    int argumentCount = 1;
    std::string programName = "hitmark";
    std::array<char*, 2> arguments{programName.data(), nullptr};
    Application application(argumentCount, arguments.data());
    applyTheme();

    MainWindow window;
    if (!sceneFile.empty()) {
        window.files().open(pathToQt(sceneFile), take);
    } else if (!example.empty()) {
        window.files().openExample(toQt(example));
    }
    window.show();
    window.activateWindow();
    window.files().offerRecovery();
    application.onFault = [&window](const QString& cause) { window.files().rescueWork(cause); };
    const int status = QApplication::exec();
    application.onFault = nullptr;
    return status;
}

} // namespace hitmark::ui
