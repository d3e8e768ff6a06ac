#include "support/editing.h"
#include "ui/application.h"
#include "ui/theme.h"

#include <QApplication>

namespace hitmark::test {

void startQt() {
    static const TempFolder home;
    static int argumentCount = 1;
    static std::string name = "editor_tests";
    static std::array<char*, 2> arguments{name.data(), nullptr};
    if (!QApplication::instance()) {
        for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
            qputenv(variable, home.path().c_str());
        }
        qputenv("QT_QPA_PLATFORM", "xcb");
        ui::prepareApplication();
        QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        // Never deleted: Qt's own statics would be gone before it.
        new ui::Application(argumentCount, arguments.data());
        ui::applyTheme();
    }
}

} // namespace hitmark::test
