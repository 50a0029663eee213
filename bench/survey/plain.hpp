#pragma once

// The loops that users write by hand, as peers of kernels.hpp.

#include "support/plain_elements.hpp"
#include "support/plain_math.hpp"
#include "survey/kernels.hpp"

#ifdef __CUDACC__
#include "support/plain_scatter.cuh"
template <class Value>
using PlainScatter = AtomicScatter<Value>;
#else
#include "support/machine.hpp"
#include "support/plain_scatter.hpp"
template <class Value>
using PlainScatter = BufferedScatter<Value>;
#endif

using Point = weft::Vec3<float>;

template <class Value, class Exec>
Value* kept_array(const Exec& exec, Stopwatch& time, std::size_t size) {
  return time.keep(weft::detail::Buffer<Value>(exec, size, weft::detail::Lifetime::lasting)).data();
}

template <class Exec, int Corners>
void add_plain_normals(const Exec& exec, Stopwatch& time, const PlainFaces<float, Corners>& faces,
                       int face_count, int vertex_count) {
  auto* normal = kept_array<Point>(exec, time, std::max(face_count, vertex_count));
  const auto face_normal = [=] WEFT_HD(int f) { normal[f] = PlainUnit{}(faces.vector(f)); };
  for (const char* name : {"face normals", "face normals, compressed"})
    time.add_peer(name, "plain loop", [=] { plain_for(exec, face_count, face_normal); });
  const auto* scatter = &time.keep(PlainScatter<Point>(exec, vertex_count));
  for (const char* name : {"vertex normals", "planned normals"})
    time.add_peer(name, "plain loop", [=] { (*scatter)(face_count, faces, normal, PlainUnit{}); });
}

struct PlainMean {
  WEFT_HD weft::Vec<float, 4> operator()(const weft::Vec<float, 4>& sums) const {
    return sums * (sums[3] > 0 ? 1 / sums[3] : 0);
  }
};

template <class Cell, class Exec>
void add_plain_elements(const Exec& exec, Stopwatch& time, const Point* points, const weft::Index* ids,
                        int cell_count, int vertex_count) {
  auto* value = kept_array<float>(exec, time, vertex_count);
  auto* result = kept_array<float>(exec, time, std::max(cell_count, vertex_count));
  const auto* cells = reinterpret_cast<const weft::Vec<weft::Index, Cell::corners>*>(ids);
  plain_for(exec, vertex_count, [=] WEFT_HD(int v) { value[v] = points[v][0]; });
  const auto volume = [=] WEFT_HD(int c) {
    weft::Vec<Point, Cell::corners> corners;
    for (int k = 0; k < Cell::corners; ++k) corners[k] = points[cells[c][k]];
    result[c] = weft::detail::LinearElement<float, Cell>::volume(corners);
  };
  time.add_peer("volumes", "plain loop", [=] { plain_for(exec, cell_count, volume); });
  const auto* scatter = &time.keep(PlainScatter<float>(exec, vertex_count));
  const PlainCell<Cell::corners, float, float, UnitStiffness<Cell, float>> cell{points, cells, value, {}};
  time.add_peer("stiffness", "plain loop", [=] { (*scatter)(cell_count, cell, result); });

  using Weighted = weft::Vec<float, 4>;
  auto* gradients = kept_array<Weighted>(exec, time, vertex_count);
  const auto* scatter_weighted = &time.keep(PlainScatter<Weighted>(exec, vertex_count));
  const PlainCell<Cell::corners, float, float,
                  typename weft::detail::LinearElement<float, Cell>::WeightedGradient>
      gradient{points, cells, value, {}};
  time.add_peer("gradients", "plain loop",
                [=] { (*scatter_weighted)(cell_count, gradient, gradients, PlainMean{}); });
}

template <class Exec>
void add_plain_copies(const Exec& exec, Stopwatch& time, Point* points, int count) {
  auto* to = kept_array<float>(exec, time, std::size_t{7} * count);
  const auto to_soa = [=] WEFT_HD(int v) {
    for (int c = 0; c < 3; ++c) to[c * count + v] = points[v][c];
  };
  const auto to_stride = [=] WEFT_HD(int v) {
    for (int c = 0; c < 3; ++c) to[7 * v + 1 + c] = points[v][c];
  };
  const Point offset{1e-9F, 0, 1e-9F};
  const auto translate = [=] WEFT_HD(int v) {
    for (int c = 0; c < 3; ++c) to[7 * v + 1 + c] += offset[c];
  };
  plain_for(exec, 7 * count, [=] WEFT_HD(int i) { to[i] = 0; });
  time.add_peer("copy to SoA", "plain loop", [=] { plain_for(exec, count, to_soa); });
  time.add_peer("copy to a misaligned stride", "plain loop", [=] { plain_for(exec, count, to_stride); });
  Point* host = time.keep(std::vector<Point>(count)).data();
  exec.copy_bytes(host, points, count * sizeof(Point));
  time.add_peer("copy to the host", "memcpy", [=] { exec.copy_bytes(host, points, count * sizeof(Point)); });
  time.add_peer("copy from the host to SoA", "memcpy and plain loop", [=] {
    if (std::is_same_v<Exec, weft::Cuda>) exec.copy_bytes(points, host, count * sizeof(Point));
    plain_for(exec, count, to_soa);
  });
  time.add_peer("translate, strided", "plain loop", [=] { plain_for(exec, count, translate); });
}

template <class Exec>
void add_plain_loops(const Exec& exec, Stopwatch& time, const weft::MeshData& data) {
  const auto upload = [&]<class Value>(const std::vector<Value>& values) {
    auto* copy = kept_array<Value>(exec, time, values.size());
    exec.copy_bytes(copy, values.data(), values.size() * sizeof(Value));
    exec.synchronize();
    return copy;
  };
  std::vector<weft::Index> starts{0};
  for (std::size_t c = 0; c < data.cells.size(); ++c) starts.push_back(starts.back() + data.cells[c].size());
  const auto* offsets = upload(starts);
  const auto* ids = upload(std::vector<weft::Index>(data.cells.corners.begin(), data.cells.corners.end()));
  auto* coordinates = upload(std::vector<float>(data.coordinates.begin(), data.coordinates.end()));
  auto* points = reinterpret_cast<Point*>(coordinates);

  add_plain_copies(exec, time, points, data.vertex_count());
  with_cell_kind(data, [&]<class Cell>(Cell) {
    if constexpr (Cell::corners <= 4)
      add_plain_normals(exec, time, PlainFaces<float, Cell::corners>{points, ids, offsets}, data.cells.size(),
                        data.vertex_count());
    if constexpr (Cell::corners > 0 && Cell::corners <= 8)
      add_plain_elements<Cell>(exec, time, points, ids, data.cells.size(), data.vertex_count());
  });
}
