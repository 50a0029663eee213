#include <cstdint>

#include "executor.hpp"
#include "support/arrays.hpp"
#include "support/catch.hpp"

namespace {

/// Goes to the executor in layout `From`, is converted there, and comes back into a host array in layout
/// `To`.
template <class T, int N, class From, class To>
void check_copy() {
  const Exec exec = executor();
  for (const std::size_t size : {0, 1, 33, 20001}) {
    const std::vector<T> values = counting<T>(size * N);
    auto there = weft::make_array<T, N, From>(exec, size);
    auto converted = weft::make_array<T, N, To>(exec, size);
    auto back = weft::make_array<T, N, To>(weft::Cpu(), size);
    weft::copy(exec, upload<N, To>(weft::Cpu(), values), there);
    weft::copy(exec, there, converted);
    weft::copy(exec, converted, back);
    std::vector<T> read;
    for (std::size_t i = 0; i < size; ++i)
      for (int c = 0; c < N; ++c) read.push_back(back.view()(i, c));
    CHECK(same_bits(read, values));
  }
}

}  // namespace

TEST_CASE("items keep their values between layouts and spaces") {
  check_copy<float, 1, weft::AoS, weft::AoSoA<8>>();
  check_copy<float, 3, weft::AoS, weft::SoA>();
  check_copy<float, 3, weft::AoS, weft::AoSoA<4>>();
  check_copy<double, 3, weft::AoS, weft::AoSoA<4>>();
  check_copy<std::uint8_t, 3, weft::SoA, weft::AoS>();
  check_copy<std::int16_t, 3, weft::AoSoA<32>, weft::AoS>();
  check_copy<double, 3, weft::SoA, weft::PaddedAoS<>>();
  check_copy<double, 16, weft::AoSoA<32>, weft::AoS>();
  check_copy<float, 19, weft::AoS, weft::SoA>();
  check_copy<std::uint8_t, 4, weft::SoA, weft::AoS>();
  check_copy<std::int16_t, 2, weft::AoSoA<2>, weft::AoSoA<64>>();
}

TEST_CASE("a copy refuses other sizes, and converting in place") {
  const Exec exec = executor();
  auto five = upload<3>(exec, counting<float>(15));
  CHECK_THROWS_WITH(weft::copy(exec, five, weft::make_array<float, 3>(exec, 4)),
                    mentions("expected 5, got 4"));
  CHECK_THROWS_WITH(weft::copy(exec, five, weft::view<3, weft::SoA, Exec::Space>(five.data(), 5)),
                    mentions("overlap"));
}
