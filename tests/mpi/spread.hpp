#pragma once

// Every rank of a test knows the whole mesh, and so what its own part and its results should be. Tests use
// CHECK, and not REQUIRE, so that a rank which fails stays in step with the others.

#include <cstdint>
#include <vector>
#include <weft/mpi/mpi.hpp>

/// Starts MPI at the first call. The ranks are those of MPI_COMM_WORLD in reverse.
MPI_Comm test_comm();
int own_rank();
int rank_count();
inline bool is_last_rank() { return own_rank() == rank_count() - 1; }

enum class Deal {
  slabs,
  scattered,    ///< Most vertices are on most ranks.
  first_empty,  ///< Slabs, on all ranks but the first.
  all_on_last,
};

/// Spread over all 64 bits.
inline weft::mpi::GlobalId id_of(weft::Index vertex) { return vertex * 0x9E3779B97F4A7C15; }

struct Spread {
  Spread(weft::MeshData mesh, Deal deal);

  /// This rank's items of a field on the whole mesh.
  template <class T>
  static std::vector<T> pick(const std::vector<weft::Index>& items, const std::vector<T>& all,
                             int width = 1) {
    std::vector<T> own;
    for (const weft::Index item : items)
      own.insert(own.end(), &all[item * width], &all[item * width] + width);
    return own;
  }

  /// Collective: whether each shared vertex has the same value on all of its ranks.
  bool agrees(const std::vector<double>& values, int width) const;

  weft::MeshData whole;
  std::vector<std::vector<int>> ranks_of_vertex;
  std::vector<weft::Index> vertices, cells;  ///< This rank's, by their numbers in `whole`.
  std::vector<weft::mpi::GlobalId> ids;
  weft::MeshData own;
};

/// With each vertex moved a little, so that no two cells are alike.
weft::MeshData jittered(weft::MeshData mesh, double reach);
/// `count` numbers from −1 to 1, the same on all ranks.
std::vector<double> noise(std::size_t count, std::uint64_t seed);

/// What this rank has asked of MPI so far.
struct MpiCalls {
  int started_requests = 0;
  int reductions = 0;
};
MpiCalls mpi_calls();
