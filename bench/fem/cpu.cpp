#include "fem/plain_cpu.hpp"
#include "fem/problem.hpp"
#include "support/machine.hpp"

namespace {

template <class T>
std::vector<Job> all_jobs(const Workload& mesh) {
  const weft::Cpu cpu(mesh.threads);
  std::vector<Job> jobs = with_kind(mesh, [&]<class Cell>(Cell) {
    return weft_fem_jobs(cpu, std::make_shared<Problem<Cell, T, weft::Cpu>>(cpu, mesh));
  });
  for (const Job& job : plain_fem_jobs<T>(mesh)) jobs.push_back(job);
  return jobs;
}

}  // namespace

int main(int argc, char** argv) {
  return for_each_workload(argc, argv, [](const Workload& mesh) {
    report(
        mesh, [&](const auto& run) { return cold_time(weft::Cpu(mesh.threads), run); }, all_jobs<float>(mesh),
        all_jobs<double>(mesh));
  });
}
