#include "stage/features/model/asset_builder.h"

#include "base/text.h"
#include "builtin/builtin_models.h"
#include "stage/features/model/borrowed_clips.h"
#include "stage/features/model/schema.h"

#include <fmt/format.h>
#include <numeric>
#include <set>

namespace hitmark {

namespace {

void moveOrigin(Model& model, const Vec3& origin) {
    for (Mesh& mesh : model.meshes) {
        transformMesh(mesh, Transform{-origin}.matrix());
    }
    for (Bone& bone : model.skeleton.bones) {
        bone.rest.position -= bone.parent == noBone ? origin : Vec3(0);
        bone.inverseBind = bone.inverseBind * Transform{origin}.matrix();
    }
    for (Animation& animation : model.animations) {
        for (BoneTrack& track : animation.tracks) {
            for (Vec3& position : track.position.values) {
                position -= model.skeleton[track.bone].parent == noBone ? origin : Vec3(0);
            }
        }
    }
    model.measure();
}

Vec3 axisNamed(std::string_view name) {
    Vec3 axis(0);
    axis[name.back() - 'x'] = name.starts_with('-') ? -1 : 1;
    return axis;
}

std::vector<std::size_t> allOf(const Model& library) {
    std::vector<std::size_t> all(library.animations.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

class AssetBuilder {
public:
    AssetBuilder(const Element& element, ModelSource& source, Diagnostics& diagnostics)
        : m_element(element), m_source(source), m_diagnostics(diagnostics) {}

    AssetPtr build(const ModelPtr& variant, const PoseSource& poses) {
        m_original = variant;
        if (!variant) {
            m_original = m_element.has(prop::file) ? load(m_element) : builtinModel(m_element.id());
        }
        if (!m_original) {
            if (!m_element.has(prop::file)) {
                fail(m_element, "missing-attribute", "<model> needs 'file', unless it adds clips to a built-in model");
            }
            return nullptr;
        }
        const auto model = m_model = std::make_shared<Model>(*m_original);
        std::vector<Range> ranges = wholeAnimations(0);
        for (const Element* library : m_element.all(kinds::clips)) {
            addLibrary(*library, ranges);
        }
        if (const ModelPtr library = canBorrow() ? poses() : nullptr) {
            addPoses(*library, ranges);
        }
        std::erase_if(ranges, [&](const Range& range) { return m_element.withId(kinds::clip, range.name); });
        for (const Element* clip : m_element.all(kinds::clip)) {
            if (const std::optional<Range> range = rangeOf(*clip)) {
                ranges.push_back(*range);
            }
        }
        const std::size_t ownCount = ranges.size();
        const std::optional<Diagnostic> builtinDoubt = addBuiltinClips(ranges);
        const std::optional<Quat> upright = uprightRotation(m_element);
        if (!upright) {
            fail(m_element, "bad-value", "up and forward must be different axes");
        }
        model->place(upright.value_or(noRotation), m_element.value(prop::modelScale));
        if (m_element.value(prop::modelOrigin) == "base" && !model->bounds.empty()) {
            moveOrigin(*model, horizontal(model->bounds.center()) + unitY * model->bounds.min.y);
        }

        Asset asset{m_element.id(), model, m_element.uid, upright.value_or(noRotation)};
        asset.builtinDoubt = builtinDoubt;
        asset.unit = m_element.value(prop::modelScale);
        asset.isBuiltin = !m_element.has(prop::file);
        for (const Range& range : ranges) {
            (asset.clips.size() < ownCount ? asset.clips : asset.builtinClips)
                .push_back(std::make_shared<const Clip>(range.name, model, range.animation, range.from, range.to));
        }
        return std::make_shared<const Asset>(std::move(asset));
    }

private:
    struct Range {
        std::string name;
        std::size_t animation;
        double from;
        double to;
    };

    void fail(const Element& where, std::string code, std::string message) {
        m_diagnostics.push_back(errorAt(where, std::move(code), std::move(message)));
    }

    ModelPtr load(const Element& where) {
        const std::string name = where.value(prop::file);
        if (name.empty()) {
            return nullptr;
        }
        const std::shared_ptr<const ModelFile> file = m_source.load(ModelRequest::of(where));
        if (!file->model) {
            fail(where, "bad-model",
                 fmt::format("{}{}: {}", name, file->errorLine > 0 ? fmt::format(":{}", file->errorLine) : "",
                             file->error));
        }
        for (const std::string& warning : file->warnings) {
            // A file that lends only its motion may well lack its textures.
            const bool isOfMaterial = warning.starts_with("cannot ");
            if (where.kind == kinds::model || !isOfMaterial) {
                m_diagnostics.push_back(warningAt(where, isOfMaterial ? "missing-material" : "model",
                                                  fmt::format("{}: {}", name, warning)));
            }
        }
        return file->model;
    }

    /// Some packs put a pose of one frame before the motion.
    void warnOfStillFirst(const Element& clip, const std::vector<Animation>& animations) {
        const auto moves = [](const Animation& animation) { return animation.duration * animation.frameRate > 2.5; };
        if (const auto moving = std::ranges::find_if(animations, moves);
            moving != animations.end() && moving != animations.begin()) {
            Diagnostic warning = warningAt(
                clip, "still-clip",
                fmt::format(
                    "clip '{}' is the file's first animation, '{}', which is one pose; did you mean source=\"{}\"?",
                    clip.id(), animations.front().name, moving->name));
            warning.fix = Fix{"Use " + moving->name, {{clip.uid, "source", moving->name}}};
            m_diagnostics.push_back(std::move(warning));
        }
    }

    std::optional<std::size_t> animationFor(const Element& clip, const Model& holder) {
        Names names;
        for (const Animation& animation : holder.animations) {
            names.push_back(animation.name);
        }
        const auto named = std::ranges::find(names, clip.has(prop::source) ? clip.value(prop::source) : clip.id());
        if (named != names.end()) {
            return static_cast<std::size_t>(named - names.begin());
        }
        if (names.empty()) {
            fail(clip, "unknown-clip", fmt::format("the file of clip '{}' has no animation", clip.id()));
        } else if (clip.has(prop::source)) {
            fail(clip, "unknown-clip",
                 fmt::format("there is no animation '{}'{}", clip.value(prop::source),
                             suggestion(clip.value(prop::source), names)));
        } else {
            warnOfStillFirst(clip, holder.animations);
            return 0;
        }
        return std::nullopt;
    }

    /// Of the model's animations from `first` on.
    std::vector<Range> wholeAnimations(std::size_t first) const {
        std::vector<Range> ranges;
        for (std::size_t i = first; i < m_model->animations.size(); ++i) {
            ranges.push_back({m_model->animations[i].name, i, 0, m_model->animations[i].duration});
        }
        return ranges;
    }

    struct Loan {
        std::vector<Range> ranges;
        std::optional<Diagnostic> doubt;
    };

    /// Adds them to the model's animations.
    Loan borrow(const Element& lender, const Model& source, const std::vector<std::size_t>& animations) {
        BorrowedClips borrowed = borrowClips(lender, source, animations, *m_original, m_element.id(), m_diagnostics);
        const std::size_t first = m_model->animations.size();
        std::ranges::move(borrowed.animations, std::back_inserter(m_model->animations));
        if (borrowed.doubt && lender.kind != kinds::model) {
            m_diagnostics.push_back(*borrowed.doubt);
        }
        return {wholeAnimations(first), borrowed.doubt};
    }

    /// Its clips take the place of the model's own of the same names, but not of another library's.
    void addLibrary(const Element& library, std::vector<Range>& ranges) {
        const ModelPtr source = load(library);
        if (!source || source == m_original) {
            return;
        }
        if (source->animations.empty()) {
            fail(library, "unknown-clip", fmt::format("{} has no animation", library.value(prop::file)));
            return;
        }
        const std::string file = library.value(prop::file);
        const std::string base = file.substr(file.find_last_of("/\\") + 1);
        for (Range& range : borrow(library, *source, allOf(*source)).ranges) {
            while (!m_libraryNames.insert(range.name).second) {
                range.name = fmt::format("{}_{}", base.substr(0, base.rfind('.')), range.name);
            }
            std::erase_if(ranges, [&](const Range& own) { return own.name == range.name; });
            ranges.push_back(range);
        }
    }

    bool canBorrow() const { return m_original->skeleton.isHumanoid || m_element.first(kinds::map); }

    /// They take the place of clips of the same names.
    void addPoses(const Model& library, std::vector<Range>& ranges) {
        for (const Range& range : borrow(m_element, library, allOf(library)).ranges) {
            std::erase_if(ranges, [&](const Range& own) { return own.name == range.name; });
            ranges.push_back(range);
        }
    }

    std::optional<Diagnostic> addBuiltinClips(std::vector<Range>& ranges) {
        if (!canBorrow() || !m_element.has(prop::file)) {
            return std::nullopt;
        }
        const Model& source = builtinClipsModel();
        std::vector<std::size_t> lacking;
        for (std::size_t i = 0; i < source.animations.size(); ++i) {
            const std::string& name = source.animations[i].name;
            if (std::ranges::count(ranges, name, &Range::name) == 0 && !m_element.withId(kinds::clip, name)) {
                lacking.push_back(i);
            }
        }
        if (lacking.empty()) {
            return std::nullopt;
        }
        const Loan loan = borrow(m_element, source, lacking);
        ranges.insert(ranges.end(), loan.ranges.begin(), loan.ranges.end());
        return loan.doubt;
    }

    std::optional<Range> rangeOf(const Element& clip) {
        const ModelPtr holder = clip.has(prop::file) ? load(clip) : m_original;
        std::optional<std::size_t> index = holder ? animationFor(clip, *holder) : std::nullopt;
        if (!index) {
            return std::nullopt;
        }
        if (holder != m_original) {
            const Loan loan = borrow(clip, *holder, {*index});
            if (loan.ranges.empty()) {
                return std::nullopt;
            }
            index = loan.ranges.front().animation;
        }
        const Animation& animation = m_model->animations[*index];
        const std::optional<TimeRef> end = clip.get(prop::to);
        const double from = clip.value(prop::from).offset(animation.frameRate);
        const double to = end ? end->offset(animation.frameRate) : animation.duration;
        if (to < from) {
            fail(clip, "bad-value",
                 fmt::format("clip '{}' ends at {:g} s, before it starts at {:g} s", clip.id(), to, from));
            return std::nullopt;
        }
        if (to > animation.duration + 1 / animation.frameRate) {
            m_diagnostics.push_back(
                warningAt(clip, "clip-range",
                          fmt::format("clip '{}' runs past the end of its animation, which is frame {:.0f} ({:.3g} s)",
                                      clip.id(), animation.duration * animation.frameRate, animation.duration)));
        }
        return Range{clip.id(), *index, from, to};
    }

    const Element& m_element;
    ModelSource& m_source;
    Diagnostics& m_diagnostics;
    ModelPtr m_original;
    std::shared_ptr<Model> m_model;
    std::set<std::string> m_libraryNames; ///< Of the clips that `clips` elements have brought.
};

} // namespace

std::string axisName(const Vec3& direction) {
    const Vec3 axis = nearestAxis(direction);
    const std::string sign = axis.x + axis.y + axis.z < 0 ? "-" : "";
    if (axis.x != 0) {
        return sign + "x";
    }
    return sign + (axis.y != 0 ? "y" : "z");
}

std::optional<Quat> uprightRotation(const Element& model) {
    const Vec3 up = axisNamed(model.value(prop::up));
    // Programs with Z up show a model's front from -Y.
    const Vec3 usualForward = up.z != 0 ? unitY * -up.z : unitZ;
    const std::optional<std::string> named = model.get(prop::forward);
    const Vec3 forward = named ? axisNamed(*named) : usualForward;
    return glm::dot(up, forward) == 0 ? std::optional(glm::conjugate(facing(forward, up))) : std::nullopt;
}

AssetPtr buildAsset(const Element& model, ModelSource& source, const PoseSource& poses, Diagnostics& diagnostics,
                    const ModelPtr& variant) {
    return AssetBuilder(model, source, diagnostics).build(variant, poses);
}

} // namespace hitmark
