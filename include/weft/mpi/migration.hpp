#pragma once

// Moving cells between ranks. Everything here but the accessors is collective, waits, and throws on all ranks
// or on none: ArgumentError if a size does not match.

#include <span>
#include <vector>
#include <weft/mesh/mesh.hpp>
#include <weft/mpi/all_or_none.hpp>
#include <weft/mpi/global_ids.hpp>

namespace weft {
namespace detail {

using HostPoints = std::function<HostVector<double>()>;

/// x, y and z of each point.
template <Viewable Points>
HostVector<double> coordinates_of(const Cpu& cpu, const Points& points) {
  const auto items = points_operand(cpu, points);
  const auto field = items.input();
  HostVector<double> coordinates(3 * field.size, 0);
  for (std::size_t v = 0; v < field.size; ++v)
    for (int c = 0; c < field.width; ++c) coordinates[3 * v + c] = field.component[c][field.offset(v)];
  return coordinates;
}

std::vector<int> balance_cells(const Cpu& cpu, MPI_Comm comm, const HostPoints& points,
                               const Connectivity<Host>& cells, std::span<const double> weights);

struct MigrationData;

struct Arrived {
  MPI_Comm comm = MPI_COMM_NULL;
  HostVector<mpi::GlobalId> ids;
  HostVector<Index> corners;
  HostVector<std::uint64_t> offsets;
  std::shared_ptr<const MigrationData> routes;
};

Arrived migrate_cells(const Cpu& cpu, MPI_Comm comm, const std::function<HostVector<mpi::GlobalId>()>& ids,
                      const HostPoints& points, const Connectivity<Host>& cells,
                      std::span<const int> destinations);

enum class FieldOf { vertices, cells };

/// A field as plain AoS on the host. `read` fills `from_size` items, and `write` is given `to_size`.
struct MovedField {
  std::size_t item_bytes, from_size, to_size;
  std::function<void(void*)> read;
  std::function<void(const void*)> write;
};

void move_field(const MigrationData& routes, FieldOf kind, const MovedField& field);

}  // namespace detail

namespace mpi {

/// A rank for each of this rank's cells, such that all ranks get compact pieces of nearly equal weight. It is
/// Zoltan's recursive bisection of the cells' centres. Points are on the host, and must be finite. A rank
/// gives a finite weight of at least 0 for each cell, or none to weigh each as 1.
template <Viewable Points>
std::vector<int> balance_cells(const Cpu& cpu, MPI_Comm comm, const Points& points,
                               const Connectivity<Host>& cells, std::span<const double> weights = {}) {
  return detail::balance_cells(
      cpu, comm, [&] { return detail::coordinates_of(cpu, points); }, cells, weights);
}

/// This rank's cells and vertices after a move, in a Hilbert order, and the way to move fields after them. It
/// keeps no reference to its inputs. Only one thread at a time may use it and its copies.
class Migration {
 public:
  /// Sends each cell, with its vertices, to the rank in `destinations`. A vertex that no cell of its rank
  /// uses stays. `ids` is as for `Halo`, and the points, on the host, only guide the order.
  template <Viewable Ids, Viewable Points>
  Migration(const Cpu& cpu, MPI_Comm comm, const Ids& ids, const Points& points,
            const Connectivity<Host>& cells, std::span<const int> destinations)
      : arrived_(detail::migrate_cells(
            cpu, comm, [&] { return detail::to_global_ids(ids); },
            [&] { return detail::coordinates_of(cpu, points); }, cells, destinations)) {
    static_assert(ViewOf<const Ids>::width == 1, "each vertex has one id");
  }

  std::size_t vertex_count() const { return arrived_.ids.size(); }
  std::size_t cell_count() const { return arrived_.offsets.size() - 1; }
  /// These three live as long as the migration. The cells are as `connectivity` takes them.
  View<const GlobalId, 1> ids() const { return view<1>(arrived_.ids); }
  std::span<const Index> corners() const { return arrived_.corners; }
  std::span<const std::uint64_t> offsets() const { return arrived_.offsets; }

  /// Fills `to`, an item for each new vertex, from `from`, which has one for each old vertex and agrees
  /// wherever a vertex is shared. Any layouts serve. Items in device memory pass through the host.
  template <class Exec, Viewable From, Viewable To>
  void move_vertex_field(const Exec& exec, const From& from, To&& to) const {
    move(exec, detail::FieldOf::vertices, from.view(), to.view());
  }

  /// The same for an item on each cell.
  template <class Exec, Viewable From, Viewable To>
  void move_cell_field(const Exec& exec, const From& from, To&& to) const {
    move(exec, detail::FieldOf::cells, from.view(), to.view());
  }

  /// The new cells, with the points of the mesh that had the old ones.
  template <class Exec, class Cell, class T, Layout L, class S>
  Mesh<Cell, T, L, S> move_mesh(const Exec& exec, const Mesh<Cell, T, L, S>& mesh) const {
    using Moved = Mesh<Cell, T, L, S>;
    typename Moved::Points points;
    all_or_none(arrived_.comm, [&] { points = {exec, vertex_count()}; });
    move_vertex_field(exec, mesh.points(), points);
    std::unique_ptr<Moved> moved;
    all_or_none(arrived_.comm, [&] {
      typename Moved::Offsets starts;
      if constexpr (Cell::corners == 0)
        starts = detail::upload<typename Moved::Offsets>(exec, arrived_.offsets);
      else
        detail::require_size("move_mesh: corners", corners().size(), cell_count() * Cell::corners);
      moved = std::make_unique<Moved>(exec, std::move(points),
                                      detail::upload<typename Moved::Corners>(exec, arrived_.corners),
                                      std::move(starts));
    });
    return std::move(*moved);
  }

 private:
  template <class Exec, class From, class To>
  void move(const Exec& exec, detail::FieldOf kind, const From& from, const To& to) const {
    using T = typename From::Scalar;
    const auto read = [&](void* items) {
      copy(exec, from, view<From::width>(static_cast<T*>(items), from.size()));
    };
    const auto write = [&](const void* items) {
      copy(exec, view<From::width>(static_cast<const T*>(items), to.size()), to);
    };
    detail::move_field(*arrived_.routes, kind,
                       {sizeof(typename From::Item), from.size(), to.size(), read, write});
  }

  detail::Arrived arrived_;
};

/// The migration to the ranks that `balance_cells` chooses.
template <Viewable Ids, Viewable Points>
Migration repartition(const Cpu& cpu, MPI_Comm comm, const Ids& ids, const Points& points,
                      const Connectivity<Host>& cells, std::span<const double> weights = {}) {
  return {cpu, comm, ids, points, cells, mpi::balance_cells(cpu, comm, points, cells, weights)};
}

}  // namespace mpi
}  // namespace weft
