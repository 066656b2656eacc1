"""Prints the assembly of a module whose every name is awkward."""

import sys

ODD = b'q\\"\\\\\x1b[31m\n\x7f\xc2\x9b\xff*/ ??/ \xc3\xa9'
ASSEMBLY = b"""
OpCapability Addresses
OpCapability Kernel
OpCapability Linkage
OpMemoryModel Physical64 OpenCL
OpEntryPoint Kernel %f "@"
OpEntryPoint Kernel %f "@@"
OpEntryPoint Kernel %f ""
%s = OpString "kernel_arg_type.@.@,@,"
OpName %a "@"
OpName %b "@"
OpName %constant "@"
OpDecorate %constant SpecId 4294967295
OpDecorate %import LinkageAttributes "@" Import
%void = OpTypeVoid
%float = OpTypeFloat 32
%constant = OpSpecConstant %float 1
%type = OpTypeFunction %void %float %float
%plain = OpTypeFunction %void
%import = OpFunction %void None %plain
OpFunctionEnd
%f = OpFunction %void None %type
%a = OpFunctionParameter %float
%b = OpFunctionParameter %float
%1 = OpLabel
%2 = OpFunctionCall %void %import
OpReturn
OpFunctionEnd
"""
sys.stdout.buffer.write(ASSEMBLY.replace(b"@", ODD))
