#include "physics/mesh/queries.h"

const mesh_queries narrow_queries = {gather, cast, touches, overlaps};
