pronk_layer(analysis USES host)
