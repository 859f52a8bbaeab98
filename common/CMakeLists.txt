sambre_library(sambre_common sambre_proto Boost::headers fmt::fmt PkgConfig::sodium
    PkgConfig::utf8proc)
target_include_directories(sambre_common PUBLIC ${PROJECT_SOURCE_DIR})
