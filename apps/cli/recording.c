#include "recording.h"

// A difference is named at the next keyframe, so they are no further apart than this (s).
static const uint32_t KEYFRAME_INTERVAL = 5;

const cli_option record_option = {
    .name = "--record",
    .value_name = "F.tread",
    .help = "write a recording that tread replay can check",
    .type = OPTION_TEXT,
};

exit_status begin_recording(const tread_output *output, tread_world *world,
                            tread_recorder **recorder)
{
    if (output == NULL) {
        return STATUS_DONE;
    }
    tread_error error;
    tread_settings settings;
    tread_world_get_settings(world, &settings, sizeof settings);
    uint32_t interval = KEYFRAME_INTERVAL * settings.tick_rate;
    return check_work(tread_recorder_create(world, interval, recorder, &error), &error);
}

exit_status write_recording(tread_output *output, tread_recorder *recorder)
{
    if (output == NULL) {
        return STATUS_DONE;
    }
    tread_error error;
    tread_buffer file = {0};
    return write_buffer(output, tread_recorder_save(recorder, &file, &error), &file, &error);
}
