#include "builtin/people/frame.h"
#include "geometry/shapes.h"

#include <utility>

namespace hitmark {

namespace {

/// `part` is drawn for the left side.
void addOnSide(Mesh& mesh, Mesh part, double side, const Transform& placement) {
    completeNormals(part);
    transformMesh(part, Transform{.scale = {side, 1, 1}}.matrix() * placement.matrix());
    mesh.append(part);
}

void appendFinger(Mesh& hand, const PersonFrame& frame, double side, const FingerShape& finger) {
    const auto bone = [&](int joint) { return joint == 0 ? std::string("hand") : finger.name + std::to_string(joint); };
    const Vec3 along = glm::normalize(finger.direction);
    const auto ringAt = [&](const Vec3& center, double share, int joint, double shareAbove) {
        return Ring{center, finger.radius * share, finger.radius * share,
                    frame.on(side, {{bone(joint), 1 - shareAbove}, {bone(joint - 1), shareAbove}})};
    };
    const bool isThumb = &finger == fingerShapes().data();
    appendLoft(hand,
               {ringAt(finger.jointAt(0) - along * 0.014, 0, 1, 1),
                ringAt(finger.jointAt(0), isThumb ? 1.45 : 1.2, 1, 0.5), ringAt(finger.jointAt(1), 1.08, 2, 0.5),
                ringAt(finger.jointAt(2), 1, 3, 0.5), ringAt(finger.jointAt(3) - along * 0.005, 0.8, 3, 0),
                ringAt(finger.jointAt(3), 0, 3, 0)},
               along, 5);
}

void addHand(const PersonFrame& frame, double side, Mesh& skin) {
    const bool isSimple = frame.person.isSimple;
    const Influences rigid = frame.on(side, {{"hand", 1}});
    // A simple hand is a mitten.
    const double length = isSimple ? 0.145 : 0.09;
    Mesh hand;
    appendLoft(hand,
               {{{0, -length - 0.008, 0}, 0, 0, rigid},
                {{0, -length, 0}, 0.0125, 0.041, rigid},
                {{-0.001, -0.04, 0.002}, 0.018, 0.04, rigid},
                {{0, -0.008, 0}, 0.019, 0.027, frame.on(side, {{"hand", 0.8}, {"forearm", 0.2}})},
                {{0, 0.018, 0}, 0.016, 0.022, frame.on(side, {{"hand", 0.2}, {"forearm", 0.8}})}},
               unitY, isSimple ? 4 : 10, 0.8);
    for (const FingerShape& finger : fingerShapes().first(isSimple ? 0 : fingerShapes().size())) {
        appendFinger(hand, frame, side, finger);
    }
    addOnSide(skin, hand, side,
              frame.raisedArm() * Transform{frame.joint("hand"), noRotation, Vec3(frame.handScale())});
}

void addShoe(const PersonFrame& frame, double side, std::vector<Mesh>& meshes) {
    struct Section {
        double ahead;
        double width;
        double height;
        double shareOfToe;
    };
    static constexpr auto sections = std::to_array<Section>({{-0.074, 0, 0.06, 0},
                                                             {-0.066, 0.031, 0.092, 0},
                                                             {-0.015, 0.042, 0.108, 0},
                                                             {0.05, 0.045, 0.086, 0},
                                                             {0.13, 0.05, 0.058, 0.5},
                                                             {0.186, 0.038, 0.044, 1},
                                                             {0.202, 0, 0.03, 1}});
    constexpr double soleHeight = 0.02;
    std::vector<Ring> upper;
    std::vector<Ring> sole;
    for (const auto& [ahead, width, height, shareOfToe] : sections) {
        const Influences skin = frame.on(side, {{"foot", 1 - shareOfToe}, {"toe", shareOfToe}});
        const double low = frame.person.isSimple ? 0 : 0.004;
        upper.push_back({{0, (height + low) / 2, ahead}, width, (height - low) / 2, skin});
        sole.push_back({{0, soleHeight / 2, ahead * 1.01}, width * 1.06, soleHeight / 2, skin});
    }
    const double width = glm::mix(frame.girth, frame.legScale, 0.3) * glm::mix(1.0, 0.9, frame.feminine);
    const Transform placement{unitX * frame.joint("foot").x, noRotation, {width, frame.legScale, frame.legScale}};
    Mesh part;
    appendLoft(part, upper, unitZ, frame.person.isSimple ? 6 : 8, 0.6);
    addOnSide(meshes[Shoes], std::exchange(part, {}), side, placement);
    if (!frame.person.isSimple) {
        appendLoft(part, sole, unitZ, 6, 0.25);
        addOnSide(meshes[Soles], part, side, placement);
    }
}

} // namespace

void addHandsAndShoes(const PersonFrame& frame, std::vector<Mesh>& meshes) {
    for (const double side : {1, -1}) {
        addHand(frame, side, meshes[Skin]);
        addShoe(frame, side, meshes);
    }
}

} // namespace hitmark
