# What the library links. A program that links an installed static Weft needs these too.
weft_need_library(libdeflate-dev deflate libdeflate.h)
weft_need_library(libfmt-dev fmt fmt/core.h) # not by its package, whose target may be the user's own version
weft_need_library(liblz4-dev lz4 lz4.h)
weft_need_library(liblzma-dev lzma lzma.h)
weft_need_library(libmetis-dev metis metis.h)
weft_need_package(libmeshoptimizer-dev meshoptimizer)
weft_need_package(libpugixml-dev pugixml)

# Which package has it depends on the compiler.
find_package(OpenMP QUIET COMPONENTS CXX)
if(NOT OpenMP_CXX_FOUND)
  list(APPEND weft_missing "OpenMP (Debian package g++, or libomp-dev for clang)")
endif()
