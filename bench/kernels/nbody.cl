// Vector arithmetic in one long loop: the pull of all bodies on each.

float3 pull(float3 position, float4 body) {
  float3 offset = body.xyz - position;
  float inverse = rsqrt(dot(offset, offset) + 0.01f);
  return offset * (body.w * inverse * inverse * inverse);
}

kernel void nbody(global const float4 *bodies, global float4 *accelerations) {
  size_t self = get_global_id(0);
  float3 position = bodies[self].xyz, total = 0;
  for (size_t other = 0; other < get_global_size(0); other++)
    total += pull(position, bodies[other]);
  accelerations[self] = (float4)(total / get_global_size(0), 0);
}
