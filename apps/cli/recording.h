// What --record does. With a NULL `output`, nothing is recorded.
#ifndef CLI_RECORDING_H
#define CLI_RECORDING_H

#include "outputs.h"

extern const cli_option record_option;

// The caller destroys the recorder.
exit_status begin_recording(const tread_output *output, tread_world *world,
                            tread_recorder **recorder);
exit_status write_recording(tread_output *output, tread_recorder *recorder);

#endif
