"""Wrong: gives the inorder as the preorder."""

import sys

n = int(input())
children = [tuple(map(int, input().split())) for _ in range(n)]
preorder, inorder, postorder = [], [], []


def visit(node):
    if node == -1:
        return
    left, right = children[node]
    visit(left)
    preorder.append(node)
    inorder.append(node)
    visit(right)
    postorder.append(node)


sys.setrecursionlimit(n + 1000)
visit(0)
for order in preorder, inorder, postorder:
    print(*order)
