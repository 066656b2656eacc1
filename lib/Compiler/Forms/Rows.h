// The rows of the table of forms, each from a file of its own.

#ifndef CLC_COMPILER_FORMS_ROWS_H
#define CLC_COMPILER_FORMS_ROWS_H

#include "Compiler/Forms/Forms.h"

namespace clc {

Form ptxRow();
Form sourceRow();
Form vulkanRow();

/// As clc_vendor_of gives it.
std::string vendorOf(const Device &device);

/// What NVIDIA's compiler predefines beyond the specification, as "NAME=VALUE".
std::vector<std::string> macrosOfNvidia();

} // namespace clc

#endif
