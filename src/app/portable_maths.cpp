// The C library picks its sine, cosine and the rest by processor, and their last bits differ with fused multiply-add.
// In a battle that grows to metres. These take their place in the whole program, Bullet included, with SLEEF's
// versions that give the same bits everywhere. library_maths.cpp lists them too.

#include <sleef.h>

extern "C" {

double sin(double x) {
    return Sleef_cinz_sind1_u35purec(x);
}
double cos(double x) {
    return Sleef_cinz_cosd1_u35purec(x);
}
double tan(double x) {
    return Sleef_cinz_tand1_u35purec(x);
}
double asin(double x) {
    return Sleef_cinz_asind1_u35purec(x);
}
double acos(double x) {
    return Sleef_cinz_acosd1_u35purec(x);
}
double atan(double x) {
    return Sleef_cinz_atand1_u35purec(x);
}
double exp(double x) {
    return Sleef_cinz_expd1_u10purec(x);
}
double exp2(double x) {
    return Sleef_cinz_exp2d1_u10purec(x);
}
double log(double x) {
    return Sleef_cinz_logd1_u10purec(x);
}
double log2(double x) {
    return Sleef_cinz_log2d1_u10purec(x);
}
double tanh(double x) {
    return Sleef_cinz_tanhd1_u10purec(x);
}
double cbrt(double x) {
    return Sleef_cinz_cbrtd1_u10purec(x);
}
double atan2(double y, double x) {
    return Sleef_cinz_atan2d1_u35purec(y, x);
}
double pow(double x, double y) {
    return Sleef_cinz_powd1_u10purec(x, y);
}
double hypot(double x, double y) {
    return Sleef_cinz_hypotd1_u05purec(x, y);
}

// The compiler calls this for a sine and a cosine of one angle.
void sincos(double x, double* sine, double* cosine) {
    const auto both = Sleef_cinz_sincosd1_u35purec(x);
    *sine = both.x;
    *cosine = both.y;
}

float sinf(float x) {
    return static_cast<float>(sin(double{x}));
}
float cosf(float x) {
    return static_cast<float>(cos(double{x}));
}
float asinf(float x) {
    return static_cast<float>(asin(double{x}));
}
float acosf(float x) {
    return static_cast<float>(acos(double{x}));
}
float atan2f(float y, float x) {
    return static_cast<float>(atan2(double{y}, double{x}));
}

void sincosf(float x, float* sine, float* cosine) {
    *sine = sinf(x);
    *cosine = cosf(x);
}
}
