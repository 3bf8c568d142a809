# says: CPU time
import threading


def loop():
    while True:
        pass


threading.Thread(target=loop).start()
