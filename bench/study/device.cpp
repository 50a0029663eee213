#include "backend.hpp"

namespace {

double copy_bandwidth(const Exec& exec, const Settings& settings) {
  const std::size_t count = streamed_bytes(exec, settings) / sizeof(float);
  Scalars<float> from(exec, count);
  Scalars<float> to(exec, count);
  fill(exec, from.data(), count, 1.0F);
  const auto is_right = [&](const std::function<void()>& run) {
    run();
    return values_at(exec, to.data(), {0, count - 1}) == std::vector{1.0F, 1.0F};
  };
  const Trial copy{{"", "copy", "weft", "AoS", "float"}, [&] { weft::copy(exec, from, to); }, is_right};
  return 2e6 * count * sizeof(float) / measure(exec, {}, {copy}).front().microseconds;
}

Device device_of(const Exec& exec, const Settings& settings, const std::string& kind,
                 const std::string& compiler) {
  return {kind,
          name_of(exec),
          compiler,
          cache_bytes(exec),
          copy_bandwidth(exec, settings),
          [=](const StudyMesh& mesh) { return study_layouts(exec, settings, mesh); },
          [=](const StudyMesh& mesh) { return study_numberings(exec, settings, mesh); },
          [=] { return study_widths(exec, settings); },
          [=] { return study_particles(exec, settings); }};
}

}  // namespace

#ifdef __CUDACC__
Device gpu_device(const Settings& settings) {
  if (const auto reason = weft::Cuda::why_unavailable()) throw weft::CudaError(*reason);
  return device_of(weft::Cuda(), settings, "GPU", WEFT_COMPILER);
}
#else
Device cpu_device(const Settings& settings) {
  return device_of(weft::Cpu(settings.threads), settings, "CPU", WEFT_COMPILER);
}
#endif
