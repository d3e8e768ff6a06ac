#include "stage/features/model/asset_builder.h"

#include "base/text.h"
#include "builtin/builtin_models.h"
#include "rig/retarget/retarget.h"
#include "stage/features/model/schema.h"

#include <fmt/format.h>

namespace hitmark {

namespace {

Vec3 axisNamed(std::string_view name) {
    Vec3 axis(0);
    axis[name.back() - 'x'] = name.starts_with('-') ? -1 : 1;
    return axis;
}

class AssetBuilder {
public:
    AssetBuilder(const Element& element, ModelSource& source, Diagnostics& diagnostics)
        : m_element(element), m_source(source), m_diagnostics(diagnostics) {}

    AssetPtr build() {
        m_original = m_element.has(prop::file) ? load(m_element) : builtinModel(m_element.id());
        if (!m_original) {
            if (!m_element.has(prop::file)) {
                fail(m_element, "missing-attribute", "<model> needs 'file', unless it adds clips to a built-in model");
            }
            return nullptr;
        }
        auto model = std::make_shared<Model>(*m_original);
        std::vector<Range> ranges;
        for (std::size_t i = 0; i < model->animations.size(); ++i) {
            const Animation& animation = model->animations[i];
            if (!m_element.withId(kinds::clip, animation.name)) {
                ranges.push_back({animation.name, i, 0, animation.duration});
            }
        }
        for (const Element* clip : m_element.all(kinds::clip)) {
            if (const std::optional<Range> range = rangeOf(*clip, *model)) {
                ranges.push_back(*range);
            }
        }
        const std::optional<Quat> upright = uprightRotation(m_element);
        if (!upright) {
            fail(m_element, "bad-value", "up and forward must be different axes");
        }
        model->place(upright.value_or(noRotation), m_element.value(prop::modelScale));

        Asset asset{m_element.id(), model, m_element.uid, upright.value_or(noRotation)};
        for (const Range& range : ranges) {
            asset.clips.push_back(
                std::make_shared<const Clip>(range.name, model, range.animation, range.from, range.to));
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
        if (where.kind == kinds::model) {
            for (const std::string& warning : file->warnings) {
                m_diagnostics.push_back(warningAt(where, "missing-material", fmt::format("{}: {}", name, warning)));
            }
        }
        return file->model;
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
            return 0;
        }
        return std::nullopt;
    }

    Result<Animation> borrow(const Element& clip, const Animation& animation, const Skeleton& from) {
        const Skeleton& to = m_original->skeleton;
        if (!clip.first(kinds::map) && isSameRig(animation, from, to)) {
            return copyAnimation(animation, from, to);
        }
        Result<Animation> retargeted = retarget(animation, from, to, boneMapOf(clip, from, to, m_diagnostics));
        if (retargeted) {
            return retargeted;
        }
        // Not a humanoid, but perhaps of the same names: a re-proportioned rig.
        Animation copied = copyAnimation(animation, from, to);
        if (2 * copied.tracks.size() > animation.tracks.size()) {
            return copied;
        }
        return retargeted;
    }

    std::optional<Range> rangeOf(const Element& clip, Model& model) {
        const ModelPtr holder = clip.has(prop::file) ? load(clip) : m_original;
        std::optional<std::size_t> index = holder ? animationFor(clip, *holder) : std::nullopt;
        if (!index) {
            return std::nullopt;
        }
        if (holder != m_original) {
            const Result<Animation> borrowed = borrow(clip, holder->animations[*index], holder->skeleton);
            if (!borrowed) {
                fail(clip, "bone-map",
                     fmt::format("{} cannot play on model '{}': {}", clip.value(prop::file), m_element.id(),
                                 borrowed.error()));
                return std::nullopt;
            }
            index = model.animations.size();
            model.animations.push_back(*borrowed);
        }
        const Animation& animation = model.animations[*index];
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

std::vector<BoneIndex> boneMapOf(const Element& clip, const Skeleton& source, const Skeleton& target,
                                 Diagnostics& diagnostics) {
    BoneMap map = mapBones(source, target);
    for (const Element* pair : clip.all(kinds::map)) {
        const BoneIndex bone = boneOrError(target, pair->value(prop::mappedBone), "the model", *pair, diagnostics);
        if (bone != noBone) {
            map[bone] =
                boneOrError(source, pair->value(prop::mappedSource), clip.value(prop::file), *pair, diagnostics);
        }
    }
    return map;
}

AssetPtr buildAsset(const Element& model, ModelSource& source, Diagnostics& diagnostics) {
    return AssetBuilder(model, source, diagnostics).build();
}

} // namespace hitmark
