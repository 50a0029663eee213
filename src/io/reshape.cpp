#include "io/reshape.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <limits>
#include <numeric>

#include "io/print.hpp"

namespace weft::io {
namespace {

/// Six decimals are what programs print for a byte divided by 255.
bool is_byte_colour(double value) {
  return value >= 0 && value <= 1 && std::abs(value - std::round(value * 255) / 255) < 0.6e-6;
}

bool survives_as_float(double value) {
  if (!std::isfinite(value)) return true;
  if (std::abs(value) > std::numeric_limits<float>::max()) return false;
  char text[number_room];
  double again = 0;
  fast_float::from_chars(text, print(text, static_cast<float>(value)), again);
  return again == value;
}

template <class To, class Convert>
Attribute converted(const Attribute& from, const HostVector<double>& numbers, Convert convert) {
  Attribute to = from.empty_copy();
  to.rows = from.rows;
  to.row_of = from.row_of;
  std::ranges::transform(numbers, to.values.emplace<HostVector<To>>(numbers.size()).begin(), convert);
  return to;
}

}  // namespace

const void* data_of(const Values& values) {
  return std::visit([](const auto& numbers) -> const void* { return numbers.data(); }, values);
}

std::size_t count_of(const Values& values) {
  return std::visit([](const auto& numbers) { return numbers.size(); }, values);
}

HostVector<Index> numbers_below(std::size_t count) {
  HostVector<Index> numbers(count);
  std::ranges::iota(numbers, 0U);
  return numbers;
}

Role role_by_name(std::string_view name, std::size_t components) {
  if (name == "normal" && components == 3) return Role::normal;
  if (name == "uv" && (components == 2 || components == 3)) return Role::uv;
  return name == "color" && (components == 3 || components == 4) ? Role::color : Role::other;
}

ScalarType position_type(const MeshData& mesh, const Destination& to) {
  const ScalarType own = mesh.origin.coordinate_type;
  const bool stays_text =
      to.is_same_format && to.encoding == Encoding::ascii && mesh.origin.encoding == Encoding::ascii;
  if (own == ScalarType::float64 || (own == ScalarType::float32 && stays_text)) return own;
  return exactly_as(to.writer.cpu(), mesh.coordinates, own) ? own : ScalarType::float64;
}

bool stays_in_two_dimensions(const MeshData& mesh, const Destination& to) {
  bool is_flat = to.is_same_format && mesh.origin.dimension == 2;
  for (std::size_t z = 2; is_flat && z < mesh.coordinates.size(); z += 3) is_flat = mesh.coordinates[z] == 0;
  return is_flat;
}

std::size_t unused_rows(const Attribute& attribute, std::size_t items) {
  std::vector<bool> used(attribute.rows.size());
  for (std::size_t item = 0; item < items; ++item)
    if (attribute.row(item) != no_row) used[attribute.row(item)] = true;
  return std::count(used.begin(), used.end(), false);
}

Attribute with_width(const Attribute& attribute, std::size_t width, std::size_t first) {
  const double neutral =
      attribute.role == Role::color ? full_scale(attribute) : attribute.role == Role::weight;
  const Extents& rows = attribute.rows;
  Attribute result = attribute.empty_copy();
  result.rows = Extents(rows.size(), width);
  result.row_of = attribute.row_of;
  std::visit(
      [&]<class T>(const HostVector<T>& from) {
        const auto filler =
            static_cast<T>(std::min<double>(neutral, static_cast<double>(std::numeric_limits<T>::max())));
        auto& to = result.values.emplace<HostVector<T>>(rows.size() * width, filler);
        for (std::size_t row = 0; row < rows.size(); ++row)
          for (std::size_t c = first; c < std::min(first + width, rows.length(row)); ++c)
            to[row * width + c - first] = from[rows.start(row) + c];
      },
      attribute.values);
  return result;
}

std::optional<Attribute> on_vertices(const Attribute& corners, const MeshData& mesh) {
  const auto same_value = [&](std::size_t a, std::size_t b) {
    if (corners.row(a) == corners.row(b)) return true;
    bool same = corners.length(a) == corners.length(b);
    for (std::size_t c = 0; c < corners.length(a); ++c) same = same && corners.get(a, c) == corners.get(b, c);
    return same;
  };
  HostVector<Index> first_corner(mesh.vertex_count(), no_row);
  for (std::size_t corner = 0; corner < mesh.cells.corners.size(); ++corner) {
    if (mesh.cells.corners[corner] == strip_restart) continue;
    Index& first = first_corner[mesh.cells.corners[corner]];
    if (first == no_row) first = static_cast<Index>(corner);
    if (!same_value(first, corner)) return std::nullopt;
  }
  Attribute result = corners;
  for (Index& first : first_corner) first = first == no_row ? no_row : corners.row(first);
  result.row_of = std::move(first_corner);
  return result;
}

std::optional<Attribute> narrowed(const Attribute& attribute) {
  const auto* numbers = std::get_if<HostVector<double>>(&attribute.values);
  if (numbers == nullptr) return std::nullopt;
  if (attribute.role == Role::color && std::ranges::all_of(*numbers, is_byte_colour))
    return converted<std::uint8_t>(attribute, *numbers, [](double x) { return std::lround(x * 255); });
  if (std::ranges::all_of(*numbers, survives_as_float))
    return converted<float>(attribute, *numbers, [](double x) { return x; });
  return std::nullopt;
}

HostVector<double> as_doubles(const Values& values) {
  return std::visit([](const auto& numbers) { return HostVector<double>(numbers.begin(), numbers.end()); },
                    values);
}

std::optional<Attribute> in_type(const Attribute& attribute, ScalarType type) {
  if (attribute.type() == type) return attribute;
  const HostVector<double> numbers = as_doubles(attribute.values);
  const bool is_real = attribute.type() >= ScalarType::float32;
  if (!is_real && exactly_as(Cpu(1), numbers, attribute.type()) != attribute.values) return std::nullopt;
  std::optional<Values> values = type == ScalarType::float64 ? numbers : exactly_as(Cpu(1), numbers, type);
  if (!values) return std::nullopt;
  Attribute result = attribute.empty_copy();
  result.values = std::move(*values);
  result.rows = attribute.rows;
  result.row_of = attribute.row_of;
  return result;
}

std::optional<Values> exactly_as(const Cpu& cpu, const HostVector<double>& numbers, ScalarType type) {
  std::atomic<bool> exact = true;
  Values result = visit_type(type, [&]<class T>(T) {
    HostVector<T> to(numbers.size());
    // The largest 64-bit integer rounds up as a double, to one that does not convert back.
    const double least = std::numeric_limits<T>::lowest(),
                 most = std::nextafter(static_cast<double>(std::numeric_limits<T>::max()) + 1, 0);
    cpu.for_ranges(numbers.size(), 1 << 16, [&](std::size_t begin, std::size_t end) {
      if (!exact) return;
      double differs = 0;  // set without a branch, so that the loop is vectorised
      for (std::size_t i = begin; i < end; ++i) {
        const double number = numbers[i];
        to[i] =
            static_cast<T>(std::is_floating_point_v<T> || (number >= least && number <= most) ? number : 0);
        differs = static_cast<double>(to[i]) == number ? differs : 1;
      }
      if (differs != 0) exact = false;
    });
    return Values(std::move(to));
  });
  return exact ? std::optional(std::move(result)) : std::nullopt;
}

}  // namespace weft::io
