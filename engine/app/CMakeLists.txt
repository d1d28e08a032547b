pronk_layer(app USES host PACKAGES sdl2 SDL2_image SDL2_ttf SDL2_mixer epoxy cglm jansson)

find_file(PRONK_FONT DejaVuSansMono.ttf REQUIRED DOC "The overlay's font, which must be monospaced"
          PATHS /usr/share/fonts /usr/local/share/fonts
          PATH_SUFFIXES truetype/dejavu truetype dejavu dejavu-sans-mono-fonts TTF)
target_compile_definitions(pronk_app PRIVATE PRONK_FONT="${PRONK_FONT}")

# gl/shaders/NAME.glsl becomes the bytes of NAME.glsl.inc, for an array's initialiser.
file(GLOB shaders CONFIGURE_DEPENDS gl/shaders/*.glsl)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shaders})
foreach(shader ${shaders})
  get_filename_component(name ${shader} NAME)
  file(READ ${shader} bytes HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${bytes})
  file(CONFIGURE OUTPUT shaders/${name}.inc CONTENT "${bytes}0\n")
endforeach()
target_include_directories(pronk_app PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/shaders)

# SDL.h would bring in every x86 intrinsic, which doubles the time to compile and lint a file.
target_compile_definitions(pronk_app PUBLIC SDL_DISABLE_IMMINTRIN_H)
