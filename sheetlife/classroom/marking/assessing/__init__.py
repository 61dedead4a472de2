"""What one workbook earns: it is checked, held to its assignment, scored and explained."""
