#ifndef N
#error the definitions of a library reach the users of its users
#endif

int left(void);
int right(void);

kernel void typed(global T *out) { *out = left() + right(); }
