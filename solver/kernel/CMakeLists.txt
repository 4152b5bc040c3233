cmake_minimum_required(VERSION 3.18)
project(crew_kernel LANGUAGES CXX)

option(CREW_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(_kernel NOMINSIZE LTO ${sources})

if(NOT MSVC)
  target_compile_options(_kernel PRIVATE -Wall -Wextra)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    # Counting cards is the inner loop. Every x86-64 processor since 2008 has the instruction.
    target_compile_options(_kernel PRIVATE -mpopcnt)
  endif()
endif()

if(CREW_SANITIZE)
  set(checks -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(_kernel PRIVATE ${checks} -O1 -g -D_GLIBCXX_ASSERTIONS)
  target_link_options(_kernel PRIVATE ${checks})
endif()

install(TARGETS _kernel DESTINATION crew/solver)
