find_package(OpenSSL REQUIRED)

sambre_library(sambre_net sambre_host Boost::headers OpenSSL::SSL)
