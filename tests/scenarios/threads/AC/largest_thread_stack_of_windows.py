import threading

threading.stack_size(255 << 20)
threading.Thread(target=print, args=[42]).start()
