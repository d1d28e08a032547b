#include "support/exact.h"

#include <math.h>
#include <sleef.h>

// SLEEF's `purec` functions use neither fused multiply-add nor a choice by processor.
double exact_sin(double radians) { return Sleef_sind1_u10purec(radians); }
double exact_cos(double radians) { return Sleef_cosd1_u10purec(radians); }
double exact_tan(double radians) { return Sleef_tand1_u10purec(radians); }
double exact_asin(double value) { return Sleef_asind1_u10purec(value); }
double exact_acos(double value) { return Sleef_acosd1_u10purec(value); }
double exact_atan2(double y, double x) { return Sleef_atan2d1_u10purec(y, x); }
double exact_exp(double value) { return Sleef_expd1_u10purec(value); }
double exact_log(double value) { return Sleef_logd1_u10purec(value); }
double exact_log2(double value) { return Sleef_log2d1_u10purec(value); }
double exact_log10(double value) { return Sleef_log10d1_u10purec(value); }
double exact_pow(double base, double exponent) { return Sleef_powd1_u10purec(base, exponent); }

// Adding zero turns -0 into 0.
double exact_sin_degrees(double degrees) { return Sleef_sinpid1_u05purec(fmod(degrees, 360) / 180) + 0.0; }
double exact_cos_degrees(double degrees) { return Sleef_cospid1_u05purec(fmod(degrees, 360) / 180) + 0.0; }
