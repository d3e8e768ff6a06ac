#include "geometry/collision.h"

#include "base/contract.h"
#include <algorithm>

namespace hitmark {
namespace {

/// Rounding must not part two things that were placed to touch.
constexpr double touchSlack = 1e-12;

/// The nearest approach of a sphere to any volume. A negative depth is the gap between them.
Contact approach(const Volume& sphere, const Volume& other) {
    const Vec3 offset = other.center - sphere.center;
    if (other.isSphere()) {
        const Vec3 normal = unitOr(offset, unitY);
        return {0, other.center - normal * other.half.x, normal, sphere.half.x + other.half.x - glm::length(offset)};
    }
    const Vec3 local = glm::conjugate(other.rotation) * -offset;
    const Vec3 nearest = glm::clamp(local, -other.half, other.half);
    if (const double distance = glm::distance(nearest, local); distance > touchSlack) {
        return {0, other.center + other.rotation * nearest, other.rotation * (nearest - local) / distance,
                sphere.half.x - distance};
    }
    const Vec3 room = other.half - glm::abs(local);
    const int axis = std::ranges::min({0, 1, 2}, {}, [&](int each) { return room[each]; });
    const Vec3 inward = other.rotation * Mat3(1)[axis] * (local[axis] < 0 ? 1.0 : -1.0);
    return {0, sphere.center - inward * room[axis], inward, sphere.half.x + room[axis]};
}

/// The gap is convex in time, so Newton's steps from the left never pass its first zero.
std::optional<Contact> sweepSphere(const Volume& sphere, const Vec3& velocity, const Volume& other, double duration) {
    double time = 0;
    for (int step = 0; step < 100 && time <= duration; ++step) {
        Contact contact = approach(sphere.movedBy(velocity * time), other);
        if (contact.depth >= -touchSlack * (1 + glm::length(sphere.center) + glm::length(velocity) * time)) {
            contact.time = time;
            contact.depth = std::max(contact.depth, 0.0);
            return contact;
        }
        const double closing = glm::dot(velocity, contact.normal);
        if (closing <= 0) {
            break;
        }
        time -= contact.depth / closing;
    }
    return std::nullopt;
}

/// The mean of the corners of what two boxes share, each of which is on an edge of one of them.
Vec3 sharedPoint(const Volume& first, const Volume& second) {
    Vec3 sum(0);
    double count = 0;
    for (const auto& [edges, solid] : {std::pair(&first, &second), {&second, &first}}) {
        const std::array<Vec3, 8> corners = edges->corners();
        const Quat toSolid = glm::conjugate(solid->rotation);
        for (std::size_t corner = 0; corner < corners.size(); ++corner) {
            for (const std::size_t bit : {1U, 2U, 4U}) {
                if ((corner & bit) != 0) {
                    continue;
                }
                const Vec3 step = corners[corner | bit] - corners[corner];
                const auto inside =
                    clipToBox(toSolid * (corners[corner] - solid->center), toSolid * step, solid->half + 1e-8);
                if (inside) {
                    sum += corners[corner] + step * ((inside->first + inside->second) / 2);
                    ++count;
                }
            }
        }
    }
    return count > 0 ? sum / count : (first.center + second.center) / 2.0;
}

/// Of 15: the three face normals of each box, and then the cross product of each edge of one with each of the other.
Vec3 separatingAxis(const Mat3& own, const Mat3& other, int index) {
    if (index < 3) {
        return own[index];
    }
    if (index < 6) {
        return other[index - 3];
    }
    return glm::cross(own[index / 3 - 2], other[index % 3]);
}

/// Boxes meet while their shadows overlap on all 15 axes, so first when the last of those overlaps begins.
std::optional<Contact> sweepBoxes(const Volume& first, const Vec3& velocity, const Volume& second, double duration) {
    const Mat3 own = glm::mat3_cast(first.rotation);
    const Mat3 other = glm::mat3_cast(second.rotation);
    Contact contact{.depth = infinity};
    double parting = duration;
    for (int i = 0; i < 15; ++i) {
        Vec3 axis = separatingAxis(own, other, i);
        // Parallel edges give no axis of their own.
        if (glm::dot(axis, axis) < 1e-14) {
            continue;
        }
        axis = glm::normalize(glm::dot(axis, second.center - first.center) < 0 ? -axis : axis);
        const double apart = glm::dot(axis, second.center - first.center);
        const double reach = glm::dot(glm::abs(axis * own), first.half) + glm::dot(glm::abs(axis * other), second.half);
        const double closing = glm::dot(axis, velocity);
        if (apart > reach + touchSlack) {
            if (closing <= 0) {
                return std::nullopt;
            }
            if (const double time = (apart - reach) / closing; time > contact.time) {
                contact = {time, {}, axis, 0};
            }
        } else if (contact.time == 0 && reach - apart < contact.depth) {
            contact = {0, {}, axis, std::max(reach - apart, 0.0)};
        }
        if (closing != 0) {
            parting = std::min(parting, (apart + std::copysign(reach + touchSlack, closing)) / closing);
        }
        if (contact.time > parting) {
            return std::nullopt;
        }
    }
    contact.point = sharedPoint(first.movedBy(velocity * contact.time), second);
    return contact;
}

} // namespace

std::optional<Contact> intersect(const Volume& first, const Volume& second) {
    return sweep(first, Vec3(0), second, Vec3(0), 0);
}

std::optional<Contact> sweep(const Volume& first, const Vec3& firstVelocity, const Volume& second,
                             const Vec3& secondVelocity, double duration) {
    if (!first.isSphere() && second.isSphere()) {
        const Volume& sphere = second;
        const Volume& box = first;
        std::optional<Contact> contact = sweep(sphere, secondVelocity, box, firstVelocity, duration);
        if (contact) {
            contact->normal = -contact->normal;
        }
        return contact;
    }
    const Vec3 relative = firstVelocity - secondVelocity;
    std::optional<Contact> contact = (first.isSphere() ? sweepSphere : sweepBoxes)(first, relative, second, duration);
    if (contact) {
        contact->point += secondVelocity * contact->time;
    }
    return contact;
}

std::vector<std::pair<std::size_t, std::size_t>> overlappingPairs(std::span<const Bounds> boxes,
                                                                  const std::vector<bool>& idle, std::size_t most) {
    HITMARK_ASSERT(idle.empty() || idle.size() >= boxes.size());
    std::vector<std::size_t> order;
    Bounds centers;
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        if (!boxes[i].empty()) {
            order.push_back(i);
            centers.add(boxes[i].center());
        }
    }
    // Sweep and prune, along whichever way the boxes are most spread out.
    const int axis = centers.size().x >= centers.size().z ? 0 : 2;
    std::ranges::sort(order, {}, [&](std::size_t i) { return boxes[i].min[axis]; });
    std::vector<std::pair<std::size_t, std::size_t>> pairs;
    const auto isIdle = [&](std::size_t i) { return !idle.empty() && idle[i]; };
    std::vector<std::size_t> active = order;
    std::erase_if(active, isIdle);
    auto nextActive = active.begin();
    for (auto one = order.begin(); one != order.end() && pairs.size() < most; ++one) {
        // An idle box is tried only against the active ones after it.
        auto other = nextActive;
        auto end = active.end();
        if (!isIdle(*one)) {
            ++nextActive;
            other = one + 1;
            end = order.end();
        }
        for (; other != end && boxes[*other].min[axis] <= boxes[*one].max[axis]; ++other) {
            if (boxes[*one].meets(boxes[*other])) {
                pairs.emplace_back(std::minmax(*one, *other));
            }
        }
    }
    std::ranges::sort(pairs);
    return pairs;
}

} // namespace hitmark
