#include <cusparse.h>

#include <cstdio>

#include "fem/problem.hpp"
#include "support/plain_scatter.cuh"

namespace {

const weft::Cuda gpu;

void check_sparse(cusparseStatus_t status) {
  if (status != CUSPARSE_STATUS_SUCCESS) throw weft::CudaError(cusparseGetErrorString(status));
}

/// cuSPARSE's product with a matrix of the stiffness's pattern. Its time does not depend on the values.
template <class AnyProblem>
class SparseProduct {
  using T = typename AnyProblem::Scalar;
  static constexpr cudaDataType type = sizeof(T) == 4 ? CUDA_R_32F : CUDA_R_64F;
  static constexpr T one = 1;
  static constexpr T zero = 0;

 public:
  SparseProduct(AnyProblem& problem, const weft::Adjacency& pattern)
      : offsets_(AnyProblem::template upload<int, 1>(gpu, pattern.offsets())),
        columns_(AnyProblem::template upload<int, 1>(gpu, pattern.entries())),
        entries_(AnyProblem::template upload<T, 1>(gpu, AnyProblem::wavy(pattern.entries().size()))) {
    const std::size_t rows = pattern.size();
    check_sparse(cusparseCreate(&handle_));
    check_sparse(cusparseCreateCsr(&matrix_, rows, rows, entries_.size(), offsets_.data(), columns_.data(),
                                   entries_.data(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                                   CUSPARSE_INDEX_BASE_ZERO, type));
    check_sparse(cusparseCreateDnVec(&from_, rows, problem.values.data(), type));
    check_sparse(cusparseCreateDnVec(&to_, rows, problem.numbers.data(), type));
    std::size_t bytes = 0;
    call(cusparseSpMV_bufferSize, &bytes);
    scratch_ = {gpu, bytes};
    call(cusparseSpMV_preprocess, scratch_.data());
  }
  ~SparseProduct() {
    cusparseDestroyDnVec(to_);
    cusparseDestroyDnVec(from_);
    cusparseDestroySpMat(matrix_);
    cusparseDestroy(handle_);
  }

  void run() { call(cusparseSpMV, scratch_.data()); }
  std::size_t bytes() const { return 4 * (offsets_.size() + columns_.size()) + sizeof(T) * entries_.size(); }

 private:
  template <class Function, class Last>
  void call(Function function, Last last) {
    check_sparse(function(handle_, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, matrix_, from_, &zero, to_, type,
                          CUSPARSE_SPMV_ALG_DEFAULT, last));
  }

  weft::Array<int, 1, weft::AoS, weft::Device> offsets_;
  weft::Array<int, 1, weft::AoS, weft::Device> columns_;
  weft::Array<T, 1, weft::AoS, weft::Device> entries_;
  weft::Array<char, 1, weft::AoS, weft::Device> scratch_;
  cusparseHandle_t handle_ = nullptr;
  cusparseSpMatDescr_t matrix_ = nullptr;
  cusparseDnVecDescr_t from_ = nullptr;
  cusparseDnVecDescr_t to_ = nullptr;
};

template <class Cell, class T>
std::vector<Job> all_jobs(const Workload& mesh, const weft::Adjacency& pattern) {
  using GpuProblem = Problem<Cell, T, weft::Cuda>;
  const auto problem = std::make_shared<GpuProblem>(gpu, mesh);
  std::vector<Job> jobs = weft_fem_jobs(gpu, problem);
  for_each_plain_cell(*problem, [&]<class Value>(const std::string& name, const auto& plain, Value* results) {
    const AtomicScatter<Value> scatter(gpu, problem->points.size());
    jobs.push_back({name + ", atomics", [=] { scatter(problem->cells.size(), plain, results); }});
  });
  const auto product = std::make_shared<SparseProduct<GpuProblem>>(*problem, pattern);
  jobs.push_back({"cuSPARSE product", [=] { product->run(); }});

  const auto plan = weft::make_cell_plan<Cell>(gpu, problem->points, problem->cells);
  std::printf("With %zu-byte numbers the matrix takes %.0f MB, and the plan %.0f MB.\n", sizeof(T),
              product->bytes() / 1e6, plan.bytes() / 1e6);
  return jobs;
}

}  // namespace

int main(int argc, char** argv) {
  return for_each_workload(argc, argv, [](const Workload& mesh) {
    const weft::Adjacency pattern = weft::sparsity_pattern(weft::Cpu(), mesh.cells());
    with_kind(mesh, [&]<class Cell>(Cell) {
      report(
          mesh, [](const auto& run) { return cold_time(gpu, run); }, all_jobs<Cell, float>(mesh, pattern),
          all_jobs<Cell, double>(mesh, pattern));
    });
  });
}
