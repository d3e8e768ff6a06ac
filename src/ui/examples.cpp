#include "ui/examples.h"

#include <QDir>

namespace hitmark::ui {

std::vector<Example> examples() {
    std::vector<Example> all;
    for (const QFileInfo& entry : QDir(":/scenes").entryInfoList({"*.xml"}, QDir::Files, QDir::Name)) {
        if (QFile file(entry.filePath()); file.open(QIODevice::ReadOnly)) {
            const QString text = file.readAll();
            all.push_back(
                {entry.baseName(), text.section("<!--", 1, 1).section("-->", 0, 0).simplified(), text.toStdString()});
        }
    }
    return all;
}

} // namespace hitmark::ui
