/// Starting the editor.
#pragma once

#include <QApplication>

#include <functional>
#include <string>

namespace hitmark::ui {

/// Stops an exception that escapes an event handler from ending the program, and the user's unsaved work with it.
class Application : public QApplication {
public:
    using QApplication::QApplication;

    /// Told of each such exception, later, from the event loop. Without it they are not caught.
    std::function<void(const QString& cause)> onFault;

    bool notify(QObject* receiver, QEvent* event) override;
};

/// Call before the `Application` is made.
void prepareApplication();

/// Opens the editor on a scene file, or on a bundled example, or with neither on its start page.
/// Returns the exit status once it closes. Throws `std::runtime_error` where there is no display or no such example.
int runEditor(const std::string& sceneFile, const std::string& example, const std::string& take = {});

} // namespace hitmark::ui
