#if A && B
kernel void debug(void) {}
#endif
