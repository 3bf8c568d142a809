"""Runs each program as a plain subprocess, on any system. It limits them, but confines nothing."""
