#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>
#include <weft/topology/faces.hpp>

namespace weft {
namespace detail {

struct CellIds {
  const Index* first;
  Index count;

  WEFT_HD Index size() const { return count; }
  WEFT_HD Index operator[](Index k) const { return first[k]; }
  WEFT_HD const Index* begin() const { return first; }
  WEFT_HD const Index* end() const { return first + count; }
};

/// Checked cells, packed end to end.
struct CellList {
  const Index* ids = nullptr;
  const Index* offsets = nullptr;  // null if every cell has `arity` corners
  Index arity = 0;
  std::size_t size = 0;
  std::size_t corner_count = 0;
  std::size_t vertex_count = 0;

  WEFT_HD std::size_t start(std::size_t cell) const {
    return offsets == nullptr ? cell * arity : offsets[cell];
  }
  WEFT_HD CellIds operator[](std::size_t cell) const {
    return {ids + start(cell), offsets == nullptr ? arity : offsets[cell + 1] - offsets[cell]};
  }
};

/// The caller's integers, up to four components in each part.
struct IntegerRows {
  std::vector<Integers> parts;
  Index width = 0;
  bool is_temporary = false;
};

template <class Exec, class V>
IntegerRows to_rows(const Operand<Exec, V>& operand) {
  IntegerRows rows{{}, V::width, tile_of<typename V::LayoutType>() == 0};
  for (int first = 0; first < V::width; first += 4)
    rows.parts.push_back(to_integers(operand.usable(), first));
  return rows;
}

}  // namespace detail

/// Checked cells of any types, as lists of vertices. Made by `connectivity`. It may refer to the caller's
/// indices, which must stay alive and unchanged. Cheap to copy.
template <class S>
class Connectivity {
 public:
  using Space = S;

  Connectivity() = default;
  Connectivity(const detail::CellList& checked, std::shared_ptr<const void> copies)
      : list_(checked), copies_(std::move(copies)) {}

  std::size_t size() const { return list_.size; }
  std::size_t corner_count() const { return list_.corner_count; }
  std::size_t vertex_count() const { return list_.vertex_count; }
  const detail::CellList& list() const { return list_; }

 private:
  detail::CellList list_;
  std::shared_ptr<const void> copies_;  // of indices that are not packed 32-bit integers
};

namespace detail {

/// `offsets` has no parts if each row of `ids` is a cell.
template <class Exec>
Connectivity<typename Exec::Space> check_cells(const Exec& exec, const IntegerRows& ids,
                                               const IntegerRows& offsets, std::size_t vertex_count);
template <class Exec>
Connectivity<typename Exec::Space> cells_of_faces(const Exec& exec, const Faces<typename Exec::Space>& faces);

}  // namespace detail

/// One item for each cell, of any width: 4 for tetrahedra, 8 for hexahedra. Integers of 16, 32 or 64 bits in
/// any layout. Waits for the check, and throws ArgumentError, naming the cell, for an index out of range.
template <class Exec, Lasting Ids>
Connectivity<typename Exec::Space> connectivity(const Exec& exec, Ids&& ids, std::size_t vertex_count) {
  const detail::Operand rows(exec, ids.view(), detail::Use::read);
  return detail::check_cells(exec, detail::to_rows(rows), {}, vertex_count);
}

/// Mixed cells: cell c has the vertices `corners[offsets[c]]` up to `corners[offsets[c + 1]]`, without the
/// last. Waits for the check, and also throws for offsets that do not rise from 0 to the number of corners.
template <class Exec, Lasting Ids, Lasting Offsets>
Connectivity<typename Exec::Space> connectivity(const Exec& exec, Ids&& corners, Offsets&& offsets,
                                                std::size_t vertex_count) {
  static_assert(ViewOf<Ids>::width == 1 && ViewOf<Offsets>::width == 1,
                "corners and offsets have one component");
  const detail::Operand ids(exec, corners.view(), detail::Use::read);
  const detail::Operand starts(exec, offsets.view(), detail::Use::read);
  return detail::check_cells(exec, detail::to_rows(ids), detail::to_rows(starts), vertex_count);
}

/// The same for faces, which need no second check. It may refer to the indices that `faces` does.
template <class Exec>
Connectivity<typename Exec::Space> connectivity(const Exec& exec, const Faces<typename Exec::Space>& faces) {
  return detail::cells_of_faces(exec, faces);
}

}  // namespace weft
