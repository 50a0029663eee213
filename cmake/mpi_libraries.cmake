# What weft::mpi links. A program that links an installed one needs these too.
weft_need_package(libopenmpi-dev MPI COMPONENTS CXX)

# Debian has Zoltan under the names of Trilinos.
find_path(WEFT_zoltan_INCLUDE_DIR zoltan.h PATH_SUFFIXES trilinos)
find_library(WEFT_zoltan_LIBRARY NAMES zoltan trilinos_zoltan)
weft_need_library(libtrilinos-zoltan-dev zoltan zoltan.h)
