#pragma once

// Weft's side of the benchmarks, through its public interface, on either executor.

#include <memory>
#include <optional>
#include <string>
#include <vector>
#include <weft/weft.hpp>

#include "support/report.hpp"

/// A workload in the executor's memory.
template <class T, class L, class Exec>
struct Resident {
  template <class Value>
  using Triples = weft::Array<Value, 3, L, typename Exec::Space>;

  Triples<T> points;
  Triples<weft::Index> ids;
  Triples<T> vertex_normals;
  Triples<T> face_normals;
  weft::Faces<typename Exec::Space> faces;

  Resident(const Exec& exec, const Workload& mesh)
      : points(exec, mesh.vertex_count()),
        ids(exec, mesh.cell_count()),
        vertex_normals(exec, mesh.vertex_count()),
        face_normals(exec, mesh.cell_count()) {
    if (mesh.arity != 3) throw weft::ArgumentError("this benchmark needs triangles");
    const std::vector<T> rounded(mesh.coordinates.begin(), mesh.coordinates.end());
    weft::copy(exec, weft::view<3>(rounded), points);
    weft::copy(exec, weft::view<3>(mesh.corners), ids);
    faces = weft::triangles(exec, ids, points.size());
  }
};

/// Finds a Hilbert order and applies it, each time to a fresh copy of the mesh.
template <class T, class Exec, class Points, class Ids>
Job renumbering(const Exec& exec, const Points& points, const Ids& ids) {
  struct State {
    std::optional<weft::Mesh<weft::Triangle, T, weft::AoS, typename Exec::Space>> mesh;
    weft::Ordering<typename Exec::Space> ordering;
  };
  const auto state = std::make_shared<State>();
  const auto copy_of = [=](const auto& items) {
    auto copied = weft::array_like(exec, items);
    weft::copy(exec, items, copied);
    return copied;
  };
  return {
      "weft Hilbert renumbering",
      [=] { weft::renumber(exec, *state->mesh, state->ordering = weft::hilbert_order(exec, *state->mesh)); },
      [=, &points, &ids] {
        state->ordering = {};
        state->mesh.emplace(exec, copy_of(points), copy_of(ids));
      }};
}

template <class T, class L, class Exec>
void add_layout_jobs(std::vector<Job>& jobs, const Exec& exec, const Workload& mesh,
                     const std::string& layout) {
  const auto m = std::make_shared<Resident<T, L, Exec>>(exec, mesh);
  const weft::Plan plan(exec, m->points, m->faces);
  const auto add = [&](const std::string& name, const std::function<void()>& run) {
    jobs.push_back({"weft " + name + ", " + layout, run});
  };
  add("vertex normals, plan", [=] { weft::vertex_normals(exec, plan, m->points, m->vertex_normals); });
  add("vertex normals, no plan", [=] { weft::vertex_normals(exec, m->points, m->faces, m->vertex_normals); });
  add("face normals", [=] { weft::face_normals(exec, m->points, m->faces, m->face_normals); });
  const auto compressed = weft::compress(exec, m->faces);
  if (std::is_same_v<Exec, weft::Cuda>)
    add("face normals, compressed",
        [=] { weft::face_normals(exec, m->points, compressed, m->face_normals); });
  add("translate", [=] { weft::translate(exec, m->points, {T(1e-6), T(-1e-6), T(1e-6)}); });
  if constexpr (std::is_same_v<L, weft::AoS>) {
    add("building a plan", [=] { static_cast<void>(weft::Plan(exec, m->points, m->faces)); });
    jobs.push_back({"copy of the points", [=] { weft::copy(exec, m->points, m->vertex_normals); }});
    jobs.push_back(renumbering<T>(exec, m->points, m->ids));
    if (!mesh.all_kernels) return;
    for (const weft::Weight weight : {weft::Weight::angle, weft::Weight::uniform}) {
      const std::string by = weight == weft::Weight::angle ? "by angle" : "uniform";
      add(by + ", plan", [=] { weft::vertex_normals(exec, plan, m->points, m->vertex_normals, weight); });
      add(by + ", no plan",
          [=] { weft::vertex_normals(exec, m->points, m->faces, m->vertex_normals, weight); });
    }
    const auto at_corners =
        std::make_shared<weft::Array<T, 3, L, typename Exec::Space>>(exec, m->faces.corner_count());
    add("corner normals", [=] { weft::corner_normals(exec, m->points, m->faces, 0.5, *at_corners); });
    add("compressing the faces", [=] { weft::compress(exec, m->faces); });
    add("face areas", [=] {
      weft::face_areas(exec, m->points, m->faces,
                       weft::view<1, L, typename Exec::Space>(m->face_normals.data(), m->faces.size()));
    });
    add("transform", [=] { weft::transform(exec, m->points, {{{{0, 1, 0}, {0, 0, 1}, {1, 0, 0}}}, {}}); });
    add("bounding box", [=] { weft::bounding_box(exec, m->points); });
    add("checking the faces", [=] { weft::triangles(exec, m->ids, m->points.size()); });
    add("copy to SoA", [=] {
      weft::copy(exec, m->points,
                 weft::view<3, weft::SoA, typename Exec::Space>(m->vertex_normals.data(), m->points.size()));
    });
  }
}

template <class T, class Exec>
std::vector<Job> weft_jobs(const Exec& exec, const Workload& mesh) {
  std::vector<Job> jobs;
  add_layout_jobs<T, weft::AoS>(jobs, exec, mesh, "AoS");
  if (!mesh.all_kernels) return jobs;
  add_layout_jobs<T, weft::SoA>(jobs, exec, mesh, "SoA");
  add_layout_jobs<T, weft::AoSoA<32>>(jobs, exec, mesh, "AoSoA<32>");
  add_layout_jobs<T, weft::PaddedAoS<>>(jobs, exec, mesh, "padded");
  return jobs;
}
