#include <thrust/device_vector.h>
#include <thrust/reverse.h>
#include <thrust/sort.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>

#include <weft/interop/thrust.cuh>
#include <weft/ops/transform.hpp>

#include "exec/sum_checks.hpp"
#include "executor.hpp"
#include "support/catch.hpp"
#include "support/loaded.hpp"
#include "support/user_layouts.hpp"

namespace {

using Item = weft::Vec<float, 2>;

struct Swap {
  WEFT_HD Item operator()(const Item& item) const { return {item[1], item[0]}; }
};

struct First {
  WEFT_HD float operator()(const Item& item) const { return item[0]; }
};

struct Descending {
  WEFT_HD bool operator()(const Item& a, const Item& b) const { return a[0] > b[0]; }
};

template <class L, class E>
void check_algorithms(const E& exec) {
  auto items = upload<2, L>(exec, counting<float>(6));
  thrust::transform(weft::items_begin(items), weft::items_end(items), weft::items_begin(items), Swap{});
  thrust::sort(weft::items_begin(items), weft::items_end(items), Descending{});
  CHECK(download(exec, items) == std::vector<float>{6, 5, 4, 3, 2, 1});
  thrust::reverse(weft::items_begin(items), weft::items_end(items));
  CHECK(download(exec, items) == std::vector<float>{2, 1, 4, 3, 6, 5});
  const auto& fixed = items;
  CHECK(thrust::transform_reduce(weft::items_begin(fixed), weft::items_end(fixed), First{}, 0.0F,
                                 cuda::std::plus<>{}) == 12);
}

void number_items(const weft::Cuda& gpu, weft::View<float, 2, weft::SoA, weft::Device> items) {
  weft::for_each(gpu, items.size(),
                 [=] WEFT_HD(std::size_t i) { items.store(i, {2.0F * i + 1, 2.0F * i + 2}); });
}

}  // namespace

TEST_CASE("Thrust's algorithms run over views") {
  check_algorithms<weft::AoSoA<2>>(executor());
  check_algorithms<Rotating>(weft::Cpu());
}

TEST_CASE("kernels work in a device_vector") {
  const weft::Cuda gpu = executor();
  thrust::device_vector<double> points(counting<double>(6));
  REQUIRE(cudaDeviceSynchronize() == cudaSuccess);
  weft::translate(gpu, weft::view<3>(points), {10, 20, 30});
  gpu.synchronize();
  CHECK(points[5] == 36);
}

TEST_CASE("for_each runs a user's function on the GPU") {
  auto items = poisoned<float, 2, weft::SoA>(executor(), 1000);
  number_items(executor(), items.view());
  CHECK(same_bits(download(executor(), items), counting<float>(2000)));
}

TEST_CASE("a user's layout with no regular pattern feeds every GPU kernel") {
  const TestSurface surface = sheet(9, 9);
  CHECK(same_bits(load<float, Rotating>(executor(), surface).everything(weft::Weight::area),
                  load<float>(weft::Cpu(), surface).everything(weft::Weight::area)));
}

TEST_CASE("sums over any layout are right, and the same on every executor") { check_sums(executor()); }
