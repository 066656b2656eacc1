int base(void);

int SIDE(void) { return base(); }
