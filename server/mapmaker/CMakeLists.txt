sambre_library(sambre_mapmaker sambre_module)
add_executable(sambre-mapmaker EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(sambre-mapmaker PRIVATE sambre_mapmaker)
