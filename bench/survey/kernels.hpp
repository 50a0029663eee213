#pragma once

// The features that run on either executor, in float.

#include <weft/weft.hpp>

#include "survey/stopwatch.hpp"

template <class Exec, class AnyMesh>
void time_point_features(const Exec& exec, const Stopwatch& time, AnyMesh& mesh, std::size_t id_bytes) {
  const auto points = mesh.points();
  const std::size_t bytes = 12 * points.size();
  auto soa = weft::make_array<float, 3, weft::SoA>(exec, points.size());
  auto records = weft::make_array<float, 7>(exec, points.size());
  const auto strided = weft::components<1, 3>(records);
  std::vector<float> host(3 * points.size());
  time("copy to SoA", 2 * bytes, [&] { weft::copy(exec, points, soa); });
  weft::copy(exec, points, strided);
  time("copy to a misaligned stride", 2 * bytes, [&] { weft::copy(exec, points, strided); });
  time("copy to the host", 2 * bytes, [&] { weft::copy(exec, points, weft::view<3>(host)); });
  time("copy from the host to SoA", 2 * bytes, [&] { weft::copy(exec, weft::view<3>(host), soa); });
  time("translate, strided", 2 * bytes, [&] { weft::translate(exec, strided, {0, 0, 0}); });
  time("transform", 2 * bytes,
       [&] { weft::transform(exec, points, {{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}, {}}); });
  time("bounding box", bytes, [&] { weft::bounding_box(exec, points); });
  const auto order = weft::hilbert_order(exec, mesh);
  time("Hilbert order", bytes + id_bytes + 8 * (points.size() + order.cells.size()),
       [&] { weft::hilbert_order(exec, mesh); });
  time("renumber there and back", 4 * (bytes + id_bytes), [&] {
    weft::renumber(exec, mesh, order);
    weft::renumber(exec, mesh, order.inverse());
  });
}

template <class Exec, class AnyMesh>
void time_normals(const Exec& exec, const Stopwatch& time, const AnyMesh& mesh) {
  const auto points = mesh.points();
  const auto& faces = mesh.faces();
  const std::size_t input = 12 * points.size() + 4 * faces.corner_count();
  const std::size_t both = input + 12 * points.size();
  auto normals = weft::array_like(exec, points);
  auto on_faces = weft::make_array<float, 3>(exec, faces.size());
  auto on_corners = weft::make_array<float, 3>(exec, faces.corner_count());
  auto records = weft::make_array<float, 7>(exec, points.size());
  weft::copy(exec, points, weft::components<1, 3>(records));
  const weft::Plan plan(exec, mesh);
  time("face normals", input + 12 * faces.size(), [&] { weft::face_normals(exec, points, faces, on_faces); });
  const auto compressed = weft::compress(exec, faces);
  time("face normals, compressed", input + 12 * faces.size(),
       [&] { weft::face_normals(exec, points, compressed, on_faces); });
  time("face normals, strided", input + 12 * faces.size(),
       [&] { weft::face_normals(exec, weft::components<1, 3>(records), faces, on_faces); });
  time("vertex normals", both, [&] { weft::vertex_normals(exec, points, faces, normals); });
  time("vertex normals, angle", both,
       [&] { weft::vertex_normals(exec, points, faces, normals, weft::Weight::angle); });
  time("plan", 2 * input, [&] { const weft::Plan built(exec, mesh); });
  time("planned normals", both, [&] { weft::vertex_normals(exec, plan, points, normals); });
  time("planned normals, angle", both,
       [&] { weft::vertex_normals(exec, plan, points, normals, weft::Weight::angle); });
  time("planned normals, strided", both, [&] {
    weft::vertex_normals(exec, plan, weft::components<1, 3>(records), weft::components<4, 3>(records));
  });
  time("corner normals", input + 12 * faces.corner_count(),
       [&] { weft::corner_normals(exec, points, faces, 0.5, on_corners); });
}

template <class Exec, class AnyMesh>
void time_elements(const Exec& exec, const Stopwatch& time, const AnyMesh& mesh, std::size_t id_bytes) {
  const auto points = mesh.points();
  const std::size_t input = 12 * points.size() + id_bytes;
  time("cell plan", 2 * input, [&] { const weft::CellPlan built(exec, mesh); });
  if constexpr (AnyMesh::CellKind::corners <= 8) {
    const weft::CellPlan plan(exec, mesh);
    const auto cells = weft::connectivity(exec, mesh);
    auto values = weft::make_array<float, 1>(exec, points.size());
    auto results = weft::array_like(exec, values);
    auto gradients = weft::array_like(exec, points);
    auto volumes = weft::make_array<float, 1>(exec, plan.cell_count());
    weft::copy(exec, weft::components<0, 1>(points), values);
    time("volumes", input + 4 * volumes.size(),
         [&] { weft::cell_volumes<typename AnyMesh::CellKind>(exec, points, cells, volumes); });
    time("gradients", input + 16 * points.size(),
         [&] { weft::vertex_gradients(exec, plan, points, values, gradients); });
    time("stiffness", input + 8 * points.size(),
         [&] { weft::apply_stiffness(exec, plan, points, values, results); });
  }
}

template <class Body>
void with_cell_kind(const weft::MeshData& data, const Body& body) {
  const std::size_t corners = data.cells.extents.uniform() ? data.cells.extents.longest() : 0;
  if (corners == 0) body(weft::Polygon{});
  if (corners == 3) body(weft::Triangle{});
  if (corners == 4) body(weft::Quad{});
  if (corners == 8) body(weft::Hexahedron{});
  if (corners == 10) body(weft::Tetrahedron10{});
}

template <class Exec>
void time_kernels(const Exec& exec, const Stopwatch& time, const weft::MeshData& data) {
  auto from = weft::make_array<char, 1>(exec, 400'000'000);
  auto to = weft::array_like(exec, from);
  weft::copy(exec, from, to);
  time("plain copy", 2 * from.size(), [&] { weft::copy(exec, to, from); });

  const std::size_t id_bytes = 4 * data.cells.corners.size();
  with_cell_kind(data, [&]<class Cell>(Cell) {
    auto mesh = weft::make_mesh<Cell, float>(exec, data);
    time_point_features(exec, time, mesh, id_bytes);
    if constexpr (Cell::corners <= 4) time_normals(exec, time, mesh);
    if constexpr (Cell::corners > 0) time_elements(exec, time, mesh, id_bytes);
  });
}

Stopwatch with_plain_loops_on_cpu(Stopwatch time, const weft::MeshData& data);

/// Defined where the build has CUDA.
[[gnu::weak]] void time_kernels_on_gpu(Stopwatch time, const weft::MeshData& data);
