// Which build of a module a device gets. The runtime and clc-reflect both ask here.

#ifndef CLC_RUNTIME_CHOICE_CHOICE_H
#define CLC_RUNTIME_CHOICE_CHOICE_H

#include "Facts.h"
#include "runtime/format/Builds.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Steps through the builds that are meant for a device, best first: those of its vendor as they
/// are listed, the generic SPIR-V, those for any vendor, and the generic source. `*position` starts
/// at 0. Returns false after the last.
bool clc_next_candidate(const clc_pack *pack, uint32_t module, const DeviceFacts *device,
                        uint32_t *position, Candidate *candidate);

/// Whether there is any such build, whatever its needs.
bool clc_is_meant_for(const clc_pack *pack, uint32_t module, const DeviceFacts *device);

/// CLC_UNSUPPORTED_DEVICE, with the reason, unless the device meets the build's needs.
clc_status clc_check_candidate(const clc_pack *pack, const Candidate *candidate,
                               const DeviceFacts *device, clc_error *error);

/// The first candidate whose needs the device meets. `error` says why the last one before it, or
/// of all, is of no use; or that there is none to try.
clc_status clc_choose_build(const clc_pack *pack, uint32_t module, const DeviceFacts *device,
                            Candidate *chosen, clc_error *error);

#ifdef __cplusplus
}
#endif

#endif
