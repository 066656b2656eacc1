size_t missing(uint);
