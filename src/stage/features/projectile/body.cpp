#include "stage/features/projectile/body.h"

#include "builtin/battle_models.h"
#include "builtin/builtin_models.h"
#include "stage/compiler/thing_compiler.h"
#include "stage/features/projectile/schema.h"

namespace hitmark {

namespace {

// In kg/m³.
constexpr double stoneDensity = 2500;
constexpr double woodDensity = 600;
constexpr double tridentDensity = 300;

double longestOf(const Vec3& sides) {
    return std::max({sides.x, sides.y, sides.z, 1e-9});
}

/// `own` is the model that the element names, if any, and `bounds` is the box round whichever model it has.
void sizeAsSphere(ProjectileBody& body, const Element& element, const Asset* own, const Volume& bounds) {
    const double modelRadius = own ? longestOf(bounds.half) : 0.5;
    const double radius = element.get(prop::sphereRadius).value_or(own ? modelRadius : 0.25);
    const bool isImported = own && std::ranges::count(builtinModelNames(), own->id) == 0;
    body.scale = Vec3(radius / modelRadius);
    body.volumes = {Volume::sphere(isImported ? bounds.center * body.scale : Vec3(0), radius)};
}

void sizeAsBox(ProjectileBody& body, const Element& element, const Asset* own, const Volume& bounds) {
    const Vec3 size = element.get(prop::boxSize).value_or(own ? 2.0 * bounds.half : Vec3(0.1, 0.1, 1));
    const Vec3 half = glm::max(size / 2.0, 1e-3);
    // Only the plain box may be stretched.
    body.scale = own && own->id != "box" ? Vec3(longestOf(half) / longestOf(bounds.half)) : 2.0 * half;
    body.volumes = {Volume::box(bounds.center * body.scale, 2.0 * half)};
}

ProjectileBody buildProjectileBody(Graph& graph, const Uid& projectile) {
    ThingCompiler thing(graph, {projectile});
    const Element& element = thing.element();
    const bool isImpliedBox = element.has(prop::boxSize) && !element.has(prop::missileShape);
    const std::string shape = isImpliedBox ? "box" : element.value(prop::missileShape);
    const AssetPtr own = thing.assetNamed(element.value(prop::missileModel), element);
    const AssetPtr asset = own ? own : thing.assetNamed(shape, element);

    ProjectileBody body{.likeness = {asset, asset ? asset->model : builtinModel(shape)}};
    const Volume bounds = required(proxiesOf(graph, body.likeness.model)).physique.whole.box;
    double density = woodDensity;
    if (shape == "trident") {
        body.volumes = tridentVolumes();
        density = tridentDensity;
    } else if (shape == "sphere") {
        sizeAsSphere(body, element, own.get(), bounds);
        density = stoneDensity;
    } else {
        sizeAsBox(body, element, own.get(), bounds);
    }
    double cubicMetres = 0;
    for (const Volume& volume : body.volumes) {
        cubicMetres += volume.cubicMetres();
    }
    body.mass = element.get(prop::mass).value_or(density * cubicMetres);
    body.sticks = element.get(prop::sticks).value_or(shape == "trident");
    return body;
}

} // namespace

const ProjectileBody& projectileBodyOf(Graph& graph, Uid projectile) {
    return graph.get<buildProjectileBody>(projectile);
}

} // namespace hitmark
