// What a runtime needs to know of a module's builds, beyond what reader.h shows.

#ifndef CLC_RUNTIME_FORMAT_BUILDS_H
#define CLC_RUNTIME_FORMAT_BUILDS_H

#include "clc-tools/reader.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What a driver is given. Containers hold these numbers. What a back end made, PTX or a module for
/// Vulkan, is stored as a build's only source.
typedef enum BuildForm { SpirvForm, SourceForm, PtxForm, VulkanForm, BuildFormCount } BuildForm;

/// One way to make a program of a module.
typedef struct Candidate {
  uint32_t module;
  uint32_t number; ///< 0 for the generic build, and from 1 for the listed ones.
  uint32_t form;   ///< A BuildForm, unless a later release wrote it.
  const char *device, *vendor;
  const char *description; ///< Of the device, for a later link; empty for most forms.
  const char *buildOptions, *conditionalOptions;
  uint32_t spirvMajor, spirvMinor, spirvCeiling, addressBits;
  size_t spirvSize;
  uint32_t sourceCount, limitCount, shapeCount;
  clc_strings requiredFeatures;
  bool hasOwnDefaults; ///< Its constants' defaults may not be those of the tables.
} Candidate;

typedef struct BuildLimit {
  uint32_t kind; ///< A LimitKind, unless a later release wrote it.
  uint64_t amount;
} BuildLimit;

/// A kernel's attributes, where they are not those of the tables. Zeros stand for none.
typedef struct BuildShape {
  const char *kernel;
  uint32_t reqdWorkGroupSize[3], workGroupSizeHint[3], reqdSubGroupSize;
} BuildShape;

/// A kernel of the tables that one build of its module does not have.
typedef struct Absence {
  uint32_t ordinal, number;
} Absence;

// Indices and numbers must be in range.

/// Without the generic one.
uint32_t clc_pack_build_count(const clc_pack *pack, uint32_t module);
bool clc_pack_has_generic(const clc_pack *pack, uint32_t module);
/// The generic build comes as SPIR-V, unless `genericAsSource` is set.
Candidate clc_pack_build(const clc_pack *pack, uint32_t module, uint32_t number,
                         bool genericAsSource);

uint32_t clc_pack_absence_count(const clc_pack *pack);
Absence clc_pack_absence(const clc_pack *pack, uint32_t index);
/// The kernel is one of the build's module.
bool clc_build_has_kernel(const clc_pack *pack, const Candidate *build, uint32_t ordinal);

BuildLimit clc_build_limit(const clc_pack *pack, const Candidate *build, uint32_t index);
BuildShape clc_build_shape(const clc_pack *pack, const Candidate *build, uint32_t index);
clc_source clc_build_source(const clc_pack *pack, const Candidate *build, uint32_t index);

/// As clc_pack_unpack_module, into a buffer of the size stated.
clc_status clc_build_unpack_spirv(const clc_pack *pack, const Candidate *build, void *buffer);
clc_status clc_build_unpack_source(const clc_pack *pack, const Candidate *build, uint32_t index,
                                   void *buffer);

#ifdef __cplusplus
}
#endif

#endif
