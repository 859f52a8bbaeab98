file(GLOB protos CONFIGURE_DEPENDS *.proto)
foreach(proto IN LISTS protos)
    cmake_path(GET proto STEM name)
    set(stem ${CMAKE_CURRENT_BINARY_DIR}/${name})
    add_custom_command(
        OUTPUT ${stem}.pb.cc ${stem}.pb.h
        COMMAND protobuf::protoc -I ${PROJECT_SOURCE_DIR} --cpp_out ${PROJECT_BINARY_DIR} ${proto}
        DEPENDS ${protos})
    list(APPEND generated ${stem}.pb.cc)
endforeach()

add_library(sambre_proto STATIC ${generated})
# Generated files share the names of their statics.
set_target_properties(sambre_proto PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(sambre_proto SYSTEM PUBLIC ${PROJECT_BINARY_DIR})
target_link_libraries(sambre_proto PUBLIC protobuf::libprotobuf)
