from judge.kit import join_lines


def noise(rng, h, w, c, size, sigma, border):
    rows = [[rng.randint(0, 255) for _ in range(w * c)] for _ in range(h)]
    return join_lines([h, w, c, size, sigma, border], *rows)


def shapes(rng, h, w, c, size, sigma, border):
    """Discs on a gradient: sharp edges, and borders that differ from side to side."""
    image = [
        [[(x * 120 // w + y * 80 // h + 20 * k) for k in range(c)] for x in range(w)]
        for y in range(h)
    ]
    for _ in range(6):
        centre_y, centre_x = rng.randrange(h), rng.randrange(w)
        radius = rng.randint(1, max(1, min(h, w) // 4))
        colour = [rng.randint(0, 255) for _ in range(c)]
        for y in range(max(0, centre_y - radius), min(h, centre_y + radius + 1)):
            for x in range(max(0, centre_x - radius), min(w, centre_x + radius + 1)):
                if (y - centre_y) ** 2 + (x - centre_x) ** 2 <= radius**2:
                    image[y][x] = colour
    rows = [[value for pixel in row for value in pixel] for row in image]
    return join_lines([h, w, c, size, sigma, border], *rows)


def tiny(rng, side):
    h, w = rng.randint(1, side), rng.randint(1, side)
    size = 2 * rng.randint(0, min(h, w) - 1) + 1
    border = rng.choice(["zero", "reflect", "mirror"])
    return noise(rng, h, w, rng.choice([1, 3]), size, rng.choice([1, 2, 0.5]), border)
