"""An instructor's tools: start a problem, prove it sound, write out its tests."""
