// The sections on overlaps between partitions. Weft only has to keep their cells up to date, so each is a
// table of one row with two lists: the cells, and all other numbers.

#include <algorithm>
#include <utility>
#include <weft/core/error.hpp>

#include "io/msh/reading.hpp"
#include "io/msh/writing.hpp"

namespace weft::io {
namespace {

constexpr std::string_view table_prefix = "gmsh:";

/// A section is lists within lists, each after its size. The entries at each depth start with this many ints.
/// Where that is 0, they are tags of elements.
using Shape = std::array<int, 3>;

std::optional<Shape> shape_of(std::string_view section) {
  if (!section.ends_with("2D") && !section.ends_with("3D")) return std::nullopt;
  section.remove_suffix(2);
  if (section == "Overlaps") return Shape{2, 3, 0};
  if (section == "OverlapBoundaries" || section == "OverlapInterfaceBoundaries") return Shape{1, 2, 2};
  return std::nullopt;
}

/// Calls `size()`, which returns one, `number()` and `cell()` in the order of the file.
template <std::size_t Depth = 0, class Size, class Number, class Cell>
void walk(const Shape& shape, const Size& size, const Number& number, const Cell& cell) {
  for (std::uint64_t left = size(); left > 0; --left) {
    if (shape[Depth] == 0) cell();
    for (int k = 0; k < shape[Depth]; ++k) number();
    if constexpr (Depth + 1 < Shape().size()) walk<Depth + 1>(shape, size, number, cell);
  }
}

Attribute list_column(const char* name, Values values, Role role) {
  Attribute column(name, std::move(values), 1, role);
  column.rows = Extents(1, column.value_count());
  column.is_list = true;
  return column;
}

template <class T>
T take_front(std::span<const T>& rest, std::uint64_t limit, const Table& table) {
  if (rest.empty() || std::cmp_greater_equal(rest[0], limit))
    throw ArgumentError(quote(table.name) + " is not as it was read");
  return std::exchange(rest, rest.subspan(1))[0];
}

}  // namespace

bool read_msh4_overlaps(MshReading& file, std::string_view section) {
  const std::optional<Shape> shape = shape_of(section);
  if (!shape) return false;
  HostVector<std::int64_t> numbers;
  HostVector<Index> cells;
  walk(
      *shape, [&] { return numbers.emplace_back(file.size()); },
      [&] { numbers.push_back(file.in.one<int>()); }, [&] { cells.push_back(file.cell()); });
  file.mesh.tables.push_back({std::string(table_prefix).append(section),
                              1,
                              {list_column("numbers", std::move(numbers), Role::other),
                               list_column("cells", std::move(cells), Role::cell_number)}});
  return true;
}

bool write_msh_overlaps(const MeshData& mesh, const Table& table, const MshLayout& layout, Destination& to) {
  if (!table.name.starts_with(table_prefix)) return false;
  const std::string section = table.name.substr(table_prefix.size());
  const std::optional<Shape> shape = shape_of(section);
  if (!shape || table.size != 1 ||
      !std::ranges::equal(table.columns, std::array{ScalarType::int64, ScalarType::uint32}, {},
                          &Attribute::type))
    return false;
  auto numbers = table.columns[0].numbers<std::int64_t>(0);
  auto cells = table.columns[1].numbers<Index>(0);
  write_section(to, section, [&](auto& out) {
    const auto size = [&] {
      const MshSize count = take_front(numbers, max_count, table);
      out.put(count), out.end_line();
      return count;
    };
    walk(
        *shape, size, [&] { out.put(static_cast<int>(take_front(numbers, max_count, table))); },
        [&] { out.put(layout.cell_tags[take_front(cells, mesh.cells.size(), table)]); });
    out.end_line();
  });
  return true;
}

}  // namespace weft::io
