pronk_layer(support PACKAGES glib-2.0 libxxhash sleef)
