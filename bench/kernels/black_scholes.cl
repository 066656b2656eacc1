// Transcendental functions behind helper calls: the mean price of an option over its life.

typedef struct {
  float spot, strike, rate, volatility;
} Option;

float normalDistribution(float x) {
  float k = 1.0f / (1.0f + 0.2316419f * fabs(x));
  float series =
      k * (0.3193815f + k * (-0.3565638f + k * (1.781478f + k * (-1.821256f + k * 1.330274f))));
  float tail = 0.3989423f * exp(-0.5f * x * x) * series;
  return x > 0 ? 1.0f - tail : tail;
}

float callPrice(Option option, float years) {
  float spread = option.volatility * sqrt(years);
  float d = (log(option.spot / option.strike) + option.rate * years) / spread + 0.5f * spread;
  return option.spot * normalDistribution(d) -
         option.strike * exp(-option.rate * years) * normalDistribution(d - spread);
}

kernel void black_scholes(global const float4 *in, global float *out) {
  size_t i = get_global_id(0);
  Option option = {5 + 25 * in[i].x, 1 + 40 * in[i].y, 0.05f * in[i].z, 0.1f + 0.4f * in[i].w};
  float total = 0;
  for (int quarter = 1; quarter <= 8; quarter++)
    total += callPrice(option, 0.25f * quarter);
  out[i] = total / 8;
}
