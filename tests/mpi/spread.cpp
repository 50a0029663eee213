#include "spread.hpp"

#include <algorithm>
#include <cmath>
#include <random>

namespace {

struct Session {
  Session() {
    int threads = 0, rank = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &threads);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &comm);
  }
  ~Session() { MPI_Finalize(); }

  MPI_Comm comm = MPI_COMM_NULL;
};

MpiCalls calls;

int rank_of_cell(std::size_t cell, std::size_t cells, Deal deal) {
  const int ranks = rank_count();
  if (deal == Deal::all_on_last || ranks == 1) return ranks - 1;
  if (deal == Deal::scattered) return static_cast<int>((id_of(cell) >> 40) % ranks);
  return deal == Deal::slabs ? cell * ranks / cells : 1 + cell * (ranks - 1) / cells;
}

}  // namespace

// MPI's profiling interface lets a program put its own functions in the place of these.
// NOLINTBEGIN(readability-identifier-naming)
int MPI_Startall(int count, MPI_Request* requests) {
  calls.started_requests += count;
  return PMPI_Startall(count, requests);
}

int MPI_Allreduce(const void* from, void* to, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  ++calls.reductions;
  return PMPI_Allreduce(from, to, count, type, op, comm);
}
// NOLINTEND(readability-identifier-naming)

MpiCalls mpi_calls() { return calls; }

MPI_Comm test_comm() {
  static const Session session;
  return session.comm;
}

int own_rank() {
  int rank = 0;
  MPI_Comm_rank(test_comm(), &rank);
  return rank;
}

int rank_count() {
  int ranks = 0;
  MPI_Comm_size(test_comm(), &ranks);
  return ranks;
}

Spread::Spread(weft::MeshData mesh, Deal deal)
    : whole(std::move(mesh)), ranks_of_vertex(whole.vertex_count()) {
  for (weft::Index c = 0; c < whole.cells.size(); ++c) {
    const int rank = rank_of_cell(c, whole.cells.size(), deal);
    if (rank == own_rank()) cells.push_back(c);
    for (const weft::Index v : whole.cells[c]) ranks_of_vertex[v].push_back(rank);
  }
  for (weft::Index v = 0; v < whole.vertex_count(); ++v) {
    std::vector<int>& ranks = ranks_of_vertex[v];
    if (ranks.empty()) ranks.push_back(rank_count() - 1);
    std::ranges::sort(ranks);
    ranks.erase(std::unique(ranks.begin(), ranks.end()), ranks.end());
    if (std::ranges::binary_search(ranks, own_rank())) vertices.push_back(v);
  }
  std::ranges::shuffle(vertices, std::mt19937(own_rank()));

  std::vector<weft::Index> place(whole.vertex_count());
  for (const weft::Index v : vertices) {
    place[v] = ids.size();
    ids.push_back(id_of(v));
    for (const double x : whole.points().load(v).values) own.coordinates.push_back(x);
  }
  for (const weft::Index c : cells) {
    for (const weft::Index v : whole.cells[c]) own.cells.corners.push_back(place[v]);
    own.cells.close_cell(whole.cells.type(c), whole.cells[c].size());
  }
}

bool Spread::agrees(const std::vector<double>& values, int width) const {
  std::vector<double> least(whole.vertex_count() * width, INFINITY);
  for (std::size_t i = 0; i < values.size(); ++i) least[vertices[i / width] * width + i % width] = values[i];
  MPI_Allreduce(MPI_IN_PLACE, least.data(), least.size(), MPI_DOUBLE, MPI_MIN, test_comm());
  return pick(vertices, least, width) == values;
}

std::vector<double> noise(std::size_t count, std::uint64_t seed) {
  std::vector<double> numbers(count);
  std::mt19937_64 random(seed);
  for (double& x : numbers) x = std::uniform_real_distribution(-1.0, 1.0)(random);
  return numbers;
}

weft::MeshData jittered(weft::MeshData mesh, double reach) {
  const std::vector<double> moves = noise(mesh.coordinates.size(), 1);
  for (std::size_t i = 0; i < moves.size(); ++i) mesh.coordinates[i] += reach * moves[i];
  return mesh;
}
