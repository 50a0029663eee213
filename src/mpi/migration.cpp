#include <algorithm>
#include <cstring>
#include <weft/mpi/migration.hpp>
#include <weft/reorder/curves.hpp>

#include "mpi/delivery.hpp"
#include "mpi/id_index.hpp"

namespace weft::detail {

/// The way that the items on vertices or on cells go.
struct FieldRoute {
  Delivery delivery;
  std::size_t old_count;
  HostVector<Index> arrival_of_new{};  ///< For each new item, its place among those that arrive.
};

struct MigrationData {
  std::unique_ptr<const Communicator> comm;
  FieldRoute vertices, cells;
};

namespace {

using mpi::GlobalId;

void require_ranks(std::span<const int> destinations, int ranks) {
  for (std::size_t c = 0; c < destinations.size(); ++c)
    if (destinations[c] < 0 || destinations[c] >= ranks)
      throw ArgumentError("Migration: cell " + std::to_string(c) + " is bound for rank " +
                          std::to_string(destinations[c]) + ", but there are " + std::to_string(ranks));
}

HostVector<Address> cell_addresses(std::span<const int> destinations) {
  HostVector<Address> addresses(destinations.size());
  for (Index c = 0; c < addresses.size(); ++c) addresses[c] = {destinations[c], c};
  return addresses;
}

HostVector<Address> corner_addresses(const CellList& cells, std::span<const int> destinations) {
  HostVector<Address> addresses(cells.corner_count);
  for (std::size_t c = 0; c < cells.size; ++c)
    for (Index k = cells.start(c); k < cells.start(c + 1); ++k) addresses[k] = {destinations[c], k};
  return addresses;
}

HostVector<Address> vertex_addresses(const CellList& cells, std::span<const int> destinations, int own_rank) {
  constexpr int unused = -1;
  HostVector<Address> addresses;
  HostVector<int> latest(cells.vertex_count, unused);  // which saves most of the repeats
  for (std::size_t c = 0; c < cells.size; ++c)
    for (const Index v : cells[c])
      if (std::exchange(latest[v], destinations[c]) != destinations[c])
        addresses.push_back({destinations[c], v});
  for (Index v = 0; v < latest.size(); ++v)
    if (latest[v] == unused) addresses.push_back({own_rank, v});
  return addresses;
}

/// What a rank sends or receives. A vertex may arrive from several ranks.
struct Cargo {
  HostVector<GlobalId> ids;
  HostVector<double> coordinates;
  HostVector<Index> cell_lengths;
  HostVector<GlobalId> corners;
};

/// Keeps the first arrival of each vertex, and numbers vertices and cells along a Hilbert curve.
void settle(const Cpu& cpu, const Cargo& arrivals, Arrived& mesh, MigrationData& routes) {
  HostVector<Index> firsts;
  HostVector<double> points;
  for (const auto& [id, place] : sorted_ids(arrivals.ids)) {
    if (!mesh.ids.empty() && mesh.ids.back() == id) continue;
    mesh.ids.push_back(id);
    firsts.push_back(place);
    for (int c = 0; c < 3; ++c) points.push_back(arrivals.coordinates[std::size_t{3} * place + c]);
  }
  mesh.corners = places_among(mesh.ids, arrivals.corners);
  mesh.offsets.assign(1, 0);
  for (const Index length : arrivals.cell_lengths) mesh.offsets.push_back(mesh.offsets.back() + length);

  const auto corners = view<1>(mesh.corners);
  const auto offsets = view<1>(mesh.offsets);
  const auto order = hilbert_order(cpu, view<3>(points), connectivity(cpu, corners, offsets, firsts.size()));
  renumber_cells(cpu, order, corners, offsets);
  permute(cpu, order.vertices, view<1>(mesh.ids));
  permute(cpu, order.vertices, view<1>(firsts));
  routes.vertices.arrival_of_new = std::move(firsts);
  const Index* old_cells = order.cells.old_of_new().data();
  routes.cells.arrival_of_new.assign(old_cells, old_cells + order.cells.size());
}

}  // namespace

Arrived migrate_cells(const Cpu& cpu, MPI_Comm callers, const std::function<HostVector<GlobalId>()>& ids,
                      const HostPoints& points, const Connectivity<Host>& cells,
                      std::span<const int> destinations) {
  auto own_comm = std::make_unique<const Communicator>(callers);
  MPI_Comm comm = *own_comm;
  const CellList& list = cells.list();
  Cargo leaving;
  mpi::all_or_none(comm, [&] {
    leaving = {ids(), points(), HostVector<Index>(list.size), HostVector<GlobalId>(list.corner_count)};
    require_size("Migration: ids", leaving.ids.size(), list.vertex_count);
    require_size("Migration: points", leaving.coordinates.size() / 3, list.vertex_count);
    require_size("Migration: destinations", destinations.size(), list.size);
    require_ranks(destinations, rank_count(comm));
    const IdIndex are_distinct(leaving.ids);
    for (std::size_t c = 0; c < list.size; ++c) leaving.cell_lengths[c] = list[c].size();
    for (std::size_t k = 0; k < list.corner_count; ++k) leaving.corners[k] = leaving.ids[list.ids[k]];
  });

  Delivery of_vertices(comm, [&] { return vertex_addresses(list, destinations, rank_in(comm)); });
  Delivery of_cells(comm, [&] { return cell_addresses(destinations); });
  const Cargo arrivals{
      of_vertices.send(leaving.ids.data()), of_vertices.send(leaving.coordinates.data(), 3),
      of_cells.send(leaving.cell_lengths.data()),
      Delivery(comm, [&] { return corner_addresses(list, destinations); }).send(leaving.corners.data())};
  leaving = {};

  const auto routes = std::make_shared<MigrationData>(MigrationData{
      std::move(own_comm), {std::move(of_vertices), list.vertex_count}, {std::move(of_cells), list.size}});
  Arrived mesh{comm, {}, {}, {}, routes};
  mpi::all_or_none(comm, [&] { settle(cpu, arrivals, mesh, *routes); });
  return mesh;
}

void move_field(const MigrationData& routes, FieldOf kind, const MovedField& field) {
  const FieldRoute& route = kind == FieldOf::vertices ? routes.vertices : routes.cells;
  const std::size_t bytes = field.item_bytes;
  HostVector<char> items;
  agree(*routes.comm, {Call::move_field, bytes, static_cast<std::size_t>(kind)}, [&] {
    require_size("Migration: items before the move", field.from_size, route.old_count);
    require_size("Migration: items after the move", field.to_size, route.arrival_of_new.size());
    items.resize(std::max(field.from_size, field.to_size) * bytes);
    field.read(items.data());
  });
  const HostVector<char> arrived = route.delivery.send(items.data(), bytes);
  mpi::all_or_none(*routes.comm, [&] {
    for (std::size_t i = 0; i < field.to_size; ++i)
      std::memcpy(&items[i * bytes], &arrived[route.arrival_of_new[i] * bytes], bytes);
    field.write(items.data());
  });
}

}  // namespace weft::detail
