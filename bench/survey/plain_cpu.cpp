#include "survey/plain.hpp"

Stopwatch with_plain_loops_on_cpu(Stopwatch time, const weft::MeshData& data) {
  add_plain_loops(weft::Cpu(), time, data);
  return time;
}
