find_package(Threads REQUIRED)
pronk_layer(host USES timeline)
target_link_libraries(pronk_host PUBLIC Threads::Threads)
