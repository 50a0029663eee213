# CMake knows C++20 for CUDA from 3.25.2 on, and Debian 12 has 3.25.1. A target's CUDA files take the standard
# of its C++ files, so any target that links Weft may need this; hence the cache, which all folders see.
if(CMAKE_VERSION VERSION_LESS 3.25.2)
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20 CACHE INTERNAL "")
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20 CACHE INTERNAL "")
endif()
