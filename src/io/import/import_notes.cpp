#include "io/import/import_notes.h"

#include "base/text.h"

namespace hitmark {

FilePath nameFrom(const FilePath& folder, const FilePath& found, std::string_view written) {
    // An absolute path leads nowhere on another machine, where the search goes on to the base name.
    written = trim(written, " \t\"");
    const bool isAbsolute = (written.starts_with('/') || written.starts_with('\\')) &&
                            findFile(folder, FilePath(written).replace_extension(found.extension()).string()) == found;
    return isAbsolute ? found.filename() : found.lexically_relative(folder).lexically_normal();
}

} // namespace hitmark
