"""What is printed: the worksheets with their answer key, the guide, and the teacher's plan."""
