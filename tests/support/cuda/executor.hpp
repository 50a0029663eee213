#pragma once

#include <weft/exec/cuda.hpp>

/// The executor under test. Its stream does not wait for the default one, so work sent there shows as a
/// failure.
using Exec = weft::Cuda;
Exec executor();
Exec executor_of_this_thread();
