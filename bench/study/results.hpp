#pragma once

#include "study.hpp"

void print_heading(const std::vector<Device>& devices);
void print_row(const Row& row);
void write_json(const std::string& path, const std::vector<Device>& devices, const std::vector<Row>& rows);
void write_csv(const std::string& path, const std::vector<Device>& devices, const std::vector<Row>& rows);
