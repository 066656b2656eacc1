#include "Options.h"

#include <stdlib.h>
#include <string.h>

static const char *const vendorPrefixes[][2] = {
    {"-cl-amd-", "amd"},     {"-cl-arm-", "arm"},   {"-cl-img-", "imagination"},
    {"-cl-intel-", "intel"}, {"-cl-nv-", "nvidia"}, {"-cl-qcom-", "qualcomm"},
    {"-qcom-", "qualcomm"}};

static bool startsWith(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

/// Null for an option that is no vendor's.
static const char *vendorOf(const char *option) {
  for (size_t i = 0; i < sizeof vendorPrefixes / sizeof *vendorPrefixes; ++i)
    if (startsWith(option, vendorPrefixes[i][0]))
      return vendorPrefixes[i][1];
  return NULL;
}

static bool isKnown(const char *option, const DeviceFacts *device) {
  Vendor vendor = clc_vendor_of(device);
  const char *owner = vendorOf(option);
  if (owner)
    return strcmp(owner, vendor.name) == 0;
  // NVIDIA's 580 is of version 3.0, but refuses -cl-uniform-work-group-size.
  unsigned version = strcmp(vendor.name, "nvidia") == 0 ? 120 : clc_opencl_version(device);
  if (startsWith(option, "-cl-uniform-work-group-size"))
    return version >= 200;
  return version >= 210 || !startsWith(option, "-cl-no-subgroup-ifp");
}

/// SPIR-V needs no language, but Intel's drivers give it generic pointers and non-uniform groups
/// only with 2.0 or later. Either will do for that.
static const char *languageFor(const char *option, const DeviceFacts *device) {
  bool has2 = clc_has_language(device, 200), has3 = clc_has_language(device, 300);
  if (has2 && (!has3 || startsWith(option, "-cl-std=CL2")))
    return "-cl-std=CL2.0";
  return has3 ? "-cl-std=CL3.0" : "";
}

static const char *nextWord(const char *word) {
  word += strcspn(word, " ");
  return word + strspn(word, " ");
}

/// Unless it is empty, or an option of OpenCL that is there already. Words of -Xdriver may repeat.
static void add(char *options, const char *word) {
  size_t length = strcspn(word, " "), used = strlen(options);
  bool countsOnce = startsWith(word, "-cl-") || vendorOf(word);
  for (const char *other = options; countsOnce && *other; other = nextWord(other))
    if (strcspn(other, " ") == length && memcmp(other, word, length) == 0)
      return;
  if (used > 0 && length > 0)
    options[used++] = ' ';
  memcpy(options + used, word, length);
  options[used + length] = '\0';
}

char *clc_stored_options(const Candidate *build, const char *unit, const DeviceFacts *device,
                         const char *given) {
  const char *plain = unit ? unit : build->buildOptions;
  char *options = calloc(strlen(plain) + strlen(build->conditionalOptions) + 32, 1);
  if (!options)
    return NULL;
  for (const char *word = plain; *word; word = nextWord(word))
    if (isKnown(word, device))
      add(options, word);

  // Source says its language itself, and all that follows from that. It also has those of -Xdriver.
  bool isSpirv = build->form == SpirvForm, wantsLanguage = isSpirv && !strstr(given, "-cl-std=");
  for (const char *word = build->conditionalOptions; *word; word = nextWord(word))
    if (startsWith(word, "-cl-std=")) {
      add(options, wantsLanguage ? languageFor(word, device) : "");
      wantsLanguage = false;
    } else if ((build->form != SourceForm || vendorOf(word)) && isKnown(word, device)) {
      add(options, word);
    }
  return options;
}

bool clc_drop_vendor_options(char *options) {
  bool hadAny = false;
  for (char *word = options; *word;) {
    const char *next = nextWord(word);
    if (vendorOf(word)) {
      memmove(word, next, strlen(next) + 1);
      hadAny = true;
    } else {
      word += next - word;
    }
  }
  for (size_t end = strlen(options); end > 0 && options[end - 1] == ' ';)
    options[--end] = '\0';
  return hadAny;
}
