# says: JSONDecodeError.*\(line 4\)
import json

json.loads("{")
