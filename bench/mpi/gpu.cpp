#include "scaling.hpp"

int main(int argc, char** argv) { return scaling::run(weft::Cuda(), argc, argv); }
