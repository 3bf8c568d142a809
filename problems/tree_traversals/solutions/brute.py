"""Builds new lists at every node from those of its subtrees."""

import sys

n = int(input())
children = [tuple(map(int, input().split())) for _ in range(n)]


def orders(node):
    if node == -1:
        return [], [], []
    left, right = children[node]
    left_pre, left_in, left_post = orders(left)
    right_pre, right_in, right_post = orders(right)
    return (
        [node, *left_pre, *right_pre],
        [*left_in, node, *right_in],
        [*left_post, *right_post, node],
    )


sys.setrecursionlimit(n + 1000)
for order in orders(0):
    print(*order)
