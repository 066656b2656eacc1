// NOLINTNEXTLINE(bugprone-reserved-identifier)
#define _POSIX_C_SOURCE 200809L // For fileno.

#include "Mapping.h"

#ifdef _WIN32

#include <errno.h>
#include <io.h>
#include <windows.h>

void *clc_map_to_read(FILE *file, size_t size) {
  HANDLE mapping =
      CreateFileMappingW((HANDLE)_get_osfhandle(_fileno(file)), NULL, PAGE_READONLY, 0, 0, NULL);
  void *bytes = mapping ? MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, size) : NULL;
  if (mapping)
    CloseHandle(mapping);
  if (!bytes)
    errno = EIO;
  return bytes;
}

void clc_unmap(void *bytes, size_t size) {
  (void)size;
  UnmapViewOfFile(bytes);
}

#else

#include <sys/mman.h>

void *clc_map_to_read(FILE *file, size_t size) {
  void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fileno(file), 0);
  return bytes == MAP_FAILED ? NULL : bytes;
}

void clc_unmap(void *bytes, size_t size) { munmap(bytes, size); }

#endif
