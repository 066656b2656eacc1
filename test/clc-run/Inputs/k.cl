#ifdef LINKED
#include "given.h"
#endif
#ifndef GIVEN
#define GIVEN 0
#endif
#ifdef HEADER
#include "value.h"
#else
#define VALUE 1
#endif
#ifdef WARN
#warning careful
#endif
#ifdef BROKEN
int broken(void) { return missing_name; }
#endif

kernel void k(global int *results) { results[get_global_id(0)] = GIVEN + VALUE + get_global_id(0); }
