"""What a task reports with: columns, rows, figures, notices and formulas."""
