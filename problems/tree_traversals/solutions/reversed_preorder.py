"""Wrong: takes the postorder to be the preorder backwards."""

import sys

n = int(input())
children = [tuple(map(int, input().split())) for _ in range(n)]
preorder, inorder = [], []


def visit(node):
    if node == -1:
        return
    left, right = children[node]
    preorder.append(node)
    visit(left)
    inorder.append(node)
    visit(right)


sys.setrecursionlimit(n + 1000)
visit(0)
for order in preorder, inorder, reversed(preorder):
    print(*order)
