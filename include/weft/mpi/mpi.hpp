#pragma once

// Weft for a mesh that is spread over MPI ranks. Link weft::mpi, and weft::mpi_cuda for the GPU.

#include <weft/mpi/accumulate.hpp>
#include <weft/mpi/exchange.hpp>
#include <weft/mpi/migration.hpp>
#include <weft/mpi/normals.hpp>
#include <weft/mpi/piece.hpp>
#include <weft/weft.hpp>
