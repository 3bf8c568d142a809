# says: raised ValueError: no \(line 2\)
raise ValueError("no")
