#include "physics/mesh/walks.h"

const mesh_walks narrow_walks = {walk_sweep, walk_search};
