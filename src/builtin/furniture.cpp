#include "builtin/furniture.h"

#include "base/seeded.h"
#include "builtin/hand_props.h"
#include "builtin/joiner.h"

namespace hitmark {

namespace {

using enum Joiner::Finish;

const Vec3 upholsteryColor{0.36, 0.55, 0.58};

/// One under each corner of a frame that reaches `x` and `z` each way.
void addLegs(Joiner& joiner, Joiner::Finish finish, double x, double z, double height, double thickness) {
    for (const double side : {-1.0, 1.0}) {
        joiner.pair(finish, {x - thickness, 0, side * (z - thickness)}, {x, height, side * z});
    }
}

Model chairModel(const Vec3& size) {
    const auto [x, y, z] = std::tuple(size.x / 2, size.y, size.z / 2);
    const double seat = y * 0.45 / 0.88;
    Joiner joiner(upholsteryColor);
    addLegs(joiner, Timber, x, z, seat - 0.04, 0.04);
    joiner.block(Timber, {-x + 0.005, seat - 0.09, -z + 0.005}, {x - 0.005, seat - 0.035, z - 0.005});
    joiner.block(Paint, {-x, seat - 0.045, -z + 0.04}, {x, seat, z}, 0.018);
    joiner.pair(Timber, {x - 0.04, seat - 0.06, -z}, {x, y, -z + 0.04});
    joiner.block(Paint, {-x + 0.03, y - 0.22, -z + 0.005}, {x - 0.03, y - 0.02, -z + 0.055}, 0.018);
    return joiner.finish();
}

Model stoolModel(const Vec3& size) {
    const double radius = size.x / 2;
    const double legs = 0.68 * radius;
    Joiner joiner(upholsteryColor);
    addLegs(joiner, Timber, legs, legs, size.y - 0.05, 0.035);
    joiner.block(Timber, {-legs + 0.005, size.y - 0.11, -legs + 0.005}, {legs - 0.005, size.y - 0.05, legs - 0.005});
    joiner.turned(Paint, unitY * size.y,
                  {{0, -0.06}, {radius - 0.01, -0.06}, {radius, -0.045}, {radius, -0.015}, {radius - 0.02, 0}, {0, 0}});
    return joiner.finish();
}

Model sofaModel(const Vec3& size) {
    const auto [x, y, z] = std::tuple(size.x / 2, size.y, size.z / 2);
    const double seat = y * 0.45 / 0.82;
    const double inside = x - 0.17;
    Joiner joiner(upholsteryColor);
    addLegs(joiner, Trim, x - 0.04, z - 0.04, 0.1, 0.06);
    joiner.block(Paint, {-inside - 0.05, 0.08, -z + 0.01}, {inside + 0.05, seat - 0.11, z - 0.02}, 0.02);
    joiner.block(Paint, {-inside - 0.05, 0.08, -z}, {inside + 0.05, y - 0.07, -z + 0.15}, 0.04);
    joiner.pair(Paint, {inside, 0.08, -z}, {x, glm::mix(seat, y, 0.45), z}, 0.045);
    const int cushions = std::clamp(static_cast<int>(std::round(2 * inside / 0.6)), 1, 20);
    for (int i = 0; i < cushions; ++i) {
        const double left = glm::mix(-inside, inside, static_cast<double>(i) / cushions);
        const double right = left + 2 * inside / cushions;
        joiner.block(Paint, {left, seat - 0.13, -z + 0.15}, {right, seat, z}, 0.04);
        joiner.block(Paint, {left, seat - 0.02, -z + 0.12}, {right, y, -z + 0.3}, 0.055);
    }
    return joiner.finish();
}

Model bedModel(const Vec3& size) {
    const auto [x, y, z] = std::tuple(size.x / 2, size.y, size.z / 2);
    const double top = y * 0.5 / 0.9;
    Joiner joiner(upholsteryColor);
    addLegs(joiner, Timber, x - 0.02, z - 0.02, 0.35 * top, 0.07);
    joiner.block(Timber, {-x, 0.3 * top, -z + 0.01}, {x, 0.66 * top, z}, 0.012);
    joiner.block(Timber, {-x, 0.3 * top, -z}, {x, y, -z + 0.06}, 0.015);
    joiner.block(Linen, {-x + 0.03, 0.6 * top, -z + 0.06}, {x - 0.03, top - 0.02, z - 0.04}, 0.04);
    joiner.block(Paint, {-x + 0.012, 0.64 * top, -z + 0.7}, {x - 0.012, top, z - 0.015}, 0.045);
    joiner.block(Linen, {-x + 0.006, 0.66 * top, -z + 0.6}, {x - 0.006, top + 0.012, -z + 0.82}, 0.045);
    if (x > 0.6) {
        joiner.pair(Linen, {0.04, top - 0.04, -z + 0.1}, {x - 0.1, top + 0.08, -z + 0.5}, 0.055);
    } else {
        joiner.block(Linen, {-x + 0.12, top - 0.04, -z + 0.1}, {x - 0.12, top + 0.08, -z + 0.5}, 0.055);
    }
    return joiner.finish();
}

Model tableModel(const Vec3& size) {
    const auto [x, y, z] = std::tuple(size.x / 2, size.y, size.z / 2);
    Joiner joiner(timberColor);
    joiner.block(Paint, {-x, y - 0.035, -z}, {x, y, z}, 0.008);
    joiner.block(Paint, {-x + 0.05, y - 0.1, -z + 0.05}, {x - 0.05, y - 0.03, z - 0.05});
    addLegs(joiner, Paint, x - 0.04, z - 0.04, y - 0.03, 0.06);
    return joiner.finish();
}

Model shelfModel(const Vec3& size) {
    const auto [x, y, z] = std::tuple(size.x / 2, size.y, size.z / 2);
    constexpr double board = 0.025;
    Joiner joiner(timberColor);
    joiner.pair(Paint, {x - board, 0, -z}, {x, y, z}, 0.004);
    joiner.block(Paint, {-x + 0.01, 0, -z}, {x - 0.01, y - 0.01, -z + 0.012}, 0.002);
    const int bays = std::clamp(static_cast<int>(std::round(y / 0.36)), 1, 12);
    const double pitch = (y - 0.07) / bays;
    for (int bay = 0; bay <= bays; ++bay) {
        const double top = 0.07 + pitch * bay;
        joiner.block(Paint, {-x + 0.01, bay == 0 ? 0 : top - board, -z + 0.005}, {x - 0.01, top, z - 0.005}, 0.004);
        const auto chance = [&](int which) {
            return seeded(7, static_cast<std::uint64_t>(bay), static_cast<std::uint64_t>(which));
        };
        const int books = bay < bays ? static_cast<int>(std::min(x, 1.0) / 0.025 * (0.3 + 0.5 * chance(0))) : 0;
        const double side = bay % 2 == 0 ? 1 : -1;
        for (int book = 0; book < books; ++book) {
            constexpr std::array covers{Linen, Glass, Trim, Linen, Dark, Timber};
            const double from = x - board - 0.045 * book;
            joiner.block(covers[static_cast<std::size_t>(chance(2 * book + 1) * covers.size())],
                         {side * from, top, -z + 0.02},
                         {side * (from - 0.042), top + pitch * (0.55 + 0.25 * chance(2 * book + 2)), 0.6 * z}, 0.003);
        }
    }
    return joiner.finish();
}

Model lampModel(const Vec3& size) {
    const auto [shade, topRadius, radius] = ShadeShape::ofLamp(size);
    Joiner joiner({0.24, 0.23, 0.24});
    joiner.turned(
        Paint, Vec3(0),
        {{0, 0}, {0.7 * radius, 0}, {0.7 * radius, 0.02}, {0.014, 0.035}, {0.014, size.y - 0.1}, {0, size.y - 0.1}});
    joiner.turned(Glow, unitY * size.y, {{0, -shade + 0.03}, {radius, -shade}, {topRadius, 0}, {0, -0.03}});
    return joiner.finish();
}

Model treeModel(const Vec3& size) {
    const double radius = size.x / 2;
    const double crown = 0.58 * size.y;
    const double girth = 0.03 * size.y;
    Joiner joiner({0.4, 0.58, 0.3});
    joiner.turned(Trim, Vec3(0),
                  {{0, 0}, {1.5 * girth, 0}, {girth, 0.1 * size.y}, {0.7 * girth, 0.7 * size.y}, {0, 0.7 * size.y}},
                  unitY, 8);
    const auto addClump = [&](const Vec3& center, double wide, double tall) {
        joiner.turned(
            Paint, center,
            {{0, -tall}, {0.7 * wide, -0.75 * tall}, {wide, -0.1 * tall}, {0.72 * wide, 0.65 * tall}, {0, tall}}, unitY,
            8);
    };
    addClump(unitY * (size.y - 0.36 * crown), 0.68 * radius, 0.36 * crown);
    for (int i = 0; i < 4; ++i) {
        const double tall = crown * (0.27 + 0.03 * (i % 2));
        addClump(yawRotation(i * pi / 2) * unitZ * (0.44 * radius) + unitY * (size.y - crown + tall * (1 + 0.12 * i)),
                 0.56 * radius, tall);
    }
    return joiner.finish();
}

/// It is open at the top and the sides, so that people can step in and be seen.
Model carModel(const Vec3& size) {
    const auto [x, y, z] = std::tuple(size.x / 2, size.y, size.z / 2);
    const double wheel = 0.225 * y;
    const double waist = 0.62 * y;
    const double floor = 0.18 * y;
    const double seat = 0.42 * y;
    Joiner joiner({0.74, 0.27, 0.22});
    joiner.block(Paint, {-x + 0.03, 0.65 * wheel, 0.49 * z}, {x - 0.03, waist, z - 0.04}, 0.12);
    joiner.block(Paint, {-x + 0.03, 0.65 * wheel, -z + 0.04}, {x - 0.03, waist, -0.5 * z}, 0.12);
    joiner.block(Paint, {-x + 0.05, floor - 0.1, -0.56 * z}, {x - 0.05, floor - 0.005, 0.55 * z}, 0.03);
    joiner.block(Dark, {-x + 0.12, floor - 0.02, -0.52 * z}, {x - 0.12, floor, 0.51 * z});
    for (const double back : {-0.51 * z, -0.035 * z}) {
        joiner.pair(Dark, {0.16, floor, back + 0.05}, {x - 0.22, seat - 0.1, back + 0.45});
        joiner.pair(Linen, {0.1, seat - 0.14, back}, {x - 0.16, seat, back + 0.56}, 0.04);
        joiner.pair(Linen, {0.1, seat - 0.05, back}, {x - 0.16, seat + 0.5, back + 0.11}, 0.04);
    }
    const auto screenAt = [](double left, double right, double height, double ahead) {
        return std::vector<Vec3>{
            {left, height, ahead}, {right, height, ahead}, {right, height, ahead + 0.05}, {left, height, ahead + 0.05}};
    };
    for (const double left : {-x + 0.12, x - 0.17}) {
        joiner.prism(Metal, Metal, screenAt(left, left + 0.05, waist - 0.02, 0.56 * z),
                     screenAt(left, left + 0.05, y - 0.01, 0.44 * z));
    }
    joiner.block(Metal, {-x + 0.12, y - 0.045, 0.44 * z - 0.005}, {x - 0.12, y, 0.44 * z + 0.06}, 0.012);
    joiner.turned(Dark, {x / 2, waist + 0.04, 0.46 * z},
                  {{0.13, -0.015}, {0.16, -0.015}, {0.16, 0.015}, {0.13, 0.015}, {0.13, -0.015}}, unitZ);
    joiner.block(Dark, {x / 2 - 0.14, waist + 0.02, 0.46 * z - 0.01}, {x / 2 + 0.14, waist + 0.06, 0.46 * z + 0.02});
    joiner.block(Dark, {x / 2 - 0.025, waist - 0.03, 0.46 * z}, {x / 2 + 0.025, waist + 0.05, 0.53 * z});
    for (const double end : {-1.0, 1.0}) {
        joiner.block(Dark, {-x + 0.08, 0.7 * wheel, end * (z - 0.25)}, {x - 0.08, 1.3 * wheel, end * z}, 0.05);
        joiner.pair(end > 0 ? Glow : Trim, {x - 0.52, waist - 0.27, end * (z - 0.1)},
                    {x - 0.18, waist - 0.14, end * (z - 0.025)}, 0.03);
        for (const double side : {-1.0, 1.0}) {
            const Vec3 hub(side * x, wheel, end * 0.69 * z);
            joiner.turned(Dark, hub, {{0, -0.24}, {wheel, -0.24}, {wheel, -0.04}, {0.85 * wheel, -0.008}, {0, -0.008}},
                          unitX * side);
            joiner.turned(Metal, hub, {{0.58 * wheel, -0.01}, {0.5 * wheel, 0}, {0, 0}}, unitX * side);
        }
    }
    return joiner.finish();
}

} // namespace

Model Furnishing::ofSize(const Vec3& extents) const {
    Model model = build(isHandProp ? size : glm::max(extents, size / 2.0));
    const Transform fit{.scale = extents / model.bounds.size()};
    for (Mesh& mesh : model.meshes) {
        transformMesh(mesh, fit.matrix());
    }
    model.measure();
    return model;
}

std::span<const Furnishing> furnishings() {
    static const std::vector<Furnishing> all{
        {"chair", {0.46, 0.88, 0.48}, chairModel},
        {"stool", {0.38, 0.45, 0.38}, stoolModel},
        {"sofa", {2.1, 0.82, 0.9}, sofaModel},
        {"bed", {1.5, 0.9, 2.1}, bedModel},
        {"table", {1.4, 0.75, 0.8}, tableModel},
        {"shelf", {0.9, 1.8, 0.32}, shelfModel},
        {"lamp", {0.42, 1.6, 0.42}, lampModel},
        {"tree", {3.4, 5.2, 3.4}, treeModel},
        {"car",
         {1.8, 1.45, 4.3},
         carModel,
         false,
         {{0.42, 0.61, 0.25}, {-0.42, 0.61, 0.25}, {0.42, 0.61, -0.77}, {-0.42, 0.61, -0.77}}},
        {"mug", {0.116, 0.095, 0.084}, mugModel, true},
        {"bottle", {0.076, 0.3, 0.076}, bottleModel, true},
        {"book", {0.15, 0.032, 0.22}, bookModel, true},
        {"phone", {0.072, 0.009, 0.148}, phoneModel, true},
        {"bag", {0.4, 0.37, 0.13}, bagModel, true},
        {"sword", {0.2, 0.044, 1}, swordModel, true},
    };
    return all;
}

const Furnishing* furnishingNamed(std::string_view name) {
    const auto found = std::ranges::find(furnishings(), name, &Furnishing::name);
    return found == furnishings().end() ? nullptr : &*found;
}

} // namespace hitmark
