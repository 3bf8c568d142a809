import sys

n, *children = map(int, sys.stdin.read().split())
left, right = children[0::2], children[1::2]

preorder, inorder, postorder = [], [], []
stack = [(0, 0)]  # a node, and how many of its subtrees are done
while stack:
    node, done = stack.pop()
    if node == -1:
        continue
    if done == 0:
        preorder.append(node)
        stack += (node, 1), (left[node], 0)
    elif done == 1:
        inorder.append(node)
        stack += (node, 2), (right[node], 0)
    else:
        postorder.append(node)

for order in preorder, inorder, postorder:
    print(" ".join(map(str, order)))
