// $Edges and $Faces, which give tags to the edges and faces of cells. Each is a table of tags and vertices.
// Faces are grouped by their count of nodes: in version 4.1 triangles and then quadrangles, and in 4.2 in
// blocks.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>
#include <weft/core/error.hpp>

#include "io/msh/reading.hpp"
#include "io/msh/writing.hpp"

namespace weft::io {
namespace {

constexpr const char *edges_name = "gmsh:edges", *faces_name = "gmsh:faces";

Table empty_table(const char* name) {
  Table table{name,
              0,
              {Attribute("tag", Tags()), Attribute("vertices", HostVector<Index>(), 1, Role::vertex_number)}};
  table.columns[1].is_list = true;
  return table;
}

void read_rows(MshReading& file, Table& table, std::uint64_t count, std::uint64_t length) {
  if (count == 0) return;
  const std::size_t size_bytes = file.size_bytes;
  file.in.require(length, {1, size_bytes}, "nodes");
  const RecordSize size{1 + length, (1 + length) * size_bytes};
  file.in.require(count, size, "edges or faces");
  auto& tags = std::get<Tags>(table.columns[0].values);
  auto& vertices = std::get<HostVector<Index>>(table.columns[1].values);
  const std::size_t before = vertices.size();
  tags.resize(table.size + count);
  vertices.resize(before + count * length);
  const TagIndex& nodes = file.nodes();
  file.in.records(count, size, [&](auto& in, std::size_t row) {
    tags[table.size + row] = take_size(in, size_bytes);
    for (Index& vertex : std::span(vertices).subspan(before + row * length, length))
      vertex = take_item(in, nodes, size_bytes, unknown_node);
  });
  table.columns[0].rows.add(count, 1);
  table.columns[1].rows.add(count, length);
  table.size += count;
}

}  // namespace

void read_msh4_edges(MshReading& file) {
  Table table = empty_table(edges_name);
  read_rows(file, table, file.size(), 2);
  file.mesh.tables.push_back(std::move(table));
}

void read_msh4_faces(MshReading& file) {
  Table table = empty_table(faces_name);
  const std::array head{file.size(), file.size()};
  if (file.is_version_4_2) {
    for (std::uint64_t block = 0; block < head[0]; ++block) {
      const std::uint64_t length = file.size();
      read_rows(file, table, file.size(), length);
    }
  } else {
    read_rows(file, table, head[0], 3);
    read_rows(file, table, head[1], 4);
  }
  file.mesh.tables.push_back(std::move(table));
}

bool write_msh_edges_or_faces(const MeshData& mesh, const Table& table, const MshLayout& layout,
                              Destination& to) {
  const bool is_edges = table.name == edges_name, has_blocks = !is_edges && layout.is_version_4_2;
  if ((!is_edges && table.name != faces_name) ||
      !std::ranges::equal(table.columns, empty_table("").columns, {}, &Attribute::type, &Attribute::type))
    return false;
  const Attribute &tags = table.columns[0], &vertices = table.columns[1];
  std::map<MshSize, std::vector<Index>> rows_by_length;
  for (Index row = 0; row < table.size; ++row) {
    const auto is_vertex = [&](Index vertex) { return vertex < mesh.vertex_count(); };
    if (tags.length(row) != 1 || !std::ranges::all_of(vertices.numbers<Index>(row), is_vertex))
      throw ArgumentError(fmt::format("row {} of '{}' is not a tag and vertices", row, table.name));
    rows_by_length[vertices.length(row)].push_back(row);
  }
  const auto has_no_place = [&](const auto& entry) {
    return is_edges ? entry.first != 2 : entry.first != 3 && entry.first != 4;
  };
  if (!has_blocks && std::erase_if(rows_by_length, has_no_place) > 0)
    to.losses.emplace_back("the tags of faces with more than 4 nodes are kept only in MSH 4.2");

  const char* section = is_edges ? "Edges" : "Faces";
  open_section(to, section);
  write_few(to, [&](auto& out) {
    if (has_blocks)
      out.put(MshSize{rows_by_length.size()}, MshSize{table.size});
    else if (is_edges)
      out.put(MshSize{rows_by_length[2].size()});
    else
      out.put(MshSize{rows_by_length[3].size()}, MshSize{rows_by_length[4].size()});
    out.end_line();
  });
  for (const auto& of_length : rows_by_length) {
    const auto& rows = of_length.second;
    if (has_blocks)
      write_few(to, [&](auto& out) { out.put(of_length.first, MshSize{rows.size()}), out.end_line(); });
    to.writer.expect(rows.size());
    write_records(to, rows.size(), [&](auto& out, std::size_t k) {
      out.put(tags.numbers<MshSize>(rows[k])[0]);
      out.put_each(vertices.numbers<Index>(rows[k]), [&](Index vertex) { return layout.node_tags[vertex]; });
    });
  }
  close_section(to, section);
  return true;
}

}  // namespace weft::io
