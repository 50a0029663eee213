#include "topology/check_ids.hpp"

#include <cstdint>
#include <optional>
#include <string>

#include "exec/backend.hpp"
#include "topology/face_access.hpp"

namespace weft::detail {
namespace {

/// The whole integer, sign-extended: a negative one is then larger than any limit.
WEFT_HD std::uint64_t read_whole(const Integers& integers, const unsigned char* start, std::size_t i) {
  const unsigned char* address = start + integers.field.offset(i) * integers.bytes;
  if (integers.bytes == 8) return *reinterpret_cast<const std::uint64_t*>(address);
  const std::uint64_t value = integers.bytes == 4 ? *reinterpret_cast<const std::uint32_t*>(address)
                                                  : *reinterpret_cast<const std::uint16_t*>(address);
  const std::uint64_t sign = integers.is_signed ? std::uint64_t{1} << (8 * integers.bytes - 1) : 0;
  return (value ^ sign) - sign;
}

struct Finding {
  std::uint64_t item;
  std::uint64_t value;
};

struct Earliest {
  WEFT_HD Finding operator()(Finding a, Finding b) const { return b.item < a.item ? b : a; }
};

std::string text_of(const Integers& integers, std::uint64_t value) {
  return integers.is_signed ? std::to_string(static_cast<std::int64_t>(value)) : std::to_string(value);
}

/// The first of `count` items for which `find` reports its own number, if there is one.
template <class Find>
std::optional<Finding> first_finding(const Backend& exec, std::size_t count, const Find& find) {
  const Finding first = reduce(exec, count, Finding{count, 0}, find, Earliest{});
  return first.item < count ? std::optional(first) : std::nullopt;
}

}  // namespace

template <class Exec>
std::size_t check_offsets(const Exec& exec, const Integers& offsets, std::size_t corners) {
  const std::size_t count = offsets.field.size;
  if (count == 0 && corners > 0) throw ArgumentError("there are corners, but no offsets");
  const auto fault = first_finding(exec, count, [=] WEFT_BACKEND(std::size_t i) {
    const std::uint64_t offset = read_whole(offsets, offsets.field.component[0], i);
    const bool rises =
        i == 0 ? offset == 0 : offset >= read_whole(offsets, offsets.field.component[0], i - 1);
    return Finding{rises && (i + 1 == count ? offset == corners : offset <= corners) ? count : i, offset};
  });
  if (fault)
    throw ArgumentError("offset " + std::to_string(fault->item) + " is " + text_of(offsets, fault->value) +
                        ", but the offsets must rise from 0 to " + std::to_string(corners) +
                        ", the number of corners");
  const auto corners_of = [=] WEFT_BACKEND(std::size_t i) {
    return i == 0 ? 0 : read_index(offsets, i) - read_index(offsets, i - 1);
  };
  return reduce(exec, count, Index{0}, corners_of, Greatest{});
}

template <class Exec>
void check_ids(const Exec& exec, const IntegerRows& rows, std::size_t vertices, const char* item,
               const char* has, const char* counted) {
  if (const Index* ids = packed_already(rows)) {  // the usual case, as a maximum that the compiler vectorises
    const Index highest = reduce(
        exec, rows.parts.front().field.size * rows.width, Index{0},
        [=] WEFT_BACKEND(std::size_t i) { return ids[i]; }, Greatest{});
    if (highest < vertices && !(rows.parts.front().is_signed && highest > INT32_MAX)) return;
  }
  for (const Integers& ids : rows.parts) {
    const auto fault = first_finding(exec, ids.field.size, [=] WEFT_BACKEND(std::size_t i) {
      std::uint64_t highest = 0;
      WEFT_UNROLL
      for (int c = 0; c < 4; ++c)
        if (c < ids.field.width) highest = greater(highest, read_whole(ids, ids.field.component[c], i));
      return Finding{highest < vertices ? ids.field.size : i, highest};
    });
    if (fault)
      throw ArgumentError(item + (" " + std::to_string(fault->item)) + " " + has + " " +
                          text_of(ids, fault->value) + ", but there are " + std::to_string(vertices) + " " +
                          counted);
  }
}

template <class Exec>
FaceList check_faces(const Exec& exec, FaceList faces) {
  const bool polygons = faces.arity == 0;
  faces.size = polygons ? greater<std::size_t>(faces.offsets.field.size, 1) - 1 : faces.ids.field.size;
  faces.corner_count = faces.ids.field.size * faces.ids.field.width;
  require_at_most("vertices", faces.vertex_count, max_count);
  require_at_most("faces", faces.size, max_count);
  require_at_most("corners", faces.corner_count, max_count);
  faces.most_corners = polygons ? check_offsets(exec, faces.offsets, faces.corner_count) : faces.arity;
  require_at_most("corners in one polygon", faces.most_corners, max_polygon_corners);
  check_ids(exec, rows_of(faces), faces.vertex_count, polygons ? "corner" : "face");
  return faces;
}

template std::size_t check_offsets(const Backend&, const Integers&, std::size_t);
template void check_ids(const Backend&, const IntegerRows&, std::size_t, const char*, const char*,
                        const char*);
template FaceList check_faces(const Backend&, FaceList);

}  // namespace weft::detail
