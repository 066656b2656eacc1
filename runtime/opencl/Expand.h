// Finds all that the operand of `#include MACRO` can stand for.

#ifndef CLC_RUNTIME_OPENCL_EXPAND_H
#define CLC_RUNTIME_OPENCL_EXPAND_H

#include "Search.h"

/// Takes a text that starts with a quote or '<', and gives up unless a whole name follows.
Span clc_header_name(Search *search, const char *operand);

/// Adds the names as keys. Returns false if the operand is one word that nothing defines, so that
/// no build can take the directive.
bool clc_expand_operand(Search *search, const char *operand, Table *names);

#endif
