pronk_layer(input USES support)
