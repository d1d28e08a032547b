pronk_layer(physics USES level)
