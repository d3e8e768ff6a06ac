#include "editor/disk_watcher.h"

#include "editor/qt_text.h"

#include <QFileInfo>

namespace hitmark {

DiskWatcher::DiskWatcher(Document& document) : m_document(document) {
    connect(&document, &Document::opened, this, [this] { m_stamps.clear(); });
    connect(&document, &Document::committed, this, &DiskWatcher::remember);
    connect(&document, &Document::saved, this, [this] { m_stamps[m_document.file()] = stampOf(m_document.file()); });
    connect(&m_timer, &QTimer::timeout, this, &DiskWatcher::poll);
    m_timer.start(1000);
}

DiskWatcher::Stamp DiskWatcher::stampOf(const FilePath& file) {
    const QFileInfo info(pathToQt(file));
    return {info.lastModified(), info.size()};
}

void DiskWatcher::remember() {
    std::vector<FilePath> files = m_document.library()->files();
    if (!m_document.file().empty()) {
        files.push_back(m_document.file());
    }
    for (const FilePath& file : files) {
        m_stamps.try_emplace(file, stampOf(file));
    }
}

void DiskWatcher::poll() {
    const std::vector<FilePath> models = m_document.library()->files();
    for (auto& [file, stamp] : m_stamps) {
        const Stamp now = stampOf(file);
        if (!now.first.isValid() || std::exchange(stamp, now) == now) {
            continue;
        }
        if (file == m_document.file()) {
            emit sceneChanged();
        } else if (std::ranges::count(models, file) > 0) {
            emit modelChanged(pathToQt(file.filename()));
        }
    }
}

} // namespace hitmark
