#include "io/export/export_files.h"

#include "base/contract.h"
#include "base/platform/file_identity.h"

#include <fmt/format.h>

#include <map>

namespace hitmark {

void requireSourcesSpared(const std::vector<FilePath>& planned, const std::vector<FilePath>& sources) {
    std::map<FileIdentity, const FilePath*> sourceByIdentity;
    for (const FilePath& source : sources) {
        if (const std::optional<FileIdentity> identity = identityOf(source)) {
            sourceByIdentity.emplace(*identity, &source);
        }
    }
    for (const FilePath& file : planned) {
        const std::optional<FileIdentity> identity = identityOf(file);
        const auto source = identity ? sourceByIdentity.find(*identity) : sourceByIdentity.end();
        if (source != sourceByIdentity.end()) {
            throw WouldReplaceSource(
                fmt::format("writing '{}' would replace '{}', which the scene needs; choose another name or folder",
                            file.string(), source->second->string()));
        }
    }
}

ExportFiles::ExportFiles(const std::vector<FilePath>& planned, const std::vector<FilePath>& sources) {
    requireSourcesSpared(planned, sources);
    for (const FilePath& file : planned) {
        m_planned.insert(file.string());
    }
}

void ExportFiles::write(const FilePath& file, std::string_view bytes) const {
    Draft written = draft(file);
    written.write(bytes);
    written.commit();
}

Draft ExportFiles::draft(const FilePath& file) const {
    HITMARK_ASSERT(m_planned.contains(file.string()));
    return Draft(file);
}

void exportOneFile(const Destination& destination, std::string_view bytes) {
    ExportFiles({destination.file}, destination.sources).write(destination.file, bytes);
}

} // namespace hitmark
