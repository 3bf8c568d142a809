"""Reading and writing people's text: encodings, YAML, Markdown, LaTeX and templates."""
