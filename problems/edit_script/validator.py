def validate(lines):
    lines.line("[a-z]{1,1000}")
    lines.line("[a-z]{1,1000}")
