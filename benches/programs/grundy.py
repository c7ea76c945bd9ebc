def nimbers(most: int) -> list[int]:
    values: list[int] = []
    for n in range(most + 1):
        options = {values[a] ^ values[n - a] for a in range(1, (n + 1) // 2)}
        least = 0
        while least in options:
            least += 1
        values.append(least)
    return values


print(sum(nimbers(10000)))
