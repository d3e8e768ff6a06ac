// The features of a face are thin sheets that lie on the skull, as if they were drawn on it; only the lips stand out.
// The face is made once for each of its shapes, and the differences are its morph targets.

#include "builtin/people/face_shapes.h"
#include "builtin/people/skull.h"
#include "geometry/shapes.h"

namespace hitmark {

namespace {

constexpr double eyeRadius = 0.145;
constexpr double eyeAcross = 0.142; ///< From the middle of the face to the middle of the eye's opening.
constexpr double mouthHeight = 0.2;
constexpr int featureColumns = 9;

/// From -1 to 1, and closer together at the ends.
double acrossFeature(int column) {
    return -std::cos(pi * column / (featureColumns - 1));
}

class FaceMaker {
public:
    FaceMaker(const PersonFrame& frame, const Skull& skull, const FaceShape& shape)
        : m_frame(frame), m_skull(skull), m_shape(shape), m_soft(std::min(1.0, frame.feminine + 0.5 * frame.youth)),
          m_rigid(frame.on(1, {{"head", 1}})), m_meshes(PersonMeshCount) {}

    /// In the head's space.
    std::vector<Mesh> make() {
        addSkull();
        for (const double side : {1, -1}) {
            if (m_frame.person.isSimple) {
                addDotEye(side);
            } else {
                addEyeball(side);
                addLids(side);
                addBrow(side);
            }
        }
        if (!m_frame.person.isSimple) {
            addMouth();
        }
        return std::move(m_meshes);
    }

private:
    /// How much longer the face is below the nose, with the mouth open.
    double chinDrop(double height) const { return 0.68 * m_shape.lowerLip * saturate((0.26 - height) / 0.26); }

    Influences onJaw(double share) const {
        return share <= 0 || m_frame.person.isSimple ? m_rigid : m_frame.on(1, {{"head", 1 - share}, {"jaw", share}});
    }

    static double jawShareAt(const Vec3& point) {
        return easeInOut((mouthHeight + 0.03 - point.y) / 0.075) * easeInOut(point.z / 0.3);
    }

    Vertex onSkull(const Vec3& point, const Influences& skin) const {
        return {point, Skull::normalAt(point), {}, skin};
    }

    void addSkull() {
        static const std::vector<double> fine{1,    0.975, 0.91, 0.81, 0.7,  0.6,   0.53, 0.465, 0.4,
                                              0.32, 0.24,  0.17, 0.11, 0.06, 0.025, 0,    -0.01};
        static const std::vector<double> coarse{1, 0.88, 0.6, 0.3, 0.08, -0.01};
        const std::vector<double>& heights = m_frame.person.isSimple ? coarse : fine;
        const int columns = m_frame.person.isSimple ? 10 : 32;
        appendGrid(m_meshes[Face], static_cast<int>(heights.size()), columns, true, [&](int row, int column) {
            // The columns are closest on the face.
            const double turn = 2 * pi * column / columns;
            const Vec3 point = m_skull.pointAt(turn - 0.3 * std::sin(turn), heights[static_cast<std::size_t>(row)]);
            Vertex vertex = onSkull(point, onJaw(jawShareAt(point)));
            vertex.position.y -= static_cast<float>(chinDrop(point.y));
            return vertex;
        });
    }

    /// Drawn for the left side; `u` runs from -1 by the nose to 1.
    void addSheet(PersonMesh mesh, double side, int rows, const std::function<Vertex(int row, double u)>& vertexAt) {
        appendGrid(m_meshes[mesh], rows, featureColumns, false, [&](int row, int column) {
            Vertex vertex = vertexAt(row, side * acrossFeature(column));
            vertex.position.x *= static_cast<float>(side);
            vertex.normal.x *= static_cast<float>(side);
            return vertex;
        });
    }

    void addDotEye(double side) {
        appendGrid(m_meshes[Pupil], 2, 2, false, [&](int row, int column) {
            return onSkull(m_skull.front({side * eyeAcross + 0.07 * (column - 0.5), eyeCenter.y + 0.09 * (0.5 - row)}) +
                               unitZ * 0.015,
                           m_rigid);
        });
    }

    static Vec3 onEyeball(const Vec2& place, double lift) {
        const Vec2 from = place - Vec2(eyeCenter);
        return {place, eyeCenter.z + std::sqrt(std::max(0.0, std::pow(eyeRadius + lift, 2) - glm::dot(from, from)))};
    }

    double eyeHalfWidth() const { return 0.075 + 0.007 * m_soft; }

    /// The edge of a lid, seen from in front.
    Vec2 lidEdge(double u, bool isUpper, const FaceShape& shape) const {
        const double arch = std::pow(1 - u * u, 0.62);
        const double corners = eyeCenter.y - 0.008 + 0.007 * u * (0.5 + m_frame.feminine);
        const double lower = corners - (0.032 + 0.012 * m_soft) * arch * (1 - shape.lowerLid);
        const double open = corners + (0.048 + 0.014 * m_soft) * arch * (1 - 0.1 * u);
        const double shut = corners - (0.022 + 0.012 * m_soft) * arch;
        // The lids meet a little above where the lower one rests.
        const double lowered = shape.upperLid + 0.35 * std::abs(shape.lidSlant) - 0.8 * u * shape.lidSlant;
        const double edge =
            isUpper ? glm::mix(open, shut, lowered) : glm::mix(lower, shut + 0.002, saturate(shape.upperLid * 2 - 1));
        return {eyeAcross + u * eyeHalfWidth(), edge};
    }

    void addEyeball(double side) {
        addSheet(EyeWhite, side, 4, [&](int row, double u) {
            const Vec2 place =
                glm::mix(lidEdge(u, true, {.upperLid = -0.3}), lidEdge(u, false, {.lowerLid = -0.35}), row / 3.0);
            return onSkull(onEyeball(place, 0), m_rigid);
        });
        const Influences skin = m_frame.on(side, {{"eye", 1}});
        const auto addDisc = [&](PersonMesh mesh, const Vec2& offset, double radius, double lift, int sides) {
            appendGrid(m_meshes[mesh], 2, sides, true, [&](int row, int column) {
                const double turn = 2 * pi * column / sides;
                // Both highlights are on the same side, as under one light.
                const Vec2 from =
                    offset + Vec2(std::cos(turn), std::sin(turn) * 1.08) * radius * static_cast<double>(row);
                const Vec3 point = onEyeball({eyeAcross - 0.006 + side * from.x, eyeCenter.y + 0.004 + from.y}, lift);
                return onSkull(point * Vec3(side, 1, 1), skin);
            });
        };
        const double iris = 0.038 + 0.008 * m_soft;
        addDisc(Iris, Vec2(0), iris, 0.003, 12);
        addDisc(Pupil, Vec2(0), 0.56 * iris, 0.0042, 9);
        addDisc(EyeWhite, Vec2(0.36, 0.38) * iris, 0.24 * iris, 0.0054, 5);
    }

    /// Over the eyeball where that stands out, and otherwise on the skull.
    Vertex onLid(const Vec2& place, double overEye, double overSkull) const {
        const Vec3 skull = m_skull.front(place);
        Vertex vertex = onSkull(skull, m_rigid);
        vertex.position.z = static_cast<float>(std::max(skull.z + overSkull, onEyeball(place, overEye).z));
        return vertex;
    }

    void addLids(double side) {
        constexpr double overEye = 0.009;
        for (const bool isUpper : {true, false}) {
            addSheet(Face, side, 4, [&](int row, double u) {
                // From the edge of the lid out to where it sinks into the face.
                const int ring = isUpper ? 3 - row : row;
                const Vec2 outward(u, (isUpper ? 1 : -1) * std::sqrt(1 - u * u));
                const Vec2 rim = lidEdge(u, isUpper, {.upperLid = -0.3, .lowerLid = -0.3}) + outward * 0.008;
                if (ring == 3) {
                    return onLid(rim + outward * Vec2(u < 0 ? 0.05 : 0.03, 0.036), -eyeRadius, -0.002);
                }
                return onLid(glm::mix(lidEdge(u, isUpper, m_shape), rim, ring / 2.0), overEye, 0.003);
            });
        }
        addSheet(Lashes, side, 2, [&](int row, double u) {
            const bool areLong = m_frame.person.hasFeminineFace();
            const double thickness = (areLong ? 0.014 : 0.01) * (1 + 0.45 * u);
            const Vec2 outward(u * (areLong && u > 0 ? 1.1 : 0.5), 1);
            return onLid(lidEdge(u, true, m_shape) + outward * (row == 0 ? thickness : -0.001), overEye + 0.004, 0.007);
        });
    }

    void addBrow(double side) {
        addSheet(Brows, side, 2, [&](int row, double u) {
            const double outer = (u + 1) / 2;
            const double height = 0.582 + 0.018 * m_soft +
                                  glm::mix(m_shape.browInner, m_shape.browOuter - 0.01, outer) +
                                  (0.013 + 0.006 * m_soft + m_shape.browArch) * (1 - u * u);
            const double thickness =
                glm::mix(0.036, 0.021, m_soft) * (1 - 0.5 * outer * outer) * (std::abs(u) > 0.99 ? 0.5 : 1);
            return onLid({eyeAcross + 0.006 + 0.086 * u, height + thickness * (0.5 - row)}, 0.016, 0.009);
        });
    }

    /// Seen from in front. `down` is 0 on the upper lip and 1 on the lower.
    Vec2 placeInMouth(double u, double down) const {
        const double open = std::sqrt(1 - u * u);
        const double line = mouthHeight + (0.008 + m_shape.corners) * (u * u - 0.3) - 0.3 * m_shape.lowerLip;
        const double gap = 0.0016 + 0.0004 * open;
        const double upper = line + gap + (m_shape.upperLip + 0.3 * m_shape.lowerLip) * open;
        const double lower = line - gap - 0.7 * m_shape.lowerLip * open;
        return {u * glm::mix(0.096, 0.086, m_soft) * (1 + m_shape.mouthWidth), glm::mix(upper, lower, down)};
    }

    /// Over the face as the open mouth has lengthened it.
    Vertex overMouth(const Vec2& place, double lift, double jawShare) const {
        Vertex vertex = onSkull(m_skull.front({place.x, place.y + 0.8 * chinDrop(place.y)}), onJaw(jawShare));
        vertex.position.y = static_cast<float>(place.y);
        vertex.position.z += static_cast<float>(lift);
        return vertex;
    }

    /// `beyond` goes on toward the chin.
    Vertex inMouth(double u, double down, double beyond, double lift) const {
        const double open = std::sqrt(1 - u * u);
        return overMouth(placeInMouth(u, down) - Vec2(0, beyond * open), lift, 0.8 * down * open);
    }

    /// One ring round the mouth, in the lips or in the skin that rises to them.
    struct LipRing {
        double share = 0;  ///< Of the lip's thickness, out from the opening.
        double beyond = 0; ///< On from there.
        double rise = 0;   ///< Of the way from the skull to the front of the lip.
        double slope = 0;  ///< How far it faces away from the opening.
    };

    /// `rings` are from the outside in.
    void addLipRings(PersonMesh mesh, const std::vector<LipRing>& rings) {
        constexpr int half = featureColumns - 1;
        appendGrid(m_meshes[mesh], static_cast<int>(rings.size()), 2 * half, true, [&](int row, int column) {
            const LipRing& ring = rings[rings.size() - 1 - static_cast<std::size_t>(row)];
            const bool isUpper = column < half;
            const double u = isUpper ? -acrossFeature(column) : acrossFeature(column - half);
            const double open = std::sqrt(1 - u * u);
            const double shown = 1 - (isUpper ? m_shape.upperRoll : m_shape.lowerRoll);
            const double bow = isUpper && std::abs(u) < 0.01 ? 0.84 : 1;
            const double fullness = (isUpper ? 0.017 : 0.023) * (1 + 0.35 * m_frame.feminine) * bow * shown;
            const Vec2 outward(u, isUpper ? open : -open);
            const Vec2 thickness(0.003 + 0.45 * std::max(m_shape.pout, 0.0), fullness * glm::mix(0.35, 1.0, open));
            const Vec2 place = placeInMouth(u, isUpper ? 0 : 1) + outward * (thickness * ring.share + ring.beyond);
            const double front = 0.007 + ((isUpper ? 0.024 : 0.021) * glm::mix(0.45, 1.0, shown)) * open * open +
                                 m_shape.pout * glm::mix(0.6, 1.0, open);
            Vertex vertex = overMouth(place, ring.rise > 0 ? 0.004 + (front - 0.004) * ring.rise : -0.003,
                                      glm::mix(isUpper ? 0 : 0.8 * open, jawShareAt({place, 1}), ring.beyond / 0.05));
            vertex.normal = glm::normalize(vertex.normal + glm::vec3(glm::vec2(outward * ring.slope * open), 0));
            return vertex;
        });
    }

    void addMouth() {
        const LipRing border{.share = 1, .rise = 0.72, .slope = 0.4};
        addLipRings(Face,
                    {{.share = 1, .beyond = 0.05}, {.share = 1, .beyond = 0.018, .rise = 0.26, .slope = 0.2}, border});
        addLipRings(Lips, {border,
                           {.share = 0.6, .rise = 1, .slope = 0.1},
                           {.share = 0.2, .rise = 0.9, .slope = -0.35},
                           {.rise = 0.55, .slope = -0.8},
                           {.rise = 0.01, .slope = -1}});
        addSheet(Mouth, 1, 2, [&](int row, double u) { return inMouth(u, row, 0, 0.005); });
        // These have no height while the mouth is shut.
        addSheet(Tongue, 1, 2, [&](int row, double u) {
            const double rise = (0.3 * m_shape.lowerLip + m_shape.tongue) * (1 - u * u) * (1 - row);
            return inMouth(0.66 * u, 1, -rise, 0.007);
        });
        addSheet(Teeth, 1, 2, [&](int row, double u) {
            return inMouth(0.9 * u, 0, row * m_shape.teeth * std::pow(1 - u * u, 0.15), 0.0095);
        });
        addSheet(Teeth, 1, 2, [&](int row, double u) {
            return inMouth(0.8 * u, 1, (row - 1) * m_shape.lowerTeeth * std::pow(1 - u * u, 0.15), 0.0085);
        });
    }

    const PersonFrame& m_frame;
    const Skull& m_skull;
    FaceShape m_shape;
    double m_soft; ///< 0 for a man's features, and 1 for a woman's or a small child's.
    Influences m_rigid;
    std::vector<Mesh> m_meshes;
};

Mesh noseAndEars(const PersonFrame& frame, const Skull& skull) {
    const Influences skin = frame.on(1, {{"head", 1}});
    const double size = 1 - 0.25 * frame.feminine - 0.2 * frame.youth;
    const auto noseRing = [&](double height, double width, double ahead) {
        return Ring{skull.front({0, 0.3 + height * size}) - unitZ * 0.008, width * size, ahead * size, skin};
    };
    Mesh mesh;
    appendLoft(mesh,
               {noseRing(-0.012, 0, 0), noseRing(0, 0.046, 0.05), noseRing(0.03, 0.056, 0.082),
                noseRing(0.075, 0.04, 0.06), noseRing(0.15, 0.024, 0.026), noseRing(0.21, 0, 0)},
               unitY, frame.person.isSimple ? 4 : 12, 1.15);
    for (const double side : frame.person.isSimple ? std::vector<double>() : std::vector<double>{1, -1}) {
        Mesh ear;
        appendLoft(ear,
                   {{{0, -0.1, 0.02}, 0, 0, skin},
                    {{0, -0.07, 0.012}, 0.018, 0.036, skin},
                    {{0, 0.02, 0}, 0.024, 0.062, skin},
                    {{0, 0.075, -0.004}, 0.018, 0.046, skin},
                    {{0, 0.098, 0}, 0, 0, skin}},
                   unitY, 6);
        transformMesh(ear, Transform{skull.pointAt(side * 1.62, 0.42) + unitX * side * 0.016,
                                     fromEulerDegrees(Vec3(-8, -24 * side, -6 * side))}
                               .matrix());
        mesh.append(ear);
    }
    completeNormals(mesh);
    return mesh;
}

} // namespace

void addHead(const PersonFrame& frame, std::vector<Mesh>& meshes) {
    const Skull skull(frame);
    std::vector<Mesh> head = FaceMaker(frame, skull, {}).make();
    for (const FaceMorph& morph : std::span(faceMorphs).first(frame.person.isSimple ? 0 : faceMorphs.size())) {
        const std::vector<Mesh> shaped = FaceMaker(frame, skull, morph.shape).make();
        for (std::size_t mesh = Face; mesh < head.size(); ++mesh) {
            MorphTarget& target = head[mesh].morphs.emplace_back();
            for (std::size_t i = 0; i < head[mesh].vertices.size(); ++i) {
                target.positions.push_back(shaped[mesh].vertices[i].position - head[mesh].vertices[i].position);
                target.normals.push_back(shaped[mesh].vertices[i].normal - head[mesh].vertices[i].normal);
            }
        }
    }
    head[Skin] = noseAndEars(frame, skull);
    for (std::size_t mesh = 0; mesh < head.size(); ++mesh) {
        transformMesh(head[mesh], frame.head().matrix());
        if (mesh < Face) {
            meshes[mesh].append(head[mesh]);
        } else {
            meshes[mesh] = std::move(head[mesh]);
        }
    }
}

} // namespace hitmark
