sambre_test(net_tests sambre_connection sambre_net)
add_dependencies(net_tests sambre-server)
