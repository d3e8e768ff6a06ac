// The built-in clips. Each row is one curve: a part, a control, and keys of {seconds, {value}}.
// control_rig.h says what each control does, and clip_sheet.h how the rows are played.

#include "builtin/clip_sheet.h"
#include "builtin/mannequin.h"

namespace hitmark {

namespace {

// clang-format off
std::vector<ClipSheet> mannequinSheets() {
    using enum RigPart;
    using enum Control;
    return {
    {.name = "idle", .duration = 4, .frameRate = 10, .curves = {
        // The weight shifts once, and the chest breathes twice.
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
    }},

    {.name = "wave", .duration = 2, .frameRate = 30, .mask = {"shoulder_r"}, .curves = {
        // The hand comes up in front of the body.
        {Right, HandIk,     {{0, {0}}, {0.45, {1}}, {1.55, {1}}, {2, {0}}}},
        {Right, HandTarget, {{0, {0.4, 1.58, 0.2}}}},
        {Right, HandArc,    {{0, {0, 0, 0.1125}}}},
        {Right, ElbowPole,  {{0, {0.5, -1, 0}}}},
        {Right, Wrist,      {{0, {0, 70, 0}}}},
        // It swings from side to side.
        {Right, HandTarget, {{0.3, {0}}, {0.55, {0.1, -0.025, 0}}, {1.45, {0.1, -0.025, 0}}, {1.7, {0}}}, Sine{4.6}},
        {Right, Wrist,      {{0.3, {0}}, {0.55, {16, 0, 0}},       {1.45, {16, 0, 0}},       {1.7, {0}}}, Sine{4.6}},
    }},

    {.name = "punch", .duration = 1, .frameRate = 60, .mask = {"spine"}, .curves = {
        {Body,  Trunk,      {{0,    {0, 0, 0}},
                             {0.26, {3, -24, 0}},
                             {0.4,  {13, 36, 0}},
                             {0.48, {13, 36, 0}},
                             {0.72, {4, 0, 0}},
                             {1,    {0, 0, 0}}}},
        {Body,  Head,       {{0, {0}}, {0.22, {6, 0, 0}}, {0.7, {6, 0, 0}}, {1, {0}}}},
        // The right fist draws back, and lands at 0.4.
        {Right, HandIk,     {{0, {0}}, {0.22, {1}}, {0.7, {1}}, {1, {0}}}},
        {Right, HandTarget, {{0.1,  {0.22, 1.25, 0.26}},
                             {0.27, {0.22, 1.36, 0.1}},
                             {0.4,  {0.03, 1.45, 0.72}},
                             {0.48, {0.03, 1.45, 0.71}},
                             {0.7,  {0.17, 1.33, 0.28}}}},
        {Right, ElbowPole,  {{0, {0.5, -1, -0.2}}}},
        {Right, Wrist,      {{0.28, {0}}, {0.4, {0, -70, 0}}, {0.5, {0, -70, 0}}, {0.7, {0}}}},
        // The left guards.
        {Left,  HandIk,     {{0, {0}}, {0.22, {1}}, {0.7, {1}}, {1, {0}}}},
        {Left,  HandTarget, {{0.26, {0.08, 1.38, 0.32}},
                             {0.42, {0.17, 1.38, 0.2}},
                             {0.72, {0.13, 1.33, 0.28}}}},
        {Left,  ElbowPole,  {{0, {0.3, -1, -0.2}}}},
    }},

    {.name = "kick", .duration = 1.25, .frameRate = 60, .curves = {
        // The weight goes over the left foot, and the arms come up for balance.
        {Body,  HipsShift,  {{0, {0}}, {0.3, {0.075, -0.025, 0}}, {0.9, {0.075, -0.025, 0}}, {1.25, {0}}}},
        {Left,  UpperArm,   {{0, {0}}, {0.3, {-22, 0, 10}},       {0.9, {-22, 0, 10}},       {1.25, {0}}}},
        {Left,  Elbow,      {{0, {0}}, {0.3, {85}},               {0.9, {85}},               {1.25, {0}}}},
        {Right, UpperArm,   {{0, {0}}, {0.3, {-10, 0, 12}},       {0.9, {-10, 0, 12}},       {1.25, {0}}}},
        {Right, Elbow,      {{0, {0}}, {0.3, {75}},               {0.9, {75}},               {1.25, {0}}}},
        // The body goes into the kick.
        {Body,  HipsShift,  {{0.25, {0}}, {0.52, {0, 0, 0.04}},  {0.6, {0, 0, 0.04}},  {0.95, {0}}}},
        {Body,  Hips,       {{0.25, {0}}, {0.52, {-16, 14, -5}}, {0.6, {-16, 14, -5}}, {0.95, {0}}}},
        {Body,  Trunk,      {{0.25, {0}}, {0.52, {8, -22, 3}},   {0.6, {8, -22, 3}},   {0.95, {0}}}},
        {Right, UpperArm,   {{0.25, {0}}, {0.52, {55, 0, 8}},    {0.6, {55, 0, 8}},    {0.95, {0}}}},
        {Right, Elbow,      {{0.25, {0}}, {0.52, {-45}},         {0.6, {-45}},         {0.95, {0}}}},
        // The right foot lands at 0.52.
        {Right, FootShift,  {{0.15, {0, 0, 0}},
                             {0.23, {0, 0.1, 0}},
                             {0.38, {-0.06, 0.475, 0.21}},
                             {0.52, {-0.1, 1.015, 0.89}},
                             {0.59, {-0.1, 0.995, 0.88}},
                             {0.78, {-0.05, 0.455, 0.23}},
                             {0.96, {0, 0.06, 0}},
                             {1.05, {0, 0, 0}}}},
        {Right, FootPitch,  {{0.15, {0}}, {0.34, {32}}, {0.52, {-62}}, {0.59, {-62}}, {0.82, {24}}, {1.05, {0}}}},
    }},

    {.name = "throw", .duration = 1.4, .frameRate = 60, .mask = {"spine"}, .curves = {
        {Body,  Trunk,      {{0,    {0, 0, 0}},
                             {0.5,  {-9, -46, -4}},
                             {0.72, {12, 22, -6}},
                             {0.9,  {22, 38, 0}},
                             {1.4,  {0, 0, 0}}}},
        // The right hand goes back, over the shoulder, and across the body.
        {Right, HandIk,     {{0, {0}}, {0.35, {1}}, {1, {1}}, {1.4, {0}}}},
        {Right, HandTarget, {{0.1,  {0.45, 1.25, 0.2}},
                             {0.33, {0.46, 1.55, -0.12}},
                             {0.5,  {0.34, 1.66, -0.38}},
                             {0.62, {0.33, 1.8, 0.02}},
                             {0.72, {0.17, 1.68, 0.54}},
                             {0.92, {-0.1, 1.05, 0.5}}}},
        {Right, ElbowPole,  {{0, {1, -0.5, 0}}}},
        // The left arm points ahead, and then tucks in.
        {Left,  UpperArm,   {{0.05, {0}}, {0.45, {-70, 35, 0}}, {0.52, {-70, 35, 0}}, {0.85, {0}}}},
        {Left,  UpperArm,   {{0.55, {0}}, {0.85, {25, 0, 8}},   {0.95, {25, 0, 8}},   {1.4,  {0}}}},
        {Left,  Elbow,      {{0.45, {0}}, {0.8,  {55}},         {0.95, {55}},         {1.4,  {0}}}},
    }},
    };
}

ClipSheet swordAttackSheet() {
    using enum RigPart;
    using enum Control;
    return
    {.name = "attack", .duration = 1.2, .frameRate = 30, .curves = {
        {Left,  FootShift,  {{0, {0.04, 0, 0.2}}}},
        {Right, FootShift,  {{0, {0.06, 0, -0.2}}}},
        {Body,  HipsShift,  {{0,    {0, -0.062, 0}},
                             {0.4,  {0, -0.052, -0.06}},
                             {0.6,  {0, -0.102, 0.1}},
                             {1.2,  {0, -0.062, 0}}}},
        {Body,  Trunk,      {{0,    {6, -8, 0}},
                             {0.4,  {-6, -34, 0}},
                             {0.6,  {20, 26, 0}},
                             {0.75, {20, 28, 0}},
                             {1.2,  {6, -8, 0}}}},
        // The sword.
        {Right, HandIk,     {{0, {1}}}},
        {Right, HandTarget, {{0,    {0.3, 1.1, 0.26}},
                             {0.25, {0.36, 1.5, 0.2}},
                             {0.42, {0.32, 1.72, 0}},
                             {0.52, {0.24, 1.55, 0.45}},
                             {0.62, {0.05, 1.1, 0.58}},
                             {0.78, {0.02, 1, 0.5}},
                             {1.2,  {0.3, 1.1, 0.26}}}},
        {Right, ElbowPole,  {{0, {0.7, -0.7, -0.1}}}},
        {Right, Wrist,      {{0.45, {25, 0, 0}}, {0.6, {60, 0, 0}}, {0.8, {60, 0, 0}}, {1.15, {25, 0, 0}}}},
        // The shield.
        {Left,  HandIk,     {{0, {1}}}},
        {Left,  HandTarget, {{0,    {0.03, 1.2, 0.34}},
                             {0.4,  {0, 1.3, 0.36}},
                             {0.62, {0.22, 1.12, 0.36}},
                             {1.2,  {0.03, 1.2, 0.34}}}},
        {Left,  ElbowPole,  {{0, {1, -0.5, 0.2}}}},
    }};
}
// clang-format on

} // namespace

std::vector<Animation> mannequinAnimations(const Skeleton& skeleton) {
    std::vector<Animation> animations;
    for (const ClipSheet& sheet : mannequinSheets()) {
        animations.push_back(animationOf(sheet, skeleton));
    }
    return animations;
}

Animation swordAttack(const Skeleton& skeleton) {
    return animationOf(swordAttackSheet(), skeleton);
}

} // namespace hitmark
