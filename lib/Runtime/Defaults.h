// Writes the values of specialization constants into a module, as their defaults.
//
// The binary of rusticl 25.0 is the SPIR-V that it was given, without the values that were set.

#ifndef CLC_RUNTIME_DEFAULTS_H
#define CLC_RUNTIME_DEFAULTS_H

#include "Program.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Changes nothing else, and stays within the words whatever they hold.
void clc_set_default(uint32_t *words, size_t count, const Setting *setting);

#ifdef __cplusplus
}
#endif

#endif
