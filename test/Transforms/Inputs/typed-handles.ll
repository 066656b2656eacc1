; The types of handles with typed pointers.
%opencl.clk_event_t = type opaque
%opencl.queue_t = type opaque
%opencl.sampler_t = type opaque
%event = type %opencl.clk_event_t*
%queue = type %opencl.queue_t*
%sampler = type %opencl.sampler_t addrspace(2)*
