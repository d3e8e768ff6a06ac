#include "io/scene/collect.h"

#include "base/limits.h"
#include "base/platform/draft.h"
#include "base/text.h"
#include "io/import/import_notes.h"
#include "io/scene/scene_file.h"
#include "scene/takes.h"
#include "stage/features/model/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

/// Gives each file that a scene names a folder of its own under files/, with whatever that file needs in turn.
/// Places are relative to the collection.
class Collector {
public:
    Collector(FilePath collection, const Progress& progress)
        : m_collection(std::move(collection)), m_progress(progress) {}

    void addScene(const Scene& scene, const FilePath& folder, const FilePath& place) {
        const Scene moved = updateEveryTake(
            scene, [](const Element& element) { return element.kind->isInFormat(); },
            [&](Element& element) { relink(element, folder, place.parent_path()); });
        std::filesystem::create_directories((m_collection / place).parent_path());
        write(m_collection / place, writeScene(moved));
    }

    Diagnostics warnings;

private:
    /// The places of a file and of the texture folder that goes with it.
    struct Places {
        FilePath file;
        FilePath textures;
    };

    static FilePath locate(const FilePath& folder, std::string written) {
        std::ranges::replace(written, '\\', '/');
        const FilePath found = std::filesystem::absolute(findFile(folder, written).value_or(folder / written));
        return std::filesystem::weakly_canonical(found.parent_path()) / found.filename();
    }

    void relink(Element& element, const FilePath& folder, const FilePath& from) {
        const Element original = element;
        for (Attribute& attribute : element.attributes) {
            const PropertyInfo* property = element.kind->property(attribute.name);
            if (!property || (property->type != ValueType::File && property->type != ValueType::Folder)) {
                continue;
            }
            m_progress(0);
            try {
                const Result<std::string> written = parseValue<std::string>(*property, attribute.text);
                if (!written) {
                    throw FileError(written.error());
                }
                attribute.text = placeOf(original, *property, folder, *written).lexically_relative(from).string();
            } catch (const FileError& error) {
                const std::string line = error.line() > 0 ? fmt::format(":{}", error.line()) : "";
                throw FileError(fmt::format("{}{}: {}", attribute.text, line, error.what()), element.line);
            }
        }
    }

    FilePath placeOf(const Element& element, const PropertyInfo& property, const FilePath& folder,
                     const std::string& written) {
        const bool namesModel =
            (element.kind == kinds::model || element.kind == kinds::clip || element.kind == kinds::clips) &&
            element.get(prop::file);
        if (namesModel && (&property == &prop::file || &property == &prop::textures)) {
            const Places places = addModel(element, folder);
            return &property == &prop::file ? places.file : places.textures;
        }
        const FilePath source = locate(folder, written);
        const auto [entry, isNew] = m_places.try_emplace({source, {}});
        FilePath& place = entry->second.file;
        if (isNew && property.type == ValueType::Folder) {
            place = addBundle(source, source, filesIn(source));
        } else if (isNew && element.kind == kinds::include) {
            limits::require(++m_libraries, limits::libraries, "libraries");
            // Its place is known first, in case it includes itself.
            place = freeFolder(source) / source.filename();
            addScene(loadScene(source), source.parent_path(), place);
        } else if (isNew) {
            place = addBundle(source, source.parent_path(), {{source.filename(), source}}) / source.filename();
        }
        return place;
    }

    Places addModel(const Element& element, const FilePath& folder) {
        const FilePath file = locate(folder, element.value(prop::file));
        const FilePath textures = element.get(prop::textures) ? locate(folder, element.value(prop::textures)) : "";
        // No other kind of file has a second half to its key.
        const auto [entry, isNew] = m_places.try_emplace({file, textures.empty() ? file : textures});
        if (isNew) {
            ImportNotes notes = notesOnModel(file, textures);
            for (const std::string& warning : notes.warnings) {
                warnings.push_back(warningAt(element, "missing-material", file.filename().string() + ": " + warning));
            }
            notes.besideModel.emplace(file.filename(), file);
            entry->second = {addBundle(file, file.parent_path(), notes.besideModel) / file.filename(),
                             textures.empty() ? "" : addBundle("textures", textures, notes.inTextureFolder)};
        }
        return entry->second;
    }

    static FoundFiles filesIn(const FilePath& folder) {
        FoundFiles files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (entry.is_regular_file()) {
                files.emplace(entry.path().lexically_relative(folder), entry.path());
            }
        }
        return files;
    }

    FilePath freeFolder(const FilePath& namesake) const {
        const std::string stem = namesake.stem().string();
        // Lower case, since other systems take Fox and fox for one folder.
        const std::string wanted = "files/" + (stem.empty() || stem.starts_with('.') ? "file" : lowerCase(stem));
        FilePath place = wanted;
        for (int number = 2; !std::filesystem::create_directories(m_collection / place); ++number) {
            place = fmt::format("{}-{}", wanted, number);
        }
        return place;
    }

    /// Returns the place that stands for `folder`: deep enough in the bundle that names starting with .. stay inside.
    FilePath addBundle(const FilePath& namesake, const FilePath& folder, const FoundFiles& files) const {
        std::ptrdiff_t depth = 0;
        for (const auto& [name, source] : files) {
            depth = std::max(depth, std::count(name.begin(), name.end(), ".."));
        }
        std::vector<FilePath> parts(static_cast<std::size_t>(depth), "folder");
        std::ranges::copy_if(folder.relative_path(), std::back_inserter(parts),
                             [](const FilePath& part) { return !part.empty() && part != "." && part != ".."; });
        FilePath place = freeFolder(namesake);
        std::for_each(parts.end() - depth, parts.end(), [&](const FilePath& part) { place /= part; });
        std::filesystem::create_directories(m_collection / place);
        for (const auto& [name, source] : files) {
            if (files.count(name) > 1 && !std::filesystem::equivalent(source, files.lower_bound(name)->second)) {
                throw FileError(fmt::format("it needs two different files named {}; rename one", name.string()));
            }
            copyFile(source, (m_collection / place / name).lexically_normal());
        }
        return place;
    }

    /// A failure here is the collection's, and not that of the file being copied.
    static void write(const FilePath& file, std::string_view bytes) {
        try {
            writeFileAtomically(file, bytes);
        } catch (const FileError& error) {
            throw FileError(fmt::format("in the collected folder, {}", error.what()));
        }
    }

    static void copyFile(const FilePath& source, const FilePath& copy) {
        std::filesystem::create_directories(copy.parent_path());
        if (!std::filesystem::exists(copy)) {
            write(copy, readFile(source, 4096));
        }
    }

    FilePath m_collection;
    const Progress& m_progress;
    std::map<std::pair<FilePath, FilePath>, Places> m_places;
    std::size_t m_libraries = 0;
};

Draft draftOfCollection(const FilePath& collection) {
    try {
        return Draft(collection, Draft::Type::Folder);
    } catch (const FileError& error) {
        throw FileError(fmt::format("cannot collect into {}: {}", collection.string(), error.what()));
    }
}

} // namespace

Diagnostics collectScene(const Scene& scene, const FilePath& folder, const FilePath& target, const Progress& progress) {
    try {
        const FilePath collection = std::filesystem::weakly_canonical(std::filesystem::absolute(target)).parent_path();
        if (std::filesystem::exists(collection) &&
            !(std::filesystem::is_directory(collection) && std::filesystem::is_empty(collection))) {
            throw FileError(
                fmt::format("cannot collect into {}: it must be a new or empty folder", collection.string()));
        }
        // The folder is new or empty, so nothing here can replace a file of the scene.
        Draft draft = draftOfCollection(collection);
        Collector collector(draft.path(), progress);
        collector.addScene(scene, folder, target.filename());
        progress(1);
        draft.commit();
        return std::move(collector.warnings);
    } catch (const std::filesystem::filesystem_error& error) {
        throw FileError(
            fmt::format("cannot collect into {}: {}", target.parent_path().string(), error.code().message()));
    }
}

} // namespace hitmark
