#include "api/export_options.h"

#include "api/values.h"
#include "base/text.h"

#include <fmt/format.h>

namespace hitmark::api {

namespace {

struct OptionFault {
    std::string_view option; ///< As a flag, without its dashes.
    std::string problem;
};

std::optional<OptionFault> unsuitedOption(const ExportOptions& options, const ExportFormat& format) {
    struct Rule {
        std::string_view option;
        bool isGiven;
        bool suits;
        const char* suitsWhat;
    };
    const bool isEditList = format.has(ExportFormat::TakesHandles);
    const bool isDrawn = isEditList || format.command() == ExportCommand::Render;
    const bool isBoards = format.has(ExportFormat::TakesLayout);
    const char* editList = "an edit list, whose name ends in .edl";
    const char* pictures = "a render, or for an edit list, whose name ends in .edl";
    const char* boards = "a storyboard, whose name ends in .pdf";
    for (const Rule& rule : std::initializer_list<Rule>{
             {"handles", options.handles != 0, isEditList, editList},
             {"list-only", options.listOnly, isEditList, editList},
             {"size", options.size.has_value(), isDrawn, pictures},
             {"burn-in", options.burnIn, isDrawn, pictures},
             {"subtitles", options.subtitles, isDrawn, pictures},
             {"per-actor", options.perActor, format.has(ExportFormat::TakesPerActor), "glTF, FBX and USD"},
             {"layout", !options.layout.empty(), isBoards, boards},
             {"paper", !options.paper.empty(), isBoards, boards}}) {
        if (rule.isGiven && !rule.suits) {
            return OptionFault{rule.option, fmt::format("it is for {}", rule.suitsWhat)};
        }
    }
    return std::nullopt;
}

std::optional<OptionFault> optionOutOfRange(const ExportOptions& options) {
    constexpr double mostTolerance = 1000;
    const auto isSide = [](int pixels) { return pixels >= 1 && pixels <= largestPictureSide; };
    if (const auto& frames = options.frames; frames && frames->second < frames->first) {
        return OptionFault{"frames", fmt::format("{} to {} end before they start", frames->first, frames->second)};
    }
    if (options.handles < 0 || options.handles > BakeOptions::mostHandles) {
        return OptionFault{
            "handles", fmt::format("it takes from 0 to {} frames, not {}", BakeOptions::mostHandles, options.handles)};
    }
    if (std::string problem = options.rate ? problemWith(prop::fps, textOf(*options.rate)) : ""; !problem.empty()) {
        return OptionFault{"rate", std::move(problem)};
    }
    if (!(options.tolerance >= 0 && options.tolerance <= mostTolerance)) {
        return OptionFault{"tolerance",
                           fmt::format("it takes from 0 to {} metres, not {}", mostTolerance, options.tolerance)};
    }
    if (const auto& size = options.size; size && !(isSide(size->first) && isSide(size->second))) {
        return OptionFault{"size", fmt::format("it takes a width and height from 1 to {}, not {}x{}",
                                               largestPictureSide, size->first, size->second)};
    }
    if (const std::string paper = lowerCase(options.paper); !paper.empty() && paper != "a4" && paper != "letter") {
        return OptionFault{"paper", fmt::format("it is a4 or letter, not '{}'", options.paper)};
    }
    Names layouts;
    std::ranges::transform(boardLayouts, std::back_inserter(layouts),
                           [](const BoardLayout& layout) { return std::string(layout.name); });
    if (!options.layout.empty() && std::ranges::count(layouts, options.layout) == 0) {
        return OptionFault{"layout",
                           fmt::format("there is no '{}'{}", options.layout, suggestion(options.layout, layouts))};
    }
    return std::nullopt;
}

} // namespace

Result<ExportSettings> exportSettingsFrom(const ExportOptions& options, const ExportFormat& format, OptionStyle style) {
    for (const std::optional<OptionFault>& fault : {unsuitedOption(options, format), optionOutOfRange(options)}) {
        if (fault) {
            const std::string option =
                style == OptionStyle::Flag ? "--" + std::string(fault->option) : replaceAll(fault->option, "-", "_");
            return Refusal{option + ": " + fault->problem};
        }
    }
    ExportSettings settings{.baking = {.rate = options.rate,
                                       .actors = options.actors,
                                       .tolerance = options.tolerance,
                                       .bones = options.bones,
                                       .shots = options.shots,
                                       .perActor = options.perActor,
                                       .handles = options.handles,
                                       .listOnly = options.listOnly},
                            .rendering = {.camera = options.camera,
                                          .burnIn = options.burnIn,
                                          .skipExisting = options.skipExisting,
                                          .subtitles = options.subtitles,
                                          .boards = {.isOnLetter = equalsIgnoringCase(options.paper, "letter")}}};
    if (options.size) {
        settings.rendering.size = Vec2(options.size->first, options.size->second);
    }
    for (const BoardLayout& layout : boardLayouts) {
        if (options.layout == layout.name) {
            settings.rendering.boards.layout = layout;
        }
    }
    return settings;
}

} // namespace hitmark::api
