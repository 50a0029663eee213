#include "plain_cpu.hpp"

#include <omp.h>

#include <algorithm>

#include "support/machine.hpp"
#include "support/plain_math.hpp"
#include "support/weft_jobs.hpp"

namespace {

/// The first thread adds into the output, and each other one into a spare array of its own.
template <class T>
void scatter(int threads, const PlainMesh<T> m, weft::Vec3<T>* spare) {
  const auto sums_of = [=](std::size_t thread) {
    return thread == 0 ? m.vertex_normals : spare + (thread - 1) * m.vertex_count;
  };
#pragma omp parallel num_threads(threads)
  {
    weft::Vec3<T>* sums = sums_of(omp_get_thread_num());
    std::fill_n(sums, m.vertex_count, weft::Vec3<T>{});
#pragma omp for
    for (int f = 0; f < m.face_count; ++f) {
      const weft::Vec3<T> vector = plain_face_vector(m.points, m.faces[f]);
      for (const weft::Index v : m.faces[f].values) sums[v] = sums[v] + vector;
    }
#pragma omp for
    for (int v = 0; v < m.vertex_count; ++v) {
      weft::Vec3<T> sum = m.vertex_normals[v];
      for (int thread = 1; thread < threads; ++thread) sum = sum + sums_of(thread)[v];
      m.vertex_normals[v] = plain_unit(sum);
    }
  }
}

}  // namespace

template <class T>
std::vector<Job> plain_cpu_jobs(const Workload& mesh) {
  const weft::Cpu cpu(mesh.threads);
  const int threads = cpu.threads();
  const auto kept = std::make_shared<Resident<T, weft::AoS, weft::Cpu>>(cpu, mesh);
  const auto spare = std::make_shared<weft::Array<T, 3>>(cpu, (threads - 1) * mesh.vertex_count());
  const PlainMesh<T> m(*kept, mesh.stars.offsets().data(), mesh.stars.entries().data());
  return {
      {"plain vertex normals, scatter",
       [kept, spare, threads, m] { scatter(threads, m, reinterpret_cast<weft::Vec3<T>*>(spare->data())); }},
      {"plain vertex normals, gather by table",
       [=] { plain_for(cpu, m.vertex_count, [m](int v) { m.gather(v); }); }},
      {"plain face normals", [=] { plain_for(cpu, m.face_count, [m](int f) { m.face_normal(f); }); }},
      {"plain translate", [=] { plain_for(cpu, m.vertex_count, [m](int v) { m.translate(v); }); }}};
}

template std::vector<Job> plain_cpu_jobs<float>(const Workload&);
template std::vector<Job> plain_cpu_jobs<double>(const Workload&);
