#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "io/msh/reading.hpp"

namespace weft::io {
namespace {

Entity read_entity(MshReading& file, int dimension, bool partitioned) {
  Entity entity{dimension, file.in.one<int>()};
  entity.is_partitioned = partitioned;
  if (partitioned) {
    entity.parent_dimension = file.in.one<int>();
    entity.parent_tag = file.in.one<int>();
    entity.partitions = file.list<int>();
  }
  for (double& bound : std::span(entity.box).first(dimension == 0 ? 3 : 6)) bound = file.in.one<double>();
  entity.physicals = file.list<int>();
  if (dimension > 0) entity.boundary = file.list<int>();
  for (std::uint64_t left = dimension > 0 && file.is_version_4_2 ? file.size() : 0; left > 0; --left)
    file.embedded.push_back({dimension, entity.tag, file.dimension(), file.in.one<int>()});
  return entity;
}

}  // namespace

void read_msh4_blocks(MshReading& file, std::size_t (MshReading::*add)(std::uint64_t), const char* items,
                      const std::function<void(int, int, int, std::size_t, std::size_t)>& read) {
  const std::uint64_t blocks = file.size(), total = file.size();
  file.size();  // the lowest and highest tag
  file.size();
  const std::size_t before = (file.*add)(total);
  std::size_t done = 0;
  for (std::uint64_t block = 0; block < blocks; ++block) {
    const int dimension = file.dimension(), entity = file.in.one<int>(), kind = file.in.one<int>();
    const std::uint64_t count = file.size();
    if (count > total - done)
      file.in.fail(fmt::format("a block of {} makes more {} than the {} declared", count, items, total));
    read(dimension, entity, kind, before + done, count);
    done += count;
  }
  if (done < total)
    file.in.fail(fmt::format("the blocks have {} {}, but {} were declared", done, items, total));
}

void read_msh4_entities(MshReading& file, bool partitioned) {
  GmshModel& model = file.mesh.model;
  if (partitioned) {
    model.partition_count = file.size();
    for (std::uint64_t left = file.size(); left > 0; --left)
      model.ghost_entities.push_back({file.in.one<int>(), file.in.one<int>()});
  }
  const std::array counts{file.size(), file.size(), file.size(), file.size()};
  for (int dimension = 0; dimension <= 3; ++dimension)
    for (std::uint64_t left = counts[dimension]; left > 0; --left)
      model.entities.push_back(read_entity(file, dimension, partitioned));
}

void read_msh4_nodes(MshReading& file) {
  const std::size_t size_bytes = file.size_bytes;
  read_msh4_blocks(file, &MshReading::add_nodes, "nodes",
                   [&](int dimension, int entity, int parametric, std::size_t first, std::size_t count) {
                     file.node_entities.resize(2 * file.node_tags.size());
                     std::int32_t* entities = file.node_entities.data() + 2 * first;
                     file.in.records(count, {1, size_bytes},
                                     [=, tags = file.node_tags.data() + first](auto& in, std::size_t i) {
                                       tags[i] = take_size(in, size_bytes);
                                       entities[2 * i] = dimension;
                                       entities[2 * i + 1] = entity;
                                     });
                     const std::size_t extra = parametric != 0 ? dimension : 0;
                     if (extra > 0) {
                       file.parameter_rows.add(first - file.parameter_rows.size(), 0);
                       file.parameter_rows.add(count, extra);
                       file.parameters.resize(file.parameter_rows.total());
                     }
                     double* parameters = file.parameters.data() + file.parameters.size() - count * extra;
                     file.in.records(
                         count, {3 + extra, 8 * (3 + extra)},
                         [=, xyz = file.mesh.coordinates.data() + 3 * first](auto& in, std::size_t i) {
                           for (std::size_t axis = 0; axis < 3; ++axis)
                             xyz[3 * i + axis] = take_coordinate(in);
                           for (std::size_t k = 0; k < extra; ++k)
                             parameters[extra * i + k] = take<double>(in);
                         });
                   });
}

void read_msh4_elements(MshReading& file) {
  const std::size_t size_bytes = file.size_bytes;
  const TagIndex& nodes = file.nodes();
  Cells& cells = file.mesh.cells;
  read_msh4_blocks(
      file, &MshReading::add_cells, "elements",
      [&](int dimension, int entity, int number, std::size_t first, std::size_t count) {
        const MshType& type = file.cell_type(number);
        const RecordSize size{1 + type.nodes, (1 + type.nodes) * size_bytes};
        file.in.require(count, size, "elements");
        if (dimension != dimension_of(type.type) && count > 0 && !file.mesh.model.entities.empty())
          file.in.fail(
              fmt::format("an entity of dimension {} cannot have elements of type {}", dimension, number));
        const std::size_t before = cells.corners.size(), after = before + count * type.nodes;
        if (after > max_count) file.in.fail(fmt::format("more corners than the limit of {}", max_count));
        // Reserving is free and moving is not, so expect the later elements to be at least tetrahedra.
        if (after > cells.corners.capacity())
          cells.corners.reserve(std::max(2 * before, after + 4 * (file.cell_tags.size() - first - count)));
        cells.corners.resize(after);
        cells.close_cells(type.type, count, type.nodes);
        file.entity_runs.push_back({dimension, entity, {first, count}});

        std::uint64_t* tags = file.cell_tags.data() + first;
        std::int32_t* entities = file.cell_entities.data() + first;
        Index* corners = cells.corners.data() + before;
        file.in.records(count, size, [=, &nodes, places = std::span(type.places())](auto& in, std::size_t i) {
          tags[i] = take_size(in, size_bytes);
          entities[i] = entity;
          for (const Index place : places)
            corners[i * places.size() + place] = take_item(in, nodes, size_bytes, unknown_node);
        });
      });
}

void read_msh4_periodic(MshReading& file) {
  for (std::uint64_t left = file.size(); left > 0; --left) {
    PeriodicLink link{file.dimension(), file.in.one<int>(), file.in.one<int>(), file.list<double>()};
    link.pairs = file.periodic_pairs();
    file.mesh.periodic_links.push_back(std::move(link));
  }
}

}  // namespace weft::io
