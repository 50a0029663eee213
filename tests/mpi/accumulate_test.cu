#include "accumulate_checks.hpp"
