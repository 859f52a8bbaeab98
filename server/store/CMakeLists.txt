find_package(SQLite3 REQUIRED)
find_package(ZLIB REQUIRED)

set(stem ${CMAKE_CURRENT_BINARY_DIR}/record)
file(GLOB imports ${PROJECT_SOURCE_DIR}/proto/*.proto)
add_custom_command(
    OUTPUT ${stem}.pb.cc ${stem}.pb.h
    COMMAND protobuf::protoc -I ${PROJECT_SOURCE_DIR} --cpp_out ${PROJECT_BINARY_DIR}
        ${CMAKE_CURRENT_SOURCE_DIR}/record.proto
    DEPENDS record.proto ${imports})
add_library(sambre_record STATIC ${stem}.pb.cc)
set_target_properties(sambre_record PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(sambre_record PUBLIC sambre_proto)

sambre_library(sambre_store sambre_common sambre_record SQLite::SQLite3 ZLIB::ZLIB Threads::Threads)
