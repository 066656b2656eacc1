"""Random OpenCL C kernels that are free of undefined behaviour. A seed determines a kernel."""
