pronk_layer(script USES world input PACKAGES jansson)
