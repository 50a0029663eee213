#include "plain_cpu.hpp"

#include "support/machine.hpp"
#include "support/plain_math.hpp"
#include "support/plain_scatter.hpp"
#include "support/weft_jobs.hpp"

template <class T>
std::vector<Job> plain_cpu_jobs(const Workload& mesh) {
  const weft::Cpu cpu(mesh.threads);
  const auto kept = std::make_shared<Resident<T, weft::AoS, weft::Cpu>>(cpu, mesh);
  const auto scatter = std::make_shared<BufferedScatter<weft::Vec3<T>>>(cpu, mesh.vertex_count());
  const PlainMesh<T> m(*kept, mesh.stars.offsets().data(), mesh.stars.entries().data());
  return {{"plain vertex normals, scatter",
           [kept, scatter, m] { (*scatter)(m.face_count, m.triangles(), m.vertex_normals, PlainUnit{}); }},
          {"plain vertex normals, gather by table",
           [=] { plain_for(cpu, m.vertex_count, [m](int v) { m.gather(v); }); }},
          {"plain face normals", [=] { plain_for(cpu, m.face_count, [m](int f) { m.face_normal(f); }); }},
          {"plain translate", [=] { plain_for(cpu, m.vertex_count, [m](int v) { m.translate(v); }); }}};
}

template std::vector<Job> plain_cpu_jobs<float>(const Workload&);
template std::vector<Job> plain_cpu_jobs<double>(const Workload&);
