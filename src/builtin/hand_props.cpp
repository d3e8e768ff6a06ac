#include "builtin/hand_props.h"

#include "builtin/joiner.h"

namespace hitmark {

Model mugModel(const Vec3& size) {
    const double radius = size.z / 2;
    const double reach = size.x - radius;
    // It must stand out from wood, skin and the first characters' clothes.
    Joiner joiner({0.13, 0.52, 0.3});
    joiner.turned(Joiner::Paint, Vec3(0),
                  {{0, 0},
                   {radius - 0.005, 0},
                   {radius, 0.008},
                   {radius, size.y},
                   {radius - 0.005, size.y},
                   {radius - 0.005, size.y - 0.02}});
    joiner.turned(Joiner::Trim, unitY * (size.y - 0.02), {{radius - 0.005, 0}, {0, 0}});
    for (const double height : {0.02, 0.07}) {
        joiner.block(Joiner::Paint, {radius - 0.003, height, -0.007}, {reach, height + 0.01, 0.007}, 0.004);
    }
    joiner.block(Joiner::Paint, {reach - 0.01, 0.02, -0.007}, {reach, 0.08, 0.007}, 0.004);
    return joiner.finish();
}

Model bottleModel(const Vec3& size) {
    const double radius = size.x / 2;
    Joiner joiner({0.2, 0.42, 0.28});
    joiner.turned(
        Joiner::Paint, Vec3(0),
        {{0, 0}, {radius - 0.001, 0}, {radius - 0.001, 0.17}, {0.03, 0.195}, {0.016, 0.22}, {0.013, size.y - 0.02}});
    joiner.turned(Joiner::Linen, Vec3(0), {{radius, 0.05}, {radius, 0.14}});
    joiner.turned(Joiner::Trim, unitY * size.y, {{0, -0.03}, {0.015, -0.03}, {0.015, 0}, {0, 0}});
    return joiner.finish();
}

Model bookModel(const Vec3& size) {
    const auto [x, y, z] = std::tuple(size.x / 2, size.y, size.z / 2);
    Joiner joiner({0.6, 0.24, 0.24});
    joiner.block(Joiner::Linen, {-x + 0.003, 0.003, -z + 0.004}, {x - 0.004, y - 0.003, z - 0.004}, 0.001);
    joiner.block(Joiner::Paint, {-x, 0, -z}, {x, 0.004, z}, 0.001);
    joiner.block(Joiner::Paint, {-x, y - 0.004, -z}, {x, y, z}, 0.001);
    joiner.block(Joiner::Paint, {-x, 0, -z}, {-x + 0.006, y, z}, 0.002);
    return joiner.finish();
}

Model phoneModel(const Vec3& size) {
    const auto [x, y, z] = std::tuple(size.x / 2, size.y, size.z / 2);
    Joiner joiner({0.2, 0.2, 0.22});
    joiner.block(Joiner::Paint, {-x, 0, -z}, {x, y - 0.0005, z}, 0.003);
    joiner.block(Joiner::Glass, {-x + 0.004, y - 0.002, -z + 0.007}, {x - 0.004, y, z - 0.007}, 0.0005);
    return joiner.finish();
}

Model bagModel(const Vec3& size) {
    const auto [x, y, z] = std::tuple(size.x / 2, size.y, size.z / 2);
    const double top = y - 0.07;
    Joiner joiner({0.62, 0.4, 0.24});
    joiner.block(Joiner::Paint, {-x, 0, -z + 0.008}, {x, top, z - 0.008}, 0.025);
    joiner.pair(Joiner::Trim, {0.1, 0.12, -z + 0.004}, {0.13, top + 0.004, z - 0.004}, 0.012);
    joiner.pair(Joiner::Metal, {0.095, 0.15, z - 0.012}, {0.135, 0.185, z}, 0.003);
    joiner.pair(Joiner::Trim, {0.05, top - 0.01, -0.009}, {0.066, y, 0.009}, 0.007);
    joiner.block(Joiner::Trim, {-0.066, y - 0.018, -0.011}, {0.066, y, 0.011}, 0.008);
    return joiner.finish();
}

/// It lies flat, with its point toward +Z.
Model swordModel(const Vec3& size) {
    const auto [x, y, z] = std::tuple(size.x / 2, size.y / 2, size.z / 2);
    const double guard = -z + 0.17;
    const auto blade = [&](double height) {
        return std::vector<Vec3>{{-0.026, height, guard},
                                 {0.026, height, guard},
                                 {0.02, height, z - 0.08},
                                 {0, height, z},
                                 {-0.02, height, z - 0.08}};
    };
    Joiner joiner({0.36, 0.24, 0.18});
    joiner.prism(Joiner::Metal, Joiner::Metal, blade(y - 0.003), blade(y + 0.003));
    joiner.block(Joiner::Timber, {-x, y - 0.011, guard - 0.022}, {x, y + 0.011, guard}, 0.007);
    joiner.turned(Joiner::Paint, {0, y, -z}, {{0.013, 0.03}, {0.016, 0.09}, {0.013, 0.15}}, unitZ, 12);
    joiner.turned(Joiner::Timber, {0, y, -z}, {{0, 0}, {0.016, 0.006}, {y, 0.02}, {0.013, 0.038}}, unitZ, 12);
    return joiner.finish();
}

} // namespace hitmark
