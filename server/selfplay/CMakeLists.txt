sambre_library(sambre_selfplay sambre_rules sambre_bot Threads::Threads)
