# Under pip this builds the Python module. By itself it builds the library and its test:
#   cmake -S solver/kernel -B build/kernel && cmake --build build/kernel
#   ctest --test-dir build/kernel --no-tests=error
cmake_minimum_required(VERSION 3.18)
project(crew_kernel LANGUAGES NONE)

option(CREW_SANITIZE "Build with assertions and the address and undefined-behaviour sanitizers" OFF)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()

# crew works without the kernel, so missing tools are no error. Once they are found, any error is.
macro(go_without reason)
  message(WARNING "The search kernel is not built: ${reason}.")
  return()
endmacro()

include(CheckLanguage)
check_language(CXX)
if(NOT CMAKE_CXX_COMPILER)
  unset(CMAKE_CXX_COMPILER CACHE)  # look again next time
  go_without("there is no C++ compiler")
endif()
enable_language(CXX)

if(cxx_std_20 IN_LIST CMAKE_CXX_COMPILE_FEATURES)
  set(CMAKE_CXX_STANDARD 20)
  set(CMAKE_CXX_EXTENSIONS OFF)
  include(CheckCXXSourceCompiles)
  check_cxx_source_compiles("
    #include <algorithm>
    #include <bit>
    #include <span>
    int main() {
      unsigned words[]{2, 1};
      std::ranges::stable_sort(std::span(words));
      return std::has_single_bit(words[0]);
    }" CREW_HAS_CXX20)
endif()
if(NOT CREW_HAS_CXX20)
  unset(CREW_HAS_CXX20 CACHE)
  go_without("the compiler or its library lacks C++20")
endif()

if(SKBUILD)
  find_package(Python 3.11 COMPONENTS Interpreter Development.Module)
  if(NOT Python_FOUND)
    go_without("Python's headers are missing")
  endif()
  find_package(nanobind CONFIG REQUIRED)
endif()

file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
list(FILTER sources EXCLUDE REGEX "/(tools/[a-z]+|python|wasm)\\.cpp$")
add_library(crew_kernel STATIC ${sources})
# Most of a file's time goes on the headers, so each folder is compiled as one.
set_target_properties(crew_kernel PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  get_filename_component(folder ${source} DIRECTORY)
  get_filename_component(folder ${folder} NAME)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
endforeach()
target_include_directories(crew_kernel PUBLIC include .)
target_compile_features(crew_kernel PUBLIC cxx_std_20)
set_target_properties(crew_kernel PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

# A switch that misses a kind of objective is an error.
if(MSVC)
  target_compile_options(crew_kernel PRIVATE /we4062)
else()
  target_compile_options(crew_kernel PRIVATE -Wall -Wextra -Werror=switch)
  # Counting cards is the inner loop. Every x86-64 processor since 2008 has the instruction.
  # The compiler is asked, since it may be building for another processor than this one.
  check_cxx_source_compiles("
    #ifndef __x86_64__
    #error
    #endif
    int main() {}" CREW_X86_64)
  if(CREW_X86_64)
    target_compile_options(crew_kernel PUBLIC -mpopcnt)
  endif()
endif()

if(SKBUILD)
  # With a domain of its own, its settings do not reach other nanobind modules.
  nanobind_add_module(_kernel NOMINSIZE NB_DOMAIN crew bindings/python.cpp)
  find_package(Threads)
  target_link_libraries(_kernel PRIVATE $<TARGET_NAME_IF_EXISTS:Threads::Threads>)
  install(TARGETS _kernel DESTINATION crew/solver)
  set(user _kernel)
else()
  # Python gets a MemoryError from an exception. Nothing else needs one, and WebAssembly has none.
  if(NOT MSVC)
    target_compile_options(crew_kernel PRIVATE -fno-exceptions -fno-rtti)
  endif()
  add_executable(selftest tools/selftest.cpp)
  add_executable(train tools/train.cpp)
  target_link_libraries(train PRIVATE crew_kernel)
  enable_testing()
  add_test(NAME selftest COMMAND selftest)
  set(user selftest)
endif()
target_link_libraries(${user} PRIVATE crew_kernel)

if(CREW_SANITIZE)
  set(checks -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(crew_kernel PUBLIC ${checks} -O1 -g1 -UNDEBUG -D_GLIBCXX_ASSERTIONS)
  target_link_options(crew_kernel PUBLIC ${checks})
else()
  # The inner loop spans several files.
  include(CheckIPOSupported)
  check_ipo_supported(RESULT lto)
  set_target_properties(crew_kernel ${user} PROPERTIES INTERPROCEDURAL_OPTIMIZATION_RELEASE ${lto})
endif()
