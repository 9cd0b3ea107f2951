// Public samples, which lie in the folder that TREAD_TEST_DATA names.
#ifndef SAMPLES_H
#define SAMPLES_H

#include <stdbool.h>

// Call it before changing folder.
bool have_samples(void);
// It holds until the next call.
const char *sample_path(const char *name);

#endif
