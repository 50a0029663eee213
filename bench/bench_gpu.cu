#include "support/plain_math.hpp"
#include "support/weft_jobs.hpp"

namespace {

const weft::Cuda gpu;

void check(cudaError_t status) {
  if (status != cudaSuccess) throw weft::CudaError(cudaGetErrorString(status));
}

/// Reads 256 MB, so that no job finds its data, or has to write back another's, in the L2 cache.
void evict_cache() {
  constexpr std::size_t count = std::size_t{1} << 24;
  static auto junk = [] {
    auto zeros = weft::make_array<int, 4>(gpu, count);
    check(cudaMemset(zeros.data(), 0, count * sizeof(int4)));
    return zeros;
  }();
  auto* words = reinterpret_cast<int4*>(junk.data());
  weft::for_each(gpu, count, [=] WEFT_HD(std::size_t i) {
    if (words[i].x != 0) words[i].y = 1;
  });
}

double device_time(const std::function<void()>& run) {
  cudaEvent_t marks[2];
  for (cudaEvent_t& mark : marks) check(cudaEventCreate(&mark));
  evict_cache();
  check(cudaEventRecord(marks[0]));
  run();
  check(cudaEventRecord(marks[1]));
  check(cudaEventSynchronize(marks[1]));
  float milliseconds = 0;
  check(cudaEventElapsedTime(&milliseconds, marks[0], marks[1]));
  for (cudaEvent_t mark : marks) check(cudaEventDestroy(mark));
  return milliseconds * 1e3;
}

template <class T>
void scatter(const PlainMesh<T>& m) {
  check(cudaMemsetAsync(m.vertex_normals, 0, m.vertex_count * sizeof(weft::Vec3<T>)));
  weft::for_each(gpu, m.face_count, [=] __device__(int f) {
    const weft::Vec3<weft::Index> face = m.faces[f];
    const weft::Vec3<T> vector = plain_face_vector(m.points, face);
    for (const weft::Index v : face.values)
      for (int c = 0; c < 3; ++c) atomicAdd(&m.vertex_normals[v][c], vector[c]);
  });
  weft::for_each(gpu, m.vertex_count,
                 [=] __device__(int v) { m.vertex_normals[v] = plain_unit(m.vertex_normals[v]); });
}

auto upload(const std::vector<weft::Index>& values) {
  const auto array =
      std::make_shared<weft::Array<weft::Index, 1, weft::AoS, weft::Device>>(gpu, values.size());
  weft::copy(gpu, weft::view<1>(values), *array);
  return array;
}

template <class T>
std::vector<Job> all_jobs(const Workload& mesh) {
  const auto kept = std::make_shared<Resident<T, weft::AoS, weft::Cuda>>(gpu, mesh);
  const auto starts = upload(mesh.star_starts);
  const auto faces = upload(mesh.star_faces);
  const PlainMesh<T> m(*kept, starts->data(), faces->data());
  std::vector<Job> jobs = weft_jobs<T>(gpu, mesh);
  const auto gather = [=] __device__(int v) { m.gather(v); };
  const auto face_normal = [=] __device__(int f) { m.face_normal(f); };
  const auto translate = [=] __device__(int v) { m.translate(v); };
  jobs.push_back({"plain vertex normals, atomics", [kept, starts, faces, m] { scatter(m); }});
  jobs.push_back(
      {"plain vertex normals, gather by table", [=] { weft::for_each(gpu, m.vertex_count, gather); }});
  jobs.push_back({"plain face normals", [=] { weft::for_each(gpu, m.face_count, face_normal); }});
  jobs.push_back({"plain translate", [=] { weft::for_each(gpu, m.vertex_count, translate); }});
  return jobs;
}

}  // namespace

int main(int argc, char** argv) {
  return for_each_workload(argc, argv, [](const Workload& mesh) {
    report(mesh, device_time, all_jobs<float>(mesh), all_jobs<double>(mesh));
  });
}
