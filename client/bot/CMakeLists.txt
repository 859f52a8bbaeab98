sambre_library(sambre_bot sambre_common Threads::Threads)
