// The state of reading a module. Module.c reads the instructions of SPIR-V, and Reflection.c those
// of NonSemantic.ClspvReflection.

#ifndef CLC_RUNTIME_VULKAN_READER_H
#define CLC_RUNTIME_VULKAN_READER_H

#include "Module.h"

/// An instruction's words. Reading past the last fails the module.
typedef struct Operands {
  const uint32_t *next, *end;
} Operands;

/// What is known of an id. Each is the index of an instruction's first word, or 0.
typedef struct IdFacts {
  uint32_t definition, name, entryPoint, specId;
  uint32_t kernel; ///< Its index plus 1, for the result of a Kernel.
} IdFacts;

/// After the first failure, its functions give harmless values and keep that failure's message.
typedef struct Reader {
  Module *module;
  IdFacts *ids;
  uint32_t bound;
  uint32_t argumentSet; ///< CLC_ABSENT until a parameter names one.
  uint32_t sharedPushSize;
  clc_status status;
  clc_error *error;
} Reader;

/// Fails the module unless `holds`, which it returns. It is false after any failure.
bool clc_vk_expect(Reader *reader, bool holds, const char *otherwise);

/// Adds a zeroed element to the list, whose address is given. Null on failure.
void *clc_vk_append(Reader *reader, void *list, uint32_t *count, size_t size);

// These take the next operand, which is an id.
IdFacts *clc_vk_take_id(Reader *reader, Operands *operands);
uint32_t clc_vk_take_number(Reader *reader, Operands *operands);
const char *clc_vk_take_string(Reader *reader, Operands *operands);
/// Null unless it is an instruction of an extended set; else its operands, from the opcode on.
Operands clc_vk_take_record(Reader *reader, Operands *operands);

/// Of the entry point that is this function.
const char *clc_vk_entry_name(Reader *reader, const IdFacts *function);

void clc_vk_read_record(Reader *reader, uint32_t opcode, IdFacts *result, Operands operands);

#endif
