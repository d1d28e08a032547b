pronk_layer(world USES arena physics)
