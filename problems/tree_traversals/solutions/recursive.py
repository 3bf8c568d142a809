"""Follows the definitions, with the recursion limit raised to fit a chain."""

import sys

n = int(input())
children = [tuple(map(int, input().split())) for _ in range(n)]
preorder, inorder, postorder = [], [], []


def visit(node):
    if node == -1:
        return
    left, right = children[node]
    preorder.append(node)
    visit(left)
    inorder.append(node)
    visit(right)
    postorder.append(node)


sys.setrecursionlimit(n + 1000)
visit(0)
for order in preorder, inorder, postorder:
    print(*order)
