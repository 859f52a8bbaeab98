find_package(GTest REQUIRED)

# A folder's test program: every *_test.cpp in and below it, and the libraries that it tests.
function(sambre_test name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
    target_compile_definitions(${name} PRIVATE SAMBRE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
        SAMBRE_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
    # Optimising the tests themselves costs more time than it saves.
    target_compile_options(${name} PRIVATE -O0)
    sambre_precompile(${name} <gmock/gmock.h>)
    add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()

sambre_add_folders()
