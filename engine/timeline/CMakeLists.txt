pronk_layer(timeline USES script PACKAGES libzip libzstd)
