; The types of handles with opaque pointers.
%event = type target("spirv.DeviceEvent")
%queue = type target("spirv.Queue")
%sampler = type target("spirv.Sampler")
