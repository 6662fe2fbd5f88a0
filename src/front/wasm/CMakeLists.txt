# The service as one WebAssembly module. scripts/site builds this folder as a project of its own, with Emscripten.
cmake_minimum_required(VERSION 3.25)
project(LaskerWasm LANGUAGES C CXX)

set(LIBRARY_SOURCES "" CACHE PATH "Holds the sources of fmt, zstd and uchardet, each in a folder of that name")
cmake_path(SET src NORMALIZE ${PROJECT_SOURCE_DIR}/../..)
cmake_path(SET root NORMALIZE ${src}/..)
file(STRINGS ${root}/CMakeLists.txt project_line REGEX "^project\\(")
string(REGEX MATCH "[0-9]+\\.[0-9.]+" version "${project_line}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${root}/CMakeLists.txt)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# One module serves every host: where a page may not share memory, it only cannot start a thread.
set(features -pthread -fwasm-exceptions -msimd128)
add_compile_options(${features} -DNDEBUG -ffile-prefix-map=${root}=)

# These headers are the same for every CPU. The rest of /usr/include is not, and must stay out of sight.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
foreach(header hwy nlohmann tbconfig.h tbprobe.h xxhash.h)
  file(CREATE_LINK /usr/include/${header} ${PROJECT_BINARY_DIR}/include/${header} SYMBOLIC)
endforeach()
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include
  ${LIBRARY_SOURCES}/fmt/include ${LIBRARY_SOURCES}/zstd/lib ${LIBRARY_SOURCES}/uchardet/src)

file(GLOB zstd ${LIBRARY_SOURCES}/zstd/lib/common/*.c ${LIBRARY_SOURCES}/zstd/lib/*compress/*.c)
file(GLOB uchardet ${LIBRARY_SOURCES}/uchardet/src/*.cpp ${LIBRARY_SOURCES}/uchardet/src/LangModels/*.cpp)
file(CONFIGURE OUTPUT xxhash.c CONTENT "#define XXH_STATIC_LINKING_ONLY\n#define XXH_IMPLEMENTATION\n#include <xxhash.h>\n")
add_library(libraries STATIC ${zstd} ${uchardet} ${PROJECT_BINARY_DIR}/xxhash.c no_syzygy.c)
target_compile_options(libraries PRIVATE -Os -w)

include_directories(${src} ${PROJECT_BINARY_DIR})
# Clang 21 rejects fmt 9's own format strings as constants. The native build has checked ours.
add_compile_definitions(LASKER_VERSION="${version}" FMT_CONSTEVAL=)
# For std::jthread.
add_compile_options(-fexperimental-library)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -Wno-deprecated -Wno-atomic-alignment)

# The standard headers are parsed once for the code that is to be small, and once for that which is to be fast.
foreach(aim s 2)
  file(CONFIGURE OUTPUT standard_headers.cpp CONTENT "")
  add_library(standard_headers_${aim} OBJECT ${PROJECT_BINARY_DIR}/standard_headers.cpp)
  target_compile_options(standard_headers_${aim} PRIVATE -O${aim})
  target_precompile_headers(standard_headers_${aim} PRIVATE <algorithm> <array> <atomic> <charconv> <chrono> <cmath>
    <deque> <filesystem> <functional> <map> <memory> <mutex> <numeric> <optional> <ranges> <set> <span> <string>
    <thread> <unordered_map> <variant> <vector> <fmt/core.h>)
endforeach()

function(optimise target level)
  target_compile_options(${target} PRIVATE ${level})
  if(level MATCHES "[sz]")
    target_precompile_headers(${target} REUSE_FROM standard_headers_s)
  else()
    target_precompile_headers(${target} REUSE_FROM standard_headers_2)
  endif()
endfunction()

add_executable(module wasm_main.cpp ${LIBRARY_SOURCES}/fmt/src/format.cc)
optimise(module -Os)

# What the program embeds is fetched by the page, from data/ here. No route is led by the costs of proofs.
set(never_asked_for laska_attack_network laska_defence_network)
function(serve_data_of layer)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${src}/${layer}/CMakeLists.txt)
  file(STRINGS ${src}/${layer}/CMakeLists.txt embedded REGEX "^lasker_embed")
  foreach(line IN LISTS embedded)
    string(REGEX MATCH " ([a-z_]+) .*/data/(.*)\\)" matched "${line}")
    if(NOT CMAKE_MATCH_1 IN_LIST never_asked_for)
      file(CREATE_LINK ${root}/data/${CMAKE_MATCH_2} ${PROJECT_BINARY_DIR}/data/${CMAKE_MATCH_2} SYMBOLIC)
    endif()
    file(CONFIGURE OUTPUT embedded/${CMAKE_MATCH_1}.hpp @ONLY CONTENT [[
#pragma once
#include "front/wasm/data_file.hpp"
namespace lasker::embedded {
inline std::string_view @CMAKE_MATCH_1@() { return wasm::data_file("@CMAKE_MATCH_2@"); }
}
]])
  endforeach()
endfunction()
file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/data)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/data)

# layer(NAME OPTIMISATION [WITHOUT|ONLY PATTERN]): a folder of src/ as one unit. The linker drops what no route calls;
# the pattern leaves out files that are not worth compiling for that, or that need a library which is not here.
function(layer name optimisation)
  cmake_parse_arguments(layer "" "WITHOUT;ONLY" "" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${src}/${name}/*.cpp)
  if(layer_WITHOUT)
    list(FILTER sources EXCLUDE REGEX "/${name}/(${layer_WITHOUT})(\\.cpp$|/.*\\.cpp$)")
  elseif(layer_ONLY)
    list(FILTER sources INCLUDE REGEX "/${name}/(${layer_ONLY})\\.cpp$")
  endif()
  set(kernels ${sources})
  list(FILTER kernels INCLUDE REGEX "kernels\\.cpp$")
  set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  add_library(${name} STATIC ${sources})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  optimise(${name} ${optimisation})
  target_link_libraries(module PRIVATE ${name})
  serve_data_of(${name})
endfunction()

layer(base -Os WITHOUT "os/(addresses|keyboard|loaded_module|socket|thread_limits)")
layer(jobs -Os)
layer(games -O2)
layer(game_files -Os)
layer(exact -Os)
layer(network -O3)
layer(tables -O2)
layer(search -O3)
layer(match -Os ONLY "channel")
layer(generate -O2)
layer(solve -Os WITHOUT "campaign|compact")
layer(laska_records -Os WITHOUT "hunt|proof|hunt_target|best_lines")
layer(retro -O2)
layer(book -Os WITHOUT "builder|proving")
layer(engine -Os WITHOUT "book_building")
layer(mining -Os WITHOUT "summary")
layer(studies -O2)
layer(coach -Os)
layer(json -Oz WITHOUT "campaign|counts|explorer|learning|match|shard_file|solution")
layer(service -Oz WITHOUT "explorer_routes")

target_link_libraries(module PRIVATE libraries)
set_target_properties(module PROPERTIES OUTPUT_NAME engine LINK_DEPENDS ${PROJECT_SOURCE_DIR}/host.js)
# A higher level would run Binaryen's optimiser, which takes minutes.
target_link_options(module PRIVATE ${features} -O1 --no-entry -Wl,--wrap=clock_gettime
  --js-library=${PROJECT_SOURCE_DIR}/host.js
  -sEXPORT_ES6 -sENVIRONMENT=worker -sAUTO_NATIVE_LIBRARIES=0 -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=_lasker_open,_lasker_answer,_free -sEXPORTED_RUNTIME_METHODS=FS,HEAPU8,stringToNewUTF8
  -sINITIAL_MEMORY=32MB -sMAXIMUM_MEMORY=1GB -sALLOW_MEMORY_GROWTH -Wno-pthreads-mem-growth -sSTACK_SIZE=8MB
  -sPTHREAD_POOL_SIZE=Module.spareThreads -sPTHREAD_POOL_SIZE_STRICT=2)
