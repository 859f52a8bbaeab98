sambre_test(e2e_tests sambre_connection)
target_sources(e2e_tests PRIVATE programs.cpp peers.cpp)
add_dependencies(e2e_tests sambre sambre-server)
