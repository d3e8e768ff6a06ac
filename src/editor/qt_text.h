/// Conversions between our text and paths, and Qt's.
#pragma once

#include "base/files.h"

#include <QFile>
#include <QString>

namespace hitmark {

inline QString toQt(std::string_view text) {
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

inline QString pathToQt(const FilePath& path) {
    return QFile::decodeName(path.c_str());
}

inline FilePath pathFromQt(const QString& path) {
    return QFile::encodeName(path).toStdString();
}

} // namespace hitmark
