// NOLINTNEXTLINE(bugprone-reserved-identifier)
#define _GNU_SOURCE // For dladdr and dl_iterate_phdr.

#include "runtime/base/System.h"

#include <dlfcn.h>
#include <link.h>
#include <string.h>
#include <sys/stat.h>

void *clc_load_library(const char *name) {
  void *library = dlopen(name, RTLD_LAZY | RTLD_GLOBAL);
  dlerror(); // The application must not find our failed look-ups there.
  return library;
}

AnyFunction *clc_find_function(void *library, const char *name) {
  // ISO C has no cast from an object pointer to a function pointer.
  union {
    void *address;
    AnyFunction *function;
  } found = {dlsym(RTLD_DEFAULT, name)};
  if (!found.address && library)
    found.address = dlsym(library, name);
  dlerror();
  return found.function;
}

typedef struct Stamping {
  uintptr_t address;
  DriverStamp *stamp;
} Stamping;

/// Null if the library has no such segment.
static const char *findSegment(const struct dl_phdr_info *library, ElfW(Word) type, size_t *index,
                               size_t *size) {
  while (*index < library->dlpi_phnum) {
    const ElfW(Phdr) *segment = &library->dlpi_phdr[(*index)++];
    *size = segment->p_memsz;
    if (segment->p_type == type)
      // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as integers.
      return (const char *)(library->dlpi_addr + segment->p_vaddr);
  }
  return NULL;
}

static bool addBuildId(const struct dl_phdr_info *library, Digest *digest) {
  size_t index = 0, size;
  for (const char *notes; (notes = findSegment(library, PT_NOTE, &index, &size));)
    for (size_t at = 0; at + sizeof(ElfW(Nhdr)) <= size;) {
      ElfW(Nhdr) note;
      memcpy(&note, notes + at, sizeof note);
      size_t value = at + sizeof note + (note.n_namesz + 3) / 4 * 4;
      at = value + (note.n_descsz + 3) / 4 * 4;
      if (note.n_type == NT_GNU_BUILD_ID && note.n_namesz == sizeof ELF_NOTE_GNU && at <= size) {
        *digest = clc_digest(*digest, notes + value, note.n_descsz);
        return true;
      }
    }
  return false;
}

static int stampIfItHolds(struct dl_phdr_info *library, size_t infoSize, void *data) {
  (void)infoSize;
  const Stamping *stamping = data;
  bool holdsIt = false;
  size_t index = 0, size;
  for (const char *start; (start = findSegment(library, PT_LOAD, &index, &size));)
    holdsIt |= stamping->address - (uintptr_t)start < size;
  DriverStamp *stamp = stamping->stamp;
  if (!holdsIt || addBuildId(library, &stamp->build))
    return holdsIt;

  // Hashing all the code would take longer than a hit. This table ends with the addresses of the
  // last functions, which move when any code or constant before them grows or shrinks.
  enum { Tail = 16 << 10 };
  index = 0;
  const char *functions = findSegment(library, PT_GNU_EH_FRAME, &index, &size);
  if (functions)
    stamp->build = clc_digest(stamp->build, functions + (size > Tail ? size - Tail : 0),
                              size > Tail ? Tail : size);
  struct stat status = {0};
  stat(library->dlpi_name, &status);
  int64_t facts[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
  stamp->files = clc_digest(stamp->files, facts, sizeof facts);
  return true;
}

static void stampLibrary(const void *address, DriverStamp *stamp) {
  if (address)
    dl_iterate_phdr(stampIfItHolds, &(Stamping){(uintptr_t)address, stamp});
}

/// Intel's GPU driver loads its compiler when it first needs it, and keeps it.
static void stampIntelGpuCompiler(DriverStamp *stamp) {
  static const char *const names[] = {"libigc.so.1", "libigc.so.2"};
  for (size_t i = 0; i < sizeof names / sizeof *names; ++i) {
    void *library = dlopen(names[i], RTLD_LAZY);
    stampLibrary(library ? dlsym(library, "CIFCreateMain") : NULL, stamp);
  }
}

DriverStamp clc_stamp_driver(const void *function) {
  // Of LLVM, Clang and Intel's front end, where the driver links to them.
  static const char *const compilers[] = {
      "LLVMContextCreate", "_ZN5clang19getClangFullVersionB5cxx11Ev", "CheckCompileOptions"};
  DriverStamp stamp = {0};
  Dl_info place;
  if (!function || !dladdr(function, &place))
    return stamp;
  stampLibrary(function, &stamp);
  void *driver = dlopen(place.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
  for (size_t i = 0; driver && i < sizeof compilers / sizeof *compilers; ++i)
    stampLibrary(dlsym(driver, compilers[i]), &stamp);
  if (driver)
    dlclose(driver);
  if (strstr(place.dli_fname, "libigdrcl"))
    stampIntelGpuCompiler(&stamp);
  dlerror(); // The application must not find our failed look-ups there.
  const char *slash = strrchr(place.dli_fname, '/');
  stamp.folder = slash ? strndup(place.dli_fname, (size_t)(slash - place.dli_fname)) : NULL;
  return stamp;
}
