int own(void);
kernel void show(global long *out) { *out = BASE + own(); }
