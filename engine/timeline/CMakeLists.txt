pronk_layer(timeline USES script)
