// EACH(F) stands for F(0) to F(19999).

#define CHAR(n) -(n % 128),
#define SHORT(n) -n,
#define LONG(n) -((long)n << 32),
#define FLOAT(n) n * 0.5f,
#define RECORD(n) {n % 2, (float3)(n, 2 * n, 3 * n), {0, n}},

typedef struct {
  bool isOdd;
  float3 position;
  int pair[2];
} Record;

constant char chars[] = {EACH(CHAR)};
static constant short shorts[] = {EACH(SHORT)};
constant long longs[] = {EACH(LONG)};
constant float floats[] = {EACH(FLOAT)};
constant Record records[] = {EACH(RECORD)};
// Clang keeps the zeros at the end apart.
constant short padded[90000] = {EACH(SHORT)};
constant char *constant tables[] = {chars + 1, chars};

kernel void read(global long *out) {
  int at = out[0];
  out[0] = chars[at];
  out[1] = shorts[at];
  out[2] = longs[at];
  out[3] = floats[at];
  out[4] = records[at].position.z * records[at].isOdd;
  out[5] = records[at].pair[1];
  out[6] = tables[at % 2][at] - padded[at];
  out[7] = padded[at + 1] + padded[4 * at];
}
