# libFuzzer's entry points, each NAME_fuzzer.cpp. They become programs in a build configured with
#   -DCMAKE_CXX_COMPILER=clang++-19 -DSAMBRE_SANITIZE=address,undefined,fuzzer-no-link
# Any other build only compiles them, so that they do not rot.
function(sambre_fuzzer name)
    if(SAMBRE_SANITIZE MATCHES "fuzzer-no-link")
        add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
        target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
    else()
        add_library(${name}_fuzzer OBJECT ${name}_fuzzer.cpp)
    endif()
    target_link_libraries(${name}_fuzzer PRIVATE ${ARGN})
endfunction()

sambre_fuzzer(notation sambre_common)
sambre_fuzzer(module sambre_module)
sambre_fuzzer(wire sambre_host)
sambre_fuzzer(game_file sambre_host)
