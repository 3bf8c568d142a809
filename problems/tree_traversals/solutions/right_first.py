"""Wrong: the preorder pushes the left child first, and so visits it last."""

n = int(input())
children = [tuple(map(int, input().split())) for _ in range(n)]

preorder, stack = [], [0]
while stack:
    if (node := stack.pop()) != -1:
        preorder.append(node)
        stack += children[node]

inorder, node = [], 0
while stack or node != -1:
    if node != -1:
        stack.append(node)
        node = children[node][0]
    else:
        inorder.append(stack.pop())
        node = children[inorder[-1]][1]

backwards, stack = [], [0]
while stack:
    if (node := stack.pop()) != -1:
        backwards.append(node)
        stack += children[node]

print(*preorder)
print(*inorder)
print(*reversed(backwards))
