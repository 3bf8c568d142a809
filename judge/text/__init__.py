"""Reading and writing people's text: YAML, Markdown, LaTeX and templates."""
