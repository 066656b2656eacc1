/* Leaves the file "started" in the working directory, and becomes $REAL_WORKER. */

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv) {
  (void)argc;
  fclose(fopen("started", "w"));
  return execv(getenv("REAL_WORKER"), argv);
}
