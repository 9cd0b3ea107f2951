// tread pack
#include "outputs.h"

static const cli_option output_option = {
    .name = "--output",
    .short_name = "-o",
    .value_name = "F.tread",
    .help = "the file to write",
    .type = OPTION_TEXT,
};

// The caller destroys `*world`.
static exit_status pack_source(const cli_arguments *arguments, const world_source *source,
                               tread_world **world)
{
    if (source->scenario == NULL) {
        return complain(STATUS_BAD_INPUT, "%s is packed already", source->path);
    }
    PASS(create_source_world(source, NULL, world));
    uint64_t ticks = source_ticks(source, *world, arguments);
    output_set outputs = {0};
    tread_output *output = NULL;
    PASS(open_output(&outputs, source, option_text(arguments, &output_option), &output));
    tread_error error;
    tread_buffer file = {0};
    tread_status status = tread_scenario_pack(source->scenario, ticks, &file, &error);
    size_t size = file.size;
    PASS(close_outputs(&outputs, write_buffer(output, status, &file, &error)));
    json_t *result = json_pack("{sI sI sI}", "ticks", (json_int_t)ticks, "entities",
                               (json_int_t)count_entities(*world), "bytes", (json_int_t)size);
    return print_result(result, option_text(arguments, &json_option) != NULL);
}

static exit_status pack(const cli_arguments *arguments)
{
    if (option_text(arguments, &output_option) == NULL) {
        return complain(STATUS_BAD_INPUT, "pack needs a file to write: -o F.tread");
    }
    world_source source;
    tread_world *world = NULL;
    exit_status status = open_source(arguments->operands[0], &source);
    if (status == STATUS_DONE) {
        status = pack_source(arguments, &source, &world);
    }
    tread_world_destroy(world);
    close_source(&source);
    return status;
}

const cli_command pack_command = {
    .name = "pack",
    .usage = "SCENARIO -o F.tread",
    .help = "write a scenario, its level and its inputs as one self-contained file",
    .fewest_operands = 1,
    .most_operands = 1,
    .options = {&output_option, &duration_option, &json_option},
    .run = pack,
};
