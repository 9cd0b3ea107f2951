#include "engines/node.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

constexpr const char *RUNNER = BENCH_WEB "/node_modules/.bin/tsx";

std::string package_version(const std::string &folder)
{
    json_owner package(
        json_load_file((BENCH_WEB "/" + folder + "/package.json").c_str(), 0, nullptr));
    const char *version = json_string_value(json_object_get(package.get(), "version"));
    bool is_built = access(RUNNER, X_OK) == 0 && access(BENCH_WEB "/dist/index.js", R_OK) == 0;
    return version != nullptr && is_built ? version : "";
}

struct file_closer {
    void operator()(FILE *file) const
    {
        std::fclose(file);
    }
};

using file_owner = std::unique_ptr<FILE, file_closer>;

// Leaves `output` ready to be read.
static bool run_program(std::string program, std::string argument, FILE *input, FILE *output)
{
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_adddup2(&streams, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&streams, fileno(output), STDOUT_FILENO);
    std::array<char *, 3> arguments = {program.data(), argument.data(), nullptr};
    pid_t child = 0;
    int refusal =
        posix_spawnp(&child, program.c_str(), &streams, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&streams);
    int status = 0;
    return refusal == 0 && waitpid(child, &status, 0) == child && status == 0 &&
           std::fseek(output, 0, SEEK_SET) == 0;
}

std::string node_version()
{
    file_owner output(std::tmpfile());
    std::array<char, 32> version = {};
    bool is_known = output && run_program("node", "--version", stdin, output.get()) &&
                    std::fscanf(output.get(), "v%31s", version.data()) == 1;
    return is_known ? version.data() : "of an unknown version";
}

json_owner ask_node(const json_t *job)
{
    file_owner input(std::tmpfile()), output(std::tmpfile());
    // Nine digits carry a float exactly.
    if (!input || !output ||
        json_dumpf(job, input.get(), JSON_COMPACT | JSON_REAL_PRECISION(9)) != 0 ||
        std::fseek(input.get(), 0, SEEK_SET) != 0) {
        throw std::runtime_error("cannot write the job for Node to a temporary file");
    }
    if (!run_program(RUNNER, BENCH_WEB "/bench/main.ts", input.get(), output.get())) {
        throw std::runtime_error("web/bench/main.ts failed");
    }
    json_error_t error;
    json_owner answer(json_loadf(output.get(), 0, &error));
    if (!answer) {
        throw std::runtime_error(std::string("the answer from Node is not JSON: ") + error.text);
    }
    return answer;
}
