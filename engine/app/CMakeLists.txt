pronk_layer(app USES host PACKAGES sdl2 SDL2_image SDL2_ttf SDL2_mixer epoxy cglm jansson)

find_file(PRONK_FONT DejaVuSansMono.ttf REQUIRED DOC "The overlay's font, which must be monospaced"
          PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu truetype dejavu dejavu-sans-mono-fonts TTF)
target_compile_definitions(pronk_app PRIVATE PRONK_FONT="${PRONK_FONT}")

# SDL.h would bring in every x86 intrinsic, which doubles the time to compile and lint a file.
target_compile_definitions(pronk_app PUBLIC SDL_DISABLE_IMMINTRIN_H)
