/* The builtins for PTX that are more than an instruction or two. */

#include "Prelude.clh"

#include "Instructions.clh"
#include "Surfaces.clh"
#include "WorkItems.clh"

#include "FloatMath.clh"
#include "Integers.clh"
#include "MendedMath.clh"
#include "NativeMath.clh"

/* libclc's loses digits in the tail, and flushes its end. */
static float floatErfc(float x) { return x > 4 ? erfc((double)x) : erfc(x); }

#define floatTgamma mendedTgamma

#if EXTENT > 0
#include "Atomics.clh"
#include "Groups.clh"
#include "Math.clh"
#include "WorkGroups.clh"
#endif
