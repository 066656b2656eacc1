typedef struct {
  uchar mode;
  float3 axis;
  short3 steps;
  char last;
} Vectors;

typedef struct __attribute__((packed)) {
  char tag;
  int value;
  float4 colour;
  short end;
} Packed;

typedef struct __attribute__((aligned(64))) {
  char first;
  int second __attribute__((aligned(16)));
  long loose __attribute__((packed));
} Aligned;

typedef union {
  char text[13];
  long number;
  Packed packed;
} Choice;

typedef struct {
  char head;
  Packed pair[2];
  Vectors vectors;
  struct {
    short x;
    uchar3 grid[2][3];
  } inner;
  union {
    int bits;
    float real;
  };
  Choice choice;
  Aligned aligned;
} Nested;

typedef struct Node {
  char mark;
  global struct Node *next;
  size_t length;
  long weight;
} Node;
