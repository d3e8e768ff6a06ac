#include "stage/features/environment/presets.h"

#include "stage/features/environment/schema.h"

namespace hitmark {

namespace {

/// The sun's elevation, colour and strength; the ambient light; the sky; the ground.
SolvedValues presetAttributes(const std::array<const char*, 6>& own) {
    return {{&prop::elevation, own[0]}, {&prop::sun, own[1]},         {&prop::strength, own[2]},
            {&prop::ambient, own[3]},   {&prop::sky, own[4]},         {&prop::ground, own[5]},
            {&prop::grid, "false"},     {&prop::toneMapping, "true"}, {&prop::occlusion, "1"},
            {&prop::edges, "0.3"},      {&prop::rooms, "true"}};
}

} // namespace

const Preset* presetOf(const Element& environment) {
    static const std::vector<Preset> all{
        {"day",
         presetAttributes({"48", "#fff3df", "1.7", "#9ea9bb", "#d8eaff", "#8d9478"}),
         {.zenith = {0.3, 0.54, 0.93},
          .clouds = 0.3,
          .showsSun = true,
          .indoors = {2.1, 1.72, 1.3},
          .bodyFill = {0.4, 0.3, 0.2}}},
        {"overcast",
         presetAttributes({"70", "#eef2f8", "0.5", "#b8bec6", "#e2e6eb", "#858a7a"}),
         {.zenith = {0.66, 0.69, 0.74},
          .clouds = 1,
          .sunSoftness = 4,
          .indoors = Vec3(0.72),
          .bodyFill = {0.15, 0.12, 0.1}}},
        {"dusk",
         presetAttributes({"9", "#ffa85c", "1.3", "#6e7090", "#ffb070", "#8a8c76"}),
         {.zenith = {0.17, 0.22, 0.45},
          .afterglow = 1,
          .clouds = 0.22,
          .showsSun = true,
          .sunSoftness = 1.5,
          .indoors = {0.8, 0.62, 0.45},
          .bodyFill = {1, 0.7, 0.4}}},
        {"night",
         presetAttributes({"38", "#a4bcff", "0.24", "#343f60", "#22345e", "#737a76"}),
         {.zenith = {0.03, 0.05, 0.14},
          .stars = 1,
          .showsSun = true,
          .sunSoftness = 1.5,
          .indoors = Vec3(0.3),
          .bodyFill = {1.2, 1.35, 1.7}}},
        {"interior",
         presetAttributes({"62", "#fff0de", "0.7", "#adaaa4", "#dedad3", "#a39c92"}),
         {.zenith = {0.76, 0.74, 0.71}, .sunSoftness = 3, .indoors = Vec3(1.15), .bodyFill = Vec3(0.2)}},
    };
    const auto found = std::ranges::find(all, environment.value(prop::preset), &Preset::name);
    return found == all.end() ? nullptr : &*found;
}

} // namespace hitmark
