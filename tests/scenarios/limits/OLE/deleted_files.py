# needs: confinement
import tempfile

held = []
while True:
    held.append(tempfile.TemporaryFile())
    held[-1].write(bytes(1 << 24))
