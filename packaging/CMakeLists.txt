# The build for Windows, whose servers usually come without PGXS.  It finds the
# sources as the Makefile does.  docs/install.md has the commands.

cmake_minimum_required(VERSION 3.20)
set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build")
project(ulid LANGUAGES C)

# PostgreSQL 19 needs C11, which MSVC does not choose by itself.
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH top)
file(READ "${top}/META.json" metadata)
string(JSON release GET "${metadata}" version)
set_property(DIRECTORY PROPERTY CMAKE_CONFIGURE_DEPENDS "${top}/META.json")

# This sets pg_includedir, pg_libdir and so on.
find_program(PG_CONFIG pg_config REQUIRED)
foreach(folder includedir includedir-server libdir pkglibdir sharedir)
  execute_process(
    COMMAND "${PG_CONFIG}" --${folder}
    OUTPUT_VARIABLE pg_${folder} OUTPUT_STRIP_TRAILING_WHITESPACE
    COMMAND_ERROR_IS_FATAL ANY)
endforeach()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${top}/src/*.c")
add_library(ulid MODULE ${sources})
set_target_properties(ulid PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden)
target_compile_definitions(ulid PRIVATE ULID_RELEASE="${release}")
target_include_directories(
  ulid PRIVATE "${top}/src" "${pg_includedir-server}" "${pg_includedir}")

if(MSVC)
  target_include_directories(
    ulid PRIVATE "${pg_includedir-server}/port/win32_msvc")
else()
  # PostgreSQL's headers rely on both options.
  target_compile_options(ulid PRIVATE -fno-strict-aliasing -fwrapv)
endif()

if(WIN32)
  target_include_directories(ulid PRIVATE "${pg_includedir-server}/port/win32")
  target_link_directories(ulid PRIVATE "${pg_libdir}")
  target_link_libraries(ulid PRIVATE postgres)
endif()

install(TARGETS ulid DESTINATION "${pg_pkglibdir}")
install(FILES "${top}/ulid.control" DESTINATION "${pg_sharedir}/extension")

# Writes the SQL files of a folder, in the order of their names, to one file.
function(join_parts folder file)
  file(GLOB parts CONFIGURE_DEPENDS "${top}/${folder}/*.sql")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -E cat ${parts}
    OUTPUT_FILE "${PROJECT_BINARY_DIR}/${file}" COMMAND_ERROR_IS_FATAL ANY)
endfunction()

# The script of release 3.0.0 is ulid--3.0.sql.
string(REGEX MATCH "^[0-9]+[.][0-9]+" version "${release}")
join_parts(src/sql/install "ulid--${version}.sql")
file(GLOB updates CONFIGURE_DEPENDS "${top}/src/sql/updates/*.sql")
install(FILES "${PROJECT_BINARY_DIR}/ulid--${version}.sql" ${updates}
        DESTINATION "${pg_sharedir}/extension")

# Every extension installs into the same folder, so the name says whose this is.
join_parts(src/migration ulid_migration.sql)
install(FILES "${PROJECT_BINARY_DIR}/ulid_migration.sql"
        DESTINATION "${pg_sharedir}/extension")
install(FILES "${top}/src/portable.sql" DESTINATION "${pg_sharedir}/extension"
        RENAME ulid_portable.sql)
