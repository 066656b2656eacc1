// Reads .clpack containers. C99; link with clc::reader, which needs only zstd.
//
// Opening checks the header, the checksum and every offset. After that, look-ups read the tables
// in place: they allocate nothing and take constant time by index, logarithmic time by name. An
// open container never changes, so any number of threads may use it at once.
//
// Strings that a call returns live until the container is closed. A null string or list, or a
// false `has_` member, means that the module did not say. Pointer arguments must not be null
// unless stated. On failure, results are left as they were: an index past the end gives
// CLC_OUT_OF_RANGE, and an unknown name or id CLC_NOT_FOUND. No call prints or aborts.
//
// Later releases may add functions, statuses and enumerators. No struct changes its size and no
// member its place: a new member takes over `reserved` words, which calls set to zero until then.

#ifndef CLC_TOOLS_READER_H
#define CLC_TOOLS_READER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// NOLINTBEGIN(readability-identifier-naming)

/// Larger containers, and larger unpacked modules or sources, are refused.
#define CLC_MAX_CONTAINER_SIZE ((size_t)1 << 30)
#define CLC_MAX_UNPACKED_SIZE ((size_t)1 << 28)

typedef enum clc_status {
  CLC_OK = 0,
  CLC_NOT_FOUND,        ///< Nothing has that name or id.
  CLC_AMBIGUOUS,        ///< Several kernels or constants have that name.
  CLC_OUT_OF_RANGE,     ///< An index is too large.
  CLC_INVALID_ARGUMENT, ///< A wrong size, or a call out of order.
  CLC_NOT_A_CONTAINER,
  CLC_DAMAGED,
  CLC_TOO_NEW, ///< A later major version of the format, or an unknown required part.
  CLC_TOO_LARGE,
  CLC_OUT_OF_MEMORY,
  CLC_IO_ERROR,
  CLC_UNSUPPORTED_DEVICE, ///< This and the rest come only from runtime.h and vulkan.h.
  CLC_BUILD_FAILED,
  CLC_OPENCL_ERROR,
  CLC_VULKAN_ERROR
} clc_status;

/// A few words for a status, such as "not found". Never null.
const char *clc_status_string(clc_status status);

/// The cause of a failure, for people. Calls that take one also take null, and leave it as it
/// was where they have nothing to say.
typedef struct clc_error {
  char message[256];
} clc_error;

//===-- Opening ---------------------------------------------------------------------------===//

typedef struct clc_pack clc_pack;

/// Reads the whole file, which can't be a pipe, into memory. The caller closes `*pack`, which is
/// null on failure. On Windows, `path` is UTF-8.
clc_status clc_pack_open_file(const char *path, clc_pack **pack, clc_error *error);

/// The same, but maps the file, so that only what is used is read. Nobody may write to the file
/// until the container is closed. Our commands never do: they put a new file in its place.
clc_status clc_pack_map_file(const char *path, clc_pack **pack, clc_error *error);

/// Borrows `bytes`, which may have any alignment and must not change until the container is
/// closed. The caller closes `*pack`, which is null on failure.
clc_status clc_pack_open_memory(const void *bytes, size_t size, clc_pack **pack, clc_error *error);

/// Takes null too. No other call may be using the container.
void clc_pack_close(clc_pack *pack);

/// The text of --tag, or null.
const char *clc_pack_tag(const clc_pack *pack);

//===-- Lists -----------------------------------------------------------------------------===//

/// A list of strings, read with clc_pack_string.
typedef struct clc_strings {
  uint32_t count;
  bool known;
  uint32_t first; ///< Private.
} clc_strings;

/// The members of a struct or union, read with clc_pack_field.
typedef struct clc_fields {
  uint32_t count;
  bool known;
  uint32_t first; ///< Private.
} clc_fields;

typedef struct clc_field {
  const char *name;
  const char *type_name;
  const char *base_type; ///< The type with typedefs and enums resolved.
  uint64_t offset;       ///< In bytes, from the start of the enclosing struct.
  uint64_t size;
  uint64_t alignment;
  clc_fields fields;
  uint64_t reserved[4];
} clc_field;

clc_status clc_pack_string(const clc_pack *pack, clc_strings list, uint32_t index,
                           const char **string);
clc_status clc_pack_field(const clc_pack *pack, clc_fields list, uint32_t index, clc_field *field);

//===-- Modules ---------------------------------------------------------------------------===//

typedef struct clc_module {
  uint32_t index;
  const char *name;          ///< The variant's name, or that of the file it was made from.
  const char *build_options; ///< To pass to clBuildProgram with the SPIR-V. Never null.
  uint32_t spirv_major;      ///< A device must take this version of SPIR-V.
  uint32_t spirv_minor;
  uint32_t address_bits;
  size_t size;                   ///< Of the SPIR-V once unpacked, in bytes.
  uint32_t source_count;         ///< Of embedded translation units; 0 without --embed-source.
  clc_strings required_features; ///< Of all its kernels.
  clc_strings capabilities;
  clc_strings spirv_extensions;
  clc_strings exports;
  clc_strings imports;
  uint32_t build_count;     ///< Of builds for devices. The members above are of the generic one.
  bool lacks_generic_build; ///< With --no-generic. Its SPIR-V is then empty.
  uint64_t reserved[7];
} clc_module;

/// One translation unit of embedded source, with its headers and definitions inside it.
typedef struct clc_source {
  const char *name;
  const char *options; ///< To pass to clCompileProgram. Never null.
  size_t size;         ///< Of the text once unpacked, in bytes. It has no NUL at its end.
  uint64_t reserved[4];
} clc_source;

uint32_t clc_pack_module_count(const clc_pack *pack);
clc_status clc_pack_module(const clc_pack *pack, uint32_t index, clc_module *module);
clc_status clc_pack_find_module(const clc_pack *pack, const char *name, clc_module *module);
clc_status clc_pack_source(const clc_pack *pack, uint32_t module, uint32_t index,
                           clc_source *source);

/// These check and decompress into `buffer`, whose `capacity` must be at least the `size` stated
/// above; a smaller one gives CLC_INVALID_ARGUMENT. Damage that opening could not see gives
/// CLC_DAMAGED. After a failure the buffer's contents are unspecified.
clc_status clc_pack_unpack_module(const clc_pack *pack, uint32_t module, void *buffer,
                                  size_t capacity);
clc_status clc_pack_unpack_source(const clc_pack *pack, uint32_t module, uint32_t index,
                                  void *buffer, size_t capacity);

//===-- Builds for devices ----------------------------------------------------------------===//

/// What a driver is given. A container of a later release may have others.
typedef enum clc_form { CLC_FORM_SPIRV, CLC_FORM_SOURCE, CLC_FORM_PTX, CLC_FORM_VULKAN } clc_form;

/// What --for has made of a module.
typedef struct clc_device_build {
  uint32_t module;
  uint32_t index;
  clc_form form;
  uint32_t unit_count;       ///< Of pieces of code. Only source can have other than one.
  const char *device;        ///< Empty for the generic build in a lower version of SPIR-V.
  const char *vendor;        ///< Whose devices get it; empty for any.
  const char *build_options; ///< Never null.
  uint32_t address_bits;
  clc_strings required_features;
  uint64_t reserved[8];
} clc_device_build;

clc_status clc_pack_device_build(const clc_pack *pack, uint32_t module, uint32_t index,
                                 clc_device_build *build);
/// A piece of a build's code. Its name and options mean something only for source.
clc_status clc_pack_build_unit(const clc_pack *pack, uint32_t module, uint32_t build,
                               uint32_t index, clc_source *unit);
/// As clc_pack_unpack_source.
clc_status clc_pack_unpack_build_unit(const clc_pack *pack, uint32_t module, uint32_t build,
                                      uint32_t index, void *buffer, size_t capacity);

//===-- Baked binaries --------------------------------------------------------------------===//

/// What a driver has made of a module, for clc-bake or clc-run --record.
typedef struct clc_baked_binary {
  uint32_t index;
  uint32_t module;
  const char *platform; ///< These three are as the driver gave them, and never null.
  const char *device;
  const char *driver_version;
  const char *options; ///< The application's. Never null.
  size_t size;         ///< Once unpacked, in bytes.
  uint64_t reserved[8];
} clc_baked_binary;

uint32_t clc_pack_binary_count(const clc_pack *pack);
clc_status clc_pack_baked_binary(const clc_pack *pack, uint32_t index, clc_baked_binary *binary);
/// As clc_pack_unpack_module.
clc_status clc_pack_unpack_binary(const clc_pack *pack, uint32_t index, void *buffer,
                                  size_t capacity);

//===-- Kernels ---------------------------------------------------------------------------===//

typedef struct clc_kernel {
  uint32_t ordinal;
  const char *name;
  uint32_t module;
  uint32_t argument_count;
  uint32_t buffer_count; ///< How many arguments are of the kind CLC_ARGUMENT_BUFFER.
  bool has_reqd_work_group_size;
  bool has_work_group_size_hint;
  bool has_reqd_sub_group_size;
  bool has_local_memory_size;
  uint32_t reqd_work_group_size[3];
  uint32_t work_group_size_hint[3];
  uint32_t reqd_sub_group_size;
  uint64_t local_memory_size;
  const char *vec_type_hint;
  const char *attributes;
  clc_strings required_features;
  clc_strings calls;
  clc_strings globals;
  uint64_t reserved[8];
} clc_kernel;

uint32_t clc_pack_kernel_count(const clc_pack *pack);
clc_status clc_pack_kernel(const clc_pack *pack, uint32_t ordinal, clc_kernel *kernel);

/// `module` is the name of a variant or bundled module. It may be null if only one module has a
/// kernel of that name; with several, null gives CLC_AMBIGUOUS.
clc_status clc_pack_find_kernel(const clc_pack *pack, const char *name, const char *module,
                                clc_kernel *kernel);

//===-- Arguments -------------------------------------------------------------------------===//

typedef enum clc_argument_kind {
  CLC_ARGUMENT_BUFFER,
  CLC_ARGUMENT_LOCAL,
  CLC_ARGUMENT_VALUE,
  CLC_ARGUMENT_IMAGE,
  CLC_ARGUMENT_SAMPLER,
  CLC_ARGUMENT_PIPE,
  CLC_ARGUMENT_QUEUE,
  CLC_ARGUMENT_BUFFER_OR_IMAGE ///< A cl_mem, whose kind depends on the device's build.
} clc_argument_kind;

typedef enum clc_address_qualifier {
  CLC_ADDRESS_PRIVATE,
  CLC_ADDRESS_GLOBAL,
  CLC_ADDRESS_CONSTANT,
  CLC_ADDRESS_LOCAL
} clc_address_qualifier;

typedef enum clc_access_qualifier {
  CLC_ACCESS_NONE,
  CLC_ACCESS_READ_ONLY,
  CLC_ACCESS_WRITE_ONLY,
  CLC_ACCESS_READ_WRITE
} clc_access_qualifier;

enum { CLC_TYPE_CONST = 1, CLC_TYPE_RESTRICT = 2, CLC_TYPE_VOLATILE = 4, CLC_TYPE_PIPE = 8 };

typedef struct clc_argument {
  uint32_t index; ///< For clSetKernelArg.
  const char *name;
  const char *type_name;
  const char *base_type; ///< As in clc_field; for a pointer, that of the pointee.
  clc_argument_kind kind;
  clc_address_qualifier address_qualifier;
  clc_access_qualifier access_qualifier;
  bool has_type_qualifiers;
  bool has_size;
  bool has_alignment;
  bool has_pointee_size;
  bool has_pointee_alignment;
  uint32_t type_qualifiers; ///< CLC_TYPE_ bits.
  uint64_t size;
  uint64_t alignment;
  uint64_t pointee_size;
  uint64_t pointee_alignment;
  clc_fields fields; ///< Of a struct or union, or of the one that a pointer points to.
  uint64_t reserved[4];
} clc_argument;

/// In these three, `kernel` is an ordinal.
clc_status clc_pack_argument(const clc_pack *pack, uint32_t kernel, uint32_t index,
                             clc_argument *argument);
clc_status clc_pack_find_argument(const clc_pack *pack, uint32_t kernel, const char *name,
                                  clc_argument *argument);
/// `index` counts only the buffers.
clc_status clc_pack_buffer_argument(const clc_pack *pack, uint32_t kernel, uint32_t index,
                                    clc_argument *argument);

//===-- Specialization constants ----------------------------------------------------------===//

typedef struct clc_constant {
  uint32_t id;
  const char *name;
  uint32_t module;
  const char *type;      ///< A scalar type of OpenCL C.
  uint32_t size;         ///< In bytes: 1, 2, 4 or 8. A bool has one.
  uint64_t default_bits; ///< The default's bit pattern, zero-extended.
  uint64_t reserved[4];
} clc_constant;

uint32_t clc_pack_constant_count(const clc_pack *pack);
clc_status clc_pack_constant(const clc_pack *pack, uint32_t index, clc_constant *constant);

/// In these two, `module` is an index. A name that two constants share gives CLC_AMBIGUOUS.
clc_status clc_pack_find_constant(const clc_pack *pack, uint32_t module, const char *name,
                                  clc_constant *constant);
clc_status clc_pack_find_constant_by_id(const clc_pack *pack, uint32_t module, uint32_t id,
                                        clc_constant *constant);

// NOLINTEND(readability-identifier-naming)

#ifdef __cplusplus
}
#endif

#endif
