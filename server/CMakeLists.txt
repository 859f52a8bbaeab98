sambre_add_folders()
