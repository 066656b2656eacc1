// The checks that a struct of the host's own has the layout of the device's.

#ifndef CLC_BINDINGS_LAYOUTS_H
#define CLC_BINDINGS_LAYOUTS_H

#include "Bindings/Twins.h"

namespace clc::bindings {

/// A specialisation of Layout, of Prelude2.inc, for each of the twins. Those are in `space`.
std::string emitLayouts(const std::vector<Twins::Record> &records, std::string_view space);

} // namespace clc::bindings

#endif
