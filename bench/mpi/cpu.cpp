#include "scaling.hpp"

int main(int argc, char** argv) { return scaling::run(weft::Cpu(1), argc, argv); }
