#include "render/light_plot.h"

#include "stage/features/environment/presets.h"

namespace hitmark {

namespace {

std::vector<const Interior*> nearestRooms(const Picture& picture, const Vec3& eye) {
    std::vector<const Interior*> rooms;
    rooms.reserve(picture.rooms.size());
    for (const Interior& room : picture.rooms) {
        rooms.push_back(&room);
    }
    std::ranges::stable_sort(rooms, {}, [&](const Interior* room) {
        return glm::distance(eye, glm::clamp(eye, room->bounds.min, room->bounds.max));
    });
    std::size_t kept = 0;
    for (std::size_t edges = 0; kept < std::min(rooms.size(), LightPlot::mostRooms); ++kept) {
        edges += rooms[kept]->corners.size();
        if (edges > LightPlot::mostEdges) {
            break;
        }
    }
    rooms.resize(kept);
    std::ranges::sort(rooms, {}, [](const Interior* room) { return std::pair(-room->surfaceArea(), room->wall); });
    return rooms;
}

double escapingLumensOf(const Beam& light) {
    return light.lumens * (light.shade ? light.shade->efficiency() : 1);
}

/// The eye takes the light that fills a room for nearly white, and sees a lamp's colour against that.
Vec3 bounceColorOf(const Beam& light) {
    return glm::mix(light.color, Vec3(glm::dot(light.color, Vec3(0.2126, 0.7152, 0.0722))), 0.3);
}

/// `bounces` is whether it lights what stands near it by way of the ground.
void plotBeam(LightPlot& plot, const Beam& light, bool bounces) {
    constexpr double bulbRadius = 0.05;
    constexpr double fromGround = 0.22;
    const double evenly = escapingLumensOf(light) / (4 * pi);
    plot.lightPlace.emplace_back(light.frame.position, bulbRadius * bulbRadius);
    plot.lightColor.emplace_back(light.color * light.candelas() / whiteLux,
                                 bounces && light.lumens > 0 ? fromGround * evenly / light.candelas() : 0);
    plot.lightAxis.emplace_back(light.frame.rotation * (light.shade ? unitY : -unitZ), 0);
    if (light.outerAngle) {
        const double scale = 1 / (std::cos(light.innerAngle()) - std::cos(*light.outerAngle));
        plot.sources.push_back(LightPlot::Source::Spot);
        plot.lightCone.emplace_back(scale, -std::cos(*light.outerAngle) * scale, 0, 0);
    } else {
        const LampShade shade = light.shade.value_or(LampShade());
        plot.sources.push_back(light.shade ? LightPlot::Source::Lamp : LightPlot::Source::Point);
        plot.lightCone.emplace_back(shade.above, shade.below, 0, 0);
    }
}

/// The sky shines in as a broad, soft spot, from a little outside so that the wall round it catches some.
void plotWindow(LightPlot& plot, const Interior::Window& window, std::size_t room, const Vec3& sky) {
    plot.lightPlace.emplace_back(window.middle - window.inward * 0.35 + unitY * 0.15, window.area);
    plot.lightColor.emplace_back(sky * window.area * 1.5, 0);
    plot.lightAxis.emplace_back(window.inward, room + 1);
    plot.lightCone.emplace_back(0.9, 0.3, 0, 0);
    plot.sources.push_back(LightPlot::Source::Window);
}

} // namespace

LightPlot LightPlot::of(const Picture& picture, const Camera& camera) {
    // As in an integrating sphere, with walls and furniture that give back this much.
    constexpr double reflectance = 0.37;
    const Environment& environment = picture.environment;
    const Vec3 skylight = srgbToLinear(environment.ambient);
    const std::vector<const Interior*> rooms = nearestRooms(picture, camera.pose.position);
    LightPlot plot;
    for (const Interior* room : rooms) {
        plot.roomSpan.emplace_back(room->bounds.min.y, room->bounds.max.y, 0, 0);
        plot.roomLight.emplace_back(skylight * (environment.atmosphere ? environment.atmosphere->indoors : Vec3(1)), 0);
        plot.edgeCounts.push_back(room->corners.size());
        for (std::size_t i = 0; i < room->corners.size(); ++i) {
            const Vec3& next = room->corners[(i + 1) % room->corners.size()];
            plot.roomEdge.emplace_back(room->corners[i].x, room->corners[i].z, next.x, next.z);
        }
    }
    std::vector<Beam> lights = picture.lights;
    plot.shadowed = lights.size() - std::ranges::stable_partition(lights, &Beam::castsShadows).size();
    for (const Beam& light : lights) {
        const auto around = std::find_if(rooms.rbegin(), rooms.rend(),
                                         [&](const Interior* room) { return room->contains(light.frame.position); });
        plotBeam(plot, light, around == rooms.rend() && environment.atmosphere);
        if (around != rooms.rend()) {
            const double lux = escapingLumensOf(light) / (*around)->surfaceArea() * reflectance / (1 - reflectance);
            plot.roomLight[static_cast<std::size_t>(rooms.rend() - around) - 1] +=
                glm::vec4(bounceColorOf(light) * lux / whiteLux, 0);
        }
    }
    // By their rooms' distance and not their own, so that none comes and goes as the camera moves about a room.
    std::vector<std::tuple<double, double, std::size_t, const Interior::Window*>> windows;
    for (std::size_t i = 0; i < rooms.size(); ++i) {
        const Vec3& eye = camera.pose.position;
        for (const Interior::Window& window : rooms[i]->windows) {
            windows.emplace_back(glm::distance(eye, glm::clamp(eye, rooms[i]->bounds.min, rooms[i]->bounds.max)),
                                 -window.area, i, &window);
        }
    }
    std::ranges::sort(windows);
    for (const auto& [distance, area, room, window] : std::span(windows).first(std::min(windows.size(), mostWindows))) {
        plotWindow(plot, *window, room, (skylight + srgbToLinear(environment.sky)) / 2.0);
    }
    return plot;
}

} // namespace hitmark
