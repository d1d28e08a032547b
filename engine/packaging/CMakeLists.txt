include(CMakePackageConfigHelpers)

# The program looks for its data at ../share/pronk, so these two places are fixed.
install(TARGETS pronk pronk-window DESTINATION bin)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/scripts ${PROJECT_SOURCE_DIR}/levels DESTINATION share/pronk)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/engine/examples DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME pronk)

add_custom_command(OUTPUT pronk.1 DEPENDS pronk pronk.1.in ManPage.cmake
  COMMAND ${CMAKE_COMMAND} -Dprogram=$<TARGET_FILE:pronk> -Dversion=${PROJECT_VERSION}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/ManPage.cmake)
if(NOT PRONK_SANITIZE)
  set(by_default ALL)
endif()
add_custom_target(installed_files ${by_default} DEPENDS pronk.1 pronk_shared)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pronk.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

install(TARGETS pronk_shared EXPORT pronk INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ../include/pronk.h TYPE INCLUDE)
install(EXPORT pronk NAMESPACE pronk:: FILE pronk-config.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/pronk)
write_basic_package_version_file(pronk-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pronk-config-version.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/pronk)

# pronk.pc finds everything from where it lies itself, so an installed tree may be moved.
file(RELATIVE_PATH include_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(pronk.pc.in pronk.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/pronk.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES TRUE)
set(CPACK_PACKAGE_VENDOR Pronk)
set(CPACK_PACKAGE_CONTACT "The Pronk project")
set(CPACK_PACKAGE_DESCRIPTION "Play a platformer, edit its Lua, and move differently on the next frame.
Includes the stock moveset, example mods, levels, and libpronk for other games.")
set(CPACK_PACKAGE_FILE_NAME pronk-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS TRUE)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS TRUE)
# These are opened at run time, so they cannot be read off the program.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libegl1, libgl1, libgl1-mesa-dri, fonts-dejavu-core")
include(CPack)
