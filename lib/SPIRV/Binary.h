// Between bytes and Module.

#ifndef CLC_SPIRV_BINARY_H
#define CLC_SPIRV_BINARY_H

#include "SPIRV/Module.h"
#include "Support/Diagnostics.h"

namespace clc::spirv {

/// Whether the bytes start with SPIR-V's magic number, in either byte order.
bool hasMagicNumber(std::string_view bytes);

/// Parses the file `name`, in either byte order, and expands its decoration groups. It checks the
/// grammar of each instruction, that functions are whole and that ids are below the bound; the
/// rest is for `validate`. The error for what is not SPIR-V says what it seems to be.
Result<Module> readModule(std::string_view name, std::string_view bytes);

/// In the host's byte order.
std::string writeModule(const Module &module);

/// As spirv-dis prints it.
Result<std::string> disassemble(std::string_view name, std::string_view bytes);

Result<std::string> assemble(std::string_view name, std::string_view text, SpirvVersion version);

/// Runs SPIRV-Tools' validator for the module's own version. Errors are blamed on the input.
Status validate(std::string_view name, std::string_view bytes);
/// The same by the rules of Vulkan 1.`minorVersion`.
Status validateForVulkan(std::string_view name, std::string_view bytes, unsigned minorVersion);

} // namespace clc::spirv

#endif
