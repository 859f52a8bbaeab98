sambre_test(host_tests sambre_host)
