#include "pictures.hpp"

#include <png.h>

#include <algorithm>
#include <cmath>
#include <weft/ops/transform.hpp>

#include "reorder/numbering.hpp"

namespace weft::tool {
namespace {

constexpr int side = 320;
constexpr int hues = 42;
constexpr int shades = 6;

using Colour = Vec3<std::uint8_t>;

std::string png_of(std::size_t width, const std::vector<std::uint8_t>& pixels,
                   const std::vector<Colour>& palette) {
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = image.height = width;
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = palette.size();
  std::string bytes(PNG_IMAGE_PNG_SIZE_MAX(image), '\0');
  png_alloc_size_t size = bytes.size();
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, palette.data()) == 0)
    throw Error(std::string("cannot make a picture: ") + image.message);
  return bytes.substr(0, size);
}

Colour colour_of(double place, double light) {
  const double position = place * (number_colours.size() - 1);
  const std::size_t below = std::min<std::size_t>(position, number_colours.size() - 2);
  Colour colour{};
  for (int c = 0; c < 3; ++c) {
    const auto channel = [&](std::size_t stop) -> double {
      return number_colours[stop] >> (16 - 8 * c) & 0xff;
    };
    colour[c] = std::lround(light * std::lerp(channel(below), channel(below + 1), position - below));
  }
  return colour;
}

/// To pixels and height, seen from above the mesh's thinnest side, and at a slant unless it is flat.
std::vector<Vec3<double>> project(const Cpu& cpu, const MeshData& mesh) {
  std::vector<Vec3<double>> points(mesh.vertex_count());
  copy(cpu, mesh.points(), view<3>(points));
  const auto fit = [&](double width, int axes) {
    const Box<double> box = bounding_box(cpu, view<3>(points));
    const Vec3<double> half = box.upper * 0.5 - box.lower * 0.5;
    const double longest = std::max(*std::max_element(half.values, half.values + axes), 1e-300);
    for (Vec3<double>& point : points)
      point = (point - (box.lower * 0.5 + box.upper * 0.5)) * (width / 2 / longest);
    return half * (1 / longest);
  };
  const Vec3<double> extent = fit(1, 3);
  const int up = extent[2] <= std::min(extent[0], extent[1]) ? 2 : extent[1] <= extent[0] ? 1 : 0;
  const double turn = extent[up] > 1e-3 ? 0.5 : 0;
  const double tilt = 2 * turn;
  for (Vec3<double>& point : points) {
    const double x = point[(up + 1) % 3], y = point[(up + 2) % 3];
    const double ahead = x * std::sin(turn) + y * std::cos(turn);
    point = {x * std::cos(turn) - y * std::sin(turn), -ahead * std::cos(tilt) - point[up] * std::sin(tilt),
             point[up] * std::cos(tilt) - ahead * std::sin(tilt)};
  }
  fit(side - 8, 2);
  translate(cpu, view<3>(points), {side / 2.0, side / 2.0, 0});
  return points;
}

}  // namespace

std::string sparsity_picture(const Graph& graph, const Permutation<Host>& order) {
  const detail::Numbering numbering(order, graph.size());
  const std::size_t width = std::clamp<std::size_t>(graph.size(), 1, side);
  const auto pixel = [&](Index v) { return numbering.new_of(v) * width / graph.size(); };
  std::vector<Index> counts(width * width);
  for (Index v = 0; v < graph.size(); ++v) {
    ++counts[pixel(v) * width + pixel(v)];
    for (const Index other : graph[v]) ++counts[pixel(v) * width + pixel(other)];
  }
  const double full_row =
      (graph.entries().size() + graph.size() + 1.0) / width;  // the same scale for every order
  std::vector<std::uint8_t> pixels(counts.size());
  std::ranges::transform(counts, pixels.begin(), [&](Index count) {
    return count == 0 ? 0 : std::lround(3 + 12 * std::min(1.0, std::log1p(count) / std::log1p(full_row)));
  });
  std::vector<Colour> greys(16);
  for (int level = 0; level < 16; ++level)
    greys[level] = vec_cast<std::uint8_t>(Vec3<int>{1, 1, 1} * (255 - 17 * level));
  return png_of(width, pixels, greys);
}

Portrait::Portrait(const Cpu& cpu, const MeshData& mesh)
    : vertex_count_(mesh.vertex_count()), pixels_(side * side) {
  const std::vector<Vec3<double>> projected = project(cpu, mesh);
  const Surface surface =
      mesh.cells.count(CellType::convex_point_set) > 0 ? Surface(mesh.cells) : Surface(cpu, mesh);
  const Cells& faces = surface.faces();
  for (std::size_t f = 0; f < faces.size(); ++f)
    for (std::size_t k = 2; k < faces[f].size(); ++k)
      draw(projected, {faces[f][0], faces[f][k - 1], faces[f][k]});
  for (Index v = 0; v < projected.size() && faces.size() == 0; ++v) {
    const auto [x, y, height] = projected[v].values;
    for (const int offset : {0, 1, side, side + 1})
      if (Pixel& pixel = pixels_.at(static_cast<int>(y) * side + static_cast<int>(x) + offset);
          height > pixel.height)
        pixel = {v, height, 1};
  }
}

void Portrait::draw(const std::vector<Vec3<double>>& projected, const Vec3<Index>& triangle) {
  const std::array corner{projected[triangle[0]], projected[triangle[1]], projected[triangle[2]]};
  const Vec3<double> normal = cross(corner[1] - corner[0], corner[2] - corner[0]);
  if (!std::isnormal(normal[2])) return;
  const auto [left, right] = std::minmax({corner[0][0], corner[1][0], corner[2][0]});
  const auto [top, bottom] = std::minmax({corner[0][1], corner[1][1], corner[2][1]});
  for (int y = std::max(0.0, std::ceil(top)); y <= bottom && y < side; ++y) {
    for (int x = std::max(0.0, std::ceil(left)); x <= right && x < side; ++x) {
      const Vec3<double> at{1.0 * x, 1.0 * y, 0};
      std::array<double, 3> share{};
      for (int k = 0; k < 3; ++k)
        share[k] = cross(corner[(k + 1) % 3] - at, corner[(k + 2) % 3] - at)[2] / normal[2];
      const double height = share[0] * corner[0][2] + share[1] * corner[1][2] + share[2] * corner[2][2];
      if (Pixel& pixel = pixels_[y * side + x]; std::ranges::min(share) >= 0 && height > pixel.height)
        pixel = {triangle[std::ranges::max_element(share) - share.begin()], height,
                 std::abs(normal[2]) / std::hypot(normal[0], normal[1], normal[2])};
    }
  }
}

std::string Portrait::coloured(const Permutation<Host>& order) const {
  std::vector<Colour> palette(hues * shades + 1, {255, 255, 255});
  for (int hue = 0; hue < hues; ++hue)
    for (int shade = 0; shade < shades; ++shade)
      palette[hue * shades + shade] = colour_of(hue / (hues - 1.0), 0.5 + 0.5 * shade / (shades - 1));
  const detail::Numbering numbering(order, vertex_count_);
  std::vector<std::uint8_t> pixels(pixels_.size());
  std::ranges::transform(pixels_, pixels.begin(), [&](const Pixel& pixel) -> std::size_t {
    if (pixel.vertex == max_count) return hues * shades;
    return numbering.new_of(pixel.vertex) * std::size_t{hues} / vertex_count_ * shades +
           std::lround(pixel.light * (shades - 1));
  });
  return png_of(side, pixels, palette);
}

}  // namespace weft::tool
