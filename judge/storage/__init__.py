"""Files on this machine: the cache, databases, archives, sources and streams."""
