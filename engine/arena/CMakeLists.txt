pronk_layer(arena USES support)
