#include "builtin/battle_models.h"

#include "base/contract.h"
#include "base/seeded.h"
#include "builtin/sheets.h"
#include "geometry/shapes.h"

#include <algorithm>
#include <array>

namespace hitmark {

namespace {

/// The catapult's clip `fire`: seconds, and degrees of its arm. It strikes the bar, bounces, and is wound back.
constexpr auto catapultSwing = std::to_array<std::pair<double, double>>(
    {{0, 0}, {0.08, 6}, {0.16, 24}, {0.25, 56}, {0.31, 92}, {0.42, 80}, {0.55, 92}, {1.2, 92}, {3, 0}});

class SoldierBuilder {
public:
    SoldierBuilder(SoldierStyle style, const Skeleton& skeleton) : m_round(style == SoldierStyle::Round) {
        m_model.skeleton = skeleton;
        m_model.materials = {{.name = "tunic", .color = {0.72, 0.2, 0.17}, .tint = Material::Tint::Replace},
                             {.name = "leather", .color = {0.27, 0.2, 0.15}, .tint = Material::Tint::Ignore},
                             {.name = "skin", .color = {0.86, 0.66, 0.52}, .tint = Material::Tint::Ignore},
                             {.name = "metal",
                              .color = m_round ? Vec3(0.8, 0.66, 0.33) : Vec3(0.72, 0.75, 0.79),
                              .roughness = 0.3,
                              .tint = Material::Tint::Ignore}};
        m_model.meshes = {{.material = 0}, {.material = 1}, {.material = 2}, {.material = 3}};
    }

    Model build() {
        piece(Tunic, "hips", {0, 0.94, 0}, {0.38, 0.3, 0.27});
        piece(Tunic, "chest", {0, 1.27, 0}, {m_round ? 0.44 : 0.38, 0.46, m_round ? 0.34 : 0.26});
        piece(Leather, "spine", {0, 1.07, 0}, {0.39, 0.07, 0.28});
        piece(Skin, "head", {0, 1.59, 0.015}, {0.19, 0.22, 0.2});
        piece(Metal, "head", {0, 1.68, -0.005}, {0.24, m_round ? 0.16 : 0.12, 0.25});
        block(Tunic, "head", {0, 1.77, -0.02}, {0.04, 0.08, 0.24});
        for (const auto& [suffix, side] : {std::pair<std::string, double>("_l", 1), {"_r", -1}}) {
            piece(Tunic, "upper_arm" + suffix, {0.225 * side, 1.3, -0.01}, {0.12, 0.35, 0.13});
            piece(Skin, "forearm" + suffix, {0.24 * side, 0.98, -0.01}, {0.09, 0.37, 0.1});
            piece(Leather, "thigh" + suffix, {0.095 * side, 0.69, 0.005}, {0.15, 0.44, 0.17});
            piece(Leather, "shin" + suffix, {0.09 * side, 0.29, 0}, {0.12, 0.47, 0.13});
            block(Leather, "foot" + suffix, {0.09 * side, 0.04, 0.05}, {0.11, 0.08, 0.25});
        }
        block(Metal, "hand_r", {-0.245, 0.82, 0.3}, {0.016, 0.055, 0.68});
        block(Leather, "hand_r", {-0.245, 0.82, 0.07}, {0.035, 0.15, 0.03});
        if (m_round) {
            appendLoft(m_model.meshes[Tunic],
                       {{{0.29, 1, 0}, 0, 0, on("forearm_l")},
                        {{0.3, 1, 0}, 0.26, 0.26, on("forearm_l")},
                        {{0.37, 1, 0}, 0, 0, on("forearm_l")}},
                       unitX, 10);
        } else {
            block(Tunic, "forearm_l", {0.305, 1, 0}, {0.04, 0.56, 0.4});
        }
        block(Metal, "forearm_l", {0.345, 1, 0}, {0.06, 0.1, 0.1});
        std::ranges::for_each(m_model.meshes, completeNormals);
        m_model.measure();
        return std::move(m_model);
    }

private:
    enum Paint { Tunic, Leather, Skin, Metal };

    Influences on(const std::string& bone) const {
        const BoneIndex index = m_model.skeleton.find(bone);
        HITMARK_ASSERT(index != noBone);
        Influences skin;
        skin.add(index, 1);
        return skin;
    }

    void block(Paint paint, const std::string& bone, const Vec3& center, const Vec3& size) {
        appendBox(m_model.meshes[paint], center, size, on(bone));
    }

    /// A box, or a barrel with domed ends.
    void piece(Paint paint, const std::string& bone, const Vec3& center, const Vec3& size) {
        if (!m_round) {
            block(paint, bone, center, size);
            return;
        }
        std::vector<Ring> rings;
        for (const auto& [height, girth] : {std::pair(-0.56, 0.0), {-0.33, 0.5}, {0.3, 0.56}, {0.56, 0.0}}) {
            rings.push_back({center + unitY * size.y * height, size.x * girth, size.z * girth, on(bone)});
        }
        appendLoft(m_model.meshes[paint], rings, unitY, size.x > 0.18 ? 8 : 5);
    }

    bool m_round;
    Model m_model;
};

} // namespace

Model makeSoldier(SoldierStyle style, const Model& mannequin) {
    Model soldier = SoldierBuilder(style, mannequin.skeleton).build();
    soldier.animations = mannequin.animations;
    soldier.animations.push_back(animationOf(swordAttackSheet(), soldier.skeleton));
    return soldier;
}

Model makeCatapult() {
    Model catapult{.meshes = {{.material = 0}, {.material = 1}},
                   .materials = {{.name = "timber", .color = {0.52, 0.36, 0.2}, .tint = Material::Tint::Replace},
                                 {.name = "iron", .color = {0.24, 0.23, 0.23}, .tint = Material::Tint::Ignore}}};
    Skeleton& skeleton = catapult.skeleton;
    const BoneIndex frame = skeleton.add({"frame", noBone, {{0, 0.6, 0}}});
    const BoneIndex arm = skeleton.add({"arm", frame, {{0, 0.25, 0.5}}});
    skeleton.add({"cup", arm, {{0, 0.6, -3.2}}});
    skeleton.bindAtRest();
    const auto on = [](BoneIndex bone) {
        Influences skin;
        skin.add(bone, 1);
        return skin;
    };
    Mesh& timber = catapult.meshes[0];
    Mesh& iron = catapult.meshes[1];
    for (const double side : {-1.0, 1.0}) {
        appendBox(timber, {0.75 * side, 0.55, 0}, {0.22, 0.26, 4.2}, on(frame));
        appendBox(timber, {0.75 * side, 1.55, 1}, {0.2, 2, 0.22}, on(frame));
        appendBox(timber, {0, 0.55, 1.85 * side}, {1.4, 0.2, 0.24}, on(frame));
        appendLoft(timber,
                   {{{0.75 * side, 0.6, 2}, 0.09, 0.09, on(frame)}, {{0.75 * side, 2.2, 1.05}, 0.09, 0.09, on(frame)}},
                   glm::normalize(Vec3(0, 1.6, -0.95)), 4);
        for (const double z : {-1.45, 1.45}) {
            std::vector<Ring> wheel;
            for (const auto& [x, radius] :
                 {std::pair(-0.1, 0.0), {-0.08, 0.48}, {-0.06, 0.5}, {0.06, 0.5}, {0.08, 0.48}, {0.1, 0.0}}) {
                wheel.push_back({{side + x, 0.5, z}, radius, radius, on(frame)});
            }
            appendLoft(iron, wheel, unitX, 14);
        }
    }
    appendBox(timber, {0, 2.45, 1}, {1.8, 0.24, 0.28}, on(frame));
    appendBox(iron, {0, 0.85, 0.5}, {1.5, 0.3, 0.3}, on(frame));
    appendBox(timber, {0, 0.85, -1.1}, {0.2, 0.2, 3.6}, on(arm));
    appendBox(iron, {0, 1, -2.7}, {0.8, 0.12, 0.8}, on(arm));
    std::ranges::for_each(catapult.meshes, completeNormals);
    catapult.measure();

    BoneTrack swing{arm};
    for (const auto& [time, degrees] : catapultSwing) {
        swing.rotation.add(time, fromEulerDegrees({degrees, 0, 0}));
    }
    catapult.animations = {{.name = "fire", .duration = 3, .tracks = {swing}}};
    return catapult;
}

Model makeBoulder() {
    constexpr std::size_t sides = 8;
    constexpr int bands = 5;
    std::vector<Ring> rings;
    for (int i = 0; i <= bands; ++i) {
        const double girth = i % bands == 0 ? 0 : 0.5 * std::sin(pi * i / bands);
        rings.push_back({unitY * -0.5 * std::cos(pi * i / bands), girth, girth});
    }
    Mesh smooth;
    appendLoft(smooth, rings, unitY, sides);
    // Each triangle has its own corners, so that the stone is faceted.
    Model boulder{
        .meshes = {{}},
        .materials = {
            {.name = "stone", .color = {0.5, 0.48, 0.45}, .roughness = 0.95, .tint = Material::Tint::Replace}}};
    Mesh& mesh = boulder.meshes.front();
    for (const std::uint32_t corner : smooth.indices) {
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
        mesh.vertices.push_back(
            {smooth.vertices[corner].position * static_cast<float>(1.02 + 0.1 * seededSigned(1, corner, 0))});
    }
    completeNormals(mesh);
    boulder.measure();
    return boulder;
}

std::vector<Volume> tridentVolumes() {
    return {Volume::box({0, 0, 0}, {0.26, 0.04, 0.36}), Volume::box({0, 0, -0.98}, {0.045, 0.045, 1.6})};
}

Model makeTrident() {
    Model trident{
        .meshes = {{.material = 0}, {.material = 1}},
        .materials = {{.name = "shaft", .color = {0.42, 0.28, 0.15}, .tint = Material::Tint::Replace},
                      {.name = "head", .color = {0.75, 0.77, 0.8}, .roughness = 0.3, .tint = Material::Tint::Ignore}}};
    const Volume shaft = tridentVolumes().back();
    appendBox(trident.meshes[0], shaft.center, 2.0 * shaft.half);
    appendBox(trident.meshes[1], {0, 0, -0.16}, {0.26, 0.04, 0.04});
    for (const double x : {-0.11, 0.0, 0.11}) {
        appendLoft(trident.meshes[1],
                   {{{x, 0, -0.15}, 0.02, 0.02}, {{x, 0, 0.06}, 0.02, 0.02}, {{x, 0, x == 0 ? 0.18 : 0.14}}}, unitZ, 4);
    }
    completeNormals(trident.meshes[1]);
    trident.measure();
    return trident;
}

} // namespace hitmark
