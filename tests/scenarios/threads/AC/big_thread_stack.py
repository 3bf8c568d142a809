# needs: posix
import threading

threading.stack_size(512 << 20)
threading.Thread(target=print, args=[42]).start()
