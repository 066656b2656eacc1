#include "Builds.h"

#include "Tables.h"

uint32_t clc_pack_build_count(const clc_pack *pack, uint32_t module) {
  return extraOf(pack, module).builds.count;
}

bool clc_pack_has_generic(const clc_pack *pack, uint32_t module) {
  return !(extraOf(pack, module).flags & LacksGenericBuild);
}

static BuildRecord listedBuild(const clc_pack *pack, uint32_t module, uint32_t number) {
  return buildAt(pack, extraOf(pack, module).builds.first + number - 1);
}

static CodeRecord codeOf(const clc_pack *pack, uint32_t module, uint32_t number) {
  if (number > 0)
    return codeAt(pack, listedBuild(pack, module, number).code);
  ModuleRecord r = moduleAt(pack, module);
  return (CodeRecord){.form = SpirvForm,
                      .buildOptions = r.buildOptions,
                      .conditionalOptions = extraOf(pack, module).conditionalOptions,
                      .spirvMajor = r.spirvMajor,
                      .spirvMinor = r.spirvMinor,
                      .addressBits = r.addressBits,
                      .spirv = r.spirv,
                      .sources = r.sources,
                      .requiredFeatures = r.requiredFeatures};
}

Candidate clc_pack_build(const clc_pack *pack, uint32_t module, uint32_t number,
                         bool genericAsSource) {
  BuildRecord build = number > 0 ? listedBuild(pack, module, number) : (BuildRecord){0};
  CodeRecord code = codeOf(pack, module, number);
  uint32_t form = number == 0 && genericAsSource ? SourceForm : code.form;
  return (Candidate){
      .module = module,
      .number = number,
      .form = form,
      .device = stringAt(pack, build.device),
      .vendor = stringAt(pack, build.vendor),
      .description = stringAt(pack, build.description),
      .buildOptions = stringAt(pack, code.buildOptions),
      .conditionalOptions = stringAt(pack, code.conditionalOptions),
      .spirvMajor = code.spirvMajor,
      .spirvMinor = code.spirvMinor,
      .spirvCeiling = build.spirvCeiling,
      .addressBits = code.addressBits,
      .spirvSize = code.spirv.size,
      .sourceCount = code.sources.count,
      .limitCount = code.limits.count,
      .shapeCount = code.shapes.count,
      .requiredFeatures = {code.requiredFeatures.count, true, code.requiredFeatures.first},
      // In source, a default may depend on the device.
      .hasOwnDefaults = form == SourceForm || code.flags & HasOwnDefaults};
}

uint32_t clc_pack_absence_count(const clc_pack *pack) { return countOf(pack, AbsencesPart); }

Absence clc_pack_absence(const clc_pack *pack, uint32_t index) {
  AbsenceRecord r = absenceAt(pack, index);
  return (Absence){r.kernel, r.build};
}

bool clc_build_has_kernel(const clc_pack *pack, const Candidate *build, uint32_t ordinal) {
  for (uint32_t i = 0; i < countOf(pack, AbsencesPart); ++i) {
    AbsenceRecord r = absenceAt(pack, i);
    if (r.kernel == ordinal && r.build == build->number)
      return false;
  }
  return true;
}

BuildLimit clc_build_limit(const clc_pack *pack, const Candidate *build, uint32_t index) {
  LimitRecord r = limitAt(pack, codeOf(pack, build->module, build->number).limits.first + index);
  return (BuildLimit){r.kind, fromWide(r.amount)};
}

BuildShape clc_build_shape(const clc_pack *pack, const Candidate *build, uint32_t index) {
  ShapeRecord r = shapeAt(pack, codeOf(pack, build->module, build->number).shapes.first + index);
  BuildShape shape = {.kernel = stringAt(pack, r.kernel), .reqdSubGroupSize = r.reqdSubGroupSize};
  memcpy(shape.reqdWorkGroupSize, r.reqdWorkGroupSize, sizeof r.reqdWorkGroupSize);
  memcpy(shape.workGroupSizeHint, r.workGroupSizeHint, sizeof r.workGroupSizeHint);
  return shape;
}

static SourceRecord sourceOf(const clc_pack *pack, const Candidate *build, uint32_t index) {
  return sourceAt(pack, codeOf(pack, build->module, build->number).sources.first + index);
}

clc_source clc_build_source(const clc_pack *pack, const Candidate *build, uint32_t index) {
  SourceRecord r = sourceOf(pack, build, index);
  return (clc_source){
      .name = stringAt(pack, r.name), .options = stringAt(pack, r.options), .size = r.text.size};
}

clc_status clc_build_unpack_spirv(const clc_pack *pack, const Candidate *build, void *buffer) {
  Frame frame = codeOf(pack, build->module, build->number).spirv;
  return clc_unpack_frame(pack, frame, buffer, frame.size);
}

clc_status clc_build_unpack_source(const clc_pack *pack, const Candidate *build, uint32_t index,
                                   void *buffer) {
  Frame frame = sourceOf(pack, build, index).text;
  return clc_unpack_frame(pack, frame, buffer, frame.size);
}

//===-- What reader.h shows ---------------------------------------------------------------===//

clc_status clc_pack_device_build(const clc_pack *pack, uint32_t module, uint32_t index,
                                 clc_device_build *build) {
  if (index >= clc_pack_build_count(pack, module))
    return CLC_OUT_OF_RANGE;
  Candidate found = clc_pack_build(pack, module, index + 1, false);
  *build = (clc_device_build){.module = module,
                              .index = index,
                              .form = (clc_form)found.form,
                              .unit_count = found.form == SpirvForm ? 1 : found.sourceCount,
                              .device = found.device,
                              .vendor = found.vendor,
                              .build_options = found.buildOptions,
                              .address_bits = found.addressBits,
                              .required_features = found.requiredFeatures};
  return CLC_OK;
}

static bool findUnit(const clc_pack *pack, uint32_t module, uint32_t build, uint32_t index,
                     SourceRecord *unit) {
  clc_device_build found;
  if (clc_pack_device_build(pack, module, build, &found) != CLC_OK || index >= found.unit_count)
    return false;
  CodeRecord code = codeOf(pack, module, build + 1);
  *unit = code.form == SpirvForm ? (SourceRecord){.text = code.spirv}
                                 : sourceAt(pack, code.sources.first + index);
  return true;
}

clc_status clc_pack_build_unit(const clc_pack *pack, uint32_t module, uint32_t build,
                               uint32_t index, clc_source *unit) {
  SourceRecord r;
  if (!findUnit(pack, module, build, index, &r))
    return CLC_OUT_OF_RANGE;
  *unit = (clc_source){
      .name = stringAt(pack, r.name), .options = stringAt(pack, r.options), .size = r.text.size};
  return CLC_OK;
}

clc_status clc_pack_unpack_build_unit(const clc_pack *pack, uint32_t module, uint32_t build,
                                      uint32_t index, void *buffer, size_t capacity) {
  SourceRecord r;
  return findUnit(pack, module, build, index, &r) ? clc_unpack_frame(pack, r.text, buffer, capacity)
                                                  : CLC_OUT_OF_RANGE;
}
