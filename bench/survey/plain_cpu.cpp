#include "survey/plain.hpp"

void time_plain_loops_on_cpu(const Stopwatch& time, const weft::MeshData& data) {
  time_plain_loops(weft::Cpu(), time, data);
}
