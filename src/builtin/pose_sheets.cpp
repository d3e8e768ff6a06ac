#include "builtin/sheets.h"

namespace hitmark {

// clang-format off
std::vector<ClipSheet> poseSheets() {
    using enum RigPart;
    using enum Control;
    return {
    {.name = "kneel", .isStill = true, .curves = {
        {Body,  HipsShift,  {{0, {0, -0.445, -0.14}}}},
        {Body,  Hips,       {{0, {3, -6, 0}}}},
        {Body,  Trunk,      {{0, {9, 6, 0}}}},
        {Body,  Head,       {{0, {5}}}},
        {Left,  FootShift,  {{0, {0.03, 0, 0.24}}}},
        {Right, FootShift,  {{0, {0, 0, -0.64}}}},
        {Right, FootPitch,  {{0, {72}}}},
        {Right, ToeBend,    {{0, {72}}}},
        {Left,  HandIk,     {{0, {1}}}},
        {Left,  HandTarget, {{0, {0.15, 0.59, 0.17}}}},
        {Left,  ElbowPole,  {{0, {0.6, 0, -1}}}},
        {Left,  Wrist,      {{0, {0, -70, 10}}}},
        {Right, UpperArm,   {{0, {-8, 0, 3}}}},
    }},

    {.name = "crouch", .isStill = true, .curves = {
        {Body,  HipsShift,  {{0, {0, -0.52, -0.1}}}},
        {Body,  Hips,       {{0, {16}}}},
        {Body,  Trunk,      {{0, {26}}}},
        {Body,  Head,       {{0, {6}}}},
        {Both,  FootPitch,  {{0, {28}}}},
        {Both,  ToeBend,    {{0, {28}}}},
        {Both,  KneeOut,    {{0, {0.3}}}},
        {Both,  HandIk,     {{0, {1}}}},
        {Both,  HandTarget, {{0, {0.1, 0.53, 0.46}}}},
        {Both,  ElbowPole,  {{0, {1, -0.6, -0.3}}}},
        {Both,  Wrist,      {{0, {20, -30, -15}}}},
    }},

    {.name = "lie", .isStill = true, .curves = {
        {Body,  HipsShift,  {{0, {0, -0.82, -0.3}}}},
        {Body,  Hips,       {{0, {-90}}}},
        {Body,  Head,       {{0, {-86}}}},
        {Both,  FootShift,  {{0, {0.04, 0.17, 0.55}}}},
        {Both,  FootPitch,  {{0, {-62}}}},
        {Both,  UpperArm,   {{0, {6, 0, 26}}}},
    }},

    {.name = "arms_crossed", .isStill = true, .mask = {"shoulder_l", "shoulder_r"}, .curves = {
        {Both,  Shoulder,   {{0, {0, -12, 2}}}},
        {Both,  HandIk,     {{0, {1}}}},
        {Left,  HandTarget, {{0, {-0.085, 1.235, 0.205}}}},
        {Right, HandTarget, {{0, {-0.085, 1.155, 0.185}}}},
        {Both,  ElbowPole,  {{0, {0.75, -1, 0.15}}}},
        {Both,  Wrist,      {{0, {0, 0, -38}}}},
        {Both,  Fingers,    {{0, {0.15}}}},
    }},

    {.name = "hands_on_hips", .isStill = true, .mask = {"shoulder_l", "shoulder_r"}, .curves = {
        {Both,  HandIk,     {{0, {1}}}},
        {Both,  HandTarget, {{0, {0.215, 1.07, 0}}}},
        {Both,  ElbowPole,  {{0, {1, 0, -0.45}}}},
        {Both,  Wrist,      {{0, {10, 60, -12}}}},
        {Both,  Fingers,    {{0, {0.8}}}},
    }},

    {.name = "head_in_hands", .isStill = true, .mask = {"spine"}, .curves = {
        {Body,  Trunk,      {{0, {17}}}},
        {Body,  Head,       {{0, {44}}}},
        {Both,  Shoulder,   {{0, {0, -10, 5}}}},
        {Both,  HandIk,     {{0, {1}}}},
        {Both,  HandTarget, {{0, {0.058, 1.43, 0.262}}}},
        {Both,  ElbowPole,  {{0, {0.25, -1, 0.2}}}},
        {Both,  Wrist,      {{0, {0, 70, 35}}}},
        {Both,  Fingers,    {{0, {-0.15}}}},
    }},

    {.name = "hands_up", .isStill = true, .mask = {"shoulder_l", "shoulder_r"}, .curves = {
        {Both,  Shoulder,   {{0, {0, 0, 10}}}},
        {Both,  HandIk,     {{0, {1}}}},
        {Both,  HandTarget, {{0, {0.4, 1.6, 0.12}}}},
        {Both,  ElbowPole,  {{0, {1, -0.7, 0.25}}}},
        {Both,  Wrist,      {{0, {0, -62, 0}}}},
        {Both,  Fingers,    {{0, {-0.3}}}},
    }},

    {.name = "pointing", .isStill = true, .mask = {"shoulder_r"}, .curves = {
        {Right, UpperArm,   {{0, {-84, -4, 0}}}},
        {Right, Shoulder,   {{0, {0, -9, 5}}}},
        {Right, Wrist,      {{0, {8, -35, 0}}}},
        {Right, Fingers,    {{0, {1, 1}}}},
    }},

    {.name = "fist",         .isStill = true, .mask = {"hand_l", "hand_r"}, .curves = {{Both, Fingers, {{0, {1}}}}}},
    {.name = "grip",         .isStill = true, .mask = {"hand_l", "hand_r"}, .curves = {{Both, Fingers, {{0, {0.45}}}}}},
    {.name = "open_hand",    .isStill = true, .mask = {"hand_l", "hand_r"}, .curves = {{Both, Fingers, {{0, {-0.3}}}}}},
    {.name = "point_finger", .isStill = true, .mask = {"hand_l", "hand_r"}, .curves = {{Both, Fingers, {{0, {1, 1}}}}}},
    };
}
// clang-format on

} // namespace hitmark
