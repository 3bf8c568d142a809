# says: more than 128 threads
import threading
import time

for _ in range(200):
    threading.Thread(target=time.sleep, args=[99]).start()
