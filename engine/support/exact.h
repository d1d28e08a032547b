// Functions that give the same bits on every processor. The C library picks its own by CPU, so anything that feeds
// the simulation uses these. sqrt, floor and fmod are exact everywhere.
#pragma once

double exact_sin(double radians);
double exact_cos(double radians);
double exact_tan(double radians);
double exact_asin(double value);
double exact_acos(double value);
double exact_atan2(double y, double x);
double exact_exp(double value);
double exact_log(double value);
double exact_log2(double value);
double exact_log10(double value);
double exact_pow(double base, double exponent);

/// Quarter turns give exactly 0 and 1.
double exact_sin_degrees(double degrees);
double exact_cos_degrees(double degrees);
