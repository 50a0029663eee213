#include "plain_cpu.hpp"
#include "support/weft_jobs.hpp"

namespace {

template <class T>
std::vector<Job> all_jobs(const Workload& mesh) {
  std::vector<Job> jobs = weft_jobs<T>(weft::Cpu(mesh.threads), mesh);
  for (const Job& job : plain_cpu_jobs<T>(mesh)) jobs.push_back(job);
  return jobs;
}

}  // namespace

int main(int argc, char** argv) { return report_on_cpu(argc, argv, all_jobs<float>, all_jobs<double>); }
