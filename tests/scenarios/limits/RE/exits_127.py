# says: exited with status 127
import os

os._exit(127)
