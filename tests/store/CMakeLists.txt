sambre_test(store_tests sambre_store)
