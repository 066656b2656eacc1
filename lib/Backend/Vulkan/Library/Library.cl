/* The builtins for Vulkan. Conventions.h explains the inline assembly. */

#include "Prelude.clh"

#include "WorkItems.clh"

#include "Exact.clh"
#include "Instructions.clh"

#include "Conversions.clh"
#include "FloatMath.clh"
#include "Groups.clh"
#include "Integers.clh"
#include "MendedMath.clh"
#include "WorkGroups.clh"

#include "WithoutDoubles.clh"

#if EXTENT > 0
#include "Math.clh"
#endif
