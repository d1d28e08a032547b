// 3D levels. assimp decodes them; each format's own file first checks what assimp would trust, and keeps what it loses.
#pragma once

#include "level/mapping.h"

void obj_read(level_draft *draft, mapping *told, text_span file);

/// For both .gltf and .glb.
void gltf_read(level_draft *draft, mapping *told, text_span file);
