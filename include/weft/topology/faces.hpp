#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>
#include <weft/exec/operand.hpp>

namespace weft {

/// The most corners that one polygon can have.
inline constexpr Index max_polygon_corners = Index{1} << 20;

namespace detail {

/// Integers of 2, 4 or 8 bytes. The field's pointers are in bytes and its offsets in integers.
struct Integers {
  Field<const unsigned char, 4> field;
  int bytes = 4;
  bool is_signed = false;
};

template <class V>
Integers to_integers(const V& view, int first = 0) {
  using T = typename V::Scalar;
  static_assert(std::is_integral_v<T> && sizeof(T) >= 2, "connectivity must be 16-, 32- or 64-bit integers");
  return {to_field<4, const unsigned char>(view, first), sizeof(T), std::is_signed_v<T>};
}

struct FacePatches;

struct FaceList {
  Integers ids;
  Integers offsets;
  int arity = 3;  // 0 for polygons, which use `offsets`
  std::size_t size = 0;
  std::size_t corner_count = 0;
  std::size_t vertex_count = 0;
  std::size_t most_corners = 0;
  const FacePatches* patches = nullptr;  // from `compress`; the struct itself is in host memory
};

/// Returns `faces` with the counts filled in, or throws ArgumentError for the first fault.
template <class Exec>
FaceList check_faces(const Exec& exec, FaceList faces);

}  // namespace detail

/// Connectivity that has been checked, so that kernels can trust it. Made by `triangles`, `quads` or
/// `polygons`. It refers to the caller's indices, which must stay alive and unchanged. Cheap to copy.
template <class S>
class Faces {
 public:
  using Space = S;

  Faces() = default;
  Faces(const detail::FaceList& checked, std::shared_ptr<const void> copies)
      : list_(checked), copies_(std::move(copies)) {}

  std::size_t size() const { return list_.size; }
  std::size_t corner_count() const { return list_.corner_count; }
  std::size_t vertex_count() const { return list_.vertex_count; }
  const detail::FaceList& list() const { return list_; }

 private:
  detail::FaceList list_;
  std::shared_ptr<const void> copies_;  // of indices whose layout has no `tile`, or that are compressed
};

namespace detail {

template <int Arity, class Exec, class Ids, class Offsets>
Faces<typename Exec::Space> make_faces(const Exec& exec, Ids ids, Offsets offsets, std::size_t vertex_count) {
  static_assert(Ids::width == (Arity == 0 ? 1 : Arity) && Offsets::width == 1,
                "triangles have 3 components, quads 4, and the corners and offsets of polygons 1");
  const auto operands = std::make_shared<std::pair<Operand<Exec, Ids>, Operand<Exec, Offsets>>>(
      Operand(exec, ids, Use::read, Lifetime::lasting), Operand(exec, offsets, Use::read, Lifetime::lasting));
  const FaceList unchecked{.ids = to_integers(operands->first.usable()),
                           .offsets = to_integers(operands->second.usable()),
                           .arity = Arity,
                           .vertex_count = vertex_count};
  return {check_faces(exec, unchecked), operands};
}

template <class Exec>
using NoOffsets = View<const Index, 1, AoS, typename Exec::Space>;

}  // namespace detail

/// Three vertex numbers for each face, as 16-, 32- or 64-bit integers in any layout. Waits for the check, and
/// throws ArgumentError, naming the face, if a number is not below `vertex_count`.
template <class Exec, Lasting Ids>
Faces<typename Exec::Space> triangles(const Exec& exec, Ids&& ids, std::size_t vertex_count) {
  return detail::make_faces<3>(exec, ids.view(), detail::NoOffsets<Exec>{}, vertex_count);
}

/// The same with four.
template <class Exec, Lasting Ids>
Faces<typename Exec::Space> quads(const Exec& exec, Ids&& ids, std::size_t vertex_count) {
  return detail::make_faces<4>(exec, ids.view(), detail::NoOffsets<Exec>{}, vertex_count);
}

/// Face f has the vertices `corners[offsets[f]]` up to `corners[offsets[f + 1]]`, without the last. The
/// offsets rise from 0 to the number of corners. Waits and throws as `triangles` does.
template <class Exec, Lasting Ids, Lasting Offsets>
Faces<typename Exec::Space> polygons(const Exec& exec, Ids&& corners, Offsets&& offsets,
                                     std::size_t vertex_count) {
  return detail::make_faces<0>(exec, corners.view(), offsets.view(), vertex_count);
}

}  // namespace weft
