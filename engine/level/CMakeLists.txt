pronk_layer(level USES support lua PACKAGES assimp expat jansson libzstd stb zlib)
