/// A person's proportions and bones, and what the makers of its parts share.
#pragma once

#include "builtin/people/person.h"

#include <span>

namespace hitmark {

/// The meshes of a person. Those from `Face` on have morph targets.
enum PersonMesh : std::uint8_t {
    Skin,
    Top,
    Legs,
    Shoes,
    Soles,
    Hair,
    EyeWhite,
    Iris,
    Pupil,
    Face,
    Lashes,
    Brows,
    Lips,
    Mouth,
    Teeth,
    Tongue,
    PersonMeshCount
};

/// Parts are drawn at the size of the mannequin, for the left side, and this fits them to the person.
class PersonFrame {
public:
    /// The skin is made with the arms raised this far, so that it bends well both up and down from there.
    static constexpr double bindSpread = 0.7;

    explicit PersonFrame(const Person& who);

    Person person;
    double youth = 0;    ///< 0 for a grown person, up to 1 for a small child.
    double feminine = 0; ///< 0 for a man and 1 for a woman.
    double headSize = 0; ///< From the chin to the crown.
    double legScale = 1; ///< These three are against the mannequin.
    double armScale = 1;
    double girth = 1;
    Skeleton skeleton;

    /// A point of the trunk or of a leg.
    Vec3 fitted(const Vec3& point) const;
    /// From the head's own space, in which the chin is at the height 0 and the crown at 1.
    Transform head() const;
    /// Of a bone at rest; of the left one, if there are two.
    Vec3 joint(const std::string& name) const;
    /// Takes the hanging left arm to where its skin is made.
    Transform raisedArm() const;
    double handScale() const { return std::pow(armScale, 0.85) * glm::mix(1.06, 0.94, feminine); }
    /// Of a limb, against an average man's.
    double thickness() const {
        return girth * glm::mix(1.0, 0.9, feminine) * (0.82 + 0.38 * person.build + 0.1 * youth);
    }

    /// Skin weights, by the names of bones without their side. `side` is 1 on the left and -1 on the right.
    Influences on(double side, std::initializer_list<std::pair<std::string, double>> bones) const;

private:
    void addBone(const std::string& name, const std::string& parent, double side, const Vec3& place);
    void addArm(double side);
    void addFingers(double side);
    BoneIndex boneOn(double side, const std::string& name) const;

    std::vector<Vec3> m_joints;
};

/// From the wrist, on the left hand, at the scale of a `handScale` of 1.
struct FingerShape {
    const char* name = "";
    Vec3 knuckle{0};
    Vec3 direction{0};
    std::array<double, 3> lengths{};
    double radius = 0;

    /// 0 is the knuckle, and 3 the tip.
    Vec3 jointAt(std::size_t joint) const;
};
std::span<const FingerShape> fingerShapes();

/// The centre of the left eye's ball, in the head's space.
inline const Vec3 eyeCenter{0.098, 0.465, 0.243};

/// The trunk, neck, arms and legs, as one skin.
void addBodySkin(const PersonFrame& frame, std::vector<Mesh>& meshes);
void addHandsAndShoes(const PersonFrame& frame, std::vector<Mesh>& meshes);
/// With the face's morph targets.
void addHead(const PersonFrame& frame, std::vector<Mesh>& meshes);
void addHair(const PersonFrame& frame, Mesh& mesh);

} // namespace hitmark
