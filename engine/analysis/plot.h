// Pictures of what the tools found, as SVG text. Free it with g_free().
#pragma once

#include "analysis/measure.h"
#include "analysis/solve.h"

/// Jump arcs and all that is in reach. `stock` is drawn faintly behind them, or is NULL.
char *plot_measurements(const measurements *result, const measurements *stock);

/// The level, all that was reached, and the route or the closest approach. A 3D level is seen from above.
char *plot_route(const pronk_level *level, const solve_result *result);
