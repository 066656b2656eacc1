#include "Variables.h"

#include "runtime/base/Paths.h"
#include "runtime/base/System.h"
#include "runtime/base/Text.h"

#include <ctype.h>
#include <stdlib.h>

// In these lists, a name that ends in '*' stands for all that start so.

static const char *const vendors[] = {
    "ACO_*",     "AMD_*",          "CCC_*",  "CL_*",      "CLOVER_*",  "CLVK_*", "CUDA_*",
    "GALLIVM_*", "GPU_*",          "HSA_*",  "IGC_*",     "INTEL_*",   "LP_*",   "MALI_*",
    "MESA_*",    "NEO*",           "NIR_*",  "OCL*",      "Override*", "POCL_*", "ROC_*",
    "RUSTICL_*", "OVERRIDE_OCL_*", "SYCL_*", "VOLCANO_*", "__NV*",     NULL};

/// These choose a device, a folder or a number of threads, or only add messages.
static const char *const harmless[] = {"CL_CONFIG_CPU_TBB_NUM_WORKERS",
                                       "CUDA_CACHE_*",
                                       "CUDA_HOME",
                                       "CUDA_PATH*",
                                       "CUDA_VERSION",
                                       "CUDA_VISIBLE_DEVICES",
                                       "GPU_DEVICE_ORDINAL",
                                       "MESA_SHADER_CACHE_*",
                                       "NEO_CACHE_*",
                                       "OCL_ICD_*",
                                       "POCL_BINARY_SPECIALIZE_WG",
                                       "POCL_CACHE_DIR",
                                       "POCL_CPU_MAX_CU_COUNT",
                                       "POCL_DEBUG",
                                       "POCL_DEVICES",
                                       "POCL_KERNEL_CACHE",
                                       "POCL_MAX_PTHREAD_COUNT",
                                       "RUSTICL_ENABLE",
                                       NULL};

static bool isListed(const char *name, const char *const *list) {
  for (; *list; ++list)
    if (*name == **list && strncmp(name, *list, strcspn(*list, "*") + !strchr(*list, '*')) == 0)
      return true;
  return false;
}

/// With this switch, Intel's GPU driver reads hundreds of variables that have no prefix.
static bool isDebugKey(const char *name) {
  if (!isupper((unsigned char)*name) || !strpbrk(name, "abcdefghijklmnopqrstuvwxyz"))
    return false;
  char *isOn = clc_copy_variable("NEOReadDebugKeys");
  bool result = isOn;
  free(isOn);
  return result;
}

bool clc_is_driver_variable(const char *name) {
  return (isListed(name, vendors) && !isListed(name, harmless)) || isDebugKey(name);
}

Digest clc_digest_file(Digest before, const char *path) {
  FileStatus status;
  FILE *file =
      clc_file_status(path, &status) == 0 && status.isRegular ? clc_open_to_read(path) : NULL;
  if (!file)
    return before;
  char block[4096];
  for (size_t size = sizeof block; size == sizeof block;) {
    size = fread(block, 1, sizeof block, file);
    before = clc_digest(before, block, size);
  }
  fclose(file);
  return before;
}

typedef struct Lines {
  char **items;
  size_t count;
  bool isWhole;
} Lines;

static void addLine(const char *name, const char *value, void *data) {
  enum { LongestPlainValue = 16 };
  Lines *lines = data;
  if (!clc_is_driver_variable(name))
    return;
  // The value may name a file that takes part in the build, as POCL_BITCODE_FINALIZER does.
  Digest ofValue = digestText((Digest){{0}}, value), ofFile = clc_digest_file(ofValue, value);
  bool isPlain = strlen(value) <= LongestPlainValue && !strpbrk(value, "/\\\n") &&
                 isSameDigest(ofValue, ofFile);
  char *line = clc_format("%s=%s", name, isPlain ? value : clc_spell_digest(ofFile).digits);
  char **grown =
      line ? (char **)realloc((void *)lines->items, (lines->count + 1) * sizeof line) : NULL;
  if (!grown) {
    free(line);
    lines->isWhole = false;
    return;
  }
  lines->items = grown;
  lines->items[lines->count++] = line;
}

static int compareLines(const void *first, const void *second) {
  return strcmp(*(char *const *)first, *(char *const *)second);
}

char *clc_describe_variables(void) {
  Lines lines = {.isWhole = true};
  clc_list_variables(addLine, &lines);
  if (lines.count > 0)
    qsort((void *)lines.items, lines.count, sizeof(char *), compareLines);
  char *text = lines.isWhole ? calloc(1, 1) : NULL;
  for (size_t i = 0; i < lines.count; ++i) {
    char *longer = text ? clc_format("%s%s\n", text, lines.items[i]) : NULL;
    free(text);
    free(lines.items[i]);
    text = longer;
  }
  free((void *)lines.items);
  return text;
}
