#include "support/plain_math.hpp"
#include "support/plain_scatter.cuh"
#include "support/weft_jobs.hpp"

namespace {

const weft::Cuda gpu;

auto upload(std::span<const weft::Index> values) {
  const auto array =
      std::make_shared<weft::Array<weft::Index, 1, weft::AoS, weft::Device>>(gpu, values.size());
  weft::copy(gpu, weft::view<1>(values), *array);
  return array;
}

template <class T>
std::vector<Job> all_jobs(const Workload& mesh) {
  const auto kept = std::make_shared<Resident<T, weft::AoS, weft::Cuda>>(gpu, mesh);
  const auto starts = upload(mesh.stars.offsets());
  const auto faces = upload(mesh.stars.entries());
  const PlainMesh<T> m(*kept, starts->data(), faces->data());
  std::vector<Job> jobs = weft_jobs<T>(gpu, mesh);
  const auto gather = [=] __device__(int v) { m.gather(v); };
  const auto face_normal = [=] __device__(int f) { m.face_normal(f); };
  const auto translate = [=] __device__(int v) { m.translate(v); };
  const AtomicScatter<weft::Vec3<T>> scatter(gpu, m.vertex_count);
  jobs.push_back({"plain vertex normals, atomics", [kept, starts, faces, scatter, m] {
                    scatter(m.face_count, m.triangles(), m.vertex_normals, PlainUnit{});
                  }});
  jobs.push_back({"plain vertex normals, gather by table", [=] { plain_for(gpu, m.vertex_count, gather); }});
  jobs.push_back({"plain face normals", [=] { plain_for(gpu, m.face_count, face_normal); }});
  jobs.push_back({"plain translate", [=] { plain_for(gpu, m.vertex_count, translate); }});
  return jobs;
}

}  // namespace

int main(int argc, char** argv) {
  return for_each_workload(argc, argv, [](const Workload& mesh) {
    report(
        mesh, [](const auto& run) { return cold_time(gpu, run); }, all_jobs<float>(mesh),
        all_jobs<double>(mesh));
  });
}
