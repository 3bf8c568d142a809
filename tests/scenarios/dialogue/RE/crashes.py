# says: ZeroDivisionError
input()
1 // 0
