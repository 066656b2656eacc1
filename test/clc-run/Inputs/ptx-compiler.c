// Stands for NVIDIA's compiler of PTX. Its cubin is a line with the options.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int nvPTXCompilerCreate(char **cubin, size_t size, const char *ptx) {
  *cubin = calloc(200, 1);
  return size == 0;
}

int nvPTXCompilerCompile(char *cubin, int count, const char *const *options) {
  strcpy(cubin, "cubin");
  for (int i = 0; i < count; ++i)
    strcat(strcat(cubin, " "), options[i]);
  strcat(cubin, getenv("UNLOADABLE") ? " unloadable\n" : "\n");
  return getenv("BAD_PTX") != NULL;
}

int nvPTXCompilerGetCompiledProgramSize(char *cubin, size_t *size) {
  *size = strlen(cubin);
  return 0;
}

int nvPTXCompilerGetCompiledProgram(char *cubin, char *bytes) {
  memcpy(bytes, cubin, strlen(cubin));
  return 0;
}

int nvPTXCompilerDestroy(char **cubin) {
  free(*cubin);
  return 0;
}
