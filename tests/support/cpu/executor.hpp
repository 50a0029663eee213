#pragma once

#include <weft/exec/cpu.hpp>

/// The executor under test. Results are compared with those of one thread.
using Exec = weft::Cpu;
inline Exec executor() { return Exec(3); }
inline Exec executor_of_this_thread() { return Exec(2); }
