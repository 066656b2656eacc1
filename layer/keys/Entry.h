// Takes what the driver has built, and makes a program of it again.

#ifndef CLC_LAYER_KEYS_ENTRY_H
#define CLC_LAYER_KEYS_ENTRY_H

#include "layer/keys/Order.h"

namespace clc::layer {

/// Empty if the driver gives none.
std::string fetchBinary(cl_program built, cl_device_id device);

/// All but the time.
Entry takeEntry(const Order &order, cl_program built, cl_device_id device);

/// Leaves out of the log what could show the source or a folder.
void prepareForRecording(Entry &entry, const Order &order);
/// Gives the log its options back.
void restoreFromRecording(Entry &entry, const Order &order);

/// Takes an entry for each device. Null if the driver refuses their binaries.
OwnedProgram loadEntries(const Order &order, cl_context context, const Devices &devices,
                         const std::vector<Entry> &entries);

} // namespace clc::layer

#endif
