"""Plays low, and avoids leaving gaps under the piece."""
import json
import sys


def cost(cells, tops):
    gaps = 0
    for x, y in dict(cells).items():  # Cells come top first, so this keeps each column's lowest.
        gaps += abs(tops[x] - y - 1)
    return 3 * gaps - cells[0][1] - cells[3][1]


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        height, floor = message["height"], "#" * message["width"]
    elif message["type"] == "move":
        board = message["board"]  # Without the empty rows above the stack.
        tops = [height - len(board) + column.index("#") for column in zip(*board, floor)]
        costs = [cost(placement["cells"], tops) for placement in message["placements"]]
        print(json.dumps({"placement": costs.index(min(costs))}), flush=True)
