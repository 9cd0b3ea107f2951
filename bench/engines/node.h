// The program in web/bench, which runs the engines that are WebAssembly.
#ifndef BENCH_NODE_H
#define BENCH_NODE_H

#include "json.h"

#include <string>

// Of the npm package in a folder of web/, or empty unless that and the program can be run.
std::string package_version(const std::string &folder);

std::string node_version();

// Runs it in a process of its own, and returns its answer.
json_owner ask_node(const json_t *job);

#endif
