#include <tread/base.h>

const char *tread_version(void)
{
    return TREAD_VERSION;
}

uint32_t tread_abi_version(void)
{
    return TREAD_ABI_VERSION;
}

uint32_t tread_simulation_version(void)
{
    return TREAD_SIMULATION_VERSION;
}
