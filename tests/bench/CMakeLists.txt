find_package(benchmark REQUIRED)

add_executable(rules_bench rules_bench.cpp)
target_link_libraries(rules_bench PRIVATE sambre_rules sambre_module sambre_bot benchmark::benchmark)
target_compile_definitions(rules_bench PRIVATE SAMBRE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
