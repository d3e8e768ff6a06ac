#include "builtin/sheets.h"

namespace hitmark {

// clang-format off
std::vector<ClipSheet> gaitSheets() {
    using enum RigPart;
    using enum Control;
    return {
    {.name = "idle", .duration = 4, .frameRate = 10, .curves = {
        // The weight shifts once, and the chest breathes twice.
        {Body,  HipsShift,  {{0, {0, 0.0045, 0}}}},
        {Body,  HipsShift,  {{0, {0.008, 0, 0}}},   Sine{1}},
        {Body,  Hips,       {{0, {0, 0, 0.6}}},     Sine{1}},
        {Body,  Trunk,      {{0, {1, 0, 0}}}},
        {Body,  Trunk,      {{0, {0, 0, -1}}},      Sine{1}},
        {Body,  Trunk,      {{0, {0.9, 0, 0}}},     Sine{2}},
        {Body,  Head,       {{0, {0.6, 0, 0}}},     Sine{2}},
        {Left,  Elbow,      {{0, {1.5}}},           Sine{2}},
        {Right, Elbow,      {{0, {1.5}}},           Sine{2}},
    }},

    {.name = "walk", .duration = 1, .frameRate = 60,
     .stride = Stride{.length = 1.4, .width = 0.075, .reach = 0.46, .lift = 0.035,
                      .footFlat = 0.1, .heelOff = 0.3, .toeOff = 0.6,
                      .strikePitch = -17, .pushPitch = 48, .swingPitch = 58},
     .curves = {
        {Body,  HipsShift,  {{0, {0, -0.023, 0}}}},
        {Body,  HipsShift,  {{0, {0.02, 0, 0}}},    Sine{1, -0.03}},
        {Body,  HipsShift,  {{0, {0, -0.019, 0}}},  Sine{2, 0.21}},
        {Body,  Hips,       {{0, {2, 0, 0}}}},
        {Body,  Hips,       {{0, {0, -6, 0}}},      Sine{1, 0.25}},
        {Body,  Hips,       {{0, {0, 0, 3}}},       Sine{1, 0.07}},
        {Body,  Trunk,      {{0, {1.5, 0, 0}}}},
        {Body,  Trunk,      {{0, {0, 11, 0}}},      Sine{1, 0.25}},
        {Body,  Trunk,      {{0, {0, 0, -4}}},      Sine{1, 0.07}},
        {Body,  Head,       {{0, {2, 0, 0}}}},
        {Left,  UpperArm,   {{0, {1, 0, 0}}}},
        {Left,  UpperArm,   {{0, {19, 0, 0}}},      Sine{1, 0.23}},
        {Left,  Elbow,      {{0, {12}}}},
        {Left,  Elbow,      {{0, {-12}}},           Sine{1, 0.17}},
        {Right, UpperArm,   {{0, {1, 0, 0}}}},
        {Right, UpperArm,   {{0, {19, 0, 0}}},      Sine{1, 0.73}},
        {Right, Elbow,      {{0, {12}}}},
        {Right, Elbow,      {{0, {-12}}},           Sine{1, 0.67}},
    }},

    {.name = "run", .duration = 0.7, .frameRate = 60,
     .stride = Stride{.length = 2.45, .width = 0.06, .reach = 0.38, .lift = 0.2,
                      .footFlat = 0.04, .heelOff = 0.13, .toeOff = 0.33,
                      .strikePitch = -7, .pushPitch = 55, .swingPitch = 88},
     .curves = {
        {Body,  HipsShift,  {{0, {0, -0.044, 0}}}},
        {Body,  HipsShift,  {{0, {0.01, 0, 0}}},    Sine{1, 0.08}},
        {Body,  HipsShift,  {{0, {0, -0.034, 0}}},  Sine{2, -0.05}},
        {Body,  Hips,       {{0, {7, 0, 0}}}},
        {Body,  Hips,       {{0, {0, -8, 0}}},      Sine{1, 0.35}},
        {Body,  Hips,       {{0, {0, 0, 3}}},       Sine{1, 0.1}},
        {Body,  Trunk,      {{0, {4, 0, 0}}}},
        {Body,  Trunk,      {{0, {0, 21, 0}}},      Sine{1, 0.35}},
        {Body,  Trunk,      {{0, {0, 0, -4}}},      Sine{1, 0.1}},
        {Body,  Head,       {{0, {4, 0, 0}}}},
        {Left,  UpperArm,   {{0, {8, -14, 4}}}},
        {Left,  UpperArm,   {{0, {33, 0, 0}}},      Sine{1, 0.35}},
        {Left,  Elbow,      {{0, {76}}}},
        {Left,  Elbow,      {{0, {-14}}},           Sine{1, 0.31}},
        {Right, UpperArm,   {{0, {8, -14, 4}}}},
        {Right, UpperArm,   {{0, {33, 0, 0}}},      Sine{1, 0.85}},
        {Right, Elbow,      {{0, {76}}}},
        {Right, Elbow,      {{0, {-14}}},           Sine{1, 0.81}},
        {Both,  Fingers,    {{0, {0.55}}}},
    }},

    {.name = "sprint", .duration = 0.5, .frameRate = 90,
     .stride = Stride{.length = 4.1, .width = 0.06, .reach = 0.36, .lift = 0.46,
                      .footFlat = 0.02, .heelOff = 0.06, .toeOff = 0.21,
                      .strikePitch = 4, .pushPitch = 62, .swingPitch = 118},
     .curves = {
        {Body,  HipsShift,  {{0, {0, -0.04, 0}}}},
        {Body,  HipsShift,  {{0, {0, -0.028, 0}}},  Sine{2, 0.03}},
        {Body,  Hips,       {{0, {11, 0, 0}}}},
        {Body,  Hips,       {{0, {0, -10, 0}}},     Sine{1, 0.45}},
        {Body,  Hips,       {{0, {0, 0, 3}}},       Sine{1, 0.15}},
        {Body,  Trunk,      {{0, {6, 0, 0}}}},
        {Body,  Trunk,      {{0, {0, 26, 0}}},      Sine{1, 0.45}},
        {Body,  Trunk,      {{0, {0, 0, -4}}},      Sine{1, 0.15}},
        {Body,  Head,       {{0, {6, 0, 0}}}},
        {Both,  UpperArm,   {{0, {-2, -10, 7}}}},
        {Left,  UpperArm,   {{0, {60, 0, 0}}},      Sine{1, 0.45}},
        {Right, UpperArm,   {{0, {60, 0, 0}}},      Sine{1, 0.95}},
        {Both,  Elbow,      {{0, {76}}}},
        {Left,  Elbow,      {{0, {-22}}},           Sine{1, 0.42}},
        {Right, Elbow,      {{0, {-22}}},           Sine{1, 0.92}},
        {Both,  Fingers,    {{0, {-0.1}}}},
    }},

    {.name = "sneak", .duration = 1.5, .frameRate = 30,
     .stride = Stride{.length = 1.05, .width = 0.1, .reach = 0.43, .lift = 0.15,
                      .footFlat = 0.14, .heelOff = 0.38, .toeOff = 0.64,
                      .strikePitch = 0, .pushPitch = 42, .swingPitch = 52},
     .curves = {
        {Body,  HipsShift,  {{0, {0, -0.15, -0.04}}}},
        {Body,  HipsShift,  {{0, {0.04, 0, 0}}},    Sine{1, -0.07}},
        {Body,  HipsShift,  {{0, {0, -0.022, 0}}},  Sine{2, 0.12}},
        {Body,  Hips,       {{0, {17, 0, 0}}}},
        {Body,  Hips,       {{0, {0, -7, 0}}},      Sine{1, 0.25}},
        {Body,  Trunk,      {{0, {17, 0, 0}}}},
        {Body,  Trunk,      {{0, {0, 13, 0}}},      Sine{1, 0.25}},
        {Body,  Head,       {{0, {4, 0, 0}}}},
        {Both,  Shoulder,   {{0, {0, -5, 7}}}},
        {Both,  UpperArm,   {{0, {-8, -8, 14}}}},
        {Left,  UpperArm,   {{0, {14, 0, 0}}},      Sine{1, 0.23}},
        {Right, UpperArm,   {{0, {14, 0, 0}}},      Sine{1, 0.73}},
        {Both,  Elbow,      {{0, {84}}}},
        {Both,  Wrist,      {{0, {0, -50, -20}}}},
    }},
    };
}
// clang-format on

} // namespace hitmark
