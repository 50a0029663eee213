#include "plan/accumulate_checks.hpp"
