"""usage: check_picture.py VARIANT RADIUS < PICTURE. Checks the output of image-pipeline."""

import itertools
import sys

WIDTH, HEIGHT, LIFT, GAINS = 64, 48, 20, (1.1, 0.9, 0.6)
variant, radius = sys.argv[1], int(sys.argv[2])
weights = {d: radius + 1 - abs(d) if variant == "tent" else 1 for d in range(-radius, radius + 1)}


def board(x, y):
    x, y = min(max(x, 0), WIDTH - 1), min(max(y, 0), HEIGHT - 1)
    return 200 * ((x // 8 + y // 8) % 2)


wanted = []
for y, x in itertools.product(range(HEIGHT), range(WIDTH)):
    total = sum(weights[i] * weights[j] * board(x + i, y + j) for i in weights for j in weights)
    wanted += [total / sum(weights.values()) ** 2 * gain + LIFT for gain in GAINS]

words = sys.stdin.read().split()
assert words[:4] == ["P3", str(WIDTH), str(HEIGHT), "255"], words[:4]
worst = max(abs(int(word) - value) for word, value in zip(words[4:], wanted, strict=True))
assert worst < 0.51, f"a channel is off by {worst}"
