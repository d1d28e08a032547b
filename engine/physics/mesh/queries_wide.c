// On x86-64 the build compiles this file, and no other, for AVX2.
#include "physics/mesh/queries.h"

const mesh_queries wide_queries = {gather, cast, touches, overlaps};
