#ifndef OWN
#define OWN 0
#endif
int own(void) { return OWN; }
