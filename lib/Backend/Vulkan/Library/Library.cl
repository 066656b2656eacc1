/* The builtins for Vulkan. Conventions.h explains the inline assembly. */

#include "Prelude.clh"

#include "WorkItems.clh"

#include "Exact.clh"
#include "Instructions.clh"

#include "Conversions.clh"
#include "FloatMath.clh"
#include "Integers.clh"
#include "MendedMath.clh"
#include "NativeMath.clh"

#include "WithoutDoubles.clh"

#if EXTENT > 0
#include "Groups.clh"
#include "Math.clh"
#include "WorkGroups.clh"
#endif
