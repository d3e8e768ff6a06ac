// In the installed library, portable_maths.cpp is private, so the host program keeps its own sine and cosine. But so
// would Bullet, and the other libraries whose results reach a stage. As this library loads, it gives them ours.

#include "base/platform/imports.h"

#include <array>
#include <cmath>
#include <cstdio>

namespace hitmark {

namespace {

template <class Signature>
Replacement ours(std::string_view name, Signature* function) {
    return {name, reinterpret_cast<void*>(function)};
}

[[gnu::constructor]] void sharePortableMaths() {
    using OfOne = double(double);
    using OfTwo = double(double, double);
    constexpr std::array<std::string_view, 5> libraries{"libBullet", "libLinearMath", "libRecast", "libflite",
                                                        "libassimp"};
    const std::array replacements{
        ours<OfOne>("sin", sin),     ours<OfOne>("cos", cos),   ours<OfOne>("tan", tan),     ours<OfOne>("asin", asin),
        ours<OfOne>("acos", acos),   ours<OfOne>("atan", atan), ours<OfOne>("exp", exp),     ours<OfOne>("exp2", exp2),
        ours<OfOne>("log", log),     ours<OfOne>("log2", log2), ours<OfOne>("tanh", tanh),   ours<OfOne>("cbrt", cbrt),
        ours<OfTwo>("atan2", atan2), ours<OfTwo>("pow", pow),   ours<OfTwo>("hypot", hypot), ours("sincos", sincos),
        ours("sinf", sinf),          ours("cosf", cosf),        ours("asinf", asinf),        ours("acosf", acosf),
        ours("atan2f", atan2f),      ours("sincosf", sincosf)};
    if (!redirectImports(libraries, replacements)) {
        std::fputs("hitmark: warning: Bullet keeps the system's mathematics, so simulations may differ from the "
                   "commands'\n",
                   stderr);
    }
}

} // namespace

} // namespace hitmark
