/// The morph targets of a built-in person's face, and the expressions that are made of them.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace hitmark {

/// Lengths are shares of the head's height.
struct FaceShape {
    double upperLid = 0; ///< 1 is shut, and below 0 it is wide open.
    double lowerLid = 0; ///< 1 is up to the middle of the eye.
    double lidSlant = 0; ///< Above 0, the upper lid is lower toward the nose.
    double browInner = 0;
    double browOuter = 0;
    double browArch = 0;
    double mouthWidth = 0; ///< As a share of its own.
    double corners = 0;    ///< How far they rise.
    double upperLip = 0;   ///< How far it rises.
    double lowerLip = 0;   ///< How far it drops, and the chin with it.
    double teeth = 0;      ///< How much of the upper ones shows.
    double lowerTeeth = 0;
    double tongue = 0;    ///< How far it is raised.
    double pout = 0;      ///< How far the lips are pushed out.
    double upperRoll = 0; ///< The share of each lip that is rolled in, out of sight.
    double lowerRoll = 0;
};

struct FaceMorph {
    /// In the order of `faceMorphs`.
    enum Index : std::uint8_t {
        Blink,
        Wide,
        Squint,
        Raised,
        Worried,
        Angry,
        Smile,
        Frown,
        Aa,
        Ee,
        Oh,
        Oo,
        Ff,
        Mm,
        Ss,
        Th,
        Count
    };

    std::string_view name;
    FaceShape shape;
};

inline constexpr std::array<FaceMorph, FaceMorph::Count> faceMorphs{{
    {"blink", {.upperLid = 1}},
    {"eyes_wide", {.upperLid = -0.25, .lowerLid = -0.25}},
    {"squint", {.upperLid = 0.06, .lowerLid = 0.62}},
    {"brows_up", {.browInner = 0.05, .browOuter = 0.035, .browArch = 0.016}},
    {"brows_worried", {.lidSlant = -0.26, .browInner = 0.048, .browOuter = -0.022, .browArch = -0.022}},
    {"brows_angry", {.lidSlant = 0.34, .browInner = -0.055, .browOuter = 0.018, .browArch = -0.01}},
    {"smile", {.mouthWidth = 0.32, .corners = 0.04, .pout = -0.004, .upperRoll = 0.15, .lowerRoll = 0.1}},
    {"frown", {.mouthWidth = -0.04, .corners = -0.042}},
    {"mouth_aa", {.mouthWidth = -0.06, .upperLip = 0.012, .lowerLip = 0.078, .teeth = 0.019, .lowerTeeth = 0.005}},
    {"mouth_ee",
     {.mouthWidth = 0.14,
      .corners = 0.002,
      .upperLip = 0.011,
      .lowerLip = 0.03,
      .teeth = 0.021,
      .lowerTeeth = 0.008,
      .pout = -0.003,
      .upperRoll = 0.15,
      .lowerRoll = 0.1}},
    {"mouth_oh",
     {.mouthWidth = -0.38, .corners = -0.012, .upperLip = 0.017, .lowerLip = 0.06, .teeth = 0.009, .pout = 0.014}},
    {"mouth_oo",
     {.mouthWidth = -0.56,
      .corners = -0.008,
      .upperLip = 0.011,
      .lowerLip = 0.02,
      .pout = 0.028,
      .upperRoll = -0.15,
      .lowerRoll = -0.1}},
    {"mouth_ff",
     {.mouthWidth = -0.04, .corners = -0.006, .upperLip = 0.015, .lowerLip = 0.001, .teeth = 0.017, .lowerRoll = 0.55}},
    {"mouth_mm", {.mouthWidth = -0.05, .corners = -0.005, .upperRoll = 0.45, .lowerRoll = 0.45}},
    {"mouth_ss", {.mouthWidth = 0.04, .upperLip = 0.012, .lowerLip = 0.018, .teeth = 0.017, .lowerTeeth = 0.011}},
    {"mouth_th", {.mouthWidth = -0.04, .upperLip = 0.011, .lowerLip = 0.026, .teeth = 0.014, .tongue = 0.014}},
}};

using FaceWeights = std::array<double, FaceMorph::Count>;

// clang-format off
/// In the order of the choices of the attribute `expression`.
inline constexpr std::array<FaceWeights, 6> expressionWeights{{
    // blink wide squint up  worried angry smile frown aa   ee    oh
    {},
    {0,    0,   0.75, 0.35, 0,   0,    1,    0,    0.2, 0.55},
    {0.26, 0,   0.1,  0,    1,   0,    0,    0.95},
    {0.1,  0,   0.4,  0,    0,   1,    0,    0.7,  0,   0.6},
    {0,    0.9, 0,    0.35, 0.9, 0,    0,    0.7,  0.2, 0.8},
    {0,    1,   0,    1,    0,   0,    0,    0,    0,   0,    0.95},
}};
// clang-format on

} // namespace hitmark
