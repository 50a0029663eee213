#pragma once

// The arithmetic of the baselines, as people usually write it: no checks of range, and any rounding.

#include <cmath>
#include <weft/core/vec.hpp>

template <class T>
WEFT_HD inline weft::Vec3<T> plain_face_vector(const weft::Vec3<T>* points,
                                               const weft::Vec3<weft::Index>& face) {
  return cross(points[face[1]] - points[face[0]], points[face[2]] - points[face[0]]);
}

template <class T>
WEFT_HD inline weft::Vec3<T> plain_unit(const weft::Vec3<T>& v) {
  const T squared = dot(v, v);
#ifdef __CUDA_ARCH__
  return v * (squared > 0 ? rsqrt(squared) : 0);
#else
  return v * (squared > 0 ? 1 / std::sqrt(squared) : 0);
#endif
}

struct PlainUnit {
  template <class T>
  WEFT_HD weft::Vec3<T> operator()(const weft::Vec3<T>& v) const {
    return plain_unit(v);
  }
};

/// Faces with `Corners` each, or with offsets for 0. As a cell of a scatter, one gives its vector.
template <class T, int Corners>
struct PlainFaces {
  const weft::Vec3<T>* points;
  const weft::Index* ids;
  const weft::Index* offsets;

  WEFT_HD const weft::Index* face(int f) const {
    return ids + (Corners == 0 ? offsets[f] : std::size_t{Corners} * f);
  }
  WEFT_HD int size(int f) const { return Corners == 0 ? offsets[f + 1] - offsets[f] : Corners; }
  WEFT_HD weft::Vec3<T> vector(int f) const {
    const weft::Index* v = face(f);
    weft::Vec3<T> sum = plain_face_vector(points, {v[0], v[1], v[2]});
    for (int k = 3; k < size(f); ++k) sum = sum + plain_face_vector(points, {v[0], v[k - 1], v[k]});
    return sum;
  }
  template <class Add>
  WEFT_HD void operator()(int f, const Add& add) const {
    const weft::Vec3<T> found = vector(f);
    for (int k = 0; k < size(f); ++k) add(face(f)[k], found);
  }
};

/// A mesh in plain AoS, with the table of faces at each vertex.
template <class T>
struct PlainMesh {
  int vertex_count;
  int face_count;
  weft::Vec3<T>* points;
  const weft::Vec3<weft::Index>* faces;
  const weft::Index* star_starts;
  const weft::Index* star_faces;
  weft::Vec3<T>* vertex_normals;
  weft::Vec3<T>* face_normals;

  template <class Resident>
  PlainMesh(Resident& mesh, const weft::Index* starts, const weft::Index* listed)
      : vertex_count(mesh.points.size()),
        face_count(mesh.ids.size()),
        points(reinterpret_cast<weft::Vec3<T>*>(mesh.points.data())),
        faces(reinterpret_cast<const weft::Vec3<weft::Index>*>(mesh.ids.data())),
        star_starts(starts),
        star_faces(listed),
        vertex_normals(reinterpret_cast<weft::Vec3<T>*>(mesh.vertex_normals.data())),
        face_normals(reinterpret_cast<weft::Vec3<T>*>(mesh.face_normals.data())) {}

  PlainFaces<T, 3> triangles() const { return {points, faces->values, nullptr}; }
  WEFT_HD void face_normal(int f) const { face_normals[f] = plain_unit(plain_face_vector(points, faces[f])); }
  WEFT_HD void translate(int v) const { points[v] = points[v] + weft::Vec3<T>{T(1e-6), T(-1e-6), T(1e-6)}; }
  WEFT_HD void gather(int v) const {
    weft::Vec3<T> sum{};
    for (weft::Index j = star_starts[v]; j < star_starts[v + 1]; ++j)
      sum = sum + plain_face_vector(points, faces[star_faces[j]]);
    vertex_normals[v] = plain_unit(sum);
  }
};
