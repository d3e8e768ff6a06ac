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
         presetAttributes({"48", "#fff3df", "1.6", "#98a4b8", "#cfe2f3", "#8d9478"}),
         {.zenith = {0.3, 0.53, 0.9}, .clouds = 0.3, .indoors = {1.15, 0.98, 0.78}}},
        {"overcast",
         presetAttributes({"70", "#eef2f8", "0.25", "#b4bac3", "#d5d9de", "#858a7a"}),
         {.zenith = {0.62, 0.65, 0.7}, .clouds = 1, .sunSoftness = 4, .indoors = Vec3(0.52)}},
        {"dusk",
         presetAttributes({"9", "#ffa260", "1.3", "#6a6c8f", "#ffb070", "#7c7c6c"}),
         {.zenith = {0.17, 0.22, 0.45}, .afterglow = 1, .clouds = 0.22, .sunSoftness = 1.5, .indoors = {1, 0.72, 0.5}}},
        {"night",
         presetAttributes({"38", "#a4bcff", "0.2", "#323c5c", "#22345e", "#6c7370"}),
         {.zenith = {0.03, 0.05, 0.14}, .stars = 1, .sunSoftness = 1.5, .indoors = Vec3(0.5)}},
        {"interior",
         presetAttributes({"62", "#ffe9cf", "0.6", "#aaa298", "#d9d2c7", "#a39a8e"}),
         {.zenith = {0.74, 0.71, 0.67}, .sunSoftness = 3, .indoors = {1.12, 1.04, 0.92}}},
    };
    const auto found = std::ranges::find(all, environment.value(prop::preset), &Preset::name);
    return found == all.end() ? nullptr : &*found;
}

} // namespace hitmark
