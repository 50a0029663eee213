# Enables the CUDA language where a compiler is installed, and says so in WEFT_HAS_CUDA.
set(WEFT_HAS_CUDA OFF)
if(WEFT_CUDA)
  find_program(CMAKE_CUDA_COMPILER nvcc HINTS ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
endif()
if(NOT WEFT_CUDA OR NOT CMAKE_CUDA_COMPILER)
  message(STATUS "Weft: building without CUDA")
  return()
endif()

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  # Machine code for Hopper; the driver compiles the PTX for every other GPU from Turing on.
  set(CMAKE_CUDA_ARCHITECTURES 75-virtual 90-real)
endif()
enable_language(CUDA)
find_package(CUDAToolkit 12 REQUIRED) # CUB and Thrust are those on nvcc's own include path
set(WEFT_CUDA_TOOLKIT ${CUDAToolkit_LIBRARY_ROOT} CACHE INTERNAL "For scripts/tidy.py")
set(CMAKE_CUDA_RUNTIME_LIBRARY Static) # so that programs start on machines with no driver
set(WEFT_HAS_CUDA ON)
