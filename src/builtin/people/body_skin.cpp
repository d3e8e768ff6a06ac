// The body is a cage of rings: twelve points round the trunk, from the front toward the left, and eight round a limb.

#include "builtin/people/frame.h"
#include "geometry/cage.h"

namespace hitmark {

namespace {

using CageLoop = std::vector<std::size_t>;

struct TrunkRing {
    double height;
    /// The half width, and the depths to the front and to the back.
    Vec3 man;
    Vec3 woman;
    double fat; ///< How much it grows with the build.
    const char* bone;
    const char* above;
    double shareAbove;
    PersonMesh mesh; ///< Of the band below it.
    double dip = 0;  ///< How much lower it is in front than at the sides.
};

constexpr std::size_t aroundTrunk = 12;
constexpr std::size_t armpitRing = 7;

// clang-format off
const std::array<TrunkRing, 14> trunkRings{{
    {0.885, {0.172, 0.088, 0.108}, {0.182, 0.082, 0.118}, 0.25, "hips",  "spine", 0,    Legs, 0.035},
    {0.95,  {0.170, 0.102, 0.118}, {0.176, 0.094, 0.122}, 0.35, "hips",  "spine", 0,    Legs},
    {1.0,   {0.158, 0.100, 0.100}, {0.152, 0.090, 0.094}, 0.5,  "hips",  "spine", 0.2,  Legs},
    {0.99,  {0.173, 0.114, 0.116}, {0.168, 0.102, 0.110}, 0.5,  "hips",  "spine", 0.2,  Top},
    {1.012, {0.170, 0.113, 0.112}, {0.159, 0.100, 0.102}, 0.55, "hips",  "spine", 0.3,  Top},
    {1.11,  {0.154, 0.108, 0.096}, {0.122, 0.086, 0.078}, 0.7,  "spine", "chest", 0.1,  Top},
    {1.215, {0.163, 0.118, 0.104}, {0.133, 0.104, 0.086}, 0.45, "spine", "chest", 0.6,  Top},
    {1.305, {0.174, 0.128, 0.113}, {0.144, 0.128, 0.095}, 0.25, "spine", "chest", 1,    Top},
    {1.385, {0.184, 0.114, 0.112}, {0.153, 0.094, 0.094}, 0.2,  "spine", "chest", 1,    Top},
    {1.462, {0.172, 0.074, 0.088}, {0.143, 0.060, 0.074}, 0.15, "spine", "chest", 1,    Top, 0.018},
    {1.497, {0.074, 0.066, 0.074}, {0.066, 0.054, 0.064}, 0.2,  "chest", "neck",  0.2,  Top, 0.035},
    {1.492, {0.059, 0.054, 0.062}, {0.049, 0.042, 0.054}, 0.2,  "chest", "neck",  0.35, Top, 0.028},
    {1.53,  {0.053, 0.044, 0.060}, {0.043, 0.034, 0.052}, 0.25, "neck",  "head",  0.2,  Skin, 0.02},
    {1.61,  {0.054, 0.050, 0.058}, {0.045, 0.040, 0.052}, 0.2,  "neck",  "head",  1,    Skin},
}};

struct LimbRing {
    double along; ///< 0 at the hip or the shoulder, 1 at the knee or the elbow, and 2 at the ankle or the wrist.
    double width;
    double depth;
    /// Of the bone above the limb, its two bones, and its end.
    std::array<double, 4> weights;
    double ahead = 0;
};

const std::array<LimbRing, 8> legRings{{
    {0.38, 0.084, 0.093, {0.08, 0.92, 0, 0}},
    {0.72, 0.069, 0.077, {0, 1, 0, 0}},
    {0.9,  0.059, 0.065, {0, 0.92, 0.08, 0}},
    {1.0,  0.056, 0.062, {0, 0.5, 0.5, 0}, 0.003},
    {1.1,  0.054, 0.059, {0, 0.08, 0.92, 0}},
    {1.36, 0.058, 0.065, {0, 0, 1, 0}, -0.008},
    {1.86, 0.036, 0.040, {0, 0, 1, 0}},
    {2.05, 0.032, 0.037, {0, 0, 0.3, 0.7}},
}};

const std::array<LimbRing, 8> armRings{{
    {0.22, 0.056, 0.059, {0.12, 0.88, 0, 0}},
    {0.52, 0.047, 0.052, {0, 1, 0, 0}},
    {0.86, 0.040, 0.043, {0, 0.92, 0.08, 0}},
    {1.0,  0.039, 0.042, {0, 0.5, 0.5, 0}, -0.002},
    {1.14, 0.040, 0.043, {0, 0.08, 0.92, 0}},
    {1.4,  0.039, 0.043, {0, 0, 1, 0}},
    {1.88, 0.025, 0.030, {0, 0, 0.9, 0.1}},
    {2.05, 0.019, 0.026, {0, 0, 0.2, 0.8}},
}};
// clang-format on

struct LimbCut {
    std::span<const LimbRing> rings;
    std::array<std::string, 4> bones;
    Transform placement;
    double firstAngle; ///< Of the first point of each ring, from the front toward the outside.
    double turn;       ///< 1 if the points go on that way round, and -1 if not.
    PersonMesh cloth;
    std::size_t cuff; ///< The ring at which the cloth ends.
};

class SkinMaker {
public:
    explicit SkinMaker(const PersonFrame& frame) : m_frame(frame) {}

    Cage make() {
        for (const TrunkRing& ring : trunkRings) {
            addTrunkRing(ring);
        }
        const std::size_t crotch = m_cage.points.size();
        m_cage.points.push_back({m_frame.fitted({0, 0.8, -0.005}), m_frame.on(1, {{"hips", 1}})});
        const PersonKind kind = m_frame.person.kind;
        // A child has shorts and short sleeves, and a woman's sleeves are pushed up.
        const std::size_t trouserCuff = kind == PersonKind::Child ? 2 : 6;
        const std::size_t sleeveCuff = std::array{6, 5, 1}[static_cast<std::size_t>(kind)];
        for (const double side : {1, -1}) {
            const auto at = [&](std::size_t ring, std::size_t point) {
                return m_trunk[ring][side > 0 ? point : (aroundTrunk - point) % aroundTrunk];
            };
            addLimb({at(0, 0), at(0, 1), at(0, 2), at(0, 3), at(0, 4), at(0, 5), at(0, 6), crotch}, side,
                    {legRings, {"hips", "thigh", "shin", "foot"}, {}, -pi / 4, 1, Legs, trouserCuff});
            constexpr std::size_t low = armpitRing;
            addLimb({at(low + 2, 3), at(low + 2, 2), at(low + 1, 2), at(low, 2), at(low, 3), at(low, 4), at(low + 1, 4),
                     at(low + 2, 4)},
                    side,
                    {armRings,
                     {"shoulder", "upper_arm", "forearm", "hand"},
                     m_frame.raisedArm(),
                     pi / 2,
                     -1,
                     Top,
                     sleeveCuff});
        }
        return std::move(m_cage);
    }

private:
    Influences trunkSkin(const TrunkRing& ring, double x) const {
        const std::size_t index = m_trunk.size();
        const double side = x < 0 ? -1 : 1;
        const double out = easeInOut(std::abs(x) * 1.6 - 0.4);
        if (index <= 1) {
            const double thigh = std::min(2 * std::abs(x), 1.0) * (index == 0 ? 0.5 : 0.14);
            return m_frame.on(side, {{"hips", 1 - thigh}, {"thigh", thigh}});
        }
        if (index >= armpitRing && index <= armpitRing + 2) {
            const double shoulder = out * std::array{0.1, 0.45, 0.7}[index - armpitRing];
            const double arm = out * std::array{0.12, 0.25, 0.25}[index - armpitRing];
            return m_frame.on(side, {{"chest", 1 - shoulder - arm}, {"shoulder", shoulder}, {"upper_arm", arm}});
        }
        return m_frame.on(side, {{ring.bone, 1 - ring.shareAbove}, {ring.above, ring.shareAbove}});
    }

    void addTrunkRing(const TrunkRing& ring) {
        const bool isChild = m_frame.person.kind == PersonKind::Child;
        // A child has a man's straight waist, under narrow shoulders.
        const double feminine = isChild ? 0.6 * easeInOut((ring.height - 1.1) / 0.25) : m_frame.feminine;
        const double fat = ring.fat * (m_frame.person.build - 0.5);
        const Vec3 size = glm::mix(ring.man, ring.woman, feminine) * (1.0 + fat * Vec3(0.85, fat > 0 ? 1.7 : 0.8, 0.6));
        const auto squared = [](double x) { return std::copysign(std::pow(std::abs(x), 0.85), x); };
        CageLoop loop;
        for (std::size_t i = 0; i < aroundTrunk; ++i) {
            const double angle = 2 * pi * static_cast<double>(i) / aroundTrunk;
            const double x = i % (aroundTrunk / 2) == 0 ? 0 : squared(std::sin(angle));
            const double z = squared(std::cos(angle));
            const bool isBust = m_trunk.size() == armpitRing && !isChild && (i == 1 || i == aroundTrunk - 1);
            const Vec3 point(x * size.x, ring.height - ring.dip * z * std::max(z, m_trunk.empty() ? z : 0),
                             z * (z > 0 ? size.y : size.z) + (isBust ? 0.026 * feminine : 0));
            loop.push_back(m_cage.points.size());
            m_cage.points.push_back({m_frame.fitted(point), trunkSkin(ring, x)});
        }
        const bool meetsArms = m_trunk.size() == armpitRing + 1 || m_trunk.size() == armpitRing + 2;
        for (std::size_t i = 0; !m_trunk.empty() && i < aroundTrunk; ++i) {
            const std::size_t next = (i + 1) % aroundTrunk;
            if (const std::size_t place = i % (aroundTrunk / 2); !meetsArms || (place != 2 && place != 3)) {
                m_cage.quads.push_back({{m_trunk.back()[i], m_trunk.back()[next], loop[next], loop[i]}, ring.mesh});
            }
        }
        m_trunk.push_back(loop);
    }

    /// Carries `loop` on to a new ring, `slack` away from the skin.
    void extend(CageLoop& loop, double side, const LimbCut& cut, const LimbRing& ring, double slack, PersonMesh mesh) {
        const std::size_t segment = ring.along <= 1 ? 1 : 2;
        const Vec3 center = glm::mix(m_frame.joint(cut.bones[segment]), m_frame.joint(cut.bones[segment + 1]),
                                     ring.along + 1 - static_cast<double>(segment));
        // A woman's thighs are as full as a man's, and wrists and ankles change little with the build.
        const double fullness = cut.cloth == Legs ? 1 + 0.13 * m_frame.feminine * saturate(1.2 - ring.along) : 1;
        const double scale =
            fullness * glm::mix(m_frame.thickness(), m_frame.handScale(), saturate(2 * ring.along - 3));
        const auto& [bones, weights] = std::tie(cut.bones, ring.weights);
        const Influences skin = m_frame.on(
            side, {{bones[0], weights[0]}, {bones[1], weights[1]}, {bones[2], weights[2]}, {bones[3], weights[3]}});
        CageLoop next;
        for (std::size_t i = 0; i < loop.size(); ++i) {
            const double angle = cut.firstAngle + cut.turn * static_cast<double>(i) * pi / 4;
            const Vec3 offset((ring.width + slack) * std::sin(angle), 0,
                              (ring.depth + slack) * std::cos(angle) + ring.ahead);
            next.push_back(m_cage.points.size());
            m_cage.points.push_back({cut.placement.apply(center + offset * scale) * Vec3(side, 1, 1), skin});
        }
        for (std::size_t i = 0; i < loop.size(); ++i) {
            const std::size_t beside = (i + 1) % loop.size();
            Cage::Quad quad{{loop[i], next[i], next[beside], loop[beside]}, mesh};
            if (side * cut.turn < 0) {
                std::ranges::reverse(quad.corners);
            }
            m_cage.quads.push_back(quad);
        }
        loop = next;
    }

    void addLimb(CageLoop loop, double side, const LimbCut& cut) {
        const bool isSimple = m_frame.person.isSimple;
        const double slack = isSimple ? 0 : 0.005;
        for (std::size_t i = 0; i < cut.rings.size(); ++i) {
            const LimbRing& ring = cut.rings[i];
            if (i < cut.cuff) {
                // Round the hip there is no room for slack.
                if (!isSimple || (i != 2 && i != 4)) {
                    extend(loop, side, cut, ring, i == 0 ? 0 : slack, cut.cloth);
                }
            } else if (i == cut.cuff) {
                extend(loop, side, cut, ring, 2 * slack, cut.cloth);
                if (!isSimple) {
                    extend(loop, side, cut, ring, 0, cut.cloth);
                }
            } else {
                extend(loop, side, cut, ring, 0, Skin);
            }
        }
    }

    const PersonFrame& m_frame;
    Cage m_cage;
    std::vector<CageLoop> m_trunk;
};

} // namespace

void addBodySkin(const PersonFrame& frame, std::vector<Mesh>& meshes) {
    const Cage cage = SkinMaker(frame).make();
    (frame.person.isSimple ? cage : cage.subdivided()).appendTo(meshes);
}

} // namespace hitmark
