#include "fem/plain_cpu.hpp"
#include "fem/problem.hpp"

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

int main(int argc, char** argv) { return report_on_cpu(argc, argv, all_jobs<float>, all_jobs<double>); }
