pronk_layer(level USES support)
