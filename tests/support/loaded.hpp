#pragma once

#include <weft/ops/normals.hpp>
#include <weft/plan/compress.hpp>

#include "support/arrays.hpp"
#include "support/surfaces.hpp"

/// A surface in an executor's memory, with everything in layout `L`. Each kernel returns its result.
template <class T, class E, class L = weft::AoS>
struct Loaded {
  using Space = typename E::Space;
  E exec;
  L layout;
  weft::Array<T, 3, L, Space> points;
  weft::Array<weft::Index, 3, L, Space> triangles;
  weft::Array<weft::Index, 1, weft::AoS, Space> corners;
  weft::Array<weft::Index, 1, weft::AoS, Space> offsets;
  weft::Faces<Space> faces;

  Loaded(const E& on, const TestSurface& surface, L in = {})
      : exec(on), layout(in), points(upload<3>(exec, converted<T>(surface.coordinates), layout)) {
    if (surface.corners.size() == 3 * surface.face_count()) {
      triangles = upload<3>(exec, surface.corners, layout);
      faces = weft::triangles(exec, triangles, points.size());
    } else {
      corners = upload<1>(exec, surface.corners);
      offsets = upload<1>(exec, surface.offsets);
      faces = weft::polygons(exec, corners, offsets, points.size());
    }
  }

  template <int N = 3, class Kernel>
  std::vector<T> result(std::size_t size, const Kernel& kernel) const {
    auto output = poisoned<T, N>(exec, size, layout);
    kernel(output);
    return download(exec, output);
  }

  std::vector<T> face_normals() const {
    return result(faces.size(), [&](auto& output) { weft::face_normals(exec, points, faces, output); });
  }
  std::vector<T> compressed_face_normals() const {
    return result(faces.size(), [&](auto& output) {
      weft::face_normals(exec, points, weft::compress(exec, faces), output);
    });
  }
  std::vector<T> face_areas() const {
    return result<1>(faces.size(), [&](auto& output) { weft::face_areas(exec, points, faces, output); });
  }
  std::vector<T> vertex_normals(weft::Weight weight) const {
    return result(points.size(),
                  [&](auto& output) { weft::vertex_normals(exec, points, faces, output, weight); });
  }
  std::vector<T> planned_normals(weft::Weight weight) const {
    const weft::Plan plan(exec, points, faces);
    return result(points.size(),
                  [&](auto& output) { weft::vertex_normals(exec, plan, points, output, weight); });
  }
  std::vector<T> corner_normals(double crease, weft::Weight weight) const {
    return result(faces.corner_count(),
                  [&](auto& output) { weft::corner_normals(exec, points, faces, crease, output, weight); });
  }

  /// The results of all kernels, end to end.
  std::vector<T> everything(weft::Weight weight) const {
    std::vector<T> all;
    for (const auto& part : {face_normals(), compressed_face_normals(), face_areas(), vertex_normals(weight),
                             planned_normals(weight), corner_normals(0.5, weight)})
      all.insert(all.end(), part.begin(), part.end());
    return all;
  }
};

template <class T, class L = weft::AoS, class E>
Loaded<T, E, L> load(const E& exec, const TestSurface& surface, L layout = {}) {
  return {exec, surface, layout};
}

inline const std::vector all_weights{weft::Weight::area, weft::Weight::angle, weft::Weight::uniform};
