// On x86-64 the build compiles this file, and no other, for AVX2.
#include "physics/mesh/walks.h"

const mesh_walks wide_walks = {walk_sweep, walk_search};
